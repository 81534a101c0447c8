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
