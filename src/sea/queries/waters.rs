//! One query for the sea, its zones and wakes, shallow water, lakes and rivers.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::{
    answers::{Breaker, Sample, SurfacePoint, Wanted, WaterBody, WaterPoint},
    memory::Queries,
    sea::{BATCH, SeaSurface},
    shallow,
};
use crate::{
    Error, Result,
    glsl::glsl_constants,
    sea::{
        Flow, Lake, River, Sea, Shallows, Wakes, Zones,
        zones::{Zoned, spiral_clock},
    },
};

glsl_constants! { "include/bindings/bodies.glsl":
    JOINING_GAP: f64 = TW_JOINING_GAP;
}

/// All the water of a world. `WaterFrame::waters` gives what a frame draws.
#[derive(Clone, Copy)]
pub struct Waters<'a> {
    /// The waves, the weather and the shore.
    pub sea: &'a Sea,
    /// Off for an inland world.
    pub has_sea: bool,
    /// Lakes and pools.
    pub lakes: &'a [Lake],
    /// Rivers.
    pub rivers: &'a [River],
    /// Local edits.
    pub zones: Option<&'a Zones>,
    /// The ripples and wakes that the GPU has sent back.
    pub wakes: Option<&'a Wakes>,
    /// The shallow water that it has sent back.
    pub shallows: Option<&'a Shallows>,
}

impl<'a> Waters<'a> {
    /// The sea alone.
    pub fn new(sea: &'a Sea) -> Self {
        Self { sea, has_sea: true, lakes: &[], rivers: &[], zones: None, wakes: None, shallows: None }
    }

    /// The steady current along x and z of the highest still water over a point: a river's and the zones', without the
    /// waves. It needs no [`Queries`].
    pub fn current(&self, point: DVec2, time: f64) -> Vec2 {
        let zoned = self.zones.and_then(|zones| zones.at(point, 0.0)).unwrap_or_else(|| Zoned::plain(point));
        let still = Flow { height: self.sea.level(time) + f64::from(zoned.level), ..Flow::default() };
        let sea = (self.has_sea && self.sea.state().enabled).then_some((WaterBody::Sea, still));
        let waters = sea.into_iter().chain(self.inland(point).map(|(body, flow, _)| (body, flow)));
        let highest = waters
            .reduce(|kept, next| if rank(next.0, next.1.height) > rank(kept.0, kept.1.height) { next } else { kept });
        highest.map_or(Vec2::ZERO, |(_, flow)| flow.velocity + zoned.current)
    }

    /// Each lake and river over a point, with its depth.
    #[inline]
    fn inland(&self, point: DVec2) -> impl Iterator<Item = (WaterBody, Flow, f32)> {
        let (lakes, rivers) = (self.lakes.iter().enumerate(), self.rivers.iter().enumerate());
        let lakes =
            lakes.filter_map(move |(index, lake)| Some((WaterBody::Lake(index), lake.at(point)?, lake.water.depth)));
        lakes.chain(
            rivers
                .filter_map(move |(index, river)| Some((WaterBody::River(index), river.at(point)?, river.water.depth))),
        )
    }
}

impl Queries {
    /// [`Self::waters`] for a sea alone.
    pub fn surface<'a>(&'a mut self, sea: &'a Sea, time: f64) -> Result<Surface<'a>> {
        self.waters(Waters::new(sea), time)
    }

    /// The surface at `time`, in seconds. Times may come in any order. Work is done as answers need
    /// it, and is kept while the sea and the time stay the same.
    pub fn waters<'a>(&'a mut self, waters: Waters<'a>, time: f64) -> Result<Surface<'a>> {
        self.turn_to(waters.sea, time)?;
        self.prepared(waters, time)
    }

    /// The same again, for a job that holds the queries and not the surface. It refuses any other sea or time.
    pub fn prepared<'a>(&'a self, waters: Waters<'a>, time: f64) -> Result<Surface<'a>> {
        if !self.holds(waters.sea, time) {
            return Err(Error::misuse("queries", "they were last prepared for another sea, weather or time"));
        }
        let waters = Waters { has_sea: waters.has_sea && waters.sea.state().enabled, ..waters };
        let clock = spiral_clock(waters.sea.state().looping(), time);
        Ok(Surface { sea: SeaSurface::new(self, waters.sea, time), waters, time, clock })
    }
}

