//! The sea, which needs no GPU.

use std::mem::MaybeUninit;

use super::{
    TwDepthMap, TwResult, TwSettings,
    arguments::{given, put},
    handle::create,
    settings::read,
    status::guard,
};
use crate::sea::{Conditions, Sea};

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

/// How a sea curves, for one eye. The world stays flat, and is bent only as it is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TwPlanet {
    /// 1 / "planet_radius", or 0 for a flat sea. planet.glsl takes it.
    pub curvature: f64,
    /// The level distance to the horizon. A flat sea's is infinite.
    pub horizon: f64,
    /// The sine of the angle by which the horizon lies under the level.
    pub dip: f64,
}

/// Gives it for an eye this high over the still water.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_planet(
    sea: Option<&TwSea>,
    height: f64,
    planet: Option<&mut MaybeUninit<TwPlanet>>,
) -> TwResult {
    guard(|| {
        let curve = given("sea", sea)?.0.state().planet();
        put(planet, || {
            Ok(TwPlanet { curvature: curve.curvature, horizon: curve.horizon(height), dip: curve.dip(height) })
        })
    })
}

/// Gives how far to lower a point that lies this far from the eye along the two level axes, as tw_planet_drop does in GLSL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sea_drop(
    sea: Option<&TwSea>,
    x: f64,
    z: f64,
    drop: Option<&mut MaybeUninit<f64>>,
) -> TwResult {
    guard(|| put(drop, || Ok(given("sea", sea)?.0.state().planet().drop([x, z].into()))))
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
