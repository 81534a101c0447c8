//! Queries about all the water, which need no GPU.

use std::mem::MaybeUninit;

use glam::{DVec2, DVec3};

use super::{
    TwInland, TwResult, TwSea, TwShallows, TwWakes, TwZones,
    arguments::{array, given, output, put, versioned},
    handle::create,
    status::guard,
};
use crate::{
    Result,
    sea::{Breaker, BreakerKind, Detail, Queries, RayHit, Surface, SurfacePoint, WaterBody, WaterPoint, Waters},
};

/// The working memory for asking where the water is. Work is kept while the sea and the time stay the same, and it
/// allocates only when a kind of answer is first wanted. The tw_queries functions are about a sea alone, and need one of
/// these for each thread. The tw_waters functions are about all the water, and threads can share one.
pub struct TwQueries(pub(super) Queries);

/// Makes queries that follow waves down to 2 m long, or with `ripples` down to 33 cm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_create(
    ripples: bool,
    queries: Option<&mut MaybeUninit<*mut TwQueries>>,
) -> TwResult {
    create(queries, || Ok(TwQueries(Queries::new(if ripples { Detail::Ripples } else { Detail::Waves }))))
}

/// Points of a sea's surface to ask about.
#[repr(C)]
pub struct TwQuery<'a> {
    /// sizeof(TwQuery).
    pub struct_size: usize,
    /// The sea.
    pub sea: Option<&'a TwSea>,
    /// Times may come in any order.
    pub time: f64,
    /// An x and a z for each point.
    pub points: *const f64,
    /// How many points there are.
    pub point_count: usize,
}

unsafe fn ask<'a>(queries: Option<&'a mut TwQueries>, query: *const TwQuery<'a>) -> Result<(Surface<'a>, &'a [DVec2])> {
    let query = versioned("query", query)?;
    let points = array("points", query.points.cast(), query.point_count)?;
    Ok((given("queries", queries)?.0.surface(&given("sea", query.sea)?.0, query.time)?, points))
}

/// Gives the surface's y over each point, in an array of its own. Over land it is a height that the ground hides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_heights<'a>(
    queries: Option<&'a mut TwQueries>,
    query: *const TwQuery<'a>,
    heights: *mut f64,
) -> TwResult {
    guard(|| {
        let (surface, points) = ask(queries, query)?;
        surface.heights(points, output("heights", heights, points.len())?);
        Ok(())
    })
}

/// The water at one point of the surface, with Y up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwSurfacePoint {
    /// Its y, the sea's level included.
    pub height: f64,
    /// The unit normal, which points up.
    pub normal: [f32; 3],
    /// Of the water itself.
    pub velocity: [f32; 3],
}

/// Gives the height, normal and velocity over each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_surface<'a>(
    queries: Option<&'a mut TwQueries>,
    query: *const TwQuery<'a>,
    answers: *mut TwSurfacePoint,
) -> TwResult {
    guard(|| {
        let (surface, points) = ask(queries, query)?;
        for (answer, &point) in output("answers", answers, points.len())?.iter_mut().zip(points) {
            let SurfacePoint { height, normal, velocity } = surface.at(point);
            *answer = TwSurfacePoint { height, normal: normal.into(), velocity: velocity.into() };
        }
        Ok(())
    })
}

/// Gives an x and a z for each point: how far the waves have carried the water that is now over it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_sway<'a>(
    queries: Option<&'a mut TwQueries>,
    query: *const TwQuery<'a>,
    sways: *mut f32,
) -> TwResult {
    guard(|| {
        let (surface, points) = ask(queries, query)?;
        let sways = output("sways", sways.cast(), points.len())?;
        sways.iter_mut().zip(points).for_each(|(sway, &point)| *sway = surface.sway(point));
        Ok(())
    })
}

