//! Lakes and rivers.

use std::{mem::MaybeUninit, sync::Arc};

use glam::DVec2;

use super::{
    TwDepthMap, TwResult, TwSettings,
    arguments::{area, array, given, put, versioned},
    handle::create,
    settings::read,
    status::guard,
};
use crate::{
    Error, Result,
    effects::water::{Lake, River},
    sea::{Bend, Course, Current, Flow, FlowMap, Outline},
};

/// Up to 16 lakes and 8 rivers. Let each run a little way under its banks, so that they draw the water's edge.
#[derive(Default)]
pub struct TwInland {
    pub(super) lakes: Vec<Lake>,
    pub(super) rivers: Vec<River>,
}

/// Level water inside an outline: a lake, a pool or a puddle.
#[repr(C)]
pub struct TwLake<'a> {
    /// sizeof(TwLake).
    pub struct_size: usize,
    /// "freshwater" settings.
    pub settings: Option<&'a TwSettings>,
    /// The height of its surface.
    pub level: f64,
    /// An x and a z for each corner of a polygon that does not cross itself, wound either way.
    pub corners: *const f64,
    /// From 3 to 128.
    pub corner_count: usize,
}

/// A point that a river's centre line passes through.
#[repr(C)]
pub struct TwBend {
    /// Its x.
    pub x: f64,
    /// Its z.
    pub z: f64,
    /// The height of the surface.
    pub level: f64,
    /// From bank to bank.
    pub width: f64,
}

/// The surface of a lake or a river at one point, without its ripples.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwFlow {
    /// Its y.
    pub height: f64,
    /// Along x and z.
    pub velocity: [f32; 2],
    /// From 0 for clear water to 1 for white.
    pub foam: f32,
    /// False on dry land, where the rest means nothing.
    pub is_wet: bool,
}

/// Water that slopes and flows. Give either bends, or flows of your own.
#[repr(C)]
pub struct TwRiver<'a> {
    /// sizeof(TwRiver).
    pub struct_size: usize,
    /// "freshwater" settings.
    pub settings: Option<&'a TwSettings>,
    /// From source to mouth, never uphill.
    pub bends: *const TwBend,
    /// From 2 to 256.
    pub bend_count: usize,
    /// With bends: "current" settings.
    pub current: Option<&'a TwSettings>,
    /// With bends, optional: the water parts round this ground's rocks, and leaves foam behind them.
    pub ground: Option<&'a TwDepthMap>,
    /// A grid, in rows from least z.
    pub flows: *const TwFlow,
    /// Its samples along x and z.
    pub flow_size: [u32; 2],
    /// The x and z of its first sample.
    pub flow_min: [f64; 2],
    /// The distance between its samples.
    pub flow_spacing: f64,
}

impl TwRiver<'_> {
    unsafe fn map(&self) -> Result<FlowMap> {
        if self.flows.is_null() == self.bends.is_null() {
            return Err(Error::misuse("river", "give either bends or flows"));
        }
        if self.bends.is_null() {
            let flow = |&TwFlow { height, velocity, foam, is_wet }| {
                is_wet.then(|| Flow { height, velocity: velocity.into(), foam })
            };
            let flows: Vec<_> = array("flows", self.flows, area(self.flow_size))?.iter().map(flow).collect();
            return FlowMap::new(self.flow_size.into(), self.flow_min.into(), self.flow_spacing, &flows);
        }
        let bend = |&TwBend { x, z, level, width }| Bend { x, z, level, width };
        let course = Course::new(&array("bends", self.bends, self.bend_count)?.iter().map(bend).collect::<Vec<_>>())?;
        let current = read::<Current>(self.current)?;
        let Some(ground) = self.ground else { return current.flow_map(&course, None) };
        let ground = ground.copied()?;
        current.flow_map(&course, Some(&|point| ground.height(point)))
    }
}

fn add<T>(what: &'static str, list: &mut Vec<T>, most: usize, item: impl FnOnce() -> Result<T>) -> Result<()> {
    if list.len() == most {
        return Err(Error::misuse(what, format!("there are already {most}, which is the most")));
    }
    list.push(item()?);
    Ok(())
}

/// Makes an empty set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_inland_create(inland: Option<&mut MaybeUninit<*mut TwInland>>) -> TwResult {
    create(inland, || Ok(TwInland::default()))
}

/// Adds a lake. Lakes count from 0 in the order that they are added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_inland_add_lake(inland: Option<&mut TwInland>, lake: *const TwLake<'_>) -> TwResult {
    guard(|| {
        add("lake", &mut given("inland", inland)?.lakes, Lake::MOST, || {
            let TwLake { settings, level, corners, corner_count, .. } = versioned("lake", lake)?;
            let outline = Outline::new(array("corners", corners.cast(), corner_count)?.iter().copied())?;
            Ok(Lake { level, outline, water: *read(settings)? })
        })
    })
}

/// Fills or drains a lake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_inland_set_level(inland: Option<&mut TwInland>, lake: usize, level: f64) -> TwResult {
    guard(|| {
        let missing = || Error::misuse("lake", format!("there is no lake {lake}"));
        given("inland", inland)?.lakes.get_mut(lake).ok_or_else(missing)?.level = level;
        Ok(())
    })
}

/// Adds a river. Working its flow out belongs in loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_inland_add_river(inland: Option<&mut TwInland>, river: *const TwRiver<'_>) -> TwResult {
    guard(|| {
        add("river", &mut given("inland", inland)?.rivers, River::MOST, || {
            let river = versioned("river", river)?;
            Ok(River { water: *read(river.settings)?, map: Arc::new(river.map()?) })
        })
    })
}

/// Gives the highest lake or river over a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_inland_at(
    inland: Option<&TwInland>,
    x: f64,
    z: f64,
    flow: Option<&mut MaybeUninit<TwFlow>>,
) -> TwResult {
    guard(|| {
        let (TwInland { lakes, rivers }, point) = (given("inland", inland)?, DVec2::new(x, z));
        let flows = lakes.iter().map(|lake| lake.at(point)).chain(rivers.iter().map(|river| river.at(point)));
        let highest = flows.flatten().max_by(|one, other| one.height.total_cmp(&other.height));
        let wet = |Flow { height, velocity, foam }| TwFlow { height, velocity: velocity.into(), foam, is_wet: true };
        put(flow, || Ok(highest.map(wet).unwrap_or_default()))
    })
}
