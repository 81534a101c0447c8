//! A heightmap at true scale.

use glam::{Vec2, Vec3Swizzles};

use super::{grid::Grid, heightmap::with_skirt};
use crate::{
    assets::Survey,
    sample::content::noise::ramp,
    scene::{Error, Result, Terrain},
};

/// The ground is made as fine as its survey, up to this many cells a side, even if the terrain asks for fewer.
const MOST_CELLS: usize = 2048;
/// The share of the skirt over which the edge keeps its height, so that a coast does not end where its map does.
const LEVEL_SKIRT: f32 = 0.7;
/// A survey of the land alone is exactly 0 wherever the sea is. One that is so over this share of it gets a seabed.
const LEAST_FLAT_SEA: f32 = 0.01;
/// That bed lies at this many metres times the distance from the shore to the power of 2/3: the profile of a beach of
/// medium sand (Dean 1977).
const BEACH_PROFILE: f32 = 0.15;

/// Heights above the sea, with the middle of the survey at the origin and north towards −Z.
pub(super) fn ground(survey: &Survey, terrain: &Terrain) -> Result<Grid> {
    let (map, refuse) = (&survey.heights, |problem| Err(Error::Key { key: "terrain.heightmap".into(), problem }));
    let samples = map.size.as_vec2();
    let extent = samples * survey.cell.map_or(Vec2::splat(terrain.extent / samples.max_element()), |it| it.as_vec2());
    if !(1.0..=Terrain::WIDEST).contains(&extent.max_element()) {
        let (across, most) = (extent.max_element() / 1e3, Terrain::WIDEST / 1e3);
        return refuse(format!("it is {across} km across, but true_scale takes from 1 m to {most} km"));
    }
    if survey.cell.is_none() && map.heights.iter().all(|height| (0.0..=1.0).contains(height)) {
        let advice = "in place of true_scale, give it fit = false with an extent, a height and a sea_level";
        return refuse(format!("its heights run from 0 to 1, and so are not metres; {advice}"));
    }
    let wanted = (1.5 * samples.max_element()) as usize;
    let side = terrain.side().max(wanted.next_power_of_two().min(MOST_CELLS) + 1);
    let mut ground =
        with_skirt(side, 0.5 * extent, LEVEL_SKIRT, |place| map.at((place / extent + 0.5) * samples - 0.5));

    let flat = map.heights.iter().filter(|&&height| height == 0.0).count();
    if flat as f32 > LEAST_FLAT_SEA * map.heights.len() as f32 {
        let is_sea = |place| f32::from(map.at((place / extent + 0.5) * samples - 0.5) == 0.0);
        let offshore = Grid::from_fn(side, ground.reach, is_sea).signed_distance();
        ground.reshape(|point| match offshore.at(point.xz()) {
            distance if distance > 0.0 => point.y.min(-BEACH_PROFILE * distance.powf(2.0 / 3.0)),
            _ => point.y,
        });
    }
    Ok(ground)
}

/// A `Site`'s rockiness, which is below 0 inland so that a low plain is green and not one endless beach.
pub(super) fn rockiness(ground: &Grid) -> Grid {
    const SIDE: usize = 513;
    /// Metres from the sea over which the sand ends.
    const BACKSHORE: [f32; 2] = [60.0, 200.0];
    const FERTILE: f32 = -0.5;
    let mut inland = Grid::from_fn(SIDE, ground.reach, |place| ground.at(place)).signed_distance();
    let spacing = inland.spacing();
    inland.reshape(|point| FERTILE * ramp(BACKSHORE[0], BACKSHORE[1], point.y - 0.5 * spacing));
    inland
}