/// Makes queries ready for a sea and a time. Until they are next prepared or passed without const, any number of threads
/// may pass them to the tw_waters functions at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_queries_prepare(
    queries: Option<&mut TwQueries>,
    sea: Option<&TwSea>,
    time: f64,
) -> TwResult {
    guard(|| given("queries", queries)?.0.surface(&given("sea", sea)?.0, time).map(drop))
}

/// All the water of a world at one time.
#[repr(C)]
pub struct TwWaters<'a> {
    /// sizeof(TwWaters).
    pub struct_size: usize,
    /// Prepared for this sea and time.
    pub queries: Option<&'a TwQueries>,
    /// The sea.
    pub sea: Option<&'a TwSea>,
    /// When.
    pub time: f64,
    /// Optional: lakes and rivers.
    pub inland: Option<&'a TwInland>,
    /// Optional: local edits.
    pub zones: Option<&'a TwZones>,
    /// Optional: the ripples and wakes that the GPU has sent back.
    pub wakes: Option<&'a TwWakes>,
    /// For a world of lakes and rivers alone.
    pub hide_sea: bool,
    /// Optional: the shallow water that the GPU has sent back.
    pub shallows: Option<&'a TwShallows>,
}

pub(super) unsafe fn surface_of<'a>(waters: *const TwWaters<'a>) -> Result<Surface<'a>> {
    let TwWaters { queries, sea, time, inland, zones, wakes, hide_sea, shallows, .. } = versioned("waters", waters)?;
    let waters = Waters {
        sea: &given("sea", sea)?.0,
        has_sea: !hide_sea,
        lakes: inland.map_or(&[], |inland| &inland.lakes),
        rivers: inland.map_or(&[], |inland| &inland.rivers),
        zones: zones.map(|zones| &zones.zones),
        wakes: wakes.map(|wakes| &wakes.0),
        shallows: shallows.map(|shallows| &shallows.0),
    };
    given("queries", queries)?.0.prepared(waters, time)
}

/// Which water an answer is about.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TwBodyKind {
    /// There is none, and the rest of the answer is zero.
    #[default]
    TwBodyNone,
    /// The sea.
    TwBodySea,
    /// A lake.
    TwBodyLake,
    /// A river.
    TwBodyRiver,
    /// The shallow water.
    TwBodyShallow,
}

/// All that is known of the water at one point of its surface, with Y up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwWaterPoint {
    /// Which water it is, if any.
    pub body: TwBodyKind,
    /// Which lake or river, counted from 0 in the order that they were added.
    pub index: u32,
    /// Its y.
    pub height: f64,
    /// The unit normal, which points up.
    pub normal: [f32; 3],
    /// Of the water itself, currents included.
    pub velocity: [f32; 3],
    /// From 0 for clear water to 1 for white, from any cause.
    pub foam: f32,
    /// From 0 to 1, how hard a whitecap or the surf is breaking here now.
    pub breaking: f32,
}

impl From<WaterPoint> for TwWaterPoint {
    fn from(WaterPoint { body, height, normal, velocity, foam, breaking }: WaterPoint) -> Self {
        let (body, index) = match body {
            WaterBody::Sea => (TwBodyKind::TwBodySea, 0),
            WaterBody::Lake(index) => (TwBodyKind::TwBodyLake, index as u32),
            WaterBody::River(index) => (TwBodyKind::TwBodyRiver, index as u32),
            WaterBody::Shallow => (TwBodyKind::TwBodyShallow, 0),
        };
        Self { body, index, height, normal: normal.into(), velocity: velocity.into(), foam, breaking }
    }
}

/// For an x, a y and a z each, gives the water that a place is in, or else the highest beneath it. A y of INFINITY
/// finds the highest. There is none on the land of a shore, or in a dry zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waters_at(
    waters: *const TwWaters<'_>,
    places: *const f64,
    count: usize,
    answers: *mut TwWaterPoint,
) -> TwResult {
    guard(|| {
        let (surface, places) = (surface_of(waters)?, array::<DVec3>("places", places.cast(), count)?);
        for (answer, &place) in output("answers", answers, count)?.iter_mut().zip(places) {
            *answer = surface.water_near(place).map(Into::into).unwrap_or_default();
        }
        Ok(())
    })
}

