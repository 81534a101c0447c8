//! Wooded hills round rivers and lakes, with stony beds for them to lie in.

use std::{collections::HashMap, sync::Arc};

use fastrand::Rng;
use glam::{FloatExt, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    berth::Berth,
    boulders,
    build::Land,
    grid::Grid,
    heightmap, mound,
    shores::{Nearest, Shores},
    site::{Detail, Site},
    survey, thicket,
    triangles::{self, Refinement},
};
use crate::{
    Result,
    assets::{Heightmap, Material, Mesh, Survey},
    effects::water::Lake,
    parameters::Parameters,
    sample::content::{
        noise::{Noise, between, ramp},
        shapes::Shapes,
    },
    scene::{self, Terrain},
    sea::Course,
};

/// The ground's budget of vertices. It is seen from much nearer than an island's.
const VERTICES: usize = 30_000;
/// A grid with fewer samples than this across a river cannot hold its bed, which is then added to it.
const LEAST_SAMPLES_ACROSS: f32 = 6.0;
/// Metres between the samples of the boulders on such a bed.
const BOULDER_SPACING: f32 = 0.15;

/// What rises beyond the banks.
enum Hills {
    Generated,
    /// Shares of the terrain's height, over the square from −1 to 1.
    Shaped(Grid),
    /// Heights as they are, which the water cuts through or is embanked over.
    Stated(Grid),
}

/// The ground as a function of the place.
struct Valley {
    shores: Shores,
    /// Far from the water, the level must not step where another reach becomes the nearest.
    broad_level: Grid,
    broad_distance: Grid,
    hills: Hills,
    height: f32,
    noise: Noise,
}

impl Valley {
    fn height(&self, place: Vec2) -> f32 {
        /// Metres from the water in which it gives way to stated heights.
        const CUTTING: f32 = 25.0;
        /// The most that smoothing adds to a distance, in metres.
        const ROUNDING: f32 = 4.0;
        let (Nearest { distance: true_distance, level, depth, .. }, noise) = (self.shores.at(place), &self.noise);
        let distance = true_distance + 1.3 * noise.fractal(place, 6.0, 2);
        let level = level.lerp(self.broad_level.at(place), ramp(2.0, 9.0 * self.shores.coarseness(), distance));
        let lumps = 0.16 * noise.fractal(place, 1.9, 2);
        if distance < 0.0 {
            return level + lumps - depth * (1.0 - (0.38 * distance / depth).exp());
        }
        let bank = level + lumps + 0.9 * (1.0 - (-0.4 * distance).exp());
        let relief = match &self.hills {
            Hills::Generated => 1.0 + 0.6 * noise.fractal(place, 57.0, 4),
            Hills::Shaped(shares) => shares.at(place / self.broad_level.reach),
            Hills::Stated(heights) => return bank.lerp(heights.at(place), ramp(2.0, CUTTING, distance)),
        };
        let broad_distance = self.broad_distance.at(place).min(true_distance + ROUNDING).max(0.0);
        bank + self.height * (1.0 - (-(broad_distance / 55.0).powf(1.5)).exp()) * ramp(1.0, 8.0, distance) * relief
    }

    /// Points about `spacing` apart along the shores, or further if there would be too many.
    fn along_the_shores(&self, site: &Site, spacing: f32, density: f32, random: &mut Rng) -> Vec<Vec3> {
        const MOST: f32 = 4e5;
        let table = &self.shores.tables[0];
        let samples = (0..table.values.len()).map(|index| table.point(index));
        let cells: Vec<_> = samples.filter(|sample| self.shores.nearness(sample.xz()) == 1.0).collect();
        let count = (cells.len() as f32 * density * (table.spacing() / spacing).powi(2)).min(MOST) as usize;
        let place = |index: usize| {
            cells[index % cells.len()].xz() + table.spacing() * (Vec2::new(random.f32(), random.f32()) - 0.5)
        };
        (0..count).map(place).map(|place| site.point(place)).collect()
    }

