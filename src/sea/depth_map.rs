use glam::{DVec2, UVec2};

use crate::{Error, Result};

/// How deep the ground lies, seen from above. It is what a depth bake makes, and what a shore is
/// worked out from.
#[derive(Clone, Debug, PartialEq)]
pub struct DepthMap {
    /// Texels along x and along z.
    pub size: UVec2,
    /// The outer corner (x, z) of the first texel, in a world with Y up.
    pub min: DVec2,
    /// The outer corner of the last.
    pub max: DVec2,
    /// The height that a value of 0 stands for.
    pub high: f64,
    /// The height that a value of 1 stands for.
    pub low: f64,
    /// sat((high − y) / (high − low)) of the highest ground, or 1 where there is none. Row by row,
    /// from least z.
    pub values: Vec<f32>,
}

impl DepthMap {
    /// Samples `height(x, z)` at the middle of each texel.
    pub fn from_heights(
        size: UVec2,
        [min, max]: [DVec2; 2],
        high: f64,
        low: f64,
        height: impl Fn(DVec2) -> f64,
    ) -> Self {
        let mut map = Self { size, min, max, high, low, values: Vec::new() };
        let texels = (0..size.y).flat_map(|z| (0..size.x).map(move |x| UVec2::new(x, z)));
        map.values =
            texels.map(|texel| ((high - height(map.centre(texel))) / (high - low)).clamp(0.0, 1.0) as f32).collect();
        map
    }

    /// Refuses a map that contradicts itself or holds no ground.
    pub fn validate(&self) -> Result<()> {
        Self::check_box(self.min, self.max, self.high, self.low)?;
        let problem = if self.values.len() as u64 != u64::from(self.size.x) * u64::from(self.size.y) {
            "its values do not fill its size"
        } else if !self.values.iter().all(|value| (0.0..=1.0).contains(value)) {
            "a value is outside 0 to 1"
        } else if self.values.iter().all(|&value| value == 1.0) {
            "it holds no ground above its low height"
        } else {
            return Ok(());
        };
        Err(Error::misuse("depth map", problem))
    }

    pub(crate) fn check_box(min: DVec2, max: DVec2, high: f64, low: f64) -> Result<()> {
        let extent = (max - min).extend(high - low);
        if extent.is_finite() && extent.min_element() > 0.0 {
            return Ok(());
        }
        Err(Error::misuse("depth map", "max must lie beyond min, and high above low"))
    }

    /// The middle of a texel, in the world.
    pub fn centre(&self, texel: UVec2) -> DVec2 {
        self.min + (texel.as_dvec2() + 0.5) / self.size.as_dvec2() * (self.max - self.min)
    }

    /// The ground's height at a point, filtered. Beyond the map, that at its nearest edge.
    pub fn height(&self, point: DVec2) -> f64 {
        let last = self.size - 1;
        let place = ((point - self.min) / (self.max - self.min) * self.size.as_dvec2() - 0.5)
            .clamp(DVec2::ZERO, last.as_dvec2());
        let (first, blend) = (place.as_uvec2(), place.fract());
        let next = (first + 1).min(last);
        let at = |x: u32, z: u32| f64::from(self.values[z as usize * self.size.x as usize + x as usize]);
        let row = |z| at(first.x, z) + (at(next.x, z) - at(first.x, z)) * blend.x;
        self.high - (row(first.y) + (row(next.y) - row(first.y)) * blend.y) * (self.high - self.low)
    }
}
