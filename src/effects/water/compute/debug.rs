//! Draws a debug view in place of the picture.

use super::super::{
    bindings::{OutputBindings, SampleBindings},
    clipmap::SearchBindings,
    screen::ScreenKernels,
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

pub(super) struct DebugPass(ScreenKernels<DebugBindings>);

impl DebugPass {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        ScreenKernels::of(gpu, if multisampled { &MULTISAMPLED } else { &SINGLE_SAMPLED }, [u32::MAX]).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (search, sample): (SearchBindings, SampleBindings),
        scene_colour: Sampled,
        output: OutputBindings,
    ) -> Result<Dispatch> {
        self.0.prepare(recorder, setup, &DebugBindings { scene_colour, search, sample, output })
    }
}
