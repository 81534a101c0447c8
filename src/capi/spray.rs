//! Spray that the host throws.

use super::arguments::or_default;
use crate::effects::water::SprayEmitter;

/// The most emitters of spray that a frame takes.
pub const TW_MOST_SPRAY_EMITTERS: usize = 256;
const _: () = assert!(TW_MOST_SPRAY_EMITTERS == SprayEmitter::MOST);

/// Throws spray or mist from a point or a line. No particles are kept: each frame works its puffs out from these values
/// and the time, so a change applies to those in flight too.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwSprayEmitter {
    /// Where its line starts: in your axes, from the view's origin.
    pub position: [f32; 3],
    /// From there to the line's end; zero for a point.
    pub span: [f32; 3],
    /// Of the spray as it leaves, in m/s along your axes.
    pub velocity: [f32; 3],
    /// The most that is added to that at random, along each axis.
    pub spread: f32,
    /// The emitter's own velocity, so that its older spray is left behind.
    pub motion: [f32; 3],
    /// How many puffs it throws in a second.
    pub rate: f32,
    /// The radius that a puff grows to. Zero means 0.4.
    pub size: f32,
    /// The optical depth through the middle of a grown puff, such as 0.3. Change this to fade an emitter in or out.
    pub density: f32,
    /// From 0 for drops, which fly as stones do, through torn white water, to 1 for mist, which hangs in the wind.
    pub mist: f32,
    /// The seconds that a puff lasts, as foam if it falls into water sooner. Keep it the same in every frame. Zero
    /// means 1.5.
    pub life: f32,
    /// The seconds that a burst lasts; zero for an emitter that has always run.
    pub duration: f32,
    /// Tells its puffs from another emitter's. With zero, its place in the array does.
    pub seed: u32,
    /// When that burst starts, on the waves' clock.
    pub start: f64,
}

impl TwSprayEmitter {
    pub(super) fn emitter(&self) -> SprayEmitter {
        let (Self { spread, rate, density, mist, duration, seed, start, .. }, usual) = (*self, SprayEmitter::default());
        SprayEmitter {
            position: self.position.into(),
            span: self.span.into(),
            velocity: self.velocity.into(),
            motion: self.motion.into(),
            size: or_default(self.size, usual.size),
            life: or_default(self.life, usual.life),
            spread,
            rate,
            density,
            mist,
            duration,
            start,
            seed,
        }
    }
}
