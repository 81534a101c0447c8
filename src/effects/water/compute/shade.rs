//! Finds, samples and lights the water in each pixel.

use super::super::{
    bindings::{LightBindings, OutputBindings, SampleBindings},
    clipmap::SearchBindings,
    compiler::Kernels,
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

pub(super) struct ShadePass(Kernels<ShadeBindings>);

impl ShadePass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        Kernels::new(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }).map(Self)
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
        self.0.for_features(setup.data.features)?.prepare(recorder, &bindings, setup.shading_threads())
    }
}
