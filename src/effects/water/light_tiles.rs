//! Culls the point and spot lights by tile of the screen.

use glam::{UVec2, UVec3};

use super::{
    bindings::Frame,
    features,
    lights::{Light, LightData, WORDS},
    phases::Step,
    setup::Setup,
};
use crate::{
    Result,
    glsl::glsl_constants,
    gpu::{Access, Buffer, ComputePipeline, Gpu, Location, Recorder, Storage},
    program,
};

glsl_constants! { "include/bindings/light_tiles.glsl":
    TILE: u32 = TW_LIGHT_TILE;
}

program! {
    const LIGHT_TILES = ["water/light_tiles.comp"];
    struct LightTileBindings {
        0 => water: Frame,
        13 => lights: Storage<LightData>,
        14 => light_tiles: Storage<u32>,
    }
}

fn tiles(pixels: UVec2) -> UVec2 {
    pixels.map(|side| side.div_ceil(TILE))
}

/// The lists in `slot`, made anew unless they are long enough for a scene of this size.
pub(super) fn lists<'a>(slot: &'a mut Option<Buffer<u32>>, gpu: &Gpu, scene: UVec2) -> Result<&'a Buffer<u32>> {
    let words = (1 + tiles(scene).element_product() as usize) * (1 + WORDS as usize);
    let fitting = slot.take().filter(|lists| lists.count() >= words);
    Ok(slot.insert(fitting.map_or_else(|| Buffer::new(gpu, "light tiles", words, Location::Device), Ok)?))
}

/// Replaces `listed` with the frame's lights that can reach its water, in its local space.
pub(super) fn list_lights(setup: &Setup<'_>, listed: &mut Vec<LightData>) {
    let (light, view) = (&setup.frame.light, &setup.frame.view);
    // From under the surface, a lamp shows wherever it is.
    let ceiling = if setup.has(features::SUBMERSION) { f32::MAX } else { setup.highest_water() };
    let from_eye = |position: glam::DVec3| view.up.level_from_world() * (view.origin + position) - setup.view.eye;
    let local = |lamp: Light| Light {
        position: setup.lod.slab.planet.bend(from_eye(lamp.position.as_dvec3())).as_vec3(),
        direction: view.up.level(lamp.direction),
        intensity: light.pre_exposure * lamp.intensity,
        ..lamp
    };
    listed.clear();
    listed.reserve(Light::MOST);
    listed.extend(light.all_lights().filter_map(|lamp| local(lamp).data(ceiling)));
}

pub(super) struct LightTilePass(ComputePipeline<LightTileBindings>);

impl LightTilePass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        ComputePipeline::new(gpu, &LIGHT_TILES, &[]).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        water: Frame,
        lights: Storage<LightData>,
        lists: &Buffer<u32>,
    ) -> Result<Step> {
        let tiles = if setup.has(features::SCENE) { tiles(setup.pixels()) } else { UVec2::X };
        let bindings = LightTileBindings { water, lights, light_tiles: lists.storage() };
        let dispatch = self.0.prepare_groups(recorder, &bindings, UVec3::new(tiles.x, 1 + tiles.y, 1))?;
        let (read, write) = (Access::COMPUTE_READ, Access::COMPUTE_WRITE);
        Ok(Step::of(dispatch).between(lists.transition(read, write), lists.transition(write, read)))
    }
}
