//! The other things that float or stand in a scene's water, and their ripples.

use glam::{Vec2, Vec3};

use crate::{
    choice,
    effects::{metal::Metal, ripples::RippleSettings},
    parameters,
};

parameters! {
    /// A buoy of polished metal.
    pub struct Buoy {
        /// Whether there is one.
        enabled: bool = false;
        /// Its x and z.
        position: Vec2 = Vec2::new(0.0, -20.0), "m", -1e5..=1e5;
        /// The radius of its float.
        radius: f32 = 0.9, "m", 0.05..=20.0;
        /// What it is made of.
        metal: Metal = Metal::default();
    }
}

parameters! {
    /// A wooden crate adrift.
    pub struct Crate {
        /// Its x and z.
        position: Vec2 = Vec2::ZERO, "m", -1e5..=1e5;
        /// Its turn, anticlockwise as seen from above.
        heading: f32 = 0.0, "degrees (0 is +X, 90 is -Z)", -360.0..=360.0;
        /// Its length.
        size: f32 = 1.0, "m", 0.1..=10.0;
        /// Whether rivers, zones and shallow water carry it along. In the first two it starts again every five minutes.
        drifts: bool = false;
    }
}

choice! {
    /// What a quay is built of.
    pub enum Build {
        /// A wall that turns ripples back, with fender piles, and a beacon at its head.
        Stone = "stone",
        /// A deck on piles, which ripples pass under.
        Timber = "timber",
    }
}

parameters! {
    /// A straight quay or jetty.
    pub struct Quay {
        /// What it is built of.
        build: Build = Build::Stone;
        /// The x and z of its root.
        from: Vec2 = Vec2::ZERO, "m", -2e3..=2e3;
        /// The x and z of its head.
        to: Vec2 = Vec2::new(30.0, 0.0), "m", -2e3..=2e3;
        /// From side to side.
        width: f32 = 5.0, "m", 1.0..=50.0;
        /// Of its deck over the water.
        height: f32 = 2.0, "m", 0.5..=2.5;
        /// How many lamps stand along it.
        lamps: u32 = 3, "", 0.0..=4.0;
        /// The irradiance that each gives a metre away.
        lamp_intensity: Vec3 = Vec3::new(1.0, 0.6, 0.25), "linear RGB", 0.0..=1e4;
    }
}

parameters! {
    /// The ripples and wakes of all that floats.
    pub struct SceneRipples {
        /// Whether they are simulated.
        enabled: bool = false;
        /// The finest square of water that holds them, which lies in the foreground, or round the largest wake in view.
        window: RippleSettings = RippleSettings::default();
        /// How much of the past is run after a jump in time. A ship's is longer in proportion.
        history: f32 = 16.0, "s", 0.0..=60.0;
    }
}
