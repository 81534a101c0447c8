//! Ripples and wakes, in nested windows of simulated water round the host's point of interest, and rain.

mod history;
mod nest;
mod rain;
mod readback;
mod solver;
mod sources;
mod stamps;
mod window;

pub use window::RippleSettings;

use glam::{DVec2, DVec3, UVec3, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};

use self::{
    nest::awake,
    readback::Readback,
    solver::{Solver, Step},
    stamps::{Stamps, Stirring},
};
use super::{
    check_time,
    layer::{Layer, Moment},
    waves::Waves,
};
use crate::{
    Error, Result,
    gpu::{Access, Gpu, Image, Recorder},
    parameters::Parameters,
    sea::{Sea, Wakes, wakes::WINDOWS},
    shader_struct,
};
pub use rain::{Rain, RainData};
pub use sources::{Hull, Sources, Splash};

shader_struct! {
    /// `TwRipples` in `shaders/include/ripples.glsl`, from [`Ripples::data`].
    pub struct RippleData {
        centre: Vec2,
        centre_uv: Vec2,
        scale: f32,
        texels_a_metre: f32,
        earlier: f32,
        highest: f32,
        wider: [Vec4; WINDOWS - 1],
        awake: u32,
        _padding: UVec3,
    }
}

/// One simulation, which any number of views can draw.
pub struct Ripples {
    solver: Solver,
    stamps: Stamps,
    readback: Option<Readback>,
    /// Each with the step that it belongs to, in order.
    splashes: Vec<(i64, Splash)>,
    /// The number of the last step, counted from time 0.
    clock: Option<i64>,
    /// How long that step was.
    last_seconds: f32,
    /// The time that was last recorded, and how long after the one before.
    time: f64,
    interval: f32,
}

impl Ripples {
    /// The use that [`Self::record`] leaves the maps ready for.
    pub const READY: Access = solver::READY;
    /// Steps a second, whatever the frame rate. The maps are blended between them.
    pub const RATE: f64 = solver::RATE;
    /// A frame takes no more steps than this, and makes them longer where more are due. Through what a hitch has over
    /// 1.9 s the waves stand still, and the foam only fades.
    pub const MOST_STEPS: i64 = 8;
    /// A long step stands for at most this many.
    const LONGEST_STRIDE: i64 = 8;

    /// Calm water.
    pub fn new(gpu: &Gpu, settings: &RippleSettings) -> Result<Self> {
        settings.validate()?;
        Ok(Self {
            solver: Solver::new(gpu, settings)?,
            stamps: Stamps::new(settings),
            readback: settings.read_back.then(|| Readback::new(gpu, settings)).transpose()?,
            splashes: Vec::with_capacity(Sources::MOST),
            clock: None,
            last_seconds: 0.0,
            time: 0.0,
            interval: 0.0,
        })
    }

