use super::{
    Drawer, Frame, Result, Scene,
    sky::Lighting,
    stage::{Set, Stage},
};
use crate::gpu::{Image, Recorder};

/// Draws the ocean scenes.
pub struct Seascape {
    lighting: Lighting,
    stage: Stage,
}

impl Seascape {
    /// Reads and uploads what the scene needs.
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene) -> Result<Self> {
        let set = Set::of_scene(scene)?;
        Ok(Self { lighting: Lighting::new(recorder, &scene.sky)?, stage: Stage::new(recorder, set)? })
    }
}

impl Drawer for Seascape {
    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        Ok(self.stage.record(recorder, &scene.camera, frame, &self.lighting)?.colour)
    }
}
