//! The sea alone: its waves, turned and scaled by zones, and its surf.

use std::{array, f64::consts::TAU};

use glam::{DVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    answers::{Sample, Wanted},
    map::{Field, Map},
    memory::{Detail, Queries},
    surf::{Breakers, OPEN_WATER, surf_at},
};
use crate::{
    glsl::glsl_constants,
    sea::{
        Conditions, Sea, Shore, SurfMoment, TILE_SIZES, Warp, turns, warp::Patches, weather::WaveTrain, zones::Zoned,
    },
};

glsl_constants! { "include/waves.glsl":
    LEAST_JACOBIAN: f32 = TW_LEAST_JACOBIAN;
}

/// Each step of a point's search waits for the last one's fetch, so this many points take their steps in turn.
const BATCH: usize = 16;
const TILES_A_METRE: [f64; 3] = [TILE_SIZES[0].recip(), TILE_SIZES[1].recip(), TILE_SIZES[2].recip()];

/// The sea's surface at one time.
#[derive(Debug)]
pub(super) struct SeaSurface<'a> {
    queries: &'a Queries,
    sea: &'a Sea,
    time: f64,
    pub level: f64,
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

impl<'a> SeaSurface<'a> {
    pub fn new(queries: &'a Queries, sea: &'a Sea, time: f64) -> Self {
        let mut trains = sea.wave_trains(DVec2::ZERO, time).fuse();
        let shore = sea.shore().map(|shore| (&**shore, shore.moment(sea, time)));
        let trains: [_; Sea::MOST_GERSTNER_WAVES] = array::from_fn(|_| trains.next());
        // The horizontal displacement, and the share of its error that each step leaves, both grow with the choppiness.
        let Conditions { height_deviation, choppiness, .. } = sea.conditions(time);
        let is_gentle = queries.detail == Detail::Waves
            && trains[0].is_none()
            && height_deviation.length() * choppiness.powi(3) < 0.9;
        Self { queries, sea, time, level: sea.level(time), shore, trains, is_gentle }
    }

    /// The surface's y over many points, without zones.
    pub fn heights(&self, points: &[DVec2], heights: &mut [f64]) {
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

    /// `left` scales each cascade, and its first the surf too.
    #[inline]
    pub fn at(&self, point: DVec2, zoned: &Zoned, left: Vec4, wanted: Wanted) -> Sample {
        let mut site = [Site::default()];
        let breaker = self.place(&mut site, &[point]);
        let (weights, surf_height) = (zoned.waves * left * site[0].weights, site[0].surf_height);
        let of_surf = zoned.waves * left.x;
        let mut sum = Sample {
            level: self.level + f64::from(zoned.level),
            rise: if point.is_finite() { of_surf * surf_height } else { f32::NAN },
            ..Sample::default()
        };
        for turn in zoned.turns.iter().filter(|turn| turn.weight > 0.0) {
            if site[0].point != turn.point {
                self.place(&mut site, &[turn.point]);
            }
            site[0] = Site { weights: turn.weight * weights, moved: Vec4::ZERO, ..site[0] };
            self.search(&mut site);
            let [site] = &site;
            sum.rise += site.moved.y;
            sum.sway += turn.rotation.rotate(site.moved.xz());
            if wanted >= Wanted::Velocity {
                let velocity = self.velocity(site);
                sum.orbit += turn.rotation.rotate(velocity.xz()).extend(velocity.y).xzy();
            }
            if wanted >= Wanted::Normal || wanted == Wanted::Velocity && breaker.is_some() {
                sum.slope += turn.rotation.rotate(self.slope(site));
            }
            if wanted >= Wanted::Foam {
                sum.breaking += self.whitecap(site) * site.weights.y * site.weights.y;
            }
        }
        sum.foam = sum.breaking;
        let Some(breaker) = breaker else { return sum };
        sum.ground = Some(self.level - f64::from(breaker.depth()));
        if wanted >= Wanted::Velocity {
            let (slope, rate, flow) = breaker.motion();
            let (slope, flow) = (of_surf * slope, of_surf * flow);
            sum.slope += slope;
            // Water on the surface stays on it, so it climbs whatever slope it is carried along.
            sum.orbit += flow.extend(of_surf * rate + sum.orbit.xz().dot(slope) + flow.dot(sum.slope)).xzy();
        }
        if wanted >= Wanted::Foam {
            let [breaking, foam] = breaker.white_water().map(|share| share * of_surf.min(1.0));
            (sum.breaking, sum.foam) = (sum.breaking.max(breaking), sum.foam.max(foam));
        }
        sum
    }

    /// How white a crest is as it breaks. The picture's whitecaps are born in the same places.
    fn whitecap(&self, site: &Site) -> f32 {
        // The second cascade's waves break only where they ride the first's.
        const WORTH: Vec2 = Vec2::new(1.0, 0.5);
        let maps = self.queries.maps(Field::Slope, self.sea, self.time);
        let compression =
            [Vec4::X, Vec4::Y].map(|weights| -Site { weights, ..*site }.sum(&maps[..2]).zw().element_sum());
        let conditions = self.sea.conditions(self.time);
        let (start, sharpness) = conditions.breaking();
        let excess = Vec2::from(compression) / conditions.choppiness.max(f32::MIN_POSITIVE) - start.xy();
        (excess * sharpness.xy()).clamp(Vec2::ZERO, Vec2::ONE).dot(WORTH)
    }

    /// The waves' mean wavenumber, weighted by their variance. Their motion dies away with depth at this rate.
    pub fn mean_wavenumber(&self) -> f32 {
        let Conditions { height_deviation, slope_deviation, .. } = self.sea.conditions(self.time);
        let spectral = Vec2::new(height_deviation.dot(slope_deviation), height_deviation.length_squared());
        let authored = self.trains.iter().flatten();
        let authored =
            authored.map(|train| 0.5 * train.amplitude.powi(2) * Vec2::new(train.vector.length() as f32, 1.0));
        let sums = spectral + authored.sum::<Vec2>();
        // The floors are for a flat sea.
        (sums.x / sums.y.max(1e-12)).max(1e-3)
    }

    fn slope(&self, site: &Site) -> Vec2 {
        let slopes = site.sum(self.queries.maps(Field::Slope, self.sea, self.time));
        // The Jacobian of the horizontal displacement is held as xx, zz and xz.
        let (mut gradient, mut stretch) = (slopes.xy(), (1.0 + slopes.zw()).extend(site.moved.w));
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (vector, horizontal, phase) = site.gerstner(train);
            gradient -= train.amplitude * phase.y * vector;
            stretch -= phase.x * horizontal.xyx() * vector.xyy();
        }
        let determinant = (stretch.x * stretch.y - stretch.z * stretch.z).max(LEAST_JACOBIAN);
        (stretch.yx() * gradient - stretch.z * gradient.yx()) / determinant
    }

    fn velocity(&self, site: &Site) -> Vec3 {
        let mut velocity = site.sum(self.queries.maps(Field::Velocity, self.sea, self.time)).xyz();
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (_, horizontal, phase) = site.gerstner(train);
            velocity += train.frequency as f32 * (phase.x * horizontal).extend(train.amplitude * phase.y).xzy();
        }
        velocity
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
        self.level + f64::from(rise)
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
