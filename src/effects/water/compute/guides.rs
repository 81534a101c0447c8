//! Writes normals, motion vectors and the reactive mask.

use super::super::{
    bindings::{SampleBindings, SurfaceMaps},
    clipmap::SearchBindings,
    motion::{self, MotionData},
    screen::ScreenKernels,
    setup::Setup,
    targets::Targets,
};
use crate::{
    Result,
    gpu::{Dispatch, Gpu, Recorder, Sampled, StorageImage, Uniform},
    program,
};

program! {
    const SINGLE_SAMPLED = ["water/guides.comp"];
    const MULTISAMPLED = ["water/guides.multisampled.comp"];
    struct GuideBindings {
        1 => surface_maps: SurfaceMaps,
        2 => foam_texture: Sampled,
        19 => motion: Uniform<MotionData>,
        20 => guides: [StorageImage; 3],
        ..search: SearchBindings,
    }
}

pub(super) struct GuidePass(ScreenKernels<GuideBindings>);

impl GuidePass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        ScreenKernels::of(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, [u32::MAX]).map(Self)
    }

    /// `None` if the host wants none of them.
    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        targets: &Targets,
    ) -> Result<Option<Dispatch>> {
        let wanted = targets.guides();
        let Some(any) = wanted.into_iter().flatten().next() else { return Ok(None) };
        let outputs = wanted.iter().rev().fold(0, |bits, image| bits << 1 | u32::from(image.is_some()));
        let bindings = GuideBindings {
            surface_maps: sample.surface_maps,
            foam_texture: sample.foam_texture,
            motion: motion::upload(recorder, setup, outputs, targets.output_motion.is_some())?,
            // One that is not wanted is not written.
            guides: wanted.map(|image| image.unwrap_or(any).storage()),
            search,
        };
        self.0.prepare(recorder, setup, &bindings).map(Some)
    }
}
