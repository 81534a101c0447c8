//! Lights the G-buffer.

use super::super::{
    bindings::{Frame, LightBindings, OutputBindings},
    bodies::BodyBindings,
    features,
    screen::ScreenKernels,
    setup::Setup,
};
use crate::{
    Result, bindings,
    gpu::{Dispatch, Gpu, Recorder, Sampled},
    program,
};

bindings! {
    pub(super) struct LightingInputs {
        0 => water: Frame,
        1 => shore_maps: Sampled,
        2 => foam_texture: Sampled,
        3 => shallow_maps: Sampled,
        6 => scene_depth: Sampled,
        22 => packed_samples: Sampled,
        23 => layers: Sampled,
        24 => sun_visibility: Sampled,
        ..bodies: BodyBindings,
    }
}

program! {
    const SINGLE_SAMPLED = ["water/lighting.comp"];
    const MULTISAMPLED = ["water/lighting.multisampled.comp"];
    struct LightingBindings {
        ..inputs: LightingInputs,
        ..light: LightBindings,
        ..output: OutputBindings,
    }
}

pub(super) struct LightingPass(ScreenKernels<LightingBindings>);

impl LightingPass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        ScreenKernels::of(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, features::KERNELS).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        inputs: LightingInputs,
        light: LightBindings,
        output: OutputBindings,
    ) -> Result<Dispatch> {
        self.0.prepare(recorder, setup, &LightingBindings { inputs, light, output })
    }
}
