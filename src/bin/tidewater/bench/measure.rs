//! Draws one scene over and over, and collects its times.

use std::{
    collections::VecDeque,
    ffi::CStr,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tidewater::{
    gpu::{PassFilter, PassTime},
    scene::{Frame, Renderer, Scene, host::Host},
};

use super::results::{Pass, Run, Statistics};

/// Seconds of the scene's clock from one frame to the next.
const TIME_STEP: f64 = 1.0 / 60.0;
/// About how long a scene is measured for, when the number of frames is not given.
const BUDGET: Duration = Duration::from_secs(3);
const FEWEST_FRAMES: u32 = 3;
const MOST_FRAMES: u32 = 1000;
const WHOLE_FRAME: &CStr = c"scene/frame";

/// What a frame's timestamps are for. Each costs GPU time, so a frame has only those that it needs,
/// and the three kinds take turns.
#[derive(Clone, Copy)]
enum Timing {
    Frame,
    Water,
    Passes,
}

impl Timing {
    const ALL: [Self; 3] = [Self::Frame, Self::Water, Self::Passes];

    fn filter(self) -> PassFilter {
        match self {
            Self::Frame => |name, _| name == WHOLE_FRAME,
            Self::Water => |name, depth| depth == 0 && !name.to_bytes().starts_with(b"scene/"),
            Self::Passes => |name, _| name != WHOLE_FRAME,
        }
    }
}

/// Milliseconds, one for each frame measured.
#[derive(Default)]
struct Samples {
    frame: Vec<f64>,
    water: Vec<f64>,
    record: Vec<f64>,
    passes: Vec<((&'static CStr, u32), Vec<f64>)>,
}

impl Samples {
    fn add(&mut self, timing: Timing, passes: &[PassTime]) {
        let total = passes.iter().fold(0.0, |total, pass| total + pass.milliseconds);
        match timing {
            Timing::Frame => self.frame.push(total),
            Timing::Water => self.water.push(total),
            Timing::Passes => self.add_passes(passes),
        }
    }

    /// A pass that runs several times in a frame counts once, with their sum.
    fn add_passes(&mut self, passes: &[PassTime]) {
        for pass in passes {
            if self.passes.iter().all(|(key, _)| *key != (pass.name, pass.depth)) {
                self.passes.push(((pass.name, pass.depth), Vec::new()));
            }
        }
        for (key, times) in &mut self.passes {
            let runs = passes.iter().filter(|pass| (pass.name, pass.depth) == *key);
            times.extend(runs.map(|pass| pass.milliseconds).reduce(|total, time| total + time));
        }
    }
}

struct Session<'a> {
    host: &'a mut Host,
    scene: &'a Scene,
    renderer: Renderer,
    next: Frame,
    /// Measured frames whose timestamps have not come back yet.
    awaited: VecDeque<(u64, Timing)>,
    samples: Samples,
}

impl Session<'_> {
    /// With no timing, the frame is warm-up.
    fn draw(&mut self, timing: Option<Timing>) -> Result<()> {
        self.host.time_only(timing.map_or(|_, _| false, Timing::filter));
        self.awaited.extend(timing.map(|timing| (self.host.next_frame(), timing)));
        // SAFETY: the renderer records valid commands for the host that it was made on.
        let recording = unsafe {
            self.host.frame(|recorder| {
                let start = Instant::now();
                let drawn =
                    recorder.pass(WHOLE_FRAME, |recorder| Ok(self.renderer.record(recorder, self.scene, &self.next)));
                drawn?.map(|_| start.elapsed())
            })
        }?;
        if let Some(Timing::Frame) = timing {
            self.samples.record.push(recording.as_secs_f64() * 1e3);
        }
        self.next.time += TIME_STEP;
        self.collect();
        Ok(())
    }

    /// Takes the times of the frame whose slot the newest frame took.
    fn collect(&mut self) {
        let in_flight = u64::from(self.host.gpu().frames_in_flight());
        let is_due = |(frame, _): &mut (u64, Timing)| *frame + in_flight < self.host.next_frame();
        if let Some((frame, timing)) = self.awaited.pop_front_if(is_due) {
            // A frame with no pass of the kind that was timed reports nothing.
            let reported = self.host.pass_times().filter(|&(latest, _)| latest == frame);
            self.samples.add(timing, reported.map_or(&[], |(_, passes)| passes));
        }
    }

    fn time_one_frame(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.draw(None)?;
        self.host.finish()?;
        Ok(start.elapsed())
    }

    fn drain(&mut self) -> Result<()> {
        while !self.awaited.is_empty() {
            // SAFETY: nothing is recorded.
            unsafe { self.host.frame(|_| Ok(())) }?;
            self.collect();
        }
        Ok(())
    }
}

/// Runs with the same number of frames draw the same frames.
pub fn measure(host: &mut Host, name: &str, scene: &Scene, first: Frame, frames: Option<u32>) -> Result<Run> {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {eta}")?;
    let bar = ProgressBar::new(1).with_style(style).with_prefix(name.to_owned()).with_finish(ProgressFinish::AndClear);
    let renderer = Renderer::new(host, scene)?;
    let mut session =
        Session { host, scene, renderer, next: first, awaited: VecDeque::new(), samples: Samples::default() };
    bar.tick();

    // The first frame allocates, and on some drivers compiles, so the second sets the pace.
    session.time_one_frame()?;
    let round = session.time_one_frame()? * Timing::ALL.len() as u32;
    let frames = frames.unwrap_or((BUDGET.div_duration_f64(round) as u32).clamp(FEWEST_FRAMES, MOST_FRAMES));
    let warm_up = std::iter::repeat_n(None, frames as usize / 2);
    let measured = Timing::ALL.map(Some).into_iter().cycle().take(frames as usize * Timing::ALL.len());
    let plan: Vec<_> = warm_up.chain(measured).collect();
    bar.set_length(plan.len() as u64);
    for timing in plan {
        session.draw(timing)?;
        bar.inc(1);
    }
    session.drain()?;

    let Samples { frame, water, record, passes } = session.samples;
    ensure!(frame.iter().all(|&time| time > 0.0), "the device's timestamps do not advance");
    let pass = |((name, depth), times): ((&CStr, u32), _)| Pass {
        name: name.to_string_lossy().into_owned(),
        depth,
        times: Statistics::of(times),
    };
    Ok(Run {
        scene: name.into(),
        size: first.size.into(),
        frames,
        frame_ms: Statistics::of(frame),
        water_ms: Statistics::of(water),
        record_ms: Statistics::of(record),
        passes: passes.into_iter().map(pass).collect(),
    })
}
