//! The sample engine's use of the library's shallow water, which has to be run from its start to reach any time.

use glam::{DVec3, Mat4, Vec3, Vec3Swizzles};

use crate::{
    effects::{
        shallow_water::{ShallowWater, Sources, Spring},
        waves::Waves,
    },
    gpu::Recorder,
    sample::content::{Object, floater::Floater, flood_bed::FloodBed, sweep::borne},
    scene::{Error, Result, Scene},
    sea::{Sea, Shallows, Surface},
};

/// Seconds between the records on the way to a distant time.
const TICK: f64 = 0.1;
/// No time is reached that takes more of the solver's steps than this.
const MOST_STEPS: f64 = 1e6;

pub(super) struct Flood {
    pub water: ShallowWater,
    /// Dry, unless something floats or asks.
    pub shallows: Shallows,
    bed: FloodBed,
    sources: Sources,
    period: f64,
    head_start: f64,
    /// When this period of it began, and the time that it has reached.
    run: Option<(f64, f64)>,
    reads_back: bool,
    has_waterfalls: bool,
    /// Whether the CPU is yet to get the last record.
    is_in_flight: bool,
    poured: Option<Spring>,
}

impl Flood {
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene, bed: FloodBed) -> Result<Self> {
        let water = ShallowWater::new(recorder, &bed.settings, &bed.map).map_err(Error::at("shallow_water"))?;
        let (period, head_start) = (scene.shallow_water.period, scene.shallow_water.head_start);
        let (shallows, sources) = Default::default();
        Ok(Self {
            water,
            shallows,
            bed,
            sources,
            period,
            head_start,
            run: None,
            reads_back: scene.shallow_water.waterfalls,
            has_waterfalls: scene.shallow_water.waterfalls,
            is_in_flight: false,
            poured: None,
        })
    }

    /// From its next start on, even if nothing floats.
    pub fn read_back(&mut self) {
        self.reads_back = true;
    }

    /// Whether the water, or the CPU's copy of it, is yet to reach a time.
    pub fn is_behind(&self, time: f64) -> bool {
        self.is_in_flight || self.next_time(time).is_some()
    }

    /// The time of the next record on the way to `time`, unless it is there. Before time 0 it stands still.
    pub fn next_time(&self, time: f64) -> Option<f64> {
        /// A time that is this share of a tick short of one counts as on it.
        const ROUNDING: f64 = 0.1;
        let (time, start) = (time.max(0.0), self.start_before(time));
        let Some(reached) = self.reached_towards(time) else { return Some(start - self.head_start) };
        let tick = TICK.min((ShallowWater::MOST_STEPS / 2) as f64 * self.water.step());
        let next_tick = start + (((reached - start) / tick + ROUNDING).floor() + 1.0) * tick;
        (reached < time).then_some(if time - reached > tick { next_tick.min(time) } else { time })
    }

    /// Unless it has to start again to get to that time.
    fn reached_towards(&self, time: f64) -> Option<f64> {
        let is_on_the_way =
            |&(start, reached): &(f64, f64)| start == self.start_before(time) && reached <= time.max(0.0);
        self.run.filter(is_on_the_way).map(|(_, reached)| reached)
    }

    fn start_before(&self, time: f64) -> f64 {
        ((time / self.period).floor() * self.period).min(time).max(0.0)
    }

    /// Refuses a time that is too many steps from its start.
    pub fn require_reachable(&self, time: f64) -> Result<()> {
        let longest = MOST_STEPS * self.water.step();
        if time - self.start_before(time) + self.head_start <= longest {
            return Ok(());
        }
        let problem = format!("with cells so small, the water can be run for {longest:.1} s at most");
        Err(Error::Key { key: "shallow_water.period".into(), problem })
    }

    /// Takes whatever water has come back from the GPU.
    pub fn receive(&mut self, recorder: &Recorder<'_>) -> Result<()> {
        let Some((frame, _)) = self.water.recorded().filter(|_| self.reads_back) else { return Ok(()) };
        // A loading has the last number of all, and has finished by the next frame.
        let arrives = frame.checked_add(recorder.gpu().frames_in_flight().into());
        self.is_in_flight = arrives.is_some_and(|arrives| recorder.frame() <= arrives);
        self.water.copy_shallows(&mut self.shallows)?;
        if self.has_waterfalls {
            self.water.find_waterfalls(&self.shallows);
        }
        Ok(())
    }

    /// Goes on to `time`, the [`Self::next_time`] for one that is `wanted`. The waves of any sea are there already.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        sea: Option<(&Sea, &Waves)>,
        scene: &Scene,
        floaters: &mut [Floater],
        [time, wanted]: [f64; 2],
    ) -> Result<()> {
        let start = self.start_before(wanted);
        while let Some(changed) = self.bed.next_change(time - start) {
            self.water.set_ground(recorder, changed, &self.bed.map)?;
        }
        if self.reached_towards(wanted).is_none() {
            self.restart(recorder, scene, floaters, time)?;
        }
        floaters.iter_mut().for_each(|floater| floater.sweep_on(&self.shallows, time));
        let Sources { springs, hulls, rain, .. } = &mut self.sources;
        springs.clear();
        springs.extend(scene.shallow_water.springs.iter().copied().chain(self.poured.take()));
        // What goes with the water does not push it.
        let pushing = floaters.iter().filter(|floater| !floater.drifts()).map(|floater| floater.hull(time));
        hulls.clear();
        hulls.extend(pushing.filter(|hull| self.bed.holds(hull.position)).take(Sources::MOST));
        *rain = scene.rain.rate;
        self.water.record(recorder, sea, time, &self.sources)?;
        (self.run, self.is_in_flight) = (Some((start, time)), self.reads_back);
        Ok(())
    }

    fn restart(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        floaters: &mut [Floater],
        time: f64,
    ) -> Result<()> {
        self.water.reset(recorder)?;
        self.reads_back |= !floaters.is_empty();
        self.water.read_back(self.reads_back)?;
        if self.reads_back {
            self.water.copy_shallows(&mut self.shallows)?;
        }
        floaters.iter_mut().for_each(|floater| floater.start_sweep(time));
        // The solver lets a sea in only at open edges.
        let sea = scene.sea_level().map(|level| (scene.shallow_water.corners(), level));
        let mut fills =
            sea.into_iter().chain(scene.shallow_water.fills.iter().map(|fill| (fill.corners(), fill.level)));
        Ok(fills.try_for_each(|(corners, level)| self.water.fill(recorder, corners, level))?)
    }

    /// Moves the dams' blocks, which are the last of a set's objects.
    pub fn place_blocks(&self, objects: &mut [Object], time: f64) {
        let poses = || self.bed.blocks(time - self.start_before(time));
        let first = objects.len().saturating_sub(poses().count());
        objects[first..].iter_mut().zip(poses()).for_each(|(block, pose)| block.world_from_mesh = pose);
    }

    /// Where a mesh lies that would be at `calm` on water at y = 0, if that is within the domain.
    pub fn resting(&self, surface: &Surface<'_>, calm: Mat4, (low, _): (Vec3, Vec3)) -> Option<Mat4> {
        let point = Some(calm.w_axis.truncate().xz().as_dvec2()).filter(|&point| self.bed.holds(point))?;
        // It lies along the flow's own slope, and not that of each ripple.
        let slope = self.shallows.at(point).unwrap_or_default().slope;
        let water = surface.water(point).map(|water| (water.height, slope));
        Some(borne(calm, low.y, water, self.bed.map.height(point)))
    }

    /// Pours water, through the next record, where a ray meets the ground.
    pub fn pour(&mut self, scene: &Scene, eye: DVec3, ray: DVec3) {
        /// The jet's radius as a share of its distance, so that it always shows, and the m/s at which it piles water up.
        const WIDTH: f64 = 0.025;
        const RISE: f32 = 2.0;
        self.poured = self.bed.raycast(eye, ray.normalize(), scene.sea_level()).map(|point| {
            let radius = (WIDTH * point.distance(eye)).max(self.water.cell()).min(100.0) as f32;
            Spring { position: point.xz(), radius, discharge: RISE * std::f32::consts::PI * radius * radius }
        });
    }
}