    /// Brings the maps to `time`, in seconds. The `waves` of `sea` are recorded first, for their shore. A time before
    /// the last step calms the water. A call that is refused for its arguments changes nothing. After any other
    /// failure the water is calm, and must be recorded before it is drawn.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        (sea, waves): (&Sea, &Waves),
        time: f64,
        sources: &Sources,
    ) -> Result<()> {
        let now = step_at(time)?;
        let going_on = self.clock.filter(|&clock| clock <= now);
        sources.check(going_on.map_or(0, |_| self.splashes.len()))?;
        self.check(recorder, (sea, waves))?;
        if going_on.is_none() {
            self.calm();
        }
        self.interval = self.solver.blended.map_or(0.0, |_| (time - self.time) as f32);
        self.time = time;
        let due = -step_at(-time)?;
        self.splashes.extend(sources.splashes.iter().map(|&splash| (due, splash)));
        let recorded = recorder.pass(c"ripples", |recorder| {
            // The last step is of the usual length, since the maps are blended across it.
            let steps_due = going_on.map_or(1, |clock| now - clock);
            let (earlier, count) =
                ((steps_due - 1).min((Self::MOST_STEPS - 1) * Self::LONGEST_STRIDE), steps_due.min(Self::MOST_STEPS));
            let end_of = |index: i64| {
                if index == count { now } else { now - 1 - earlier + earlier * index / (count - 1).max(1) }
            };
            for index in 0..count {
                self.step(recorder, (sea, waves), [end_of(index), end_of(index + 1)], 0, time, sources)?;
            }
            self.solver.blend(recorder, &self.stamps, (time * Self::RATE - now as f64).clamp(0.0, 1.0) as f32)?;
            let readback = self.readback.as_mut().filter(|_| count > 0);
            readback.map_or(Ok(()), |readback| readback.send(recorder, &self.solver, now, &self.stamps))
        });
        recorded.inspect_err(|_| self.calm())
    }

    fn check(&self, recorder: &Recorder<'_>, (sea, waves): (&Sea, &Waves)) -> Result<()> {
        [self.maps(), waves.maps()].into_iter().try_for_each(|maps| recorder.require_same_gpu(maps.gpu()))?;
        waves.data(sea, DVec3::ZERO).map(drop)
    }

    fn calm(&mut self) {
        self.splashes.clear();
        self.clock = None;
        self.solver.calm();
        self.readback.iter_mut().for_each(Readback::forget);
    }

    /// Goes from one numbered step to another, with `sources` as they are at `time`. The windows before `finest` are
    /// left calm.
    fn step(
        &mut self,
        recorder: &mut Recorder<'_>,
        (sea, waves): (&Sea, &Waves),
        [from, to]: [i64; 2],
        finest: usize,
        time: f64,
        sources: &Sources,
    ) -> Result<()> {
        // Blending shows a step one step late, so hulls are put where they will be by then.
        let offsets = [from, to].map(|step| ((step + 1) as f64 / Self::RATE - time) as f32);
        let due = self.splashes.partition_point(|&(step, _)| step <= to);
        let seconds_since = |step: i64| ((to - step) as f64 / Self::RATE) as f32;
        let (seconds, elapsed) = (seconds_since(from), seconds_since(self.clock.map_or(from, |clock| clock.min(from))));
        let last_seconds = if self.clock.is_some() { self.last_seconds } else { seconds };
        let (settings, last) = (&self.solver.settings, &self.solver.nest);
        let windows = nest::place(settings, last, sources, seconds);
        let origin = windows[0].origin();
        let sea = (waves.data(sea, DVec3::new(origin.x, 0.0, origin.y))?, origin);
        let latency = self.interval * recorder.gpu().frames_in_flight() as f32;
        let stirring = Stirring { settings, windows, finest, offsets, last_seconds, latency };
        let stirred = self.stamps.fill(&stirring, sources, self.splashes[..due].iter().map(|(_, splash)| splash));
        self.splashes.drain(..due);
        let nest = nest::after_step(settings, last, windows, stirred, seconds);
        let (stamps, shore_maps) = (&self.stamps, waves.shore_maps());
        self.solver
            .step(recorder, &Step { nest, seconds: [seconds, last_seconds], elapsed, stamps, sea, shore_maps })?;
        (self.clock, self.last_seconds) = (Some(to), seconds);
        Ok(())
    }

    /// What it was made with.
    pub fn settings(&self) -> &RippleSettings {
        &self.solver.settings
    }

    /// The maps that `shaders/include/ripples.glsl` describes and reads. Sample them with
    /// [`Sampler::LinearRepeat`](crate::gpu::Sampler::LinearRepeat): the world's (x, z) lies at (x, z) over a window's
    /// width.
    pub fn maps(&self) -> &Image {
        &self.solver.maps
    }

    /// What a shader needs to read the maps at positions measured from `origin`, which has Y up.
    pub fn data(&self, origin: DVec3) -> Result<RippleData> {
        self.solver.blended.ok_or_else(|| Error::misuse("ripples", "record them before they are drawn"))?;
        let [first, wider @ ..] = self.solver.nest.map(|awake| {
            awake.map_or(Vec4::ZERO, |awake| {
                let (centre, width) = (awake.now.centre(), awake.now.width());
                ((centre - origin.xz()).as_vec2(), (centre / width).rem_euclid(DVec2::ONE).as_vec2()).into()
            })
        });
        let window = self.settings().window(0, DVec2::ZERO);
        Ok(RippleData {
            centre: first.xy(),
            centre_uv: first.zw(),
            scale: window.width().recip() as f32,
            texels_a_metre: window.cell.recip() as f32,
            earlier: 0.0,
            highest: self.highest(),
            wider,
            awake: awake(&self.solver.nest).map(|(index, _)| 1 << index).sum(),
            _padding: UVec3::ZERO,
        })
    }

    /// Whether each window holds anything, finest first. One that does not is neither simulated nor read.
    pub fn windows_in_use(&self) -> [bool; WINDOWS] {
        self.solver.nest.map(|window| window.is_some())
    }

    /// Fills `wakes` with the newest that have arrived, for the time that was last recorded. It needs
    /// [`RippleSettings::read_back`], never waits, and allocates only in its first call. A step arrives once the frames
    /// in flight have passed, and until the first does the water is calm.
    pub fn copy_wakes(&self, wakes: &mut Wakes) -> Result<()> {
        let readback = self.readback.as_ref();
        let readback = readback.ok_or_else(|| Error::misuse("ripples", "they were made without read_back"))?;
        readback.copy(self.settings(), self.time, wakes);
        Ok(())
    }

    fn highest(&self) -> f32 {
        self.settings().highest_in(awake(&self.solver.nest).last().map_or(0, |(index, _)| index))
    }
}

impl Layer for Option<&Ripples> {
    type Data = RippleData;
    const HAS_MAPS: bool = true;

    fn data(&self, moment: &Moment) -> Result<Option<RippleData>> {
        let Some(ripples) = self else { return Ok(None) };
        // Ripples that were not recorded in this frame stand still.
        let has_moved = ripples.solver.blended.is_some_and(|(frame, _)| moment.before == Some(frame));
        Ok(Some(RippleData { earlier: has_moved.into(), ..ripples.data(moment.origin)? }))
    }

    fn maps(&self) -> Option<&Image> {
        self.map(Ripples::maps)
    }

    fn reach(&self) -> f32 {
        self.map_or(0.0, Ripples::highest)
    }
}

/// The number of the last step at or before a time.
fn step_at(time: f64) -> Result<i64> {
    check_time(time)?;
    // A frame that falls on a step counts as on it, however its time was rounded.
    Ok((time * Ripples::RATE + 1e-4).floor() as i64)
}
