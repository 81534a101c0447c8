//! What a query says of the water at a point.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// The water at one point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePoint {
    /// Its y in the world, the sea's level included.
    pub height: f64,
    /// The unit normal, which points up.
    pub normal: Vec3,
    /// Of the water itself, in m/s.
    pub velocity: Vec3,
}

/// Which water an answer is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WaterBody {
    /// The sea.
    #[default]
    Sea,
    /// The lake at this place in its list.
    Lake(usize),
    /// The river at this place in its list.
    River(usize),
    /// The shallow water.
    Shallow,
}

/// All that is known of the water at one point of its surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaterPoint {
    /// Which water it is.
    pub body: WaterBody,
    /// Its y in the world.
    pub height: f64,
    /// The unit normal, which points up.
    pub normal: Vec3,
    /// Of the water itself, currents included, in m/s.
    pub velocity: Vec3,
    /// From 0 for clear water to 1 for white, from any cause.
    pub foam: f32,
    /// From 0 to 1, how hard a whitecap or the surf is breaking here now.
    pub breaking: f32,
}

/// How a wave breaks, by its Iribarren number: the bed's slope over the root of the wave's steepness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreakerKind {
    /// Below 0.5, white water slides down its face.
    Spilling,
    /// Up to 3.3, it throws a lip and closes a tube.
    Plunging,
    /// Above that, it runs up the shore with little foam.
    Surging,
}

/// What the surf's nearest crest is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breaker {
    /// How it breaks there.
    pub kind: BreakerKind,
    /// Negative as it rears, 0 as it starts to break, 1 as a lip lands, and 2.4 once the tube has caved in.
    pub stage: f32,
    /// How far the point lies ahead of the crest, in metres. It is negative behind it.
    pub ahead: f32,
    /// The crest's, along x and z, in m/s.
    pub velocity: Vec2,
    /// From trough to crest as it breaks, in metres.
    pub height: f32,
    /// The long axis of the tube's cross-section, in metres; 0 where there is no lip.
    pub tube_length: f32,
    /// Its short axis.
    pub tube_width: f32,
}

/// How much of a [`Sample`] to work out. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wanted {
    Height,
    Velocity,
    Normal,
    Foam,
}

/// An answer, with what the waves do kept apart from what is steady.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub body: WaterBody,
    /// Without the waves.
    pub level: f64,
    pub rise: f32,
    /// The waves' horizontal displacement.
    pub sway: Vec2,
    pub slope: Vec2,
    /// The waves' share of the velocity, and the rest.
    pub orbit: Vec3,
    pub current: Vec3,
    pub foam: f32,
    pub breaking: f32,
    /// The ground's height, where a shore has it in or near the water.
    pub ground: Option<f64>,
}

impl Sample {
    #[inline]
    pub fn height(&self) -> f64 {
        self.level + f64::from(self.rise)
    }

    pub fn is_under_land(&self) -> bool {
        self.ground.is_some_and(|ground| ground > self.height())
    }

    pub fn whole(&self) -> WaterPoint {
        WaterPoint {
            body: self.body,
            height: self.height(),
            normal: (-self.slope).extend(1.0).xzy().normalize(),
            velocity: self.orbit + self.current,
            foam: self.foam.min(1.0),
            breaking: self.breaking.min(1.0),
        }
    }
}
