//! Finds, samples and lights the water in each pixel.

use glam::UVec2;

use super::super::{
    bindings::{LightBindings, OutputBindings, SampleBindings},
    clipmap::SearchBindings,
    features::{CAUSTICS, KERNELS, SHORE, ZONE_TURNS},
    screen::{GROUP, ScreenKernels},
    setup::Setup,
};
use crate::{
    Result,
    gpu::{Dispatch, Gpu, Recorder},
    program,
};

program! {
    const SINGLE_SAMPLED = ["water/shade.comp"];
    const MULTISAMPLED = ["water/shade.multisampled.comp"];
    struct ShadeBindings {
        ..search: SearchBindings,
        ..sample: SampleBindings,
        ..light: LightBindings,
        ..output: OutputBindings,
    }
}

/// A whole coast's kernel outgrows NVIDIA's instruction cache, and there warps that start together share what it fetches.
/// So large a workgroup leaves a thread 64 registers, which is too few for turned waves.
fn group(gpu: &Gpu, kernel: u32) -> UVec2 {
    const LARGE: UVec2 = UVec2::splat(32);
    let has_room = gpu.limits().max_compute_work_group_invocations >= LARGE.element_product();
    if gpu.is_nvidia() && has_room && kernel & (SHORE | CAUSTICS | ZONE_TURNS) == SHORE | CAUSTICS {
        LARGE
    } else {
        GROUP
    }
}

pub(super) struct ShadePass(ScreenKernels<ShadeBindings>);

impl ShadePass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        let program = if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED };
        ScreenKernels::in_groups(gpu, program, KERNELS, |kernel| group(gpu, kernel)).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        light: LightBindings,
        output: OutputBindings,
    ) -> Result<Dispatch> {
        let bindings = ShadeBindings { search, sample, light, output };
        let half_size = setup.data.half_size;
        self.0.prepare_for(recorder, setup, &bindings, (setup.pixels() + half_size) >> half_size)
    }
}
