use glam::Vec2;

use super::{
    berth::{Berth, dredge},
    boulders,
    forest::{self, Clump},
    grid::{self, Grid},
    heightmap, island, mound, palms,
    site::{Detail, Site, height},
    survey, triangles,
};
use crate::{
    assets::{Heightmap, Mesh, Survey},
    parameters::Parameters,
    sample::content::noise::Noise,
    scene::{Result, Terrain},
};

/// The budget of a real coast, whose drawn waterline must lie where its surf breaks.
const SURVEY_VERTICES: usize = 120_000;

fn none() -> Grid {
    Grid::from_fn(2, 1.0, |_| 0.0)
}

/// Ground, ready for a `Stage`.
pub struct Land {
    /// Heights above the sea.
    pub ground: Grid,
    pub(crate) detail: Option<Detail>,
    /// The triangles that are drawn.
    pub surface: Mesh,
    /// For each sample of `ground`: its slope along x and z, how much sky it sees, and its cover
    /// from −1 for bare rock, through 0 for sand, to 1 for forest; or −2 for shingle, and −3 for a river's bed.
    pub(crate) map: Vec<[half::f16; 4]>,
    pub(crate) clumps: Vec<Clump>,
    pub(crate) palms: Mesh,
    pub(crate) boulders: Mesh,
    pub(crate) casts_shadows: bool,
}

impl Land {
    /// Shapes `heightmap`, or a mound or a generated island if there is none, and keeps the berths deep.
    pub fn new(terrain: &Terrain, heightmap: Option<&Heightmap>, berths: &[Berth]) -> crate::Result<Self> {
        terrain.validate()?;
        let noise = Noise::new(terrain.seed);
        let side = terrain.side();
        let (mut ground, rockiness) = match heightmap {
            Some(heightmap) if !terrain.fit => (heightmap::as_stated(heightmap, terrain, side), none()),
            Some(heightmap) => heightmap::as_island(heightmap, &noise).build(terrain, side, &noise),
            None if terrain.mound.enabled => (mound::ground(terrain), none()),
            None => island::Outline::generated(&noise).build(terrain, side, &noise),
        };
        dredge(&mut ground, berths);
        let vertices = if terrain.mound.enabled { mound::VERTICES } else { triangles::VERTICES };
        Ok(Self::coastal(terrain, ground, rockiness, vertices))
    }

    /// A survey at true scale. Nothing is dug out of it.
    pub fn surveyed(terrain: &Terrain, survey: &Survey) -> Result<Self> {
        terrain.validate()?;
        let ground = survey::ground(survey, terrain)?;
        let rockiness = survey::rockiness(&ground);
        Ok(Self::coastal(terrain, ground, rockiness, SURVEY_VERTICES))
    }

    /// With no river or lake in it.
    fn coastal(terrain: &Terrain, ground: Grid, rockiness: Grid, vertices: usize) -> Self {
        let site = Site { ground, detail: None, rockiness, shingle: none(), noise: Noise::new(terrain.seed) };
        let surface = || triangles::simplify(&site.ground, vertices, triangles::importance, None);
        Self::on(&site, terrain, surface, boulders::strew)
    }

    /// The height at (x, z).
    pub fn height(&self, place: Vec2) -> f32 {
        height(&self.ground, self.detail.as_ref(), place)
    }

    pub(super) fn on(
        site: &Site,
        terrain: &Terrain,
        surface: impl FnOnce() -> Mesh + Send,
        strew: impl FnOnce(&Site, f32, &mut fastrand::Rng) -> Mesh + Send,
    ) -> Self {
        let Grid { side, reach, .. } = site.ground;
        let map = || grid::tabulate(side, reach, |place| site.map_texel(place).map(half::f16::from_f32));
        let scatter = || {
            let (density, random) = (terrain.scatter, &mut fastrand::Rng::with_seed(terrain.seed.into()));
            (forest::plant(site, density, random), palms::plant(site, density, random), strew(site, density, random))
        };
        let (surface, ((clumps, palms, boulders), map)) = rayon::join(surface, || rayon::join(scatter, map));
        Self {
            surface,
            map,
            clumps,
            palms,
            boulders,
            ground: site.ground.clone(),
            detail: None,
            casts_shadows: terrain.shadows,
        }
    }
}
