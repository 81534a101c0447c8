//! What a zone does to the water.

use glam::Vec2;

use crate::{
    glsl::glsl_constants,
    parameters,
    sea::{Medium, dispersion::GRAVITY},
};

glsl_constants! { "include/zones.glsl":
    pub(super) MOST_WAVES: f32 = TW_MOST_ZONE_WAVES;
    pub(super) MOST_LEVEL: f32 = TW_MOST_ZONE_LEVEL;
}

parameters! {
    /// What a zone does to the water inside it. The defaults do nothing.
    #[derive(Copy)]
    pub struct ZoneEdit {
        /// It fades in over this distance inside its edge. A mask fades by its own values instead.
        feather: f32 = 5.0, "m", 0.0..=100_000.0;
        /// Zones act from the least order to the greatest, and then as they are listed.
        order: f32 = 0.0, "", -1e6..=1e6;
        /// Whether it first undoes the zones before it. It does not flood a dry one.
        replace: bool = false;
        /// Scales the waves and the surf; 0 is calm.
        waves: f32 = 1.0, "", 0.0..=4.0;
        /// Is added to the direction of the sea's waves.
        turn: f32 = 0.0, "degrees", -360.0..=360.0;
        /// Raises the sea's level, or below 0 lowers it.
        level: f32 = 0.0, "m", -50.0..=50.0;
        /// A current along the zone's own x and z.
        current: Vec2 = Vec2::ZERO, "m/s", -30.0..=30.0;
        /// A current along a spline, from its first point.
        stream: f32 = 0.0, "m/s", -30.0..=30.0;
        /// The greatest speed of a vortex about its middle, from +X towards +Z. The sea dips by 2 swirl² / g there.
        swirl: f32 = 0.0, "m/s", -15.0..=15.0;
        /// The greatest speed towards its middle, or below 0 away from it.
        pull: f32 = 0.0, "m/s", -15.0..=15.0;
        /// The radius at which `swirl` and `pull` are fastest.
        core: f32 = 5.0, "m", 0.1..=10_000.0;
        /// Adds foam; 1 is white water.
        foam: f32 = 0.0, "", 0.0..=1.0;
        /// What is in the water, if any of this is set.
        medium: Medium = Medium::default();
        /// Uses `medium` even though it has its defaults.
        own_medium: bool = false;
        /// Keeps all water out, up to its very edge.
        dry: bool = false;
        /// The height at which it starts to be dry.
        floor: f64 = -1e7, "m", -1e7..=1e7;
        /// The height up to which it is dry.
        ceiling: f64 = 1e7, "m", -1e7..=1e7;
    }
}

impl ZoneEdit {
    pub(crate) fn tints(&self) -> bool {
        self.own_medium || self.medium != Medium::default()
    }

    pub(crate) fn turns(&self) -> bool {
        self.turn % 360.0 != 0.0
    }

    /// `turn` as a unit complex number.
    pub(crate) fn rotation(&self) -> Vec2 {
        if self.turns() { Vec2::from_angle(self.turn.to_radians()) } else { Vec2::X }
    }

    pub(crate) fn flows(&self) -> bool {
        self.swirls() || self.current != Vec2::ZERO || self.stream != 0.0
    }

    pub(crate) fn swirls(&self) -> bool {
        self.swirl != 0.0 || self.pull != 0.0
    }

    /// In the middle of its vortex.
    pub(super) fn dip(&self) -> f32 {
        2.0 * self.swirl * self.swirl / GRAVITY as f32
    }

    /// How far it can move the level.
    pub(super) fn reach(&self) -> f32 {
        self.level.abs().max((self.level - self.dip()).abs())
    }
}

/// The most that zones do to the sea's height.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    level: f32,
    waves: f32,
}

impl Reach {
    pub const NONE: Self = Self { level: 0.0, waves: 1.0 };

    /// With one more zone on top.
    pub(super) fn with(self, edit: &ZoneEdit) -> Self {
        Self {
            level: (self.level + edit.reach()).min(MOST_LEVEL),
            waves: (self.waves * edit.waves.max(1.0)).min(MOST_WAVES),
        }
    }

    /// Of two places.
    pub fn max(self, other: Self) -> Self {
        Self { level: self.level.max(other.level), waves: self.waves.max(other.waves) }
    }

    /// Of a sea that reaches this far without them.
    pub fn of(self, sea_reach: f32) -> f32 {
        self.level + self.waves * sea_reach
    }
}
