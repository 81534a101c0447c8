//! The sea alone: its waves, turned and scaled by zones, and its surf.

use std::array;

use glam::{DVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    answers::{Breaker, Sample, Wanted},
    map::{Field, Taps},
    memory::{Detail, Queries},
    site::{Site, Spots},
    surf::surf_at,
    train::Breakers,
};
use crate::{
    glsl::glsl_constants,
    sea::{
        Conditions, Sea, Shore, SurfMoment,
        lanes::{Lanes, MOST, Points, with_widest},
        warp::PATCHES,
        weather::WaveTrain,
        zones::Zoned,
    },
};

glsl_constants! { "include/waves.glsl":
    LEAST_JACOBIAN: f32 = TW_LEAST_JACOBIAN;
}

/// Each step of a point's search waits for the last one's fetch, so this many points take their steps in turn.
pub(super) const BATCH: usize = 32;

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

/// Many points that have been searched together.
struct Batch {
    sites: [Site; BATCH],
    /// For each four of them.
    breakers: [Option<Breakers>; BATCH / 4],
    spots: [Spots<BATCH>; 3],
    room: [Taps; PATCHES * BATCH / 4],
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

    /// [`Self::at`] for many points that no zone reaches. `answer` is also given each one's place in the list.
    #[inline(always)]
    pub fn at_each(&self, points: &[DVec2], wanted: Wanted, mut answer: impl FnMut(usize, Sample)) {
        let mut batch = Batch {
            sites: [Site::default(); BATCH],
            breakers: [None; BATCH / 4],
            spots: array::from_fn(Spots::new),
            room: [Taps::default(); _],
        };
        for (start, points) in (0..).step_by(BATCH).zip(points.chunks(BATCH)) {
            self.survey(points, wanted, &mut batch);
            for (number, site) in batch.sites[..points.len()].iter().enumerate() {
                let breakers = batch.breakers[number / 4].as_ref().filter(|_| wanted > Wanted::Height);
                let mut sum = Sample { level: self.level, rise: site.surf_rise(1.0), ..Sample::default() };
                self.add_waves(site, Vec2::X, breakers.is_some(), wanted, &mut sum);
                if let Some(breakers) = breakers {
                    self.add_surf(&breakers.picked(|four| Vec4::splat(four[number % 4])), 1.0, wanted, &mut sum);
                }
                answer(start + number, sum);
            }
        }
    }

    fn survey(&self, points: &[DVec2], wanted: Wanted, Batch { sites, breakers, spots, room }: &mut Batch) {
        with_widest!(L => {
            self.place::<L>(points, sites, breakers);
            let is_in_surf = breakers[..points.len().div_ceil(4)].iter().any(Option::is_some);
            self.search::<L, BATCH>((sites, points.len()), fields(wanted, is_in_surf), spots, room);
        });
    }

    /// `left` scales each cascade, and its first the surf too.
    #[inline]
    pub fn at(&self, point: DVec2, zoned: &Zoned, left: Vec4, wanted: Wanted) -> Sample {
        let (mut site, mut breaker) = ([Site::default()], [None]);
        self.place_one(point, &mut site, &mut breaker);
        let (weights, of_surf) = (zoned.waves * left * site[0].weights, zoned.waves * left.x);
        let level = self.level + f64::from(zoned.level);
        let mut sum = Sample { level, rise: site[0].surf_rise(of_surf), ..Sample::default() };
        for turn in zoned.turns.iter().filter(|turn| turn.weight > 0.0) {
            if site[0].point != turn.point {
                self.place_one(turn.point, &mut site, &mut [None]);
            }
            site[0].weights = turn.weight * weights;
            let fields = fields(wanted, breaker[0].is_some());
            self.search::<f32, 1>(
                (&mut site, 1),
                fields,
                &mut array::from_fn(Spots::new),
                &mut [Taps::default(); PATCHES],
            );
            self.add_waves(&site[0], turn.rotation, breaker[0].is_some(), wanted, &mut sum);
        }
        if let [Some(breaker)] = &breaker {
            self.add_surf(breaker, of_surf, wanted, &mut sum);
        }
        sum
    }

    /// Where zones leave this share of the waves.
    pub fn breaker(&self, point: DVec2, waves: f32) -> Option<Breaker> {
        let (shore, moment) = self.shore.as_ref()?;
        surf_at::<f32>(shore, moment, &Points::new::<f32>(&[point])).1?.breaker(waves)
    }

    /// One pattern of them, which a zone may have turned.
    #[inline(always)]
    fn add_waves(&self, site: &Site, rotation: Vec2, is_in_surf: bool, wanted: Wanted, sum: &mut Sample) {
        let moved = site.field(Field::Displacement);
        sum.rise += moved.y;
        sum.sway += rotation.rotate(moved.xz());
        if wanted >= Wanted::Velocity {
            let velocity = self.velocity(site);
            sum.orbit += rotation.rotate(velocity.xz()).extend(velocity.y).xzy();
        }
        if fields(wanted, is_in_surf).contains(&Field::Slope) {
            sum.slope += rotation.rotate(self.slope(site));
        }
        if wanted >= Wanted::Foam {
            sum.breaking += self.whitecap(site) * site.weights.y * site.weights.y;
            sum.foam = sum.breaking;
        }
    }

    /// All but its height.
    #[inline]
    fn add_surf(&self, breaker: &Breakers, of_surf: f32, wanted: Wanted, sum: &mut Sample) {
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
    }

