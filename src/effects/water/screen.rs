//! The passes that run a thread for each pixel, as `shaders/water/screen.glsl` lays them out.

use glam::{UVec2, UVec3};

use super::{compiler::Kernels, setup::Setup};
use crate::{
    Result,
    gpu::{Bindings, Dispatch, Gpu, Program, Recorder},
};

/// The pixels of a workgroup: all the threads that Vulkan promises.
pub(super) const GROUP: UVec2 = UVec2::new(16, 8);

pub(super) struct ScreenKernels<B: 'static>(Kernels<B, 3>);

impl<B: Bindings> ScreenKernels<B> {
    pub fn of<const N: usize>(gpu: &Gpu, program: &'static Program<B>, features: [u32; N]) -> Result<Self> {
        Self::in_groups(gpu, program, features, |_| GROUP)
    }

    /// `group` gives each kernel's workgroup.
    pub fn in_groups<const N: usize>(
        gpu: &Gpu,
        program: &'static Program<B>,
        features: [u32; N],
        group: impl Fn(u32) -> UVec2,
    ) -> Result<Self> {
        Kernels::with_constants(gpu, program, features.map(|kernel| [kernel, group(kernel).x, group(kernel).y]))
            .map(Self)
    }

    /// For every pixel of the viewport.
    pub fn prepare(&self, recorder: &mut Recorder<'_>, setup: &Setup<'_>, bindings: &B) -> Result<Dispatch> {
        self.prepare_for(recorder, setup, bindings, setup.pixels())
    }

    pub fn prepare_for(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        bindings: &B,
        pixels: UVec2,
    ) -> Result<Dispatch> {
        // Lavapipe gives each core one run of the workgroups, so rows are dealt out, or one would have all the water.
        const HANDS: u32 = 16;
        let [_, width, height] = self.0.constants_for(setup.data.features);
        let (rows, hands) = (pixels.y.div_ceil(height), if recorder.gpu().is_a_cpu() { HANDS } else { 1 });
        let groups = UVec3::new(pixels.x.div_ceil(width), rows.div_ceil(hands), hands);
        self.0.for_features(setup.data.features)?.prepare_groups(recorder, bindings, groups)
    }
}