/// The water's surface at one time, from [`Queries::waters`]. Any number of threads may ask it at once. Points are
/// (x, z) in a world with Y up.
///
/// [`Self::water`] tells all, and whether there is any. The plainer answers are about the highest water over a point,
/// even if land hides it, and are NaN where there is none.
pub struct Surface<'a> {
    sea: SeaSurface<'a>,
    pub(super) waters: Waters<'a>,
    time: f64,
    clock: f32,
}

impl std::fmt::Debug for Surface<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Surface").field("time", &self.time).finish_non_exhaustive()
    }
}

impl<'a> Surface<'a> {
    /// The sea that this is the surface of.
    pub fn sea(&self) -> &'a Sea {
        self.waters.sea
    }

    /// The highest water over a point. There is none on the land of a shore, in a dry zone, on ground that shallow
    /// water leaves dry, or off all other waters in a world without a sea.
    pub fn water(&self, point: DVec2) -> Option<WaterPoint> {
        self.water_near(from_above(point))
    }

    /// The water that a place is in, or else the highest beneath it: for a sea under an aqueduct, or a dry room under
    /// the sea.
    pub fn water_near(&self, place: DVec3) -> Option<WaterPoint> {
        self.highest(place, Wanted::Foam, |sample| !sample.is_under_land()).map(|sample| sample.whole())
    }

    /// What the surf's nearest crest is doing. There is none far from where it breaks, for waves under 0.4 m, or where
    /// shallow water takes the sea's place. Under a lip, the other answers are about the face, which a surfer rides.
    pub fn breaker(&self, point: DVec2) -> Option<Breaker> {
        let waves = self.zoned(point).map_or(1.0, |zoned| zoned.waves);
        self.sea.breaker(point, waves).filter(|_| waves > 0.0 && self.shallow_presence(point) < 1.0)
    }

    /// The surface's y over a point.
    pub fn height(&self, point: DVec2) -> f64 {
        self.find(from_above(point), Wanted::Height).map_or(f64::NAN, |sample| sample.height())
    }

    /// [`Self::height`] for many points, and faster.
    ///
    /// # Panics
    /// If the slices differ in length.
    pub fn heights(&self, points: &[DVec2], heights: &mut [f64]) {
        assert_eq!(points.len(), heights.len(), "there must be one height for each point");
        self.find_each(points, ABOVE_ALL, Wanted::Height, |number, sample| {
            heights[number] = sample.map_or(f64::NAN, |sample| sample.height());
        });
    }

    /// The horizontal displacement, along x and z, of the water that is now over a point. It is zero but on the sea.
    pub fn sway(&self, point: DVec2) -> Vec2 {
        self.find(from_above(point), Wanted::Height).map_or(Vec2::ZERO, |sample| sample.sway)
    }

    /// The height, normal and velocity over a point.
    pub fn at(&self, point: DVec2) -> SurfacePoint {
        let none = SurfacePoint { height: f64::NAN, normal: Vec3::NAN, velocity: Vec3::NAN };
        let water = self.find(from_above(point), Wanted::Normal).map(|sample| sample.whole());
        water.map_or(none, |WaterPoint { height, normal, velocity, .. }| SurfacePoint { height, normal, velocity })
    }

    /// [`Self::at`] without the normal, whose maps are then not made.
    pub fn height_and_velocity(&self, point: DVec2) -> (f64, Vec3) {
        let water = self.find(from_above(point), Wanted::Velocity);
        water.map_or((f64::NAN, Vec3::NAN), |sample| (sample.height(), sample.orbit + sample.current))
    }

    /// The waves' motion dies away with depth at this rate.
    pub(crate) fn mean_wavenumber(&self) -> f32 {
        self.sea.mean_wavenumber()
    }

    /// The bounds of the sea and the shallow water together, and their least and greatest y.
    pub(super) fn surface_box(&self) -> Option<([DVec2; 2], [f64; 2])> {
        let Waters { sea, has_sea, zones, wakes, shallows, .. } = self.waters;
        let waves = sea.reach(self.time);
        let reach = f64::from(zones.map_or(waves, |zones| zones.reach(waves)) + wakes.map_or(0.0, Wakes::reach));
        let (level, shallows) = (self.sea.level, shallows.filter(|shallows| shallows.time().is_some()));
        let [low, high] = shallows.map_or([level; 2], Shallows::heights);
        if has_sea {
            return Some(([DVec2::NEG_INFINITY, DVec2::INFINITY], [low.min(level) - reach, high.max(level) + reach]));
        }
        shallows.map(|shallows| (shallows.bounds(), [low - reach, high + reach]))
    }

    /// As [`Self::water_near`], but the sea runs on under the land.
    #[inline]
    fn find(&self, place: DVec3, wanted: Wanted) -> Option<Sample> {
        self.highest(place, wanted, |_| true)
    }

    /// The same for many points at one y. `answer` is given each one's place in the list, in any order.
    #[inline(always)]
    pub(crate) fn find_each(
        &self,
        points: &[DVec2],
        y: f64,
        wanted: Wanted,
        mut answer: impl FnMut(usize, Option<Sample>),
    ) {
        let Waters { has_sea, lakes, rivers, zones, wakes, shallows, .. } = self.waters;
        if has_sea && lakes.is_empty() && rivers.is_empty() && zones.is_none() && wakes.is_none() && shallows.is_none()
        {
            return self.sea.at_each(
                points,
                wanted,
                #[inline(always)]
                |number, sample| answer(number, Some(sample)),
            );
        }
        // Points with nothing but the sea and its wakes still go together.
        let (mut plain, mut numbers, mut count) = ([DVec2::ZERO; BATCH], [0; BATCH], 0);
        for (number, &point) in points.iter().enumerate() {
            if has_sea
                && self.waters.inland(point).next().is_none()
                && zones.is_none_or(|zones| zones.near(point).next().is_none())
                && self.shallow_presence(point) == 0.0
            {
                (plain[count], numbers[count], count) = (point, number, count + 1);
            } else {
                answer(number, self.find(point.extend(y).xzy(), wanted));
            }
            if count == BATCH || count > 0 && number + 1 == points.len() {
                self.sea.at_each(&plain[..std::mem::take(&mut count)], wanted, |index, sample| {
                    answer(numbers[index], Some(self.with_wakes(sample, plain[index])));
                });
            }
        }
    }

    #[inline]
    fn highest(&self, place: DVec3, wanted: Wanted, counts: impl Fn(&Sample) -> bool) -> Option<Sample> {
        let (point, zoned) = (place.xz(), self.zoned(place.xz()));
        let counts = |sample: &Sample| counts(sample) && !self.is_dry(place.with_y(place.y.min(sample.height())));
        let mut highest = self.surface_at(point, zoned, wanted).filter(counts);
        for (body, flow, depth) in self.waters.inland(point) {
            let sample = self.inland_at(body, flow, point, zoned, wanted);
            if place.y >= flow.height - f64::from(depth)
                && counts(&sample)
                && highest.is_none_or(|other| rank(body, sample.height()) > rank(other.body, other.height()))
            {
                highest = Some(sample);
            }
        }
        highest
    }

    /// One body, whatever lies over it. The sea and the shallow water are one surface.
    pub(super) fn of_body(&self, body: WaterBody, point: DVec2, wanted: Wanted) -> Option<Sample> {
        let flow = match body {
            WaterBody::Sea | WaterBody::Shallow => return self.surface_at(point, self.zoned(point), wanted),
            WaterBody::Lake(index) => self.waters.lakes[index].at(point),
            WaterBody::River(index) => self.waters.rivers[index].at(point),
        };
        flow.map(|flow| self.inland_at(body, flow, point, self.zoned(point), wanted))
    }

    #[inline]
    pub(super) fn is_dry(&self, place: DVec3) -> bool {
        self.waters.zones.is_some_and(|zones| zones.is_dry(place))
    }

    #[inline]
    fn zoned(&self, point: DVec2) -> Option<Zoned> {
        self.waters.zones.filter(|zones| zones.near(point).next().is_some())?.at(point, self.clock)
    }

    #[inline]
    fn shallow_presence(&self, point: DVec2) -> f32 {
        let of_a_sea = |shallows| shallow::presence(shallows, point);
        if self.waters.has_sea { self.waters.shallows.map_or(0.0, of_a_sea) } else { 1.0 }
    }

    /// The sea, and the shallow water as far as it takes the sea's place.
    #[inline]
    fn surface_at(&self, point: DVec2, zoned: Option<Zoned>, wanted: Wanted) -> Option<Sample> {
        let (zoned, presence) = (zoned.unwrap_or_else(|| Zoned::plain(point)), self.shallow_presence(point));
        let flow = if presence > 0.0 { Some(self.waters.shallows?.at(point)?) } else { None };
        let left = flow.map_or(Vec4::ONE, |flow| shallow::weights(presence, flow.depth));
        let mut sample = if self.waters.has_sea { self.sea.at(point, &zoned, left, wanted) } else { Sample::default() };
        let Zoned { mut slope, mut current, mut foam, .. } = zoned;
        if let Some(flow) = flow {
            sample.body = WaterBody::Shallow;
            sample.level += f64::from(presence) * (flow.height - sample.level);
            sample.ground = sample.ground.filter(|_| presence < 1.0);
            slope = slope.lerp(flow.slope, presence);
            current += presence * flow.velocity;
            foam += presence * flow.foam;
        }
        sample.slope += slope;
        sample.current = along_slope(current, slope);
        sample.foam = sample.foam.max(foam);
        Some(self.with_wakes(sample, point))
    }

    #[inline]
    fn with_wakes(&self, mut sample: Sample, point: DVec2) -> Sample {
        if let Some(wake) = self.waters.wakes.map(|wakes| wakes.at(point)) {
            sample.rise += wake.height;
            sample.orbit.y += wake.rise;
            sample.slope += wake.slope;
            sample.foam = sample.foam.max(wake.foam);
        }
        sample
    }

    /// As they are drawn, wakes and zones tilt, stir and whiten lakes and rivers, but do not lift them.
    fn inland_at(&self, body: WaterBody, flow: Flow, point: DVec2, zoned: Option<Zoned>, wanted: Wanted) -> Sample {
        // Metres to each side that a river's slope is measured over.
        const SPAN: f64 = 0.1;
        let still = Sample { body, level: flow.height, ..Sample::default() };
        if wanted == Wanted::Height {
            return still;
        }
        let beside = |offset: DVec2| match body {
            WaterBody::River(index) => self.waters.rivers[index].at(point + offset).unwrap_or(flow).height,
            _ => flow.height,
        };
        let slope =
            Vec2::from(DVec2::AXES.map(|axis| ((beside(SPAN * axis) - beside(-SPAN * axis)) / (2.0 * SPAN)) as f32));
        let zoned = zoned.unwrap_or_else(|| Zoned::plain(point));
        let wake = self.waters.wakes.map(|wakes| wakes.at(point)).unwrap_or_default();
        let (current, foam) =
            (along_slope(flow.velocity + zoned.current, slope), (flow.foam + zoned.foam).max(wake.foam));
        Sample { slope: slope + wake.slope, current, foam, ..still }
    }
}

/// Of waters over one point, the first with the greatest is taken. A river is drawn in place of the water that it runs into.
fn rank(body: WaterBody, height: f64) -> f64 {
    height + f64::from(matches!(body, WaterBody::River(_))) * JOINING_GAP
}

const ABOVE_ALL: f64 = f64::MAX;

fn from_above(point: DVec2) -> DVec3 {
    DVec3::new(point.x, ABOVE_ALL, point.y)
}

/// Water on the surface stays on it.
fn along_slope(current: Vec2, slope: Vec2) -> Vec3 {
    current.extend(current.dot(slope)).xzy()
}
