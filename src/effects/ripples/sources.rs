//! What stirs the water, as the host lists it.

use glam::{DVec2, Vec2};

use crate::{Error, Result, parameters, parameters::Parameters};

parameters! {
    /// Anything that floats or wades, as a rounded footprint that is deepest in its middle. Only its motion makes
    /// waves, so it may be listed, dropped or moved to another place at any time without a splash.
    #[derive(Copy)]
    pub struct Hull {
        /// The x and z of its middle, in a world with Y up.
        position: DVec2 = DVec2::ZERO, "m", -1e8..=1e8;
        /// How fast that moves.
        velocity: Vec2 = Vec2::ZERO, "m/s", -200.0..=200.0;
        /// Where its bow points: 0 is +X and 90 is +Z.
        heading: f32 = 0.0, "degrees", -720.0..=720.0;
        /// How fast that grows.
        turning: f32 = 0.0, "degrees/s", -3600.0..=3600.0;
        /// Its length and beam at the waterline.
        size: Vec2 = Vec2::ONE, "m", 0.0..=1000.0;
        /// How far it reaches under the surface, without any keel.
        draught: f32 = 0.3, "m", 0.0..=50.0;
        /// How fast that grows, as it bobs.
        sinking: f32 = 0.0, "m/s", -100.0..=100.0;
        /// How white a trail it leaves astern: 0 for a swimmer, and 1 for a propeller at full power.
        churn: f32 = 0.0, "", 0.0..=1.0;
    }
}

impl Hull {
    /// Whether it does anything to the water.
    pub(super) fn stirs(&self) -> bool {
        self.velocity != Vec2::ZERO || self.turning != 0.0 || self.sinking != 0.0 || self.churn > 0.0
    }
}

parameters! {
    /// Something that strikes the water. List it in one frame only.
    #[derive(Copy)]
    pub struct Splash {
        /// Its x and z, in a world with Y up.
        position: DVec2 = DVec2::ZERO, "m", -1e8..=1e8;
        /// The radius of the hollow that it makes, with its rim.
        radius: f32 = 0.6, "m", 0.0..=100.0;
        /// The depth of the hollow.
        depth: f32 = 0.15, "m", 0.0..=50.0;
        /// How white it leaves the water.
        foam: f32 = 0.6, "", 0.0..=1.0;
    }
}

/// One frame's input. Keep it and refill it, and it allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// The x and z that the finest window is to lie round, in a world with Y up.
    pub centre: DVec2,
    /// As they are at the frame's time.
    pub hulls: Vec<Hull>,
    /// Those since the last frame.
    pub splashes: Vec<Splash>,
}

impl Sources {
    /// The most hulls in a frame, and the most splashes within one step.
    pub const MOST: usize = 4096;

    /// `waiting` splashes of earlier frames count against the limit.
    pub(super) fn check(&self, waiting: usize) -> Result<()> {
        if !self.centre.abs().cmple(DVec2::splat(1e8)).all() {
            return Err(Error::misuse("centre", "it must be finite, and within 100,000 km of the origin"));
        }
        if self.hulls.len().max(self.splashes.len() + waiting) > Self::MOST {
            return Err(Error::misuse("sources", format!("a step takes {} hulls and as many splashes", Self::MOST)));
        }
        self.hulls.iter().try_for_each(Hull::validate)?;
        self.splashes.iter().try_for_each(Splash::validate)
    }
}
