//! Draws a debug view in place of the picture.

use super::super::{
    bindings::{OutputBindings, SampleBindings},
    clipmap::SearchBindings,
    compiler::{GROUP, Kernels},
    setup::Setup,
};
use crate::{
    Result,
    gpu::{Dispatch, Gpu, Recorder, Sampled},
    program,
};

program! {
    const SINGLE_SAMPLED = ["water/debug.comp"];
    const MULTISAMPLED = ["water/debug.multisampled.comp"];
    struct DebugBindings {
        7 => scene_colour: Sampled,
        ..search: SearchBindings,
        ..sample: SampleBindings,
        ..output: OutputBindings,
    }
}

pub(super) struct DebugPass(Kernels<DebugBindings>);

impl DebugPass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        Kernels::of_screen(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, [u32::MAX], |_| GROUP)
            .map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        scene_colour: Sampled,
        output: OutputBindings,
    ) -> Result<Dispatch> {
        self.0.for_features(setup.data.features)?.prepare(
            recorder,
            &DebugBindings { scene_colour, search, sample, output },
            setup.threads(),
        )
    }
}
