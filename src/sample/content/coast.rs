//! Where a scene's ground meets its sea: the shore, and the depth map that foam follows.

use glam::UVec2;

use super::ground::Ground;
use crate::{
    assets::load_depth_map,
    effects::depth_bake::DepthBake,
    gpu::Recorder,
    scene::{GroundMap, Result, Scene},
    sea::{DepthMap, Sea, Surf},
};

impl GroundMap {
    /// The file's map, or else that of the ground round a sea at this level, if any is near enough to show.
    pub fn map(&self, ground: Option<&Ground>, level: f64) -> Result<Option<DepthMap>> {
        let loaded = self.file.as_deref().map(load_depth_map).transpose()?;
        // A sea that lies below all the ground meets none of it.
        let loaded = loaded.filter(|map| map.low < level);
        Ok(loaded.or_else(|| depth_map_of(&ground?.for_foam(self.resolution), self.resolution, level)))
    }

    /// Uploads that map.
    pub fn bake(&self, recorder: &mut Recorder<'_>, ground: Option<&Ground>, level: f64) -> Result<Option<DepthBake>> {
        Ok(self.map(ground, level)?.map(|map| DepthBake::from_map(recorder, &map)).transpose()?)
    }
}

/// All of the ground, with `side` texels along its longer side. Ground that lies wholly in deep water gives none, and
/// so does ground that the sea lies wholly below.
pub(crate) fn depth_map_of(ground: &Ground, side: u32, level: f64) -> Option<DepthMap> {
    let [min, max] = ground.bounds().filter(|_| ground.lowest() < level)?;
    let size = ((max - min) / (max - min).max_element() * f64::from(side)).round().as_uvec2().max(UVec2::splat(2));
    Some(ground.depth_map(size, [min, max], level)).filter(|map| map.values.iter().any(|&value| value < 1.0))
}

/// The ground, if it meets a sea.
pub(crate) fn coast<'a>(scene: &Scene, ground: Option<&'a Ground>) -> Option<&'a Ground> {
    ground.filter(|_| scene.sea_level().is_some())
}

/// The level that a scene's shore and depth map are made for. They hold for a tide about it.
pub(crate) fn mean_level(scene: &Scene) -> f64 {
    scene.surf.mean_level_of(scene.sea.level)
}

/// The ground, if it meets a sea and is too large for one map of the shore.
pub(crate) fn streamed_coast<'a>(scene: &Scene, ground: Option<&'a Ground>) -> Option<&'a Ground> {
    /// One map does while its texels are within this many times a streamed shore's.
    const COARSEST: f64 = 2.0;
    let widest =
        COARSEST * f64::from(scene.surf.spacing) * f64::from(scene.surf.resolution.max(Surf::default().resolution));
    coast(scene, ground).filter(|ground| ground.bounds().is_some_and(|[min, max]| (max - min).max_element() > widest))
}

/// A scene's sea, with the shore that its ground makes. One that is streamed starts empty.
pub fn sea_of(scene: &Scene, ground: Option<&Ground>) -> Result<Sea> {
    let mut sea = Sea::new(&scene.sea)?;
    if streamed_coast(scene, ground).is_some() {
        sea.stream_shore(&Surf { mean_level: mean_level(scene), ..scene.surf })?;
        return Ok(sea);
    }
    let map = coast(scene, ground).and_then(|ground| depth_map_of(ground, scene.surf.resolution, mean_level(scene)));
    // A sea far from the mean level that a scene states meets no part of the map.
    let map = map.filter(|map| map.low < scene.sea.level && scene.sea.level <= map.high);
    sea.set_shore(map.as_ref(), &scene.surf)?;
    Ok(sea)
}
