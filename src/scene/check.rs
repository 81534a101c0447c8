//! What a scene's values must meet together, beyond their own ranges.

use glam::{DVec3, Mat4, Vec3};

use super::{
    description::Scene,
    error::{Error, Result},
    inland::{LakePlan, RiverPlan},
};
use crate::{
    effects::{flat::Splash, water::Lake},
    parameters::Parameters,
    sea::{Course, Outline, ZonePlan},
};

impl Scene {
    /// Refuses, by its key, the first value that is out of range or at odds with the others. It reads no file.
    pub fn check(&self) -> Result<()> {
        self.validate()?;
        self.check_keyframes()?;
        let read = |key: &str, outcome: crate::Result<()>| {
            if self.kind.uses(key) { outcome.map_err(Error::at(key)) } else { Ok(()) }
        };
        read("splash", Splash::new(self.splash, 0.0).map(drop))?;
        read("spot_light", self.spot_light.data().map(drop))?;
        read("shimmer.light", self.shimmer.light.data().map(drop))?;
        read("classic_sea", self.classic_sea.data(DVec3::ZERO, Vec3::Y, 0.0).map(drop))?;
        for (index, model) in self.model.entries().iter().enumerate().filter(|_| self.kind.uses("model")) {
            if model.course.route(Mat4::IDENTITY).is_none() {
                let key = format!("{}.course.points", self.model.key(index));
                return Err(Error::Key { key, problem: "it needs points in two places or more".into() });
            }
        }
        for (index, ZonePlan { place, .. }) in self.zones.iter().enumerate().filter(|_| self.kind.uses("zones")) {
            let drawn = [("outline", place.outline.len()), ("spline", place.spline.len())];
            if let Some((key, _)) = drawn.into_iter().find(|&(_, points)| points > 0) {
                place.shape().map_err(blame(format!("zones.{index}.{key}")))?;
            }
        }
        if self.kind.uses("shallow_water") {
            self.shallow_water.check_bounds()?;
        }
        if self.kind.uses("lakes") || self.kind.uses("terrain") && self.terrain.valley {
            self.lakes()?;
            self.courses()?;
            if self.terrain.valley && self.lakes.is_empty() && self.rivers.is_empty() {
                return Err(Error::Key { key: "terrain.valley".into(), problem: "it needs a river or a lake".into() });
            }
        }
        Ok(())
    }

    /// Its lakes.
    pub fn lakes(&self) -> Result<Vec<Lake>> {
        let lake = |(index, plan): (usize, &LakePlan)| {
            let outline = Outline::through(&plan.outline).map_err(blame(format!("lakes.{index}.outline")))?;
            Ok(Lake { level: plan.level, outline, water: plan.water })
        };
        self.lakes.iter().enumerate().map(lake).collect()
    }

    /// Its rivers' centre lines.
    pub fn courses(&self) -> Result<Vec<Course>> {
        let course = |(index, RiverPlan { bends, .. }): (usize, &RiverPlan)| {
            Course::new(bends).map_err(|error| {
                let first_bad = (1..bends.len()).find(|&bend| Course::new(&bends[bend - 1..=bend]).is_err());
                let item = first_bad.map(|bend| format!(".{bend}")).unwrap_or_default();
                blame(format!("rivers.{index}.bends{item}"))(error)
            })
        };
        self.rivers.iter().enumerate().map(course).collect()
    }
}

/// The key stands in for the library's own word for what it was given.
fn blame(key: String) -> impl FnOnce(crate::Error) -> Error {
    |error| match error {
        crate::Error::Misuse { problem, .. } => Error::Key { key, problem },
        other => Error::at(key)(other),
    }
}
