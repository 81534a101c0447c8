//! Wooded hills round rivers and lakes, with stony beds for them to lie in.

use fastrand::Rng;
use glam::{FloatExt, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Grid, Land, Site, Terrain, boulders, grid::tabulate, thicket, triangles};
use crate::{
    Error, Result,
    assets::{Material, Mesh},
    effects::water::Lake,
    parameters::Parameters,
    scene::stage::{
        noise::{Noise, between, ramp},
        shapes::Shapes,
    },
    sea::Course,
};

/// A lake's shore lies this far inside its outline, in metres.
const LAKE_MARGIN: f64 = 2.5;
/// The ground's budget of vertices. It is seen from much nearer than an island's.
const VERTICES: usize = 30_000;

/// The nearest water to each point.
struct Waters {
    /// Metres from its edge; negative in it.
    distance: Grid,
    level: Grid,
    /// How deep it is far from its edge.
    depth: Grid,
    /// Metres that it falls in each metre.
    fall: Grid,
}

impl Waters {
    fn new(reach: f32, courses: &[Course], lakes: &[Lake]) -> Self {
        const SIDE: usize = 385;
        let nearest = tabulate(SIDE, reach, |place| {
            let rivers = courses.iter().map(|course| {
                let station = course.station(course.locate(place.as_dvec2()).y);
                let distance = station.centre.distance(place.as_dvec2()) - 0.5 * station.width;
                [distance, station.level, 0.12 * station.width.min(30.0) / (1.0 + 8.0 * station.fall), station.fall]
            });
            let lakes =
                lakes.iter().map(|lake| [lake.outline.distance(place.as_dvec2()) + LAKE_MARGIN, lake.level, 2.2, 0.0]);
            rivers.chain(lakes).min_by(|a, b| a[0].total_cmp(&b[0])).unwrap_or_default().map(|value| value as f32)
        });
        let [distance, level, depth, fall] = [0, 1, 2, 3].map(|field| Grid {
            side: SIDE,
            reach,
            values: nearest.iter().map(|all| all[field]).collect(),
        });
        Self { distance: distance.blurred(1), level, depth: depth.blurred(12), fall: fall.blurred(2) }
    }

    fn carve(&self, terrain: &Terrain, side: usize, noise: &Noise) -> Grid {
        // Far from the water, the level must not step where another reach becomes the nearest.
        let (broad_level, broad_distance) = (self.level.clone().blurred(60), self.distance.clone().blurred(30));
        Grid::from_fn(side, self.level.reach, |place| {
            let distance = self.distance.at(place) + 1.3 * noise.fractal(place, 6.0, 2);
            let level = self.level.at(place).lerp(broad_level.at(place), ramp(2.0, 9.0, distance));
            let lumps = 0.16 * noise.fractal(place, 1.9, 2);
            if distance < 0.0 {
                let depth = self.depth.at(place);
                return level + lumps - depth * (1.0 - (0.38 * distance / depth).exp());
            }
            let bank = 0.9 * (1.0 - (-0.4 * distance).exp());
            let rise = 1.0 - (-(broad_distance.at(place).max(0.0) / 55.0).powf(1.5)).exp();
            level
                + lumps
                + bank
                + terrain.height * rise * ramp(1.0, 8.0, distance) * (1.0 + 0.6 * noise.fractal(place, 57.0, 4))
        })
    }

    /// Boulders in the rapids and along the banks, and cobbles among them.
    fn strew(&self, site: &Site, density: f32, random: &mut Rng) -> Mesh {
        const MOST: usize = 4000;
        let mut places = site.scattered(0.55, density, random);
        places.retain(|point| self.distance.at(point.xz()) < 3.5);
        random.shuffle(&mut places);
        let sized = |place: Vec3| {
            let (distance, steep) = (self.distance.at(place.xz()), ramp(0.0, 0.08, self.fall.at(place.xz())));
            let heaped = ramp(-0.3, 0.4, site.noise.fractal(place.xz(), 7.0, 2));
            let ashore = ramp(-1.6, -0.2, distance);
            let size = match random.f32() {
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
    pub fn valley(terrain: &Terrain, courses: &[Course], lakes: &[Lake]) -> Result<Self> {
        terrain.validate()?;
        if courses.is_empty() && lakes.is_empty() {
            return Err(Error::misuse("valley", "it needs a river or a lake"));
        }
        let (noise, waters) = (Noise::new(terrain.seed), Waters::new(0.5 * terrain.extent, courses, lakes));
        let ground = waters.carve(terrain, terrain.side(), &noise);
        let shingle = Grid::from_fn(ground.side, ground.reach, |place| {
            let (distance, height) = (waters.distance.at(place), ground.at(place) - waters.level.at(place));
            if distance > 8.0 {
                return 0.0;
            }
            ramp(3.6, 1.6, distance + 3.0 * noise.fractal(place, 9.0, 2)) * (1.0 + ramp(0.12, -0.1, height))
        });
        let site = Site { rockiness: Grid::from_fn(2, 1.0, |_| 0.0), shingle, ground, noise };
        let importance = |point: Vec3| 1.0 + 12.0 * ramp(9.0, 2.0, waters.distance.at(point.xz()).abs());
        let surface = || triangles::simplify(&site.ground, VERTICES, importance);
        let (mut land, thicket) = rayon::join(
            || Self::on(&site, terrain, surface, |site, density, random| waters.strew(site, density, random)),
            || thicket::plant(&site, &waters.distance, terrain.scatter, &mut Rng::with_seed(terrain.seed.into())),
        );
        // Seen from the water, crowns any nearer would show how coarse their leaves are.
        land.clumps.retain(|clump| waters.distance.at(clump.centre.xz()) > 9.0);
        land.clumps.extend(thicket);
        raise_to(&mut land.ground, &land.boulders);
        Ok(land)
    }
}

/// Lifts the ground to the top of a mesh, so that a river knows what stands in it.
fn raise_to(ground: &mut Grid, mesh: &Mesh) {
    let (reach, spacing, last) = (ground.reach, ground.spacing(), UVec2::splat(ground.side as u32 - 1));
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| mesh.vertices[index as usize].position);
        let [a, b, c] = corners.map(|corner| (corner.xz() + reach) / spacing);
        let (from, to) = (a.min(b).min(c).ceil().as_uvec2(), a.max(b).max(c).as_uvec2().min(last));
        for (x, z) in (from.y..=to.y).flat_map(|z| (from.x..=to.x).map(move |x| (x, z))) {
            let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, z as f32));
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let shares = areas / areas.element_sum();
            if shares.cmpge(Vec3::ZERO).all() {
                let height = &mut ground.values[z as usize * ground.side + x as usize];
                *height = height.max(shares.dot(corners.map(|corner| corner.y).into()));
            }
        }
    }
}
