use std::{array, f64::consts::TAU};

use glam::{DVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    map::{Field, Map},
    memory::{Detail, Queries},
    surf::{Breakers, OPEN_WATER, surf_at},
};
use crate::{
    Result,
    glsl::glsl_constants,
    sea::{Conditions, Sea, Shore, SurfMoment, TILE_SIZES, Warp, turns, warp::Patches, weather::WaveTrain},
};

glsl_constants! { "include/waves.glsl":
    LEAST_JACOBIAN: f32 = TW_LEAST_JACOBIAN;
}

/// Each step of a point's search waits for the last one's fetch, so this many points take their steps in turn.
const BATCH: usize = 16;
const TILES_A_METRE: [f64; 3] = [TILE_SIZES[0].recip(), TILE_SIZES[1].recip(), TILE_SIZES[2].recip()];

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
    queries: &'a Queries,
    sea: &'a Sea,
    time: f64,
    shore: Option<(&'a Shore, SurfMoment)>,
    trains: [Option<WaveTrain>; Sea::MOST_GERSTNER_WAVES],
    /// Whether a rough guess can replace the search's first two steps, for an error of some millimetres.
    is_gentle: bool,
}

/// What is worked out once for a point, and what has been found there so far.
#[derive(Clone, Copy, Default)]
struct Site {
    point: DVec2,
    /// As fractions of the tiles of the first two cascades, and of the third.
    places: [Vec4; 2],
    patches: Patches,
    weights: Vec4,
    /// How far the water that is over the point has come from its rest: x, z, x, z.
    horizontal: Vec4,
    /// [`Field::Displacement`] there.
    moved: Vec4,
    surf_height: f32,
}

impl Queries {
    /// The surface at `time`, in seconds. Times may come in any order. Work is done as answers need
    /// it, and is kept while the sea and the time stay the same.
    pub fn surface<'a>(&'a mut self, sea: &'a Sea, time: f64) -> Result<Surface<'a>> {
        self.turn_to(sea, time)?;
        Ok(Surface::new(self, sea, time))
    }
}

impl<'a> Surface<'a> {
    fn new(queries: &'a Queries, sea: &'a Sea, time: f64) -> Self {
        let mut trains = sea.wave_trains(DVec2::ZERO, time).fuse();
        let shore = sea.shore().map(|shore| (&**shore, shore.moment(sea, time)));
        let trains: [_; Sea::MOST_GERSTNER_WAVES] = array::from_fn(|_| trains.next());
        // The horizontal displacement, and the share of its error that each step leaves, both grow with the choppiness.
        let Conditions { height_deviation, choppiness, .. } = sea.conditions(time);
        let is_gentle = queries.detail == Detail::Waves
            && trains[0].is_none()
            && height_deviation.length() * choppiness.powi(3) < 0.9;
        Self { queries, sea, time, shore, trains, is_gentle }
    }

