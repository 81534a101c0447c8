//! Finishes the picture from water that was shaded at half size.

use glam::UVec2;

use super::super::{
    bindings::{Frame, LightBindings, OutputBindings, SampleBindings},
    bodies::BodyBindings,
    clipmap::SearchBindings,
    features::UPSAMPLE_KERNELS,
    half_size::Blocks,
    lights::LightData,
    screen::ScreenKernels,
    setup::Setup,
    shadows::MOST_SHADOW_MAPS,
};
use crate::{
    Result,
    effects::surface::SHALLOW_MAPS,
    gpu::{Dispatch, Gpu, Recorder, Sampled, Sampler, Storage, StorageImage},
    program,
};

program! {
    const SINGLE_SAMPLED = ["water/upsample.comp"];
    const MULTISAMPLED = ["water/upsample.multisampled.comp"];
    struct UpsampleBindings {
        0 => water: Frame,
        1 => shore_maps: Sampled,
        2 => foam_texture: Sampled,
        3 => shallow_maps: Sampled,
        6 => scene_depth: Sampled,
        7 => scene_colour: Sampled,
        8 => sky_map: Sampled,
        9 => caustics_map: Sampled,
        10 => shadow_maps: [Sampled; MOST_SHADOW_MAPS],
        12 => fog_volume: Sampled,
        13 => lights: Storage<LightData>,
        14 => light_tiles: Storage<u32>,
        15 => spray: StorageImage,
        22 => block_colours: Sampled,
        23 => block_hits: Sampled,
        ..bodies: BodyBindings,
        ..output: OutputBindings,
    }
}

pub(super) struct UpsamplePass(ScreenKernels<UpsampleBindings>);

impl UpsamplePass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        // So short a pass waits for memory, which an H100 reads and writes fastest in long rows.
        const GROUP: UVec2 = UVec2::new(32, 4);
        let program = if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED };
        ScreenKernels::in_groups(gpu, program, UPSAMPLE_KERNELS, |_| GROUP).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        light: LightBindings,
        blocks: &Blocks<'_>,
        output: OutputBindings,
    ) -> Result<Dispatch> {
        let bindings = UpsampleBindings {
            water: search.water,
            shore_maps: setup.frame.waves.shore_maps().sampled(Sampler::LinearClamp),
            foam_texture: sample.foam_texture,
            shallow_maps: sample.surface_maps[SHALLOW_MAPS],
            scene_depth: search.scene_depth,
            block_colours: blocks.colours.sampled(Sampler::LinearClamp),
            block_hits: blocks.hits.sampled(Sampler::NearestClamp),
            bodies: search.bodies,
            scene_colour: light.scene_colour,
            sky_map: light.sky_map,
            caustics_map: light.caustics_map,
            shadow_maps: light.shadow_maps,
            fog_volume: light.fog_volume,
            lights: light.lights,
            light_tiles: light.light_tiles,
            spray: light.spray,
            output,
        };
        self.0.prepare(recorder, setup, &bindings)
    }
}
