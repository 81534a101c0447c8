//! The sea and its queries, which need no GPU.

use std::mem::MaybeUninit;

use glam::DVec2;

use super::{
    TwDepthMap, TwResult, TwSettings,
    arguments::{array, given, output, put, versioned},
    handle::create,
    settings::read,
    status::guard,
};
use crate::{
    Result,
    sea::{Conditions, Detail, Queries, Sea, Surface, SurfacePoint},
};

/// Every wave's amplitude, and any change of weather that is under way. It needs no GPU.
pub struct TwSea(pub(super) Sea);

/// Makes a sea from "sea" settings. This takes some milliseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_create(
    settings: Option<&TwSettings>,
    sea: Option<&mut MaybeUninit<*mut TwSea>>,
) -> TwResult {
    create(sea, || Sea::new(&*read(settings)?).map(TwSea))
}

/// Eases from the sea as it is at `time` to other "sea" settings, over `duration`. Another change may interrupt this
/// one. For another depth, seed, loop_period or resolution, make a new sea.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_change(
    sea: Option<&mut TwSea>,
    settings: Option<&TwSettings>,
    time: f64,
    duration: f64,
) -> TwResult {
    guard(|| given("sea", sea)?.0.change(&*read(settings)?, time, duration))
}

/// Gives the sea a shore with "surf" settings, or for NULL ground takes it away. The map should span from a few metres
/// above the level down to a quarter of the waves' length, and end in deep water. This belongs in loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_set_shore(
    sea: Option<&mut TwSea>,
    ground: Option<&TwDepthMap>,
    surf: Option<&TwSettings>,
) -> TwResult {
    guard(|| given("sea", sea)?.0.set_shore(ground.map(|map| map.copied()).transpose()?.as_ref(), &*read(surf)?))
}

/// Gives how far from its still level the surface is drawn at most, for bounds and culling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_reach(
    sea: Option<&TwSea>,
    time: f64,
    reach: Option<&mut MaybeUninit<f32>>,
) -> TwResult {
    guard(|| put(reach, || Ok(given("sea", sea)?.0.reach(time))))
}

/// A sea's statistics at one moment, as a change of weather has them then.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TwConditions {
    /// Each cascade's standard deviation of height.
    pub height_deviation: [f32; 4],
    /// Each cascade's root mean square slope.
    pub slope_deviation: [f32; 4],
    /// The mean square slope of ripples too fine for any cascade.
    pub ripple_variance: f32,
    /// The wind's velocity along x and z.
    pub wind: [f32; 2],
    /// As in "sea" settings.
    pub choppiness: f32,
    /// The share of the surface that whitecaps cover.
    pub whitecap_cover: f32,
}

/// Gives them for a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_conditions(
    sea: Option<&TwSea>,
    time: f64,
    conditions: Option<&mut MaybeUninit<TwConditions>>,
) -> TwResult {
    guard(|| {
        let Conditions { height_deviation, slope_deviation, ripple_variance, wind, choppiness, whitecap_cover } =
            given("sea", sea)?.0.conditions(time);
        let (height_deviation, slope_deviation, wind) = (height_deviation.into(), slope_deviation.into(), wind.into());
        put(conditions, || {
            Ok(TwConditions { height_deviation, slope_deviation, ripple_variance, wind, choppiness, whitecap_cover })
        })
    })
}

/// The working memory for asking where a sea's surface is. Keep one for each thread that asks. Work is kept while the
/// sea and the time stay the same, and it allocates only when a kind of answer is first wanted.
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
