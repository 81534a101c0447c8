//! The groups of bindings in `shaders/include/bindings`, from which each pass takes those that it reads.

use ash::vk;
use glam::UVec2;

use super::{
    features::{COMPOSITE, OUTPUT_DEPTH},
    lights::LightData,
    setup::WaterData,
    shadows::MOST_SHADOW_MAPS,
    targets::Targets,
};
use crate::{
    Result, bindings,
    effects::surface::SURFACE_MAPS,
    gpu::{Access, HostImage, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, Storage, StorageImage, Uniform},
};

pub(super) type Frame = Uniform<WaterData>;
pub(super) type SurfaceMaps = [Sampled; SURFACE_MAPS];

bindings! {
    /// What `shaders/water/spray_puffs.glsl` lights a puff with.
    pub(super) struct PuffLight {
        8 => sky_map: Sampled,
        10 => shadow_maps: [Sampled; MOST_SHADOW_MAPS],
        12 => fog_volume: Sampled,
        13 => lights: Storage<LightData>,
    }
}

bindings! {
    /// `samples.glsl`: what a surface sample is made from.
    pub(super) struct SampleBindings {
        1 => surface_maps: SurfaceMaps,
        2 => foam_texture: Sampled,
    }
}

bindings! {
    /// `light.glsl`, `light_tiles.glsl` and `spray.glsl`: what a sample is lit with.
    pub(super) struct LightBindings {
        7 => scene_colour: Sampled,
        8 => sky_map: Sampled,
        9 => caustics_map: Sampled,
        10 => shadow_maps: [Sampled; MOST_SHADOW_MAPS],
        11 => reflection_source: Sampled,
        12 => fog_volume: Sampled,
        13 => lights: Storage<LightData>,
        14 => light_tiles: Storage<u32>,
        15 => spray: StorageImage,
    }
}

bindings! {
    /// `shaders/water/output.glsl`.
    pub(super) struct OutputBindings {
        20 => output_colour: StorageImage,
        21 => output_depth: StorageImage,
    }
}

impl Targets {
    /// Adds the features that they need.
    pub(super) fn outputs(&self, features: &mut u32) -> OutputBindings {
        *features |=
            (u32::from(self.output_depth.is_some()) * OUTPUT_DEPTH) | (u32::from(self.for_composite) * COMPOSITE);
        // With no depth to write, nothing is written through its binding.
        OutputBindings {
            output_colour: self.output.storage(),
            output_depth: self.output_depth.unwrap_or(self.output).storage(),
        }
    }
}

/// Null descriptors are an extension, so an optional image that a frame lacks is bound as one of these, and never read.
pub(super) struct Blanks {
    flat: Image,
    volume: Image,
}

impl Blanks {
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        let flat = ImageDesc::new("blank", UVec2::ONE, vk::Format::R8G8B8A8_UNORM, vk::ImageUsageFlags::SAMPLED);
        let mut upload = |desc| Image::with_data(recorder, desc, &[0_u32], Access::COMPUTE_READ);
        Ok(Self { flat: upload(flat)?, volume: upload(ImageDesc { kind: ImageKind::Volume(1), ..flat })? })
    }

    pub fn flat(&self) -> Sampled {
        self.flat.sampled(Sampler::NearestClamp)
    }

    /// A host's image, unfiltered, if there is one.
    pub fn or_flat(&self, image: Option<HostImage>) -> Sampled {
        image.map_or(self.flat(), |image| image.sampled(Sampler::NearestClamp))
    }

    pub fn or_volume(&self, image: Option<HostImage>) -> Sampled {
        image.map_or(self.volume.sampled(Sampler::LinearClamp), |image| image.sampled(Sampler::LinearClamp))
    }
}
