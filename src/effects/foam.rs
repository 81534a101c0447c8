//! Shore foam, and the texture that all foam is cut from.

use std::f64::consts::TAU;

use ash::vk;
use glam::{UVec2, Vec2};

use super::noise::{Tile, equalised};
use crate::{
    Error, Result,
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

    /// The same with a tiling grey picture of yours as its lace, of any size, row by row. Foam covers the brightest
    /// parts first and lingers there longest. Only the order of the greys counts, so there is as much foam as before.
    pub fn with_lace(mut self, size: UVec2, greys: &[u8]) -> Result<Self> {
        if greys.is_empty() || u64::from(size.x) * u64::from(size.y) != greys.len() as u64 {
            let problem = format!("it is {}x{}, and has {} texels; it needs one or more", size.x, size.y, greys.len());
            return Err(Error::misuse("foam", problem));
        }
        let lace = resampled_columns(&resampled_columns(greys, size.x as usize), size.y as usize);
        // Ranked from both ends, so that a flat area takes the middle of the ranks that it shares.
        let falling = equalised(&lace.iter().map(|grey| -grey).collect::<Vec<_>>());
        for ((texel, rising), falling) in self.0.iter_mut().zip(equalised(&lace)).zip(falling) {
            texel[0] = rising.midpoint(!falling);
        }
        Ok(self)
    }

    /// With mips, ready for compute shaders.
    pub fn upload(&self, recorder: &mut Recorder<'_>) -> Result<Image> {
        let desc =
            ImageDesc::new("foam", UVec2::splat(FOAM_SIDE), vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
        Image::with_data(recorder, desc.with_all_mips(), &self.0, Access::COMPUTE_READ)
    }
}

/// Brings each row of a tiling picture to [`FOAM_SIDE`] texels through a tent filter, and returns them as columns.
fn resampled_columns<T: Copy + Into<f32>>(texels: &[T], width: usize) -> Vec<f32> {
    /// Between two of the picture's own greys.
    const GREY_STEPS: f32 = 16.0;
    let step = width as f32 / FOAM_SIDE as f32;
    let reach = step.max(1.0);
    let column = |index: u32| {
        let centre = (index as f32 + 0.5) * step - 0.5;
        let places = (centre - reach).ceil() as isize..=(centre + reach).floor() as isize;
        let tap = |place: isize| (place.rem_euclid(width as isize) as usize, reach - (place as f32 - centre).abs());
        let taps: Vec<_> = places.map(tap).collect();
        let total: f32 = taps.iter().map(|(_, weight)| weight).sum();
        // Rounded, so that a flat area stays flat.
        let grey = move |row: &[T]| taps.iter().map(|&(place, weight)| weight * row[place].into()).sum::<f32>() / total;
        texels.chunks(width).map(move |row| (GREY_STEPS * grey(row)).round() / GREY_STEPS)
    };
    (0..FOAM_SIDE).flat_map(column).collect()
}
