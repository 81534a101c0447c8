//! The images of one view of the stage.

use ash::vk;
use glam::UVec2;

use super::{raster::IDS, shadow::depth_image};
use crate::{
    Result,
    gpu::{Gpu, Image, ImageDesc},
};

pub(super) struct Targets {
    pub colour: Image,
    pub depth: Image,
    pub ids: Image,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self> {
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        Ok(Self {
            colour: Image::new(gpu, ImageDesc::computed("stage colour", size))?,
            depth: depth_image(gpu, "stage depth", size)?,
            ids: Image::new(gpu, ImageDesc::new("stage ids", size, IDS, usage))?,
        })
    }
}
