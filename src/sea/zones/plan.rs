//! A zone as a settings file describes it.

use std::path::PathBuf;

use glam::{DVec2, Vec2};

use super::{
    edit::ZoneEdit,
    list::Zone,
    shape::{Knot, ZoneShape},
};
use crate::{
    Error, Result, parameters,
    parameters::{Description, Parameters, Slot},
    sea::{Corner, Outline},
};

parameters! {
    /// Where a zone is.
    pub struct ZonePlace {
        /// Its x and z. An outline or a spline is measured from here.
        centre: DVec2 = DVec2::ZERO, "m", -1e7..=1e7;
        /// Where its own +X points.
        direction: f32 = 0.0, "degrees (0 is +X, 90 is +Z)", -360.0..=360.0;
        /// Of a round zone, which has no outline, spline or mask.
        radius: f32 = 20.0, "m", 0.01..=1e6;
        /// A polygon that does not cross itself.
        outline: Vec<Corner> = Vec::new(), "", 0.0..=128.0;
        /// A smooth band through two or more points.
        spline: Vec<Knot> = Vec::new(), "", 0.0..=256.0;
        /// A picture of up to 512×512, which is white and opaque where the zone acts. Its top is towards −Z.
        mask: Option<PathBuf> = None;
        /// What the mask covers along x and z.
        size: Vec2 = Vec2::splat(100.0), "m", 0.01..=1e6;
    }
}

impl ZonePlace {
    /// Its circle, outline or spline. It refuses a mask, whose file is the caller's to read.
    pub fn shape(&self) -> Result<ZoneShape> {
        match (self.outline.is_empty(), self.spline.is_empty(), self.mask.is_none()) {
            (true, true, true) => Ok(ZoneShape::circle(self.radius)),
            (false, true, true) => Ok(ZoneShape::polygon(&Outline::through(&self.outline)?)),
            (true, false, true) => ZoneShape::spline(&self.spline),
            (true, true, false) => Err(Error::misuse("mask", "make the shape from its picture's weights")),
            _ => Err(Error::misuse("zone", "a zone has one shape: an outline, a spline or a mask")),
        }
    }
}

/// A local edit to the water. A file gives the keys of both parts in one table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ZonePlan {
    /// Where it is.
    pub place: ZonePlace,
    /// What it does.
    pub edit: ZoneEdit,
}

impl ZonePlan {
    /// With the shape from [`ZonePlace::shape`], or another.
    pub fn zone(&self, shape: ZoneShape) -> Zone {
        Zone { centre: self.place.centre, heading: self.place.direction, shape, edit: self.edit }
    }
}

impl Parameters for ZonePlan {
    fn visit(&mut self, visitor: &mut dyn FnMut(&Description, Slot<'_>)) {
        self.place.visit(visitor);
        self.edit.visit(visitor);
    }

    fn validate(&self) -> Result<()> {
        self.place.validate().and_then(|()| self.edit.validate())
    }
}
