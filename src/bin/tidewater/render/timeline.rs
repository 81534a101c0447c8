//! Which moments are drawn, and which are only simulated.

use anyhow::{Result, ensure};
use clap::Args;
use tidewater::scene::{Kind, Model, Scene};

const FPS: f64 = 30.0;
const MOST_FRAMES: u32 = 1_000_000;
/// However far apart the frames are, foam and wakes take at least this many steps a second.
const LEAST_STEP_RATE: f64 = 30.0;
/// After this many of their lives, less than 1% is left of foam and wakes.
const MEMORY: f32 = 5.0;
/// The share by which a vessel's speed may change to close a loop.
const SPEED_TOLERANCE: f64 = 0.1;

#[derive(Args, Default)]
#[command(next_help_heading = "Runs of frames")]
pub struct RunOptions {
    /// How many frames to draw [default: 1; one loop; or for a video or --fps, up to the last keyframe]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    frames: Option<u32>,
    /// Frames a second [default: 30]
    #[arg(long, value_name = "N", value_parser = within(0.1, 240.0))]
    fps: Option<f64>,
    /// Make the water repeat exactly after this long, and draw one loop
    #[arg(long = "loop", value_name = "SECONDS", value_parser = within(4.0, 4096.0))]
    period: Option<f64>,
}

pub struct Timeline {
    start: f64,
    pub fps: f64,
    pub frames: u32,
    /// Whether a run was asked for, even of one frame.
    pub is_run: bool,
    /// Seconds that are simulated before the first frame.
    run_in: f64,
}

impl RunOptions {
    /// Also changes the scene so that a loop closes.
    pub fn timeline(&self, start: f64, scene: &mut Scene, is_video: bool) -> Result<Timeline> {
        let fps = self.fps.unwrap_or(FPS);
        let is_open = self.frames.is_none() && self.period.is_none();
        let end = scene.last_keyframe_time().filter(|&end| is_open && end > start && (is_video || self.fps.is_some()));
        let frames = end.map(|end| frames_in(end - start, fps)).transpose()?.or(self.frames);
        let is_run = frames.is_some() || self.period.is_some();
        ensure!(is_run || !is_video, "a video needs a length: give --frames, --loop, or a keyframe after --time");
        ensure!(is_run || self.fps.is_none(), "--fps has no use without --frames, --loop, or a keyframe after --time");
        let open = Timeline { start, fps, frames: frames.unwrap_or(1), is_run, run_in: 0.0 };
        let Some(period) = self.period else { return Ok(open) };
        ensure!(scene.kind == Kind::Seascape, "--loop needs a scene of the kind seascape; give --frames instead");

        // The rate gives way, so that a loop is a whole number of frames.
        scene.sea.loop_period = period as f32;
        let (period, frames) = (f64::from(scene.sea.loop_period), (period * fps).round().max(1.0));
        scene.model.present_mut().for_each(|model| fit_course(model, period));
        if let Some(key) = scene.at(start)?.differences(&*scene.at(start + period)?).first() {
            log::warn!("{key} will jump at the end of the loop, as its keyframes do not bring it back");
        }
        // The first frame then has the same past as the one that follows the last.
        let wakes = &scene.ripples.window;
        let wake_life =
            if scene.ripples.enabled { wakes.wave_life.max(wakes.foam_life).max(wakes.trail_life) } else { 0.0 };
        let run_in = (MEMORY * scene.sea.foam_life.max(wake_life)).into();
        Ok(Timeline { fps: frames / period, frames: self.frames.unwrap_or(frames as u32), run_in, ..open })
    }
}

/// With one at each end.
fn frames_in(seconds: f64, fps: f64) -> Result<u32> {
    let frames = (seconds * fps).round() + 1.0;
    ensure!(frames <= MOST_FRAMES.into(), "the last keyframe is over {MOST_FRAMES} frames away; give --frames");
    Ok(frames as u32)
}

/// Brings a vessel under way back to its place after `period`, if nearly its own speed will.
fn fit_course(model: &mut Model, period: f64) {
    if model.course.speed == 0.0 {
        return;
    }
    let Some(lap) = model.route().lap().map(|length| length / f64::from(model.course.speed)) else {
        return log::warn!("a vessel and its wake will jump at the end of the loop, as its course never comes round");
    };
    let change = (period / lap).round() * lap / period;
    if (change - 1.0).abs() <= SPEED_TOLERANCE {
        model.course.speed *= change as f32;
    } else {
        log::warn!("the vessel and its wake will jump at the end of the loop, as it takes {lap:.1} s to go round");
    }
}

impl Timeline {
    pub fn time(&self, frame: u32) -> f64 {
        self.start + f64::from(frame) / self.fps
    }

    /// The moments to simulate on the way to a frame, in order.
    pub fn steps_before(&self, frame: u32) -> impl Iterator<Item = f64> {
        // The margin keeps a rate such as 29.97 at one step a frame.
        let steps_a_frame = (LEAST_STEP_RATE / self.fps - 0.01).ceil();
        let (time, rate) = (self.time(frame), steps_a_frame * self.fps);
        let count = if frame == 0 { (self.run_in * rate).ceil() } else { steps_a_frame - 1.0 };
        (1..=count as u32).rev().map(move |back| time - f64::from(back) / rate)
    }
}

fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("write a number from {least} to {most}"))
    }
}
