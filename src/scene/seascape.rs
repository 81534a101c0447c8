use glam::Mat4;

use super::{
    Drawer, Frame, Result, Scene, afloat,
    ocean::Ocean,
    sky::Lighting,
    stage::{Set, Stage},
};
use crate::{
    gpu::{Image, Recorder},
    sea::Queries,
};

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
    ocean: Ocean,
    queries: Queries,
    /// Where each of the stage's objects lies in calm water.
    moorings: Vec<Mat4>,
}

impl Seascape {
    /// Reads and uploads what the scene needs.
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene) -> Result<Self> {
        let set = Set::of_scene(scene)?;
        let moorings = set.objects.iter().map(|object| object.world_from_mesh).collect();
        let stage = Stage::new(recorder, set)?;
        let ocean = Ocean::new(recorder, scene, stage.ground())?;
        Ok(Self { lighting: Lighting::new(recorder, &scene.sky)?, stage, ocean, queries: Queries::default(), moorings })
    }

    fn float_objects(&mut self, time: f64) -> Result<()> {
        let mut surface = self.queries.surface(self.ocean.sea(), time)?;
        for (index, &calm) in self.moorings.iter().enumerate() {
            let mesh = self.stage.objects()[index].mesh;
            if let Some(bounds) = self.stage.mesh_bounds(mesh) {
                self.stage.objects()[index].world_from_mesh = afloat(&mut surface, calm, bounds);
            }
        }
        Ok(())
    }
}

impl Drawer for Seascape {
    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.ocean.simulate(recorder, frame.time)?;
        self.float_objects(frame.time)?;
        let drawn = self.stage.record(recorder, &scene.camera, frame, &self.lighting)?;
        self.ocean.draw(recorder, scene, frame, &self.lighting, &drawn)
    }
}
