//! Shore foam, and the texture that all foam is cut from.

use std::f64::consts::TAU;

use ash::vk;
use glam::{UVec2, Vec2};

use super::noise::{Tile, equalised};
use crate::{
    Result,
    gpu::{Access, Image, ImageDesc, Recorder},
    parameters, shader_struct,
};

parameters! {
    /// Bands of foam that roll in to any shore and ring anything that stands in the water.
    #[derive(Copy)]
    pub struct ShoreFoam {
        /// The depth at which the foam ends; 0 for none.
        range: f32 = 0.8, "m", 0.0..=100.0;
        /// The share of the range over which the foam keeps its full strength.
        blend: f32 = 0.3, "", 0.0..=1.0;
        /// Eats the bands away.
        dissolve: f32 = 0.4, "", -3.0..=3.0;
        /// Softens the bands' edges.
        fade: f32 = 0.5, "", 0.0..=3.0;
        /// How far the bands' wave turns across the range.
        frequency: f32 = 10.0, "radians", 0.0..=200.0;
        /// How fast the bands roll in.
        speed: f32 = 1.0, "radians/s", -50.0..=50.0;
    }
}

shader_struct! {
    /// `TwShoreFoam` in `shaders/include/foam.glsl`. A uniform block pads it to 32 bytes.
    pub struct ShoreFoamData {
        range: f32,
        blend: f32,
        dissolve: f32,
        fade: f32,
        frequency: f32,
        phase: f32,
        _padding: UVec2,
    }
}

impl ShoreFoam {
    /// For shaders, at a time in seconds.
    pub fn data(&self, time: f64) -> ShoreFoamData {
        let Self { range, blend, dissolve, fade, frequency, speed } = *self;
        let phase = (time * f64::from(speed)).rem_euclid(TAU) as f32;
        ShoreFoamData { range, blend, dissolve, fade, frequency, phase, _padding: UVec2::ZERO }
    }
}

pub(super) const FOAM_SIDE: u32 = 512;

/// The texels of a tiling RGBA texture. Each channel is spread evenly over 0 to 1. Red is lace: the
/// walls between bubbles, with the thickest brightest. Green and alpha are smooth noise, broad and
/// finer. Blue is the grain of small bubbles.
#[derive(Clone)]
pub struct FoamPattern(Vec<[u8; 4]>);

impl FoamPattern {
    /// It takes about a tenth of a second and needs no device, so a loading thread can do it.
    pub fn generate() -> Self {
        let [bend_x, bend_y, broad, finer] =
            [(1, 8), (2, 8), (3, 3), (4, 7)].map(|(seed, cells)| Tile::octaves(seed, cells, 4));
        let holes = [(5, 9), (6, 21), (7, 47)].map(|(seed, cells)| Tile::new(seed, cells));
        let grain = Tile::new(8, 101);
        let channel = |value: &dyn Fn(Vec2) -> f32| {
            let uv = |index| (UVec2::new(index % FOAM_SIDE, index / FOAM_SIDE).as_vec2() + 0.5) / FOAM_SIDE as f32;
            equalised(&(0..FOAM_SIDE * FOAM_SIDE).map(|index| value(uv(index))).collect::<Vec<_>>())
        };
        let lace = channel(&|uv| {
            let bent = uv + 0.06 * Vec2::new(Tile::fractal(&bend_x, uv), Tile::fractal(&bend_y, uv));
            holes.iter().zip([1.0, 0.6, 0.3]).map(|(holes, weight)| weight * holes.cell_wall(bent)).sum()
        });
        let [broad, finer] = [broad, finer].map(|octaves| channel(&|uv| Tile::fractal(&octaves, uv)));
        let grain = channel(&|uv| grain.cell_wall(uv));
        Self((0..lace.len()).map(|index| [lace[index], broad[index], grain[index], finer[index]]).collect())
    }

    /// With mips, ready for compute shaders.
    pub fn upload(&self, recorder: &mut Recorder<'_>) -> Result<Image> {
        let desc =
            ImageDesc::new("foam", UVec2::splat(FOAM_SIDE), vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
        Image::with_data(recorder, desc.with_all_mips(), &self.0, Access::COMPUTE_READ)
    }
}
