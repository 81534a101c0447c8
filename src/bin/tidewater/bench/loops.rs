//! Plays a tour over and over. Every shot stays loaded, so that the GPU gets no rest between them.

use std::{
    ops::Range,
    time::{Duration, Instant},
};

use anyhow::{Error, Result};
use tidewater::scene::Frame;

use super::{
    figures::{self, Laps, total},
    lap::{Lap, Sample, is_shading},
    pace::Pace,
    results::{Loop, Memory, Run, Start, Tour},
    rig::Rig,
    score,
    sensors::Readings,
    session::Session,
    statistics::{Statistics, mean},
    sweep::Point,
    tour::{self, Preset},
};
use crate::options::Options;

/// Percentiles are of the frames of so many loops, the last ones.
const LOOPS_KEPT: usize = 8;

/// How a tour is played.
#[derive(Clone, Copy)]
pub struct Playing {
    pub preset: Preset,
    /// Of each shot.
    pub frames: u32,
    /// No loop begins after this long.
    pub duration: Duration,
}

/// A shot that is loaded, and what it has taken so far.
struct Stage<'a> {
    point: &'a Point,
    session: Session,
    start: Start,
    memory: Memory,
    counted: Lap,
    timed: Lap,
    /// One of each for each loop.
    paces: Vec<Pace>,
    readings: Vec<Readings>,
    picture: Option<String>,
}

/// An error ends the tour, and comes with what was measured before it.
pub fn play(
    rig: &mut Rig<'_>,
    points: &[Point],
    options: &Options,
    playing: Playing,
) -> (Vec<Run>, Tour, Option<Error>) {
    let (mut stages, mut loops) = (Vec::<Stage<'_>>::new(), Vec::new());
    let mut go_round = || -> Result<()> {
        let mut played = Duration::ZERO;
        while loops.is_empty() || played < playing.duration {
            rig.bar.set_length(points.len() as u64 * u64::from(playing.frames));
            for (index, point) in points.iter().enumerate() {
                rig.announce(format!("loop {}, {}", loops.len() + 1, point.setup));
                if index == stages.len() {
                    let first = options.frame(point.setup.size.into());
                    stages.push(Stage::load(rig, point, first).map_err(|error| point.blame_unless_stopped(error))?);
                }
                rig.bar.set_position(index as u64 * u64::from(playing.frames));
                played += stages[index].play(rig, playing.frames).map_err(|error| point.blame_unless_stopped(error))?;
            }
            let last = last_loop(&stages, played);
            log::info!("loop {}: {:.1} after {:.0} s", loops.len() + 1, last.score, last.seconds);
            loops.push(last);
        }
        Ok(())
    };
    let mut failure = go_round().err();
    stages.retain(|stage| !stage.timed.loops.is_empty());
    let frames: Vec<_> = stages.iter().flat_map(|it| &it.timed.samples).map(|it| total(it.whole.iter())).collect();
    let one_percent_low = (!frames.is_empty()).then(|| 1e3 / Statistics::of(&frames).p99);
    let runs: Result<Vec<_>> = stages.into_iter().map(|stage| stage.run(playing.frames)).collect();
    let runs = runs.unwrap_or_else(|error| {
        failure = Some(error);
        Vec::new()
    });
    let tour = Tour { preset: playing.preset.name(), frames: tour::frames(), score: None, one_percent_low, loops };
    (runs, tour, failure)
}

fn last_loop(stages: &[Stage<'_>], played: Duration) -> Loop {
    let frames = || stages.iter().filter_map(|stage| stage.timed.loops.last());
    let water = |shading: bool| {
        mean(frames().map(|frame| total(frame.water().filter(|pass| is_shading(pass.name.to_bytes()) == shading))))
    };
    Loop {
        seconds: played.as_secs_f64(),
        score: score::rate(frames().map(|frame| total(frame.water()))),
        simulation_ms: water(false),
        shading_ms: water(true),
        frames_a_second: 1e3 / mean(frames().map(|frame| total(frame.whole.iter()))),
        sensors: Readings::mean(stages.iter().filter_map(|stage| stage.readings.last().copied())),
    }
}

impl<'a> Stage<'a> {
    fn load(rig: &mut Rig<'_>, point: &'a Point, first: Frame) -> Result<Self> {
        let (before, mut renderer) = (rig.host.gpu().memory_report(), None);
        let loading = rig.load(&mut renderer, point)?;
        let (mut session, start) = Session::open(rig, (renderer.expect("it has been loaded"), loading), point, first)?;
        session.look_along(rig, tour::frames())?;
        let counted = session.count(rig)?;
        let memory = figures::memory_since(&before, &rig.host.gpu().memory_report());
        let (timed, paces, readings) = Default::default();
        Ok(Self { point, session, start, memory, counted, timed, paces, readings, picture: None })
    }

    /// Once through. Returns how long that took, with the rewinding.
    fn play(&mut self, rig: &mut Rig<'_>, frames: u32) -> Result<Duration> {
        let (began, mut samples, mut took) = (Instant::now(), Vec::new(), Duration::ZERO);
        rig.readings();
        for excerpt in excerpts(frames, tour::frames()) {
            let lap = self.session.excerpt(rig, excerpt)?;
            samples.extend(lap.samples);
            took += lap.took;
        }
        let readings = rig.readings();
        self.paces.push(rig.pace()?);
        self.readings.push(readings);
        self.timed.took += took;
        self.timed.loops.push(Sample::mean(&samples));
        self.timed.samples.extend(samples);
        self.timed.samples.drain(..self.timed.samples.len().saturating_sub(LOOPS_KEPT * frames as usize));
        let played = began.elapsed();
        if self.picture.is_none() {
            self.picture = Some(self.session.picture(rig)?);
        }
        Ok(played)
    }

    fn run(self, frames: u32) -> Result<Run> {
        let Self { point, start, memory, counted, timed, paces, readings, picture, .. } = self;
        let run = Laps { frames, counted: &counted, whole: &timed, water: &timed, passes: &timed };
        let (pace, sensors) = (Some(Pace::median(&paces)), Readings::mean(readings.into_iter()));
        Ok(Run { pace, sensors, picture, ..run.run(point, start, memory)? })
    }
}

/// So many of a shot's frames, spread evenly. They go in pairs, since ripples step in every other frame.
fn excerpts(frames: u32, of: u32) -> Vec<Range<u32>> {
    let pairs = if frames == of { 1 } else { frames.div_ceil(2) };
    let excerpt = |index: u32| {
        let length = if pairs == 1 { frames } else { (frames - 2 * index).min(2) };
        let start = ((2 * index + 1) * of / pairs - length) / 2;
        start..start + length
    };
    (0..pairs).map(excerpt).collect()
}

#[test]
fn excerpts_are_spread_over_the_shot_and_never_overlap() {
    assert_eq!(excerpts(4, 600), [149..151, 449..451]);
    for frames in 1..=600 {
        let drawn: Vec<_> = excerpts(frames, 600).into_iter().flatten().collect();
        assert!(drawn.len() == frames as usize && drawn.is_sorted_by(|a, b| a < b), "{frames}: {drawn:?}");
        assert!(drawn.iter().all(|&frame| frame < 600));
    }
}
