//! The map of the light that the waves focus.

use std::array;

use glam::UVec2;

use crate::{
    Result,
    effects::waves::SeaData,
    gpu::{ComputePipeline, Dispatch, Gpu, Image, ImageDesc, Recorder, Sampled, StorageImage, Uniform},
    program,
};

program! {
    const CAUSTICS = ["water/caustics.comp"];
    struct CausticBindings {
        0 => sea: Uniform<SeaData>,
        1 => wave_maps: Sampled,
        2 => caustics: [StorageImage; 4],
    }
}

pub(super) struct Caustics {
    pipeline: ComputePipeline<CausticBindings>,
    pub(super) map: Option<Image>,
    /// Whether the present view has caustics. One that has none leaves the map as it is.
    wanted: bool,
}

impl Caustics {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { pipeline: ComputePipeline::new(gpu, &CAUSTICS, &[])?, map: None, wanted: false })
    }

    /// Makes the map about this many texels a side, if the view wants one.
    pub(super) fn resize(&mut self, gpu: &Gpu, side: Option<u32>) -> Result<()> {
        self.wanted = side.is_some();
        let Some(side) = side else { return Ok(()) };
        // A workgroup makes 8×8 texels and their mips.
        let desc = ImageDesc { mips: 4, ..ImageDesc::computed("caustics", UVec2::splat(side.next_multiple_of(8))) };
        Image::sized(&mut self.map, gpu, desc).map(drop)
    }

    pub(super) fn map(&self) -> Option<&Image> {
        self.map.as_ref()
    }

    /// The map, if the present view writes it.
    pub(super) fn written(&self) -> Option<&Image> {
        self.map().filter(|_| self.wanted)
    }

    /// What fills the map, if it is wanted, once it is in `Access::COMPUTE_WRITE`.
    pub(super) fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        sea: Uniform<SeaData>,
        wave_maps: Sampled,
    ) -> Result<Option<Dispatch>> {
        let Some(map) = self.written() else { return Ok(None) };
        let bindings = CausticBindings { sea, wave_maps, caustics: array::from_fn(|mip| map.storage(mip as u32)) };
        self.pipeline.prepare(recorder, &bindings, map.size().extend(1)).map(Some)
    }
}
