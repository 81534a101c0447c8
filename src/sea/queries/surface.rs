use std::{array, f64::consts::TAU};

use glam::{DVec2, UVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    Queries,
    map::{Field, Map},
    surf::{Breaker, surf_at},
};
use crate::sea::{Sea, Shore, SurfMoment, TILE_SIZES, Warp, turns, weather::WaveTrain};

/// Each step of a point's search waits for the last one's fetch, so this many points take their steps in turn.
const BATCH: usize = 16;

/// The water at one point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePoint {
    /// Its y in the world, the sea's level included.
    pub height: f64,
    /// The unit normal, which points up.
    pub normal: Vec3,
    /// Of the water itself, in m/s.
    pub velocity: Vec3,
}

/// A sea's surface at one time, from [`Queries::surface`]. Points are (x, z) in a world with Y up.
/// The height over a point that is not finite is NaN.
#[derive(Debug)]
pub struct Surface<'a> {
    queries: &'a mut Queries,
    sea: &'a Sea,
    time: f64,
    shore: Option<(&'a Shore, SurfMoment)>,
    trains: [Option<WaveTrain>; Sea::MOST_GERSTNER_WAVES],
}

/// What is worked out once for a point, and what has been found there so far.
#[derive(Clone, Copy, Default)]
struct Site {
    point: DVec2,
    /// In each cascade's tile.
    places: [UVec2; 3],
    weights: Vec4,
    /// How far the water that is over the point has come from its rest.
    sway: Vec2,
    /// [`Field::Displacement`] there.
    moved: Vec4,
    surf_height: f32,
}

impl<'a> Surface<'a> {
    pub(super) fn new(queries: &'a mut Queries, sea: &'a Sea, time: f64) -> Self {
        let mut trains = sea.wave_trains(DVec2::ZERO, time).fuse();
        let shore = sea.shore().map(|shore| (&**shore, shore.moment(sea, time)));
        Self { queries, sea, time, shore, trains: array::from_fn(|_| trains.next()) }
    }

    /// The sea that this is the surface of.
    pub fn sea(&self) -> &'a Sea {
        self.sea
    }

    /// The surface's y over a point. Over land it is a height that the ground hides.
    pub fn height(&mut self, point: DVec2) -> f64 {
        let (site, _) = self.find(point);
        self.height_of(&site)
    }

    /// [`Self::height`] for many points, and faster.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights(&mut self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        let mut sites = [Site::default(); BATCH];
        for (points, heights) in points.chunks(BATCH).zip(heights.chunks_mut(BATCH)) {
            let sites = &mut sites[..points.len()];
            sites.iter_mut().zip(points).for_each(|(site, &point)| *site = self.site(point).0);
            self.search(sites);
            heights.iter_mut().zip(sites).for_each(|(height, site)| *height = self.height_of(site));
        }
    }

    /// How far along x and z the waves have carried the water that is now over a point.
    pub fn sway(&mut self, point: DVec2) -> Vec2 {
        self.find(point).0.moved.xz()
    }

    /// The height, normal and velocity over a point.
    pub fn at(&mut self, point: DVec2) -> SurfacePoint {
        let (site, breaker) = self.find(point);
        let [slopes, rates] =
            [Field::Slope, Field::Velocity].map(|field| site.sum(self.queries.maps(field, self.sea, self.time)));
        let (mut gradient, mut velocity) = (slopes.xy(), rates.xyz());
        // The Jacobian of the sideways motion: xx, zz and xz.
        let mut stretch = (1.0 + slopes.zw()).extend(site.moved.w);
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (vector, sway, phase) = site.meet(train);
            gradient -= train.amplitude * phase.y * vector;
            stretch -= phase.x * sway.xyx() * vector.xyy();
            velocity += train.frequency as f32 * (phase.x * sway).extend(train.amplitude * phase.y).xzy();
        }
        // Bunched water is steeper. The floor keeps the slope finite in a fold.
        let determinant = (stretch.x * stretch.y - stretch.z * stretch.z).max(0.35);
        let mut slope = (stretch.yx() * gradient - stretch.z * gradient.yx()) / determinant;
        if let Some((surf_slope, rate, flow)) = breaker.as_ref().map(Breaker::motion) {
            slope += surf_slope;
            // Water on the surface stays on it, so it climbs whatever slope it is carried along.
            velocity += flow.extend(rate + velocity.xz().dot(surf_slope) + flow.dot(slope)).xzy();
        }
        SurfacePoint { height: self.height_of(&site), normal: (-slope).extend(1.0).xzy().normalize(), velocity }
    }

    fn find(&mut self, point: DVec2) -> (Site, Option<Breaker>) {
        let (mut site, breaker) = self.site(point);
        self.search(std::slice::from_mut(&mut site));
        (site, breaker)
    }

    #[inline]
    fn site(&self, point: DVec2) -> (Site, Option<Breaker>) {
        let (weights, breaker) =
            self.shore.as_ref().map_or((Vec4::ONE, None), |(shore, moment)| surf_at(shore, moment, point));
        let warped = point + Warp::shift(point).as_dvec2();
        let places = [in_tile(0, point), in_tile(1, warped), in_tile(2, warped)];
        let surf_height = breaker.map_or(0.0, |breaker| breaker.rise(0.0));
        (Site { point, places, weights, surf_height, ..Site::default() }, breaker)
    }

    /// Undoes the sideways motion by the same steps as `tw_sea_over`.
    fn search(&mut self, sites: &mut [Site]) {
        let maps = self.queries.maps(Field::Displacement, self.sea, self.time);
        for cascades in [2, 2, maps.len(), maps.len()] {
            for site in &mut *sites {
                site.sway = site.moved.xz();
                site.moved = site.sum(&mut maps[..cascades]);
            }
            for train in self.trains.iter().map_while(Option::as_ref) {
                for site in &mut *sites {
                    let (_, sway, phase) = site.meet(train);
                    site.moved += Vec4::new(-phase.y * sway.x, phase.x * train.amplitude, -phase.y * sway.y, 0.0);
                }
            }
        }
    }

    #[inline]
    fn height_of(&self, site: &Site) -> f64 {
        let rise = if site.point.is_finite() { site.moved.y + site.surf_height } else { f32::NAN };
        self.sea.state().level + f64::from(rise)
    }
}

impl Site {
    /// The cascades' weighted sum where the water rests.
    #[inline]
    fn sum(&self, maps: &mut [Map]) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for (cascade, (map, place)) in maps.iter_mut().zip(self.places).enumerate() {
            sum += self.weights[cascade] * map.sample(place.wrapping_sub(in_tile(cascade, self.sway.as_dvec2())));
        }
        sum
    }

    /// An authored wave's vector, its sway, and the weighted cosine and sine of its phase where the water rests.
    #[inline]
    fn meet(&self, train: &WaveTrain) -> (Vec2, Vec2, Vec2) {
        let phase = (train.vector.dot(self.point - self.sway.as_dvec2()) + train.phase) * TAU.recip();
        let vector = train.vector.as_vec2();
        (
            vector,
            train.sway * vector.normalize(),
            self.weights.x * turns::direction(turns::signed(turns::wrapped(phase))),
        )
    }
}

/// A point as 32-bit fractions of a cascade's tile.
#[inline]
fn in_tile(cascade: usize, point: DVec2) -> UVec2 {
    const TILES_A_METRE: [f64; 3] = [TILE_SIZES[0].recip(), TILE_SIZES[1].recip(), TILE_SIZES[2].recip()];
    let tiles = point * TILES_A_METRE[cascade];
    UVec2::new(turns::wrapped(tiles.x), turns::wrapped(tiles.y))
}
