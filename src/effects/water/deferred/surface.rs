//! Finds the water in each pixel, and writes its sample to the G-buffer.

use super::{
    super::{
        bindings::SampleBindings,
        clipmap::SearchBindings,
        features,
        motion::{self, MotionData},
        phases::Step,
        screen::ScreenKernels,
        setup::Setup,
    },
    gbuffer::{GBuffer, GBufferDesc, Images},
};
use crate::{
    Result,
    glsl::glsl_constants,
    gpu::{Access, Gpu, Recorder, StorageImage, Uniform},
    program,
};

glsl_constants! { "water/surface.comp":
    MOTION: u32 = MOTION;
    BENEATH: u32 = BENEATH;
}

program! {
    const SINGLE_SAMPLED = ["water/surface.comp"];
    const MULTISAMPLED = ["water/surface.multisampled.comp"];
    struct SurfaceBindings {
        19 => motion: Uniform<MotionData>,
        20 => depth: StorageImage,
        21 => layers: StorageImage,
        22 => packed_samples: StorageImage,
        ..search: SearchBindings,
        ..sample: SampleBindings,
    }
}

pub(super) struct SurfacePass(ScreenKernels<SurfaceBindings>);

impl SurfacePass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        ScreenKernels::of(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, features::KERNELS).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        desc: GBufferDesc,
        images: &Images,
    ) -> Result<[Step; 3]> {
        let outputs = u32::from(desc.motion) * MOTION + u32::from(desc.beneath) * BENEATH;
        let [depth, layers, packed_samples] = images.all().map(|image| image.storage(0));
        let motion = motion::upload(recorder, setup, outputs, desc.motion)?;
        let bindings = SurfaceBindings { motion, depth, layers, packed_samples, search, sample };
        // Other views' pixels are kept.
        let (ready, written) = (GBuffer::READY, Access::COMPUTE_WRITE);
        let mut steps = images
            .all()
            .map(|image| Step::default().between(image.transition(ready, written), image.transition(written, ready)));
        steps[0].dispatch = Some(self.0.prepare(recorder, setup, &bindings)?);
        Ok(steps)
    }
}
