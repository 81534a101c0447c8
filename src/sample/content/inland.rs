//! A set's lakes and rivers, and what lies on them.

use std::sync::Arc;

use glam::{DVec2, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::ground::Ground;
use super::zones::SceneZones;
use crate::{
    effects::water::{Lake, River},
    scene::{Error, Kind, Result, Scene},
    sea::{Flow, Sea, Waters},
};

/// How deep a river is where no ground lies under it, in metres.
const DEPTH_OFF_THE_GROUND: f64 = 1.0;

/// Lakes and rivers.
#[derive(Default)]
pub struct Inland {
    /// In the scene's order.
    pub lakes: Vec<Lake>,
    /// Likewise, without the dry ones.
    pub rivers: Vec<River>,
}

impl Inland {
    /// Those of a scene, running over its ground if it has any.
    pub(crate) fn new(scene: &Scene, ground: &Ground) -> Result<Self> {
        if scene.kind != Kind::Seascape {
            return Ok(Self::default());
        }
        let rivers = scene.rivers.par_iter().zip(scene.courses()?).enumerate();
        let rivers = rivers.filter(|(_, (plan, _))| !plan.dry).map(|(index, (plan, course))| {
            let bed = |point: DVec2| {
                // Only what a mesh is depends on the level, which is slow to find.
                let level = || course.station(course.locate(point).y).level;
                let height = ground.height(point, if ground.has_meshes() { level() } else { 0.0 });
                height.unwrap_or_else(|| level() - DEPTH_OFF_THE_GROUND)
            };
            let map = plan.current.flow_map(&course, ground.bounds().map(|_| &bed as _));
            let map = map.map_err(Error::at(format!("rivers.{index}.current.spacing")))?;
            Ok(River { map: Arc::new(map), water: plan.water })
        });
        Ok(Self { lakes: scene.lakes()?, rivers: rivers.collect::<Vec<_>>().into_iter().collect::<Result<_>>()? })
    }

    /// The highest water over (x, z), if there is any.
    pub fn flow(&self, point: DVec2) -> Option<Flow> {
        let flows = self.lakes.iter().map(|lake| lake.at(point)).chain(self.rivers.iter().map(|river| river.at(point)));
        flows.flatten().max_by(|one, other| one.height.total_cmp(&other.height))
    }

    /// With a sea and zones, for queries.
    pub fn waters<'a>(&'a self, scene: &Scene, sea: &'a Sea, zones: &'a SceneZones) -> Waters<'a> {
        let (has_sea, zones) = (scene.sea_level().is_some(), zones.get());
        Waters { has_sea, lakes: &self.lakes, rivers: &self.rivers, zones, ..Waters::new(sea) }
    }

    /// The mean rise a metre along x and z, within `reach` of a point at this height.
    fn slope(&self, point: DVec2, height: f64, reach: f32) -> Vec2 {
        let beside = |offset: Vec2| self.flow(point + offset.as_dvec2()).map_or(height, |flow| flow.height);
        Vec2::from(Vec2::AXES.map(|axis| (beside(reach * axis) - beside(-reach * axis)) as f32)) / (2.0 * reach)
    }

    /// Where a mesh lies that would be at `calm` on water at y = 0: on the lake or river there, or else aground.
    /// `None` if it is on a sea at `sea_level` instead.
    pub fn resting(
        &self,
        calm: Mat4,
        (low, high): (Vec3, Vec3),
        sea_level: Option<f64>,
        ground: &Ground,
    ) -> Option<Mat4> {
        let origin = calm.w_axis.truncate();
        let point = origin.xz().as_dvec2();
        let flow = self.flow(point).filter(|flow| sea_level.is_none_or(|sea| flow.height > sea));
        // With no water there, a floor is told from a roof by the water elsewhere, or failing that it is the top.
        let level = flow.map(|flow| flow.height).or(sea_level).or(self.lakes.first().map(|lake| lake.level));
        let is_dry = flow.is_none() && sea_level.is_none();
        let bed = ground.height(point, level.unwrap_or_default());
        let bed = bed.or_else(|| ground.height(point, f64::MAX).filter(|_| is_dry));
        // Water runs on under its banks.
        let is_afloat = !is_dry && bed.zip(level).is_none_or(|(bed, level)| level > bed);
        let (height, slope) = match flow {
            _ if !is_afloat => (bed.unwrap_or_default() as f32 - low.y * calm.y_axis.y, Vec2::ZERO),
            Some(Flow { height, .. }) => {
                let reach = 0.25 * calm.transform_vector3((high - low).with_y(0.0)).length();
                (height as f32, self.slope(point, height, reach.max(0.01)))
            }
            None => return None,
        };
        let tilt = Quat::from_rotation_arc(Vec3::Y, normal_of(slope));
        let placed = Mat4::from_rotation_translation(tilt, origin + height * Vec3::Y) * Mat4::from_translation(-origin);
        Some(flow.map_or(placed * calm, |flow| ground.bear(placed * calm, (low, high), flow.height)))
    }
}

fn normal_of(slope: Vec2) -> Vec3 {
    Vec3::new(-slope.x, 1.0, -slope.y).normalize()
}
