//! The laps of one run of a scene.

use std::time::Duration;

use anyhow::Result;
use tidewater::{sample::renderer::Renderer, scene::Frame};

use super::{
    figures::{self, Laps},
    pace::Pace,
    results::Run,
    rig::Rig,
    session::{EVERYTHING, FRAME, NOTHING, Session, WATER},
    sweep::Point,
};

/// About the most that a lap takes, when the number of frames is not given.
const LAP: Duration = Duration::from_millis(500);
/// Beside a frame this long, timestamps cost nothing, so one longer lap has them all.
const SLOW_FRAME: Duration = Duration::from_millis(30);
const SLOW_LAP: Duration = Duration::from_secs(2);
const MOST_FRAMES: u32 = 512;
/// Mesa 22.3's lavapipe folds uniforms into shaders, so each new view can take it seconds to compile.
const MOST_IN_SOFTWARE: u32 = 8;

/// Measures one point after another, and keeps from each what the next can use.
#[derive(Default)]
pub struct Meter(Option<Renderer>);

impl Meter {
    /// Runs with the same number of frames draw the same frames.
    pub fn measure(&mut self, rig: &mut Rig<'_>, point: &Point, first: Frame, frames: Option<u32>) -> Result<Run> {
        rig.bar.set_position(0);
        rig.bar.set_length(u32::MAX.into());
        let loading = rig.load(&mut self.0, point)?;
        let renderer = self.0.take().expect("it has been loaded");
        let (mut session, start) = Session::open(rig, (renderer, loading), point, first)?;
        session.look_round(rig)?;
        let counted = session.count(rig)?;
        let frame_time = counted.took / 2;
        let is_slow = frame_time > SLOW_FRAME;
        let most = if rig.host.device().is_software { MOST_IN_SOFTWARE } else { MOST_FRAMES };
        let frames = frames.unwrap_or_else(|| fitting(if is_slow { SLOW_LAP } else { LAP }, frame_time, most));
        // Every view is drawn once before it is timed, and two have been.
        let warm_up = if frames <= 2 { 0 } else { frames };
        rig.bar.set_length(rig.bar.position() + u64::from(warm_up + frames * if is_slow { 2 } else { 4 }));
        session.lap(rig, warm_up, NOTHING)?;

        let mut paces = vec![rig.pace()?];
        rig.readings();
        let whole = session.lap(rig, frames, if is_slow { EVERYTHING } else { FRAME })?;
        let sensors = rig.readings();
        paces.push(rig.pace()?);
        let water = (!is_slow).then(|| session.lap(rig, frames, WATER)).transpose()?;
        paces.extend(water.as_ref().map(|_| rig.pace()).transpose()?);
        let passes = (!is_slow).then(|| session.lap(rig, frames, EVERYTHING)).transpose()?;
        let (water, passes) = (water.as_ref().unwrap_or(&whole), passes.as_ref().unwrap_or(&whole));

        let wet_memory = rig.host.gpu().memory_report();
        let picture = session.picture(rig)?;
        session.overlaps = false;
        let dry = session.renderer.drain().then(|| session.lap(rig, frames, FRAME)).transpose()?;
        let dry_memory = dry.as_ref().map(|_| rig.host.gpu().memory_report());
        self.0 = Some(session.renderer);

        let laps = Laps { frames, counted: &counted, whole: &whole, water, passes };
        let run = laps.run(point, start, figures::memory(&wet_memory, dry_memory.as_deref()))?;
        let (dry_frame_ms, pace) = (dry.as_ref().map(figures::frame), Some(Pace::extremes(&paces)));
        Ok(Run { dry_frame_ms, pace, sensors, picture: Some(picture), ..run })
    }
}

/// A power of two, so that runs on one device mostly agree on it.
fn fitting(lap: Duration, frame_time: Duration, most: u32) -> u32 {
    1 << (lap.div_duration_f64(frame_time) as u32).clamp(2, most).ilog2()
}
