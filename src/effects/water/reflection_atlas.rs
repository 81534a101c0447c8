//! All that the water can mirror of the host's scenery, from the screen and from local cubemaps, in one small image.

use std::array;

use glam::{UVec2, UVec4, Vec2, Vec3, Vec3Swizzles};

use super::{atlas_data::AtlasData, bindings::Frame, bodies::BodyBindings, phases::Step, setup::Setup};
use crate::{
    Result,
    effects::{
        environment::{LocalCubemap, LocalCubemapData},
        surface::SHALLOW_MAPS,
    },
    glsl::glsl_constant,
    gpu::{ComputePipeline, Gpu, Image, ImageDesc, Recorder, Sampled, Sampler, StorageImage, Uniform},
    program, shader_struct,
};

const MIPS: usize = 1 + glsl_constant!("include/reflection_atlas.glsl", TW_LAST_ATLAS_LEVEL) as usize;
const BANDS: UVec2 = UVec2::new(1, 3);
/// A band is no larger than this, so that a ray's search stays in the first cache.
const MOST_TEXELS: UVec2 = UVec2::new(480, 136);
/// Nor smaller than this, which the panorama needs however small the view is.
const LEAST_TEXELS: UVec2 = UVec2::new(128, 64);
/// The pixels of a texel are a multiple of these.
const TEXEL_SHAPE: UVec2 = UVec2::new(1, 2);
const SEARCH_STEPS: u32 = 8;

shader_struct! {
    struct Cubemaps {
        cubemaps: [LocalCubemapData; LocalCubemap::MOST],
        has_distances: UVec4,
    }
}

program! {
    const SINGLE_SAMPLED = ["water/reflection_atlas.comp"];
    const MULTISAMPLED = ["water/reflection_atlas.multisampled.comp"];
    struct AtlasBindings {
        0 => water: Frame,
        3 => shallow_maps: Sampled,
        6 => scene_depth: Sampled,
        7 => scene_colour: Sampled,
        16 => cubemaps: Uniform<Cubemaps>,
        17 => atlas: [StorageImage; MIPS],
        18 => cubemap_colours: [Sampled; LocalCubemap::MOST],
        19 => cubemap_distances: [Sampled; LocalCubemap::MOST],
        ..bodies: BodyBindings,
    }
}

/// Large enough for any viewport in a scene of this size.
pub(super) fn image_desc(scene: UVec2) -> ImageDesc {
    let band = band_of(scene, TEXEL_SHAPE).min(MOST_TEXELS);
    ImageDesc { mips: MIPS as u32, ..ImageDesc::computed("reflection atlas", BANDS * band) }
}

/// The pixels of a texel.
fn block_of(pixels: UVec2) -> UVec2 {
    let covered = MOST_TEXELS * TEXEL_SHAPE;
    TEXEL_SHAPE * ((pixels + covered - 1) / covered).max_element()
}

/// In whole texels of the last level.
fn band_of(pixels: UVec2, block: UVec2) -> UVec2 {
    ((pixels + block - 1) / block).max(LEAST_TEXELS).map(|side| side.next_multiple_of(1 << (MIPS - 1)))
}

/// A view with no scene has only the least image.
fn band_in(image: &Image, setup: &Setup<'_>) -> UVec2 {
    let pixels = setup.pixels();
    band_of(pixels, block_of(pixels)).min(image.size() / BANDS)
}

impl AtlasData {
    pub(super) fn new(setup: &Setup<'_>, image: &Image, has_scene: bool) -> Self {
        let (view, cubemaps, texel) =
            (&setup.view.data, setup.frame.light.local_cubemaps, image.size().as_vec2().recip());
        let local_from_world = setup.data.world_from_local.inverse();
        let (_, forward) = view.ray(view.corner.as_vec2() + 0.5 * view.size.as_vec2());
        Self {
            band: band_in(image, setup).as_vec2() * texel,
            texel,
            centre: cubemaps.first().map_or(Vec3::ZERO, |first| local_from_world.transform_point3(first.position)),
            cubemap_count: cubemaps.len() as u32,
            ahead: forward.xz().normalize_or(Vec2::X),
            texel_height: block_of(setup.pixels()).y as f32,
            steps: if has_scene && setup.settings.screen_reflections { SEARCH_STEPS } else { 0 },
        }
    }
}

pub(super) struct AtlasPass(ComputePipeline<AtlasBindings>);

impl AtlasPass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        ComputePipeline::new(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, &[]).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (water, bodies): (Frame, BodyBindings),
        [scene_depth, scene_colour]: [Sampled; 2],
        image: &Image,
    ) -> Result<Step> {
        let light = setup.frame.light;
        // The sky stands in for the cubes that a frame lacks, and is never read.
        let [mut cubemap_colours, mut cubemap_distances] = [[light.environment.cubemap(); LocalCubemap::MOST]; 2];
        let mut cubemaps = Cubemaps::default();
        for (index, cubemap) in light.local_cubemaps.iter().enumerate() {
            cubemaps.cubemaps[index] = cubemap.data(light.pre_exposure)?;
            cubemap_colours[index] = cubemap.colours.sampled(Sampler::LinearClamp);
            if let Some(distances) = cubemap.distances {
                (cubemaps.has_distances[index], cubemap_distances[index]) =
                    (1, distances.sampled(Sampler::NearestClamp));
            }
        }
        let bindings = AtlasBindings {
            water,
            shallow_maps: setup.frame.surface().maps()[SHALLOW_MAPS],
            scene_depth,
            scene_colour,
            cubemaps: recorder.uniform(&cubemaps)?,
            atlas: array::from_fn(|mip| image.storage(mip as u32)),
            cubemap_colours,
            cubemap_distances,
            bodies,
        };
        Ok(Step::filling(image, self.0.prepare(recorder, &bindings, band_in(image, setup).extend(1))?))
    }
}
