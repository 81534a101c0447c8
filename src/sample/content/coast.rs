//! Where a scene's ground meets its sea: the shore, and the depth map that foam follows.

use glam::{DVec2, UVec2};

use super::land::{Grid, grid::ABYSS};
use crate::{
    assets::load_depth_map,
    effects::depth_bake::DepthBake,
    gpu::Recorder,
    scene::{GroundMap, Quay, Result, Scene},
    sea::{DepthMap, Sea},
};

impl GroundMap {
    /// The file's map, or else that of the ground round a sea at this level, if any is near enough to show.
    pub fn map(&self, ground: Option<&Grid>, level: f64) -> Result<Option<DepthMap>> {
        let loaded = self.file.as_deref().map(load_depth_map).transpose()?;
        // A sea that lies below all the ground meets none of it.
        let loaded = loaded.filter(|map| map.low < level);
        Ok(loaded.or_else(|| depth_map_of(ground?, self.resolution, level)))
    }

    /// Uploads that map.
    pub fn bake(&self, recorder: &mut Recorder<'_>, ground: Option<&Grid>, level: f64) -> Result<Option<DepthBake>> {
        Ok(self.map(ground, level)?.map(|map| DepthBake::from_map(recorder, &map)).transpose()?)
    }
}

/// The ground from a little above a sea to far below it. Ground that lies wholly in deep water gives none, and so does
/// ground that the sea lies wholly below.
pub(crate) fn depth_map_of(ground: &Grid, side: u32, level: f64) -> Option<DepthMap> {
    // The floor of the abyss is not drawn, so it is no ground.
    let floor = 1.0 - ABYSS;
    if ground.values.iter().all(|&height| f64::from(height.max(floor)) >= level) {
        return None;
    }
    let height = |point: DVec2| Some(ground.at(point.as_vec2())).filter(|&it| it > floor).map_or(f64::MIN, f64::from);
    let reach = DVec2::splat(ground.reach.into());
    let map = DepthMap::from_heights(UVec2::splat(side), [-reach, reach], level + 5.0, level - 40.0, height);
    map.values.iter().any(|&value| value < 1.0).then_some(map)
}

/// The ground, if it meets a sea.
pub(crate) fn coast<'a>(scene: &Scene, ground: Option<&'a Grid>) -> Option<&'a Grid> {
    ground.filter(|_| !scene.terrain.valley)
}

/// A scene's sea, with the shore that its ground makes.
pub fn sea_of(scene: &Scene, ground: Option<&Grid>) -> Result<Sea> {
    let mut sea = Sea::new(&scene.roughest_weather()?)?;
    let built_on = Quay::on_ground(&scene.quays, ground);
    let map = coast(scene, built_on.as_ref().or(ground))
        .and_then(|ground| depth_map_of(ground, scene.surf.resolution, scene.sea.level));
    sea.set_shore(map.as_ref(), &scene.surf)?;
    Ok(sea)
}
