//! Zones: local edits to the water.

use std::mem::MaybeUninit;

use glam::DVec2;

use super::{
    TwResult, TwSettings,
    arguments::{area, array, given, put},
    handle::create,
    settings::read,
    status::guard,
};
use crate::{
    Error,
    sea::{Knot, Outline, Zone, ZonePlan, ZoneShape, Zones},
};

/// Where a zone acts, in (x, z) from the zone's centre. Any number of zones may share one, and it may be destroyed once
/// they are set.
pub struct TwZoneShape(ZoneShape);

/// Makes a polygon from an x and a z for each of 3 to 128 corners. It must not cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zone_shape_create_polygon(
    corners: *const f64,
    corner_count: usize,
    shape: Option<&mut MaybeUninit<*mut TwZoneShape>>,
) -> TwResult {
    create(shape, || {
        let outline = Outline::new(array("corners", corners.cast(), corner_count)?.iter().copied())?;
        Ok(TwZoneShape(ZoneShape::polygon(&outline)))
    })
}

/// Makes a smooth band with round ends, from an x, a z and a width for each of 2 to 256 knots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zone_shape_create_spline(
    knots: *const f64,
    knot_count: usize,
    shape: Option<&mut MaybeUninit<*mut TwZoneShape>>,
) -> TwResult {
    create(shape, || {
        let knots =
            array::<[f64; 3]>("knots", knots.cast(), knot_count)?.iter().map(|&[x, z, width]| Knot { x, z, width });
        ZoneShape::spline(&knots.collect::<Vec<_>>()).map(TwZoneShape)
    })
}

/// Makes a mask from a picture of up to 512 by 512 weights, from 0 for none to 255 for all, in rows from least z. It
/// covers the extent about the zone's centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zone_shape_create_mask(
    weights: *const u8,
    width: u32,
    height: u32,
    extent_x: f32,
    extent_z: f32,
    shape: Option<&mut MaybeUninit<*mut TwZoneShape>>,
) -> TwResult {
    create(shape, || {
        let weights = array("weights", weights, area([width, height]))?;
        ZoneShape::mask([width, height].into(), weights, [extent_x, extent_z].into()).map(TwZoneShape)
    })
}

/// One local edit to the water.
#[repr(C)]
pub struct TwZone<'a> {
    /// "zone" settings: what it does, and where.
    pub settings: Option<&'a TwSettings>,
    /// Takes the place of the settings' shape. Without it, their outline or spline is made again at each call.
    pub shape: Option<&'a TwZoneShape>,
    /// An x and a z, which are added to the settings' centre.
    pub centre: [f64; 2],
    /// If it is not zero, the zone is a circle of this radius.
    pub radius: f32,
    /// In degrees, added to the settings' direction.
    pub heading: f32,
}

/// The zones of one moment, for drawing and for queries. It needs no GPU.
#[derive(Default)]
pub struct TwZones {
    pub(super) zones: Zones,
    list: Vec<Zone>,
}

/// Makes an empty set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zones_create(zones: Option<&mut MaybeUninit<*mut TwZones>>) -> TwResult {
    create(zones, || Ok(TwZones::default()))
}

/// Replaces them all by up to 4096, in any frame. It allocates only to hold more than it has before. A refusal changes
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zones_set(zones: Option<&mut TwZones>, list: *const TwZone<'_>, count: usize) -> TwResult {
    guard(|| {
        let (own, list) = (given("zones", zones)?, array("list", list, count)?);
        if count > Zones::MOST {
            return Err(Error::misuse("zones", format!("there are {count}, but the most is {}", Zones::MOST)));
        }
        own.list.clear();
        for &TwZone { settings, shape, centre, radius, heading } in list {
            let plan = read::<ZonePlan>(settings)?;
            let shape =
                if radius == 0.0 { shape.map(|shape| shape.0.clone()) } else { Some(ZoneShape::circle(radius)) };
            let zone = plan.zone(shape.map_or_else(|| plan.place.shape(), Ok)?);
            own.list.push(Zone { centre: zone.centre + DVec2::from(centre), heading: zone.heading + heading, ..zone });
        }
        own.zones.set(&own.list)
    })
}

/// Gives how far from its still level a sea of this tw_sea_reach can be with the zones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zones_reach(
    zones: Option<&TwZones>,
    sea_reach: f32,
    reach: Option<&mut MaybeUninit<f32>>,
) -> TwResult {
    guard(|| put(reach, || Ok(given("zones", zones)?.zones.reach(sea_reach))))
}

/// Gives whether they keep water out of a point, which has Y up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_zones_is_dry(
    zones: Option<&TwZones>,
    x: f64,
    y: f64,
    z: f64,
    is_dry: Option<&mut MaybeUninit<bool>>,
) -> TwResult {
    guard(|| put(is_dry, || Ok(given("zones", zones)?.zones.is_dry([x, y, z].into()))))
}
