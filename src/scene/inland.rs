//! A scene's lakes and rivers.

use std::sync::Arc;

use glam::DVec2;

use super::{Scene, stage::Grid};
use crate::{
    Result,
    effects::water::{Freshwater, Lake, River},
    parameters,
    sea::{Bend, Course, Current, Outline},
};

parameters! {
    /// A corner of a lake's outline.
    pub struct Corner {
        /// Its x.
        x: f64 = 0.0, "m", -1e7..=1e7;
        /// Its z.
        z: f64 = 0.0, "m", -1e7..=1e7;
    }
}

parameters! {
    /// A lake or a pool.
    pub struct LakePlan {
        /// The height of its surface.
        level: f64 = 10.0, "m", -1e7..=1e7;
        /// A polygon that does not cross itself.
        outline: Vec<Corner> = Vec::new(), "", 0.0..=128.0;
        /// How it looks.
        water: Freshwater = Freshwater::default();
    }
}

parameters! {
    /// A river.
    pub struct RiverPlan {
        /// Its centre line, from the source.
        bends: Vec<Bend> = Vec::new(), "", 0.0..=256.0;
        /// How it runs.
        current: Current = Current::default();
        /// How it looks.
        water: Freshwater = Freshwater::default();
    }
}

impl LakePlan {
    /// The library's lake.
    pub fn lake(&self) -> Result<Lake> {
        let outline = Outline::new(self.outline.iter().map(|corner| DVec2::new(corner.x, corner.z)))?;
        Ok(Lake { level: self.level, outline, water: self.water })
    }
}

impl RiverPlan {
    /// Its centre line.
    pub fn course(&self) -> Result<Course> {
        Course::new(&self.bends)
    }

    /// The library's river, running over the ground if there is any.
    pub fn river(&self, ground: Option<&Grid>) -> Result<River> {
        let height = ground.map(|ground| |point: DVec2| f64::from(ground.at(point.as_vec2())));
        let map = self.current.flow_map(&self.course()?, height.as_ref().map(|height| height as _))?;
        Ok(River { map: Arc::new(map), water: self.water })
    }
}

impl Scene {
    /// Its lakes.
    pub fn lakes(&self) -> Result<Vec<Lake>> {
        self.lakes.iter().map(LakePlan::lake).collect()
    }
}
