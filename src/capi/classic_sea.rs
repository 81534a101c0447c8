//! The cheap stylised sea.

use std::{ffi::c_char, mem::MaybeUninit};

use ash::vk;

use super::{
    TwDepthBake, TwGpu, TwImage, TwResult, TwSettings, TwView,
    arguments::{given, option, output, versioned},
    handle::{OnGpu, create},
    images::lend,
    settings::read,
    status::guard,
};
use crate::{
    effects::{
        classic_sea::{ClassicSea, ClassicSeaFrame},
        water::WaterShow,
    },
    gpu::Access,
};

/// Draws a cheap stylised sea on a flat surface, in one dispatch. It keeps nothing from one view to the next.
pub struct TwClassicSea(OnGpu<ClassicSea>);

/// All that one view of the classic sea is drawn from. Its images are single-sampled and all different.
#[repr(C)]
pub struct TwClassicSeaFrame<'a> {
    /// sizeof(TwClassicSeaFrame).
    pub struct_size: usize,
    /// "classic_sea" settings.
    pub settings: Option<&'a TwSettings>,
    /// The camera. From under the surface, no sea shows.
    pub view: TwView,
    /// When.
    pub time: f64,
    /// Towards the light, in your axes.
    pub to_light: [f32; 3],
    /// Your opaque scene in linear light. Sampled.
    pub scene_colour: TwImage,
    /// Its depth. Sampled. Without it nothing hides the sea, which shows wherever `depth_bake` has water.
    pub scene_depth: TwImage,
    /// The ground, if the setting depth_from is "baked" or "both".
    pub depth_bake: Option<&'a TwDepthBake>,
    /// Gets the scene with the sea in it. A storage image of any float or UNORM format.
    pub output: TwImage,
    /// Optional: replaces the generated base colour. Like the next two it tiles, is sampled, and should have mips.
    pub base: TwImage,
    /// Optional: replaces the generated tangent-space normal map.
    pub normals: TwImage,
    /// Optional: replaces the generated foam, with lace in red and the bands' noise in green.
    pub foam: TwImage,
    /// Optional: a debug view, as in TwWaterFrame.
    pub show: *const c_char,
}

/// Records the upload of the generated textures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_classic_sea_create(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    sea: Option<&mut MaybeUninit<*mut TwClassicSea>>,
) -> TwResult {
    create(sea, || OnGpu::recorded(gpu, commands, ClassicSea::new).map(TwClassicSea))
}

/// Draws one view. A refused call records nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_classic_sea_record(
    sea: Option<&mut TwClassicSea>,
    commands: vk::CommandBuffer,
    frame: *const TwClassicSeaFrame<'_>,
) -> TwResult {
    guard(|| {
        let (sea, mut recorder) = given("sea", sea)?.0.record(commands)?;
        let frame = versioned("frame", frame)?;
        let whole = ClassicSeaFrame {
            view: frame.view.view(),
            time: frame.time,
            to_light: frame.to_light.into(),
            scene_colour: frame.scene_colour.host(),
            scene_depth: frame.scene_depth.optional(),
            depth_map: frame.depth_bake.map(|bake| &bake.bake.effect),
            output: frame.output.host(),
            base: frame.base.optional(),
            normals: frame.normals.optional(),
            foam: frame.foam.optional(),
            show: option("show", frame.show, WaterShow::Final)?,
        };
        sea.record(&mut recorder, &*read(frame.settings)?, &whole)
    })
}

/// Gives three images for classic_sea.glsl: the generated base colour, normal map and foam.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_classic_sea_textures(sea: Option<&TwClassicSea>, textures: *mut TwImage) -> TwResult {
    guard(|| {
        let own = given("sea", sea)?.0.effect.textures().each_ref().map(|image| lend(image, Access::COMPUTE_READ));
        output("textures", textures, own.len())?.copy_from_slice(&own);
        Ok(())
    })
}