/// For an x and a z each, gives the y of the highest water, even if land hides it, or NAN where there is none. It is
/// the fastest way to ask.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waters_heights(
    waters: *const TwWaters<'_>,
    points: *const f64,
    count: usize,
    heights: *mut f64,
) -> TwResult {
    guard(|| {
        surface_of(waters)?.heights(array("points", points.cast(), count)?, output("heights", heights, count)?);
        Ok(())
    })
}

/// How a wave breaks.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TwBreakerKind {
    /// No wave is near to breaking there.
    #[default]
    TwBreakerNone,
    /// White water slides down its face.
    TwBreakerSpilling,
    /// It throws a lip and closes a tube.
    TwBreakerPlunging,
    /// It runs up the shore with little foam.
    TwBreakerSurging,
}

/// What the surf's nearest crest is doing. Lengths are in metres.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwBreakerPoint {
    /// How it breaks there, if at all.
    pub kind: TwBreakerKind,
    /// Negative as it rears, 0 as it starts to break, 1 as a lip lands, and 2.4 once the tube has caved in.
    pub stage: f32,
    /// How far the point lies ahead of the crest.
    pub ahead: f32,
    /// The crest's, along x and z.
    pub velocity: [f32; 2],
    /// From trough to crest as it breaks.
    pub height: f32,
    /// The long axis of the tube's cross-section; 0 where there is no lip.
    pub tube_length: f32,
    /// Its short axis.
    pub tube_width: f32,
}

impl From<Breaker> for TwBreakerPoint {
    fn from(Breaker { kind, stage, ahead, velocity, height, tube_length, tube_width }: Breaker) -> Self {
        let kind = match kind {
            BreakerKind::Spilling => TwBreakerKind::TwBreakerSpilling,
            BreakerKind::Plunging => TwBreakerKind::TwBreakerPlunging,
            BreakerKind::Surging => TwBreakerKind::TwBreakerSurging,
        };
        Self { kind, stage, ahead, velocity: velocity.into(), height, tube_length, tube_width }
    }
}

/// For an x and a z each, gives the nearest breaker. Under its lip, the other answers are about its face.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waters_breakers(
    waters: *const TwWaters<'_>,
    points: *const f64,
    count: usize,
    answers: *mut TwBreakerPoint,
) -> TwResult {
    guard(|| {
        let (surface, points) = (surface_of(waters)?, array::<DVec2>("points", points.cast(), count)?);
        for (answer, &point) in output("answers", answers, count)?.iter_mut().zip(points) {
            *answer = surface.breaker(point).map(Into::into).unwrap_or_default();
        }
        Ok(())
    })
}

/// Where a ray meets the water.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwRayHit {
    /// Its body is TW_BODY_NONE if the ray meets none.
    pub water: TwWaterPoint,
    /// From the ray's origin.
    pub distance: f64,
    /// With Y up.
    pub position: [f64; 3],
    /// Whether the ray comes out of the water there.
    pub from_below: bool,
}

/// Gives the first surface that a ray crosses within `length`, from either side. The origin and the direction are an
/// x, a y and a z with Y up, and the direction may be of any length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_waters_raycast(
    waters: *const TwWaters<'_>,
    origin: *const f64,
    direction: *const f64,
    length: f64,
    hit: Option<&mut MaybeUninit<TwRayHit>>,
) -> TwResult {
    guard(|| {
        put(hit, || {
            let (origin, direction) =
                (array("origin", origin.cast(), 1)?[0], array("direction", direction.cast(), 1)?[0]);
            let for_c = |RayHit { distance, position, from_below, water }| TwRayHit {
                water: water.into(),
                distance,
                position: position.into(),
                from_below,
            };
            Ok(surface_of(waters)?.raycast(origin, direction, length).map(for_c).unwrap_or_default())
        })
    })
}