    /// Boulders in the rapids and along the banks, and cobbles among them.
    fn strew(&self, site: &Site, density: f32, random: &mut Rng) -> Mesh {
        const MOST: usize = 4000;
        const SPACING: f32 = 0.55;
        /// None lies where a river is steeper than this.
        const CLIFF: f32 = 0.4;
        let mut places = match self.shores.coarseness() > 1.0 {
            true => self.along_the_shores(site, SPACING, density, random),
            false => site.scattered(SPACING, density, random),
        };
        places.retain(|point| self.shores.at(point.xz()).distance < 3.5);
        random.shuffle(&mut places);
        let sized = |place: Vec3| {
            let Nearest { distance, fall, .. } = self.shores.at(place.xz());
            let steep = ramp(0.0, 0.08, fall);
            let heaped = ramp(-0.3, 0.4, site.noise.fractal(place.xz(), 7.0, 2));
            let ashore = ramp(-1.6, -0.2, distance);
            let size = match random.f32() {
                _ if fall > CLIFF => return None,
                chance if chance < 0.002 + 0.04 * steep + 0.035 * ashore * heaped => {
                    0.42 + 0.7 * random.f32().powi(3) + 0.25 * steep * (1.0 - ashore)
                }
                chance if chance < 0.07 + 0.45 * ashore * heaped => 0.13 + 0.22 * random.f32().powi(2),
                _ => return None,
            };
            Some((place, size))
        };
        let stones: Vec<_> = places.into_iter().filter_map(sized).take(MOST).collect();
        let mut shapes = Shapes::default();
        shapes.part(Material::default());
        for (place, size) in stones {
            let cells = if size > 0.4 { UVec2::new(14, 7) } else { UVec2::new(7, 3) };
            boulders::add(&mut shapes, place - Vec3::Y * size * between(random, 0.0, 0.2), size, cells, random);
        }
        shapes.finish()
    }
}

impl Land {
    /// A valley for rivers and lakes, whose levels are at least 5 m, clear of where beaches are drawn.
    pub fn valley(
        terrain: &Terrain,
        heightmap: Option<&Heightmap>,
        courses: &[Course],
        lakes: &[Lake],
        berths: &[Berth],
    ) -> Result<Self> {
        terrain.validate()?;
        let hills = match heightmap {
            Some(heightmap) if terrain.fit => Hills::Shaped(heightmap::resampled(heightmap, terrain.side())),
            Some(heightmap) => Hills::Stated(heightmap::as_stated(heightmap, terrain, terrain.side())),
            None if terrain.mound.enabled => Hills::Stated(mound::ground(terrain)),
            None => Hills::Generated,
        };
        Ok(Self::carved(terrain, hills, Shores::new(0.5 * terrain.extent, courses, lakes, berths)))
    }

    /// The same through a survey at true scale.
    pub fn surveyed_valley(
        terrain: &Terrain,
        survey: &Survey,
        courses: &[Course],
        lakes: &[Lake],
        berths: &[Berth],
    ) -> scene::Result<Self> {
        terrain.validate()?;
        let heights = survey::ground(survey, terrain)?;
        let shores = Shores::new(heights.reach, courses, lakes, berths);
        Ok(Self::carved(terrain, Hills::Stated(heights), shores))
    }

