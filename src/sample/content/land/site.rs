//! What trees and boulders are placed by.

use std::sync::Arc;

use glam::Vec2;

use super::grid::Grid;
use crate::sample::content::noise::{Noise, ramp};

/// The height at (x, z), where that is known more finely than a grid can hold it.
pub(crate) type Detail = Arc<dyn Fn(Vec2) -> Option<f32> + Send + Sync>;

/// What the things that stand on the ground are placed by.
pub(super) struct Site {
    pub(super) ground: Grid,
    pub(super) detail: Option<Detail>,
    /// 1 where the coast is rock, 0 where it is sand, and less where even low ground is green.
    pub(super) rockiness: Grid,
    /// 1 on a river's stony banks, and 2 on its bed.
    pub(super) shingle: Grid,
    pub(super) noise: Noise,
}

pub(crate) fn height(ground: &Grid, detail: Option<&Detail>, place: Vec2) -> f32 {
    detail.and_then(|detail| detail(place)).unwrap_or_else(|| ground.at(place))
}

impl Site {
    /// From −1 for bare rock, through 0 for sand, to 1 for forest.
    pub(super) fn cover(&self, place: Vec2) -> f32 {
        let (height, rockiness) = (self.ground.at(place), self.rockiness.at(place));
        if height < 0.0 {
            return -ramp(0.5, 0.9, rockiness) * ramp(-4.0, -0.5, height);
        }
        let patches = self.noise.fractal(place, 23.0, 3);
        let slope = self.ground.slope(place).length();
        let steep = ramp(1.1, 1.55, slope + 0.9 * patches + 0.3 * rockiness);
        let green = ramp(2.2, 3.0, height + patches - 6.0 * rockiness);
        // Sand does not lie on a bank.
        let rock = steep
            .max(ramp(0.5, 0.9, rockiness).max(ramp(0.25, 0.45, slope) * ramp(0.0, 0.1, rockiness)) * (1.0 - green));
        let (cover, shingle) = (green * (1.0 - rock) - rock, self.shingle.at(place));
        cover + (-1.0 - cover) * (4.0 * shingle).min(1.0) - shingle
    }

    /// The share of the sky that the hills leave open.
    pub(super) fn openness(&self, place: Vec2) -> f32 {
        const DIRECTIONS: usize = 6;
        let height = self.ground.at(place);
        if height < -1.0 {
            return 1.0;
        }
        let open = |turn: usize| {
            let way = Vec2::from_angle(turn as f32 * std::f32::consts::TAU / DIRECTIONS as f32);
            let rises = [1.5, 5.0, 16.0].map(|distance| (self.ground.at(place + way * distance) - height) / distance);
            1.0 / (1.0 + rises.into_iter().fold(0.0, f32::max).powi(2))
        };
        (0..DIRECTIONS).map(open).sum::<f32>() / DIRECTIONS as f32
    }

    pub(super) fn map_texel(&self, place: Vec2) -> [f32; 4] {
        let slope = self.ground.slope(place);
        [slope.x, slope.y, self.openness(place), self.cover(place)]
    }

    /// The point of the ground at (x, z).
    pub(super) fn point(&self, place: Vec2) -> glam::Vec3 {
        glam::Vec3::new(place.x, height(&self.ground, self.detail.as_ref(), place), place.y)
    }

    /// Points of the ground about `spacing` apart, or further if there would be too many to draw.
    pub(super) fn scattered(&self, spacing: f32, density: f32, random: &mut fastrand::Rng) -> Vec<glam::Vec3> {
        let width = 2.0 * self.ground.reach;
        let side = (width.min(900.0) / spacing * density.sqrt()) as usize;
        let point = |index: usize| {
            let cell = Vec2::new((index % side) as f32 + random.f32(), (index / side) as f32 + random.f32());
            self.point((cell / side as f32 - 0.5) * width)
        };
        (0..side * side).map(point).collect()
    }
}
