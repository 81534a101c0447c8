//! Holes in a heightmap: finding them, and filling them from their neighbours.

use glam::UVec2;

use crate::assets::{
    Heightmap,
    error::{Attempt, refuse},
};

/// No height is this far from zero in any unit, and markers such as −3.4e38 are further.
const FURTHEST_HEIGHT: f32 = 1e15;
/// What surveys write for no-data without always saying so. Half floats round −9999 to −10000, and stop at 65504.
const MARKERS: [f32; 16] = [
    -999.0,
    -9999.0,
    -10_000.0,
    -99_999.0,
    -999_999.0,
    9999.0,
    99_999.0,
    -32_768.0,
    -32_767.0,
    32_767.0,
    65_535.0,
    -65_504.0,
    65_504.0,
    i32::MIN as f32,
    i32::MAX as f32,
    u32::MAX as f32,
];
/// A marker may be a true height, unless it lies outside all the others by this share of their range.
const LEAST_MARKER_GAP: f32 = 0.1;
/// A shore lies within this many metres of 0. A survey with no more than this share below that has no seabed.
const TIDAL_RANGE: f32 = 5.0;
const MOST_STRAY_SOUNDINGS: f32 = 0.01;
/// Rounds of smoothing at each scale, which settle a hole of a few texels fully.
const MOST_SWEEPS: usize = 16;
/// The texels smoothed at each scale, unless one round takes more. Wide holes have settled at the coarser scales.
const SWEEP_BUDGET: usize = 1 << 22;

/// Whether a number can be a height at all.
pub fn is_plausible(height: f32) -> bool {
    height.abs() < FURTHEST_HEIGHT
}

/// Turns wholly transparent texels to NaN. `alphas` is empty if there are none.
pub fn mark_transparent(heights: &mut [f32], alphas: &[f32]) {
    // Some tools leave alpha at zero, and some write the height into every channel.
    if alphas.iter().any(|&alpha| alpha != 0.0) && alphas != heights {
        heights.iter_mut().zip(alphas).filter(|(_, alpha)| **alpha == 0.0).for_each(|(height, _)| *height = f32::NAN);
    }
}

/// Turns infinities and markers to NaN.
pub fn mark(map: &mut Heightmap) -> Attempt<()> {
    let sure = map.heights.iter().filter(|&&height| is_plausible(height) && !MARKERS.contains(&height));
    let (low, high) = sure.fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)));
    if low > high {
        refuse!("it holds no heights: every texel is no-data");
    }
    let gap = LEAST_MARKER_GAP * (high - low);
    for height in map.heights.iter_mut().filter(|height| !(low - gap..=high + gap).contains(height)) {
        *height = f32::NAN;
    }
    Ok(())
}

/// In a survey of the land alone, no-data that reaches the edge is the sea. This gives it a height of 0.
pub fn flood(map: &mut Heightmap) {
    let known = || map.heights.iter().filter(|height| !height.is_nan());
    let soundings = known().filter(|&&height| height < -TIDAL_RANGE).count();
    if soundings as f32 > MOST_STRAY_SOUNDINGS * known().count() as f32 || known().all(|&height| height > TIDAL_RANGE) {
        return;
    }
    let last = map.size - 1;
    let columns = (0..=last.x).flat_map(|x| [UVec2::new(x, 0), last.with_x(x)]);
    let mut pending: Vec<_> = columns.chain((0..=last.y).flat_map(|y| [UVec2::new(0, y), last.with_y(y)])).collect();
    while let Some(place) = pending.pop() {
        let height = &mut map.heights[(place.y * map.size.x + place.x) as usize];
        if height.is_nan() {
            *height = 0.0;
            let beside = UVec2::AXES.into_iter().flat_map(|step| [place.saturating_sub(step), place + step]);
            pending.extend(beside.filter(|&next| next.cmple(last).all() && map.sample(next).is_nan()));
        }
    }
}

/// Replaces NaN, and says how many there were.
pub fn fill(map: &mut Heightmap) -> usize {
    let count = map.heights.iter().filter(|height| height.is_nan()).count();
    interpolate(map);
    count
}

/// Stretches a membrane over each hole. A map of half the size gives the first guess, so the time goes with the
/// number of texels however wide a hole is.
fn interpolate(map: &mut Heightmap) {
    let holes: Vec<u32> = (0..).zip(&map.heights).filter(|(_, height)| height.is_nan()).map(|(at, _)| at).collect();
    if holes.is_empty() {
        return;
    }
    let mut coarse = halved(map);
    interpolate(&mut coarse);
    let size = map.size;
    let place = |at: u32| UVec2::new(at % size.x, at / size.x);
    for &at in &holes {
        map.heights[at as usize] = coarse.at((place(at).as_vec2() - 0.5) / 2.0);
    }
    for _ in 0..(SWEEP_BUDGET / holes.len()).clamp(1, MOST_SWEEPS) {
        for &at in &holes {
            let neighbours = UVec2::AXES.map(|step| [place(at).saturating_sub(step), place(at) + step]);
            let sum: f32 = neighbours.as_flattened().iter().map(|&next| map.sample(next)).sum();
            map.heights[at as usize] = 0.25 * sum;
        }
    }
}

/// Each texel is the mean of the known ones that it covers, or NaN if there are none.
fn halved(map: &Heightmap) -> Heightmap {
    let size = (map.size + 1) / 2;
    let mean = |at: u32| {
        let corner = 2 * UVec2::new(at % size.x, at / size.x);
        let covered = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| map.sample(corner + step));
        let known = || covered.iter().filter(|height| !height.is_nan());
        known().sum::<f32>() / known().count() as f32
    };
    Heightmap { size, heights: (0..size.element_product()).map(mean).collect() }
}

/// Summed as f64, so that equal channels give exactly their value.
pub(super) fn mean(channels: &[f32]) -> f32 {
    (channels.iter().copied().map(f64::from).sum::<f64>() / channels.len() as f64) as f32
}
