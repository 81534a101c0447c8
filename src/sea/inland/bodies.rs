use std::sync::Arc;

use glam::DVec2;

use super::{Flow, FlowMap, Outline};
use crate::{
    Error, Result,
    glsl::glsl_constant,
    parameters,
    parameters::Parameters,
    sea::{Clarity, Medium},
};

parameters! {
    /// How a lake or a river looks.
    #[derive(Copy)]
    pub struct Freshwater {
        /// What is in the water.
        medium: Medium = Medium { clarity: Clarity::Coastal, ..Medium::default() };
        /// Its share of the sea's waves that are from 0.3 to 2 m long.
        wavelets: f32 = 0.25, "", 0.0..=2.0;
        /// Its share of those that are shorter.
        ripples: f32 = 0.25, "", 0.0..=2.0;
        /// Its share of the depth that the sea's shore foam reaches to.
        shore_foam: f32 = 0.0, "", 0.0..=2.0;
        /// A camera further than this under the surface is not in the water, but in a cave or a room below.
        depth: f32 = 10.0, "m", 0.0..=2000.0;
    }
}

/// Level water inside an outline: a lake, a pool or a puddle. Positions have Y up, as the sea's do.
#[derive(Clone, Debug, PartialEq)]
pub struct Lake {
    /// The height of its surface.
    pub level: f64,
    /// Let it run a little way under the banks, so that they draw the water's edge.
    pub outline: Outline,
    /// How it looks.
    pub water: Freshwater,
}

impl Lake {
    /// The most that a view takes.
    pub const MOST: usize = glsl_constant!("include/bindings/frame.glsl", TW_MOST_LAKES) as usize;

    /// The water at (x, z), if there is any.
    pub fn at(&self, point: DVec2) -> Option<Flow> {
        self.outline.contains(point).then_some(Flow { height: self.level, ..Flow::default() })
    }

    pub(crate) fn check(&self) -> Result<()> {
        if !(-1e7..=1e7).contains(&self.level) {
            return Err(Error::OutOfRange { name: "level", value: self.level, min: -1e7, max: 1e7 });
        }
        self.water.validate()
    }
}

/// Water that slopes and flows.
#[derive(Clone, Debug, PartialEq)]
pub struct River {
    /// Its surface. It is uploaded once, and again only if another `Arc` takes its place.
    pub map: Arc<FlowMap>,
    /// How it looks.
    pub water: Freshwater,
}

impl River {
    /// The most that a view takes.
    pub const MOST: usize = glsl_constant!("include/bindings/frame.glsl", TW_MOST_RIVERS) as usize;

    /// The water at (x, z), if there is any.
    pub fn at(&self, point: DVec2) -> Option<Flow> {
        self.map.at(point)
    }
}
