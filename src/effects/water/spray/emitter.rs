//! What a host says of the spray that it throws.

use glam::Vec3;

use crate::{Error, Result, parameters, parameters::Parameters};

parameters! {
    /// Throws spray or mist from a point or a line: a bow, a splash, a fountain or the foot of a waterfall.
    ///
    /// No particles are kept. Each frame works its puffs out from these values and the time, so a change applies to
    /// those in flight too, and any frame can be drawn by itself.
    #[derive(Copy)]
    pub struct SprayEmitter {
        /// Where its line starts: in the host's axes, from the view's origin.
        position: Vec3 = Vec3::ZERO, "m", -1e7..=1e7;
        /// From there to the line's end; 0 for a point.
        span: Vec3 = Vec3::ZERO, "m", -1e3..=1e3;
        /// Of the spray as it leaves, in the host's axes.
        velocity: Vec3 = Vec3::ZERO, "m/s", -200.0..=200.0;
        /// The most that is added to that at random, along each axis.
        spread: f32 = 1.0, "m/s", 0.0..=100.0;
        /// The emitter's own velocity, so that its older spray is left behind.
        motion: Vec3 = Vec3::ZERO, "m/s", -200.0..=200.0;
        /// How many puffs it throws. Where they would be many deep on the screen, fewer and denser ones are drawn.
        rate: f32 = 100.0, "1/s", 0.0..=1e6;
        /// The radius that a puff grows to.
        size: f32 = 0.4, "m", 0.01..=100.0;
        /// The optical depth through the middle of a grown puff. Change this to fade an emitter in or out.
        density: f32 = 0.3, "", 0.0..=10.0;
        /// From 0 for drops, which fly as stones do, through torn white water, to 1 for mist, which hangs in the wind.
        mist: f32 = 0.4, "", 0.0..=1.0;
        /// How long a puff lasts. If it falls into water sooner, it lies there as foam. Keep it the same in every frame.
        life: f32 = 1.5, "s", 0.05..=60.0;
        /// How long a burst lasts; 0 for an emitter that has always run.
        duration: f32 = 0.0, "s", 0.0..=1e4;
        /// When that burst starts, on the waves' clock.
        start: f64 = 0.0, "s", -1e12..=1e12;
        /// Tells its puffs from another emitter's. With 0, its place in the list does.
        seed: u32 = 0, "", 0.0..=4_294_967_295.0;
    }
}

impl SprayEmitter {
    /// The most that a frame takes.
    pub const MOST: usize = 256;

    /// Whether any of its puffs is left at a time.
    pub fn is_active(&self, time: f64) -> bool {
        let is_due = self.duration == 0.0 || (0.0..f64::from(self.duration + self.life)).contains(&(time - self.start));
        is_due && self.rate * self.density > 0.0
    }

    /// How many it has at once.
    pub(super) fn puffs(&self) -> f32 {
        self.rate * if self.duration > 0.0 { self.duration.min(self.life) } else { self.life }
    }
}

pub fn check_emitters(emitters: &[SprayEmitter]) -> Result<()> {
    if emitters.len() > SprayEmitter::MOST {
        let problem = format!("there are {}, but a frame takes {}", emitters.len(), SprayEmitter::MOST);
        return Err(Error::misuse("spray_emitters", problem));
    }
    emitters.iter().try_for_each(SprayEmitter::validate)
}
