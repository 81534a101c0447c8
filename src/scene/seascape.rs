use super::{
    Drawer, Frame, Result, Scene,
    ocean::Ocean,
    sky::Lighting,
    stage::{Set, Stage},
};
use crate::gpu::{Image, Recorder};

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
    ocean: Ocean,
}

impl Seascape {
    /// Reads and uploads what the scene needs.
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene) -> Result<Self> {
        let set = Set::of_scene(scene)?;
        let stage = Stage::new(recorder, set)?;
        let ocean = Ocean::new(recorder, scene, stage.ground())?;
        Ok(Self { lighting: Lighting::new(recorder, &scene.sky)?, stage, ocean })
    }
}

impl Drawer for Seascape {
    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        self.ocean.simulate(recorder, frame.time)?;
        let drawn = self.stage.record(recorder, &scene.camera, frame, &self.lighting)?;
        self.ocean.draw(recorder, scene, frame, &self.lighting, &drawn)
    }
}