    fn carved(terrain: &Terrain, hills: Hills, shores: Shores) -> Self {
        let (side, [distances, levels, ..]) = (terrain.side(), &shores.tables);
        let reach = levels.reach;
        let valley = Arc::new(Valley {
            broad_level: levels.clone().blurred(60),
            broad_distance: distances.clone().blurred(30),
            hills,
            height: terrain.height,
            noise: Noise::new(terrain.seed),
            shores,
        });
        let Valley { shores, noise, .. } = &*valley;
        let from_water = |place| shores.at(place).distance;
        let ground = Grid::from_fn(side, reach, |place| valley.height(place));
        let is_coarse = shores.coarseness() > 1.0 || LEAST_SAMPLES_ACROSS * ground.spacing() > shores.narrowest;
        // Between coarse samples, grass would grow on the bed.
        let widening = if is_coarse { 0.7 * ground.spacing() } else { 0.0 };
        let shingle = Grid::from_fn(side, reach, |place| {
            let Nearest { distance, level, .. } = shores.at(place);
            if distance - widening > 8.0 {
                return 0.0;
            }
            // Stones do not lie on a cliff, and so little shingle leaves bare rock.
            const BARE: f32 = 0.19;
            let most = BARE.lerp(2.0, ramp(1.3, 0.8, ground.slope(place).length()));
            let is_bed = ramp(0.12, -0.1, ground.at(place) - level);
            most.min(ramp(3.6, 1.6, distance - widening + 3.0 * noise.fractal(place, 9.0, 2)) * (1.0 + is_bed))
        });
        let detail = is_coarse.then(|| bed(valley.clone(), HashMap::new()));
        let (rockiness, noise) = (Grid::from_fn(2, 1.0, |_| 0.0), Noise::new(terrain.seed));
        let site = Site { ground, detail, rockiness, shingle, noise };
        let surface = || {
            let importance = |point: Vec3| 1.0 + 12.0 * ramp(9.0, 2.0, from_water(point.xz()).abs());
            let (distance, height) = (|place| from_water(place).abs(), |place| valley.height(place));
            let refinement = Refinement { distance: &distance, finest: finest_triangle(shores), height: &height };
            triangles::simplify(&site.ground, VERTICES, importance, is_coarse.then_some(refinement))
        };
        let (mut land, thicket) = rayon::join(
            || Self::on(&site, terrain, surface, |site, density, random| valley.strew(site, density, random)),
            || thicket::plant(&site, from_water, terrain.scatter, &mut Rng::with_seed(terrain.seed.into())),
        );
        // Seen from the water, crowns any nearer would show how coarse their leaves are.
        land.clumps.retain(|clump| from_water(clump.centre.xz()) > 9.0);
        land.clumps.extend(thicket);

        // A river has to know what stands in it.
        if is_coarse {
            land.detail = Some(bed(valley.clone(), tops(&land.boulders, 0.0, BOULDER_SPACING)));
        } else {
            for (sample, top) in tops(&land.boulders, reach, land.ground.spacing()) {
                if sample.min_element() >= 0 && sample.max_element() < side as i32 {
                    let height = &mut land.ground.values[sample.y as usize * side + sample.x as usize];
                    *height = height.max(top);
                }
            }
        }
        land
    }
}

/// The long side of the smallest triangles along the shores, in metres. It grows with them, to hold the mesh to some
/// 150,000 vertices, and to four times that for a river so narrow that it would be lost.
fn finest_triangle(shores: &Shores) -> f32 {
    const ALONG_THE_SHORES: f32 = 5000.0;
    let usual = shores.length / ALONG_THE_SHORES;
    usual.max(0.6).min(0.5 * shores.narrowest).max(0.25 * usual)
}

/// The ground near the water, with the tops of any boulders.
fn bed(valley: Arc<Valley>, boulders: HashMap<IVec2, f32>) -> Detail {
    Arc::new(move |place| {
        let boulder = || boulders.get(&(place / BOULDER_SPACING).round().as_ivec2()).copied().unwrap_or(f32::MIN);
        (valley.shores.nearness(place) > 0.0).then(|| valley.height(place).max(boulder()))
    })
}

/// The highest point of a mesh over each sample that it covers, of a lattice whose first is at −`reach`.
fn tops(mesh: &Mesh, reach: f32, spacing: f32) -> HashMap<IVec2, f32> {
    let mut tops = HashMap::new();
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| mesh.vertices[index as usize].position);
        let [a, b, c] = corners.map(|corner| (corner.xz() + reach) / spacing);
        let (from, to) = (a.min(b).min(c).ceil().as_ivec2(), a.max(b).max(c).floor().as_ivec2());
        for sample in (from.y..=to.y).flat_map(|z| (from.x..=to.x).map(move |x| IVec2::new(x, z))) {
            let [a, b, c] = [a, b, c].map(|corner| corner - sample.as_vec2());
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let shares = areas / areas.element_sum();
            if shares.cmpge(Vec3::ZERO).all() {
                let top = tops.entry(sample).or_insert(f32::MIN);
                *top = top.max(shares.dot(corners.map(|corner| corner.y).into()));
            }
        }
    }
    tops
}
