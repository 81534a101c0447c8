//! The images that water is shaded into at half size. `shaders/water/half_size.glsl` says what they hold.

use ash::vk;
use glam::UVec2;

use super::{bindings::OutputBindings, phases::Step};
use crate::{
    Result,
    gpu::{Dispatch, Gpu, Image, ImageDesc},
};

/// They are made for the first view that needs them, and only grow.
#[derive(Default)]
pub(super) struct HalfSize {
    colours: Option<Image>,
    hits: Option<Image>,
}

/// A texel of each for every 2×2 pixels.
pub(super) struct Blocks<'a> {
    pub colours: &'a Image,
    pub hits: &'a Image,
}

impl HalfSize {
    /// Large enough for any viewport in a scene of this size.
    pub fn blocks(&mut self, gpu: &Gpu, scene: UVec2) -> Result<Blocks<'_>> {
        let colours = ImageDesc::computed("half-size water", (scene + 1) / 2);
        let hits = ImageDesc { name: "half-size hits", format: vk::Format::R32G32_SFLOAT, ..colours };
        Ok(Blocks {
            colours: Image::grown(&mut self.colours, gpu, colours)?,
            hits: Image::grown(&mut self.hits, gpu, hits)?,
        })
    }
}

impl Blocks<'_> {
    /// They take the place of the host's images in the shading pass.
    pub fn outputs(&self) -> OutputBindings {
        OutputBindings { output_colour: self.colours.storage(0), output_depth: self.hits.storage(0) }
    }

    /// That pass, with the barriers of both.
    pub fn filled_by(&self, shade: Dispatch) -> [Step; 2] {
        [Step::filling(self.colours, shade), Step::refilled(self.hits)]
    }
}
