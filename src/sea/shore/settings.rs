//! A shore's settings, and the lattice of tiles that they lay over the world.

use glam::{DVec2, IVec2, Vec2};

use super::relief::APRON;
use crate::{glsl::glsl_constants, parameters};

glsl_constants! { "include/shore.glsl":
    /// The spacings along a tile's side. It has one more node, which its neighbour has too.
    pub(crate) TILE_TEXELS: i32 = TW_SHORE_TILE_TEXELS;
}

/// A sea further than this many metres from 0 is not taken to be a tide about it.
const WIDEST_UNSTATED_TIDE: f64 = 4.0;

parameters! {
    /// How waves meet a shore.
    #[derive(Copy)]
    pub struct Surf {
        /// Scales the surf; at 1 it has the energy of the open sea's long waves.
        height: f32 = 1.0, "", 0.0..=4.0;
        /// How far the water climbs the beach, as a share of the waves' height.
        run_up: f32 = 0.35, "", 0.0..=1.0;
        /// How much the waves vary from one to the next and along the beach.
        irregularity: f32 = 1.0, "", 0.0..=1.0;
        /// The level that the tide rises and falls about, for which the crests are spaced. Left at 0, a shore made from
        /// one map takes the sea's own level if that is more than 4 m away.
        mean_level: f64 = 0.0, "m", -1e7..=1e7;
        /// The most texels along a side of a shore that is made from one map.
        resolution: u32 = 512, "texels", 16.0..=2048.0;
        /// The distance between the texels of a streamed shore. A tile is 128 of them across.
        spacing: f32 = 2.0, "m", 0.25..=32.0;
        /// How many tiles of a streamed shore the GPU has room for from the start, at 0.4 MB each.
        tiles: u32 = 128, "", 1.0..=960.0;
    }
}

/// Where tiles lie, and all else that they are made for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    /// The least corner of tile (0, 0).
    pub(crate) origin: DVec2,
    /// Metres between texels.
    pub(crate) spacing: f64,
    pub(crate) mean_level: f64,
    pub(crate) irregularity: f32,
}

impl Lattice {
    pub(super) fn streamed(surf: &Surf) -> Self {
        let Surf { spacing, mean_level, irregularity, .. } = *surf;
        Self { origin: DVec2::ZERO, spacing: spacing.into(), mean_level, irregularity }
    }

    pub(crate) fn tile_size(&self) -> f64 {
        self.spacing * f64::from(TILE_TEXELS)
    }

    /// Crests waver along their length, as the sum of many directions would make them. The phase, and its gradient.
    pub(super) fn waver(&self, texel: IVec2) -> (f32, Vec2) {
        /// In radians, and radians a metre.
        const WAVERS: [(f64, DVec2); 2] = [(0.7, DVec2::new(0.043, 0.029)), (0.5, DVec2::new(-0.071, 0.093))];
        WAVERS.iter().fold((0.0, Vec2::ZERO), |(phase, gradient), &(size, rate)| {
            let angle = (texel.as_dvec2() * self.spacing).dot(rate);
            let turn = f64::from(self.irregularity) * size * DVec2::from_angle(angle);
            (phase + turn.y as f32, gradient + (turn.x * rate).as_vec2())
        })
    }
}

impl Surf {
    /// The mean level that a shore made from one map takes, for a sea at this level.
    pub fn mean_level_of(&self, level: f64) -> f64 {
        if self.mean_level == 0.0 && level.abs() > WIDEST_UNSTATED_TIDE { level } else { self.mean_level }
    }

    /// The side of a [`ShoreTile`](crate::sea::ShoreTile), in metres. Tile (i, j) reaches from (i, j) times this to (i + 1, j + 1) times it.
    pub fn tile_size(&self) -> f64 {
        Lattice::streamed(self).tile_size()
    }

    /// How far beyond a tile its ground is read, in metres.
    pub fn apron(&self) -> f64 {
        f64::from(self.spacing) * f64::from(APRON)
    }

    /// The tile that a point (x, z) lies in.
    pub fn tile_at(&self, point: DVec2) -> IVec2 {
        (point / self.tile_size()).floor().as_ivec2()
    }
}
