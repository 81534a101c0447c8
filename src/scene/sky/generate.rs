use glam::{UVec2, Vec4};
use rayon::prelude::*;

use super::{
    Sky,
    backdrop::{Backdrop, Rows},
    clouds::{overcast, smoothstep},
    daylight::Daylight,
};
use crate::effects::environment::Sun;

const ROWS: Rows = Rows { horizon: 0.9375, crowding: 3.0 };
/// Every texel this far apart is traced. A power of two.
const COARSEST: u32 = 4;
/// Between neighbours that differ by less than this share, a texel is their mean.
const SMOOTH: f32 = 0.05;

/// The generated sky and its sun.
pub(super) fn generate(sky: &Sky) -> (Backdrop, Sun) {
    let daylight = Daylight::new(sky);
    let size = UVec2::new(sky.resolution.next_multiple_of(COARSEST), sky.resolution.div_ceil(128) * 16);
    let texels = refine(size, 1, &|texel| daylight.along(Backdrop::direction(size, ROWS, texel)));
    let texels = soften(&soften(&texels, 1), size.x as usize);
    (Backdrop { size, rows: ROWS, texels }, daylight.sun())
}

/// The share of the standard brightness that keeps a storm or a sunset looking like one.
pub(super) fn mood(sky: &Sky) -> f32 {
    (1.0 - 0.68 * overcast(sky.cloud_cover)) * (0.2 + 0.8 * smoothstep(-4.0, 25.0, sky.sun_elevation))
}

/// Mixes each texel with those `apart` before and after it, as one ray a texel leaves grain on edges.
fn soften(texels: &[Vec4], apart: usize) -> Vec<Vec4> {
    let mixed = |index: usize| {
        let other = |at: usize| texels.get(at).unwrap_or(&texels[index]);
        0.72 * texels[index] + 0.14 * (other(index.wrapping_sub(apart)) + other(index + apart))
    };
    (0..texels.len()).into_par_iter().map(mixed).collect()
}

/// Every `stride`th texel each way. Rays are spent only where a coarser picture shows detail.
fn refine(full_size: UVec2, stride: u32, trace: &(impl Fn(UVec2) -> Vec4 + Sync)) -> Vec<Vec4> {
    let size = full_size / stride;
    let texels = (0..size.x * size.y).into_par_iter().map(|index| UVec2::new(index % size.x, index / size.x));
    if stride == COARSEST {
        return texels.map(|texel| trace(texel * stride)).collect();
    }
    let (coarse, half) = (refine(full_size, 2 * stride, trace), size / 2);
    let fill = |texel: UVec2| {
        let neighbours = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
            .map(|corner| (texel + corner) / 2)
            .map(|at| coarse[(at.y.min(half.y - 1) * half.x + at.x % half.x) as usize]);
        let mean = 0.25 * neighbours.iter().sum::<Vec4>();
        let smooth = neighbours.iter().all(|&other| (other - mean).abs().cmple(0.5 * SMOOTH * mean + 1e-6).all());
        if smooth { mean } else { trace(texel * stride) }
    };
    texels.map(fill).collect()
}
