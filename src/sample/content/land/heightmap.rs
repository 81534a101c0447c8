//! A user's heightmap as ground.

use glam::{FloatExt, Vec2};
use image::{
    ImageBuffer, Luma,
    imageops::{FilterType, resize},
};

use super::{
    grid::{ABYSS, Grid},
    island::{EXTENT, Outline, broad},
};
use crate::{
    assets::Heightmap,
    sample::content::noise::{Noise, ramp},
    scene::Terrain,
};

/// From 0 at its lowest to 1 at its highest, stretched over a square from −1 to 1. A level map is all 1.
pub(super) fn resampled(heightmap: &Heightmap, side: usize) -> Grid {
    let heights = || heightmap.heights.iter().map(|&height| f64::from(height));
    let (low, high) = (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
    let shares = heights().map(|height| if high > low { ((height - low) / (high - low)) as f32 } else { 1.0 });
    let picture = ImageBuffer::<Luma<f32>, Vec<f32>>::from_raw(heightmap.size.x, heightmap.size.y, shares.collect());
    let picture = picture.expect("a heightmap has a height for each sample");
    // A Gaussian is wide enough to melt the steps of an 8-bit picture.
    Grid { side, reach: 1.0, values: resize(&picture, side as u32, side as u32, FilterType::Gaussian).into_raw() }
}

/// Sinks the map's rim and its low ground, so that there is a coast wherever its values lie.
pub(super) fn as_island(heightmap: &Heightmap, noise: &Noise) -> Outline {
    const SIDE: usize = 129;
    const SHARE_UNDER_WATER: f32 = 0.45;
    let shares = resampled(heightmap, SIDE).blurred(1);
    // A few stray samples must not flatten the rest.
    let (low, high) = (shares.quantile(0.01), shares.quantile(0.995));
    let reach = 0.55 * EXTENT;
    let domed = Grid::from_fn(SIDE, reach, |place| {
        let share = ((shares.at(place / reach) - low) / (high - low).max(1e-6)).clamp(0.0, 1.05);
        let radius = place.length() / reach * (1.15 + 0.3 * noise.fractal(place, 95.0, 3)).max(1.0);
        (share + 0.25) * ramp(1.25, 0.55, radius) * ramp(1.0, 0.9, place.length() / reach)
    });
    let sea = domed.quantile(SHARE_UNDER_WATER);
    Outline {
        land: broad(|place| domed.at(place) - sea).blurred(2),
        hills: broad(|place| (domed.at(place) - sea).max(0.0)),
        // The side towards +Z keeps its beach.
        rockiness: broad(|place| {
            ramp(0.0, 0.3, noise.fractal(place, 110.0, 2) + 0.3 - 0.8 * ramp(20.0, 130.0, place.y))
        }),
    }
}

/// The map at the stated extent, height and sea level.
pub(super) fn as_stated(heightmap: &Heightmap, terrain: &Terrain, side: usize) -> Grid {
    let half = 0.5 * terrain.extent * heightmap.size.as_vec2() / heightmap.size.max_element() as f32;
    let shares = resampled(heightmap, side);
    with_skirt(side, half, 0.0, |place| {
        (shares.at(place / half) - terrain.sea_level) / (1.0 - terrain.sea_level) * terrain.height
    })
}

/// Heights within `half` of the origin, and round them a skirt that falls to the abyss after the share `level` of its width.
pub(super) fn with_skirt(side: usize, half: Vec2, level: f32, height: impl Fn(Vec2) -> f32 + Sync) -> Grid {
    let skirt = 0.5 * half.max_element();
    Grid::from_fn(side, half.max_element() + skirt, |place| {
        let (height, outside) = (height(place), (place.abs() - half).max(Vec2::ZERO).length());
        height.lerp(height.min(-ABYSS), ramp(level * skirt, skirt, outside))
    })
}