    /// How white a crest is as it breaks. The picture's whitecaps are born in the same places.
    fn whitecap(&self, site: &Site) -> f32 {
        // The second cascade's waves break only where they ride the first's.
        const WORTH: Vec2 = Vec2::new(1.0, 0.5);
        let maps = self.queries.maps(Field::Slope, self.sea, self.time);
        let compression = [0, 1].map(|cascade| -site.read(maps, cascade).zw().element_sum());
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
        let slopes = site.field(Field::Slope);
        // The Jacobian of the horizontal displacement is held as xx, zz and xz.
        let (mut gradient, mut stretch) = (slopes.xy(), (1.0 + slopes.zw()).extend(site.field(Field::Displacement).w));
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (vector, horizontal, phase) = site.gerstner(train);
            gradient -= train.amplitude * phase.y * vector;
            stretch -= phase.x * horizontal.xyx() * vector.xyy();
        }
        let determinant = (stretch.x * stretch.y - stretch.z * stretch.z).max(LEAST_JACOBIAN);
        (stretch.yx() * gradient - stretch.z * gradient.yx()) / determinant
    }

    #[inline]
    fn velocity(&self, site: &Site) -> Vec3 {
        let mut velocity = site.field(Field::Velocity).xyz();
        for train in self.trains.iter().map_while(Option::as_ref) {
            let (_, horizontal, phase) = site.gerstner(train);
            velocity += train.frequency as f32 * (phase.x * horizontal).extend(train.amplitude * phase.y).xzy();
        }
        velocity
    }

    fn place_one(&self, point: DVec2, site: &mut [Site; 1], breaker: &mut [Option<Breakers>; 1]) {
        self.place::<f32>(&[point], site, breaker);
    }

    /// Starts a site for each point, and the surf of each four. Each loop is short enough for its turns to overlap.
    #[inline(always)]
    fn place<L: Lanes>(&self, points: &[DVec2], sites: &mut [Site], fours: &mut [Option<Breakers>]) {
        for (group, points) in points.chunks(L::COUNT).enumerate() {
            Site::place::<L>(&mut sites[group * L::COUNT..], &Points::new::<L>(points), self.queries.detail.cascades());
        }
        let Some((shore, moment)) = &self.shore else {
            return sites.iter_mut().take(points.len()).for_each(|site| site.weights = Vec4::ONE);
        };
        for (group, points) in points.chunks(L::COUNT).enumerate() {
            let ([first, second, third], breakers) = surf_at::<L>(shore, moment, &Points::new::<L>(points));
            let weights = L::texels([first, second, third, third]);
            let heights = match &breakers {
                Some(all) => all.rise(L::splat(0.0)).lanes(),
                None => [0.0; MOST],
            };
            for (lane, site) in sites[group * L::COUNT..][..L::COUNT].iter_mut().enumerate() {
                (site.weights, site.surf_height) = (weights[lane], heights[lane]);
            }
            for four in 0..L::COUNT.div_ceil(4) {
                fours[group * L::COUNT / 4 + four] =
                    breakers.as_ref().map(|all| all.picked(|lanes| lanes.four(4 * four)));
            }
        }
    }

    /// Undoes the horizontal displacement of the first `count` sites by the same steps as `tw_sea_over`, or by fewer if
    /// that is enough. The last step reads all the `fields`.
    #[inline(always)]
    fn search<L: Lanes, const SITES: usize>(
        &self,
        (sites, count): (&mut [Site; SITES], usize),
        fields: &[Field],
        spots: &mut [Spots<SITES>; 3],
        room: &mut [Taps],
    ) {
        let maps = self.queries.maps(Field::Displacement, self.sea, self.time);
        let steps = [2, 2, maps.len(), maps.len()];
        for spots in &mut spots[..maps.len()] {
            spots.list(&sites[..count]);
        }
        sites[..count].iter_mut().for_each(|site| site.found = [Vec4::ZERO; 3]);
        if self.is_gentle {
            spots[0].add_nearest(&maps[0], sites);
        }
        for (step, &cascades) in steps.iter().enumerate().skip(if self.is_gentle { 2 } else { 0 }) {
            sites[..count].iter_mut().for_each(Site::step_back);
            for (cascade, spots) in spots[..cascades].iter().enumerate() {
                spots.aim::<L>(&maps[cascade], sites, room);
                for &field in if step + 1 == steps.len() { fields } else { &[Field::Displacement] } {
                    spots.add::<L>(field, &self.queries.maps(field, self.sea, self.time)[cascade], sites, room);
                }
            }
            for train in self.trains.iter().map_while(Option::as_ref) {
                for site in &mut sites[..count] {
                    let (_, horizontal, phase) = site.gerstner(train);
                    site.found[Field::Displacement as usize] +=
                        Vec4::new(-phase.y * horizontal.x, phase.x * train.amplitude, -phase.y * horizontal.y, 0.0);
                }
            }
        }
    }
}

/// The maps that an answer needs. Surf carries water up the waves' slopes.
#[inline(always)]
fn fields(wanted: Wanted, is_in_surf: bool) -> &'static [Field] {
    match wanted {
        Wanted::Height => &[Field::Displacement],
        Wanted::Velocity if !is_in_surf => &[Field::Displacement, Field::Velocity],
        _ => &[Field::Displacement, Field::Velocity, Field::Slope],
    }
}
