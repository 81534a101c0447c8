use super::{Drawer, Frame, Result, Scene};
use crate::gpu::{Access, Image, ImageDesc, Recorder};

/// Draws the ocean scenes.
pub struct Seascape {
    colour: Option<Image>,
}

impl Seascape {
    /// Reads and uploads what the scene needs.
    pub fn new(_recorder: &mut Recorder<'_>, _scene: &Scene) -> Result<Self> {
        Ok(Self { colour: None })
    }
}

impl Drawer for Seascape {
    fn record(&mut self, recorder: &mut Recorder<'_>, _scene: &Scene, frame: &Frame) -> Result<&Image> {
        let blue = [0.1, 0.3, 0.7, 1.0].map(half::f16::from_f32);
        let texels = vec![blue; frame.size.element_product() as usize];
        let desc = ImageDesc::computed("colour", frame.size);
        Ok(self.colour.insert(Image::with_data(recorder, desc, &texels, Access::COMPUTE_READ)?))
    }
}
