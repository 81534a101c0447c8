use glam::{DMat4, DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::{Error, Result, effects::view::Up, sea::DepthMap};

/// The box that a bake covers, and its texels. The fields mean what those of [`DepthMap`] do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeArea {
    /// Texels along x and along z.
    pub size: UVec2,
    /// The least x and z, with Y up.
    pub min: DVec2,
    /// The greatest.
    pub max: DVec2,
    /// The height that a value of 0 stands for.
    pub high: f64,
    /// The height that a value of 1 stands for.
    pub low: f64,
}

/// A rectangle of a map's texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// The first texel.
    pub start: UVec2,
    /// The one past the last.
    pub end: UVec2,
}

impl BakeArea {
    /// The box between two opposite corners, in the host's axes.
    pub fn between(corners: [DVec3; 2], up: Up, size: UVec2) -> Self {
        let [first, second] = corners.map(|corner| up.level_from_world() * corner);
        let (least, most) = (first.min(second), first.max(second));
        Self { size, min: least.xz(), max: most.xz(), high: most.y, low: least.y }
    }

    /// What a map covers.
    pub fn of(&DepthMap { size, min, max, high, low, .. }: &DepthMap) -> Self {
        Self { size, min, max, high, low }
    }

    /// Every texel.
    pub fn whole(&self) -> Region {
        Region { start: UVec2::ZERO, end: self.size }
    }

    /// The texels that the box between two opposite corners, in the host's axes, stands over.
    pub fn region(&self, corners: [DVec3; 2], up: Up) -> Region {
        let changed = Self::between(corners, up, self.size);
        let texel = |point: DVec2| ((point - self.min) / (self.max - self.min)).saturate() * self.size.as_dvec2();
        Region { start: texel(changed.min).floor().as_uvec2(), end: texel(changed.max).ceil().as_uvec2() }
    }

    /// Refuses a box that is empty or not finite.
    pub fn validate(&self) -> Result<()> {
        DepthMap::check_box(self.min, self.max, self.high, self.low)
    }

    /// From a place in texels and a value, to the world with Y up.
    pub(super) fn level_from_map(&self) -> DMat4 {
        let texel = (self.max - self.min) / self.size.as_dvec2();
        let corner = DVec3::new(self.min.x, self.high, self.min.y);
        let axes = [DVec3::X * texel.x, DVec3::Z * texel.y, DVec3::Y * (self.low - self.high)];
        let [x, z, value] = axes.map(|axis| axis.extend(0.0));
        DMat4::from_cols(x, z, value, corner.extend(1.0))
    }

    pub(super) fn no_ground(&self) -> Error {
        let Self { min, max, low, .. } = self;
        let place = format!("x {} to {} and z {} to {}", min.x, max.x, min.y, max.y);
        Error::misuse("depth bake", format!("it saw no ground above a height of {low}, within {place}"))
    }
}