    /// The sea that this is the surface of.
    pub fn sea(&self) -> &'a Sea {
        self.sea
    }

    /// The height of the still surface.
    pub(crate) fn level(&self) -> f64 {
        self.sea.level(self.time)
    }

    /// The surface's y over a point. Over land it is a height that the ground hides.
    pub fn height(&self, point: DVec2) -> f64 {
        let (site, _) = self.find(point);
        self.height_of(&site)
    }

    /// [`Self::height`] for many points, and faster.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights(&self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        let mut sites = [Site::default(); BATCH];
        for (points, heights) in points.chunks(BATCH).zip(heights.chunks_mut(BATCH)) {
            let sites = &mut sites[..points.len()];
            for (sites, points) in sites.chunks_mut(4).zip(points.chunks(4)) {
                self.place(sites, points);
            }
            self.search(sites);
            heights.iter_mut().zip(sites).for_each(|(height, site)| *height = self.height_of(site));
        }
    }

    /// The horizontal displacement, along x and z, of the water that is now over a point.
    pub fn sway(&self, point: DVec2) -> Vec2 {
        self.find(point).0.moved.xz()
    }

    /// The height, normal and velocity over a point.
    pub fn at(&self, point: DVec2) -> SurfacePoint {
        let (site, breaker) = self.find(point);
        let normal = (-self.slope(&site, breaker.as_ref())).extend(1.0).xzy().normalize();
        SurfacePoint { height: self.height_of(&site), normal, velocity: self.velocity(&site, breaker.as_ref()) }
    }

    /// [`Self::at`] without the normal, whose maps are then not made.
    pub fn height_and_velocity(&self, point: DVec2) -> (f64, Vec3) {
        let (site, breaker) = self.find(point);
        (self.height_of(&site), self.velocity(&site, breaker.as_ref()))
    }

    /// The waves' mean wavenumber, weighted by their variance. Their motion dies away with depth at this rate.
    pub(crate) fn mean_wavenumber(&self) -> f32 {
        let Conditions { height_deviation, slope_deviation, .. } = self.sea.conditions(self.time);
        let spectral = Vec2::new(height_deviation.dot(slope_deviation), height_deviation.length_squared());
        let authored = self.trains.iter().flatten();
        let authored =
            authored.map(|train| 0.5 * train.amplitude.powi(2) * Vec2::new(train.vector.length() as f32, 1.0));
        let sums = spectral + authored.sum::<Vec2>();
        // The floors are for a flat sea.
        (sums.x / sums.y.max(1e-12)).max(1e-3)
    }

    fn slope(&self, site: &Site, breaker: Option<&Breakers>) -> Vec2 {
        let slopes = site.sum(self.queries.maps(Field::Slope, self.sea, self.time));
        // The Jacobian of the horizontal displacement is held as xx, zz and xz.
        let (mut gradient, mut stretch) = (slopes.xy(), (1.0 + slopes.zw()).extend(site.moved.w));
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (vector, horizontal, phase) = site.gerstner(train);
            gradient -= train.amplitude * phase.y * vector;
            stretch -= phase.x * horizontal.xyx() * vector.xyy();
        }
        let determinant = (stretch.x * stretch.y - stretch.z * stretch.z).max(LEAST_JACOBIAN);
        let surf = breaker.map_or(Vec2::ZERO, |breaker| breaker.motion().0);
        (stretch.yx() * gradient - stretch.z * gradient.yx()) / determinant + surf
    }

    fn velocity(&self, site: &Site, breaker: Option<&Breakers>) -> Vec3 {
        let mut velocity = site.sum(self.queries.maps(Field::Velocity, self.sea, self.time)).xyz();
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (_, horizontal, phase) = site.gerstner(train);
            velocity += train.frequency as f32 * (phase.x * horizontal).extend(train.amplitude * phase.y).xzy();
        }
        if let Some((surf_slope, rate, flow)) = breaker.map(Breakers::motion) {
            // Water on the surface stays on it, so it climbs whatever slope it is carried along.
            velocity += flow.extend(rate + velocity.xz().dot(surf_slope) + flow.dot(self.slope(site, breaker))).xzy();
        }
        velocity
    }

    fn find(&self, point: DVec2) -> (Site, Option<Breakers>) {
        let mut site = [Site::default()];
        let breaker = self.place(&mut site, &[point]);
        self.search(&mut site);
        (site[0], breaker)
    }

    /// Starts the sites of up to four points.
    #[inline]
    fn place(&self, sites: &mut [Site], points: &[DVec2]) -> Option<Breakers> {
        let (weights, breakers) = self.shore.as_ref().map_or((OPEN_WATER, None), |(shore, moment)| {
            surf_at(shore, moment, array::from_fn(|lane| points[lane.min(points.len() - 1)]))
        });
        let surf_heights = breakers.as_ref().map_or(Vec4::ZERO, |breakers| breakers.rise(Vec4::ZERO));
        for (lane, (site, &point)) in sites.iter_mut().zip(points).enumerate() {
            let in_tile = |cascade: usize| (point * TILES_A_METRE[cascade]).to_array().map(turns::wrapped).into();
            let [first, second, third]: [Vec2; 3] = array::from_fn(in_tile);
            let Warp { shift, drift, patches } = Warp::at(point);
            let places = [
                Vec4::from((first, second + (shift + drift) * TILES_A_METRE[1] as f32)),
                (third + shift * TILES_A_METRE[2] as f32).xyxy(),
            ];
            *site = Site {
                point,
                places,
                patches,
                weights: weights.col(lane),
                surf_height: surf_heights[lane],
                ..Site::default()
            };
        }
        breakers
    }

    /// Undoes the horizontal displacement by the same steps as `tw_sea_over`, or by fewer if that is enough.
    fn search(&self, sites: &mut [Site]) {
        let maps = self.queries.maps(Field::Displacement, self.sea, self.time);
        let steps = [2, 2, maps.len(), maps.len()];
        if self.is_gentle {
            for site in &mut *sites {
                site.moved =
                    site.weights.x * site.patches.blend(|offset| maps[0].nearest(site.places[0] + offset.xyxy()));
            }
        }
        for &cascades in &steps[if self.is_gentle { 2 } else { 0 }..] {
            for site in &mut *sites {
                site.horizontal = site.moved.xzxz();
                site.moved = site.sum(&maps[..cascades]);
            }
            for train in self.trains.iter().map_while(Option::as_ref) {
                for site in &mut *sites {
                    let (_, horizontal, phase) = site.gerstner(train);
                    site.moved +=
                        Vec4::new(-phase.y * horizontal.x, phase.x * train.amplitude, -phase.y * horizontal.y, 0.0);
                }
            }
        }
    }

    #[inline]
    fn height_of(&self, site: &Site) -> f64 {
        let rise = if site.point.is_finite() { site.moved.y + site.surf_height } else { f32::NAN };
        self.sea.level(self.time) + f64::from(rise)
    }
}

/// A map at the x and y of a fraction of its tile.
#[inline(always)]
fn filtered(map: &Map, place: Vec4) -> Vec4 {
    let ([x, z, ..], shares) = turns::split(place * map.size());
    map.filter([x, z], [shares.xxxx(), shares.yyyy()])
}

impl Site {
    /// The cascades' weighted sum where the water rests.
    #[inline(always)]
    fn sum(&self, maps: &[Map]) -> Vec4 {
        let [first, second, third @ ..] = maps else { unreachable!("every detail has two cascades") };
        let rest =
            self.places[0] - self.horizontal * Vec2::new(TILES_A_METRE[0] as f32, TILES_A_METRE[1] as f32).xxyy();
        let mut sum = self.weights.xxxx() * self.patches.blend(|offset| filtered(first, rest + offset.xyxy()))
            + self.weights.yyyy() * filtered(second, rest.zwzw());
        if let [third] = third {
            sum += self.weights.zzzz() * filtered(third, self.places[1] - self.horizontal * TILES_A_METRE[2] as f32);
        }
        sum
    }

    /// An authored wave's vector, its horizontal amplitude, and the weighted cosine and sine of its phase where the
    /// water rests.
    #[inline]
    fn gerstner(&self, train: &WaveTrain) -> (Vec2, Vec2, Vec2) {
        let phase = (train.vector.dot(self.point - self.horizontal.xy().as_dvec2()) + train.phase) * TAU.recip();
        let vector = train.vector.as_vec2();
        (
            vector,
            train.horizontal_amplitude * vector.normalize(),
            self.weights.x * turns::direction(turns::wrapped(phase)),
        )
    }
}
