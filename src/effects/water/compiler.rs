//! Compiles pipelines side by side, so that a cold start takes as long as the slowest and not as long as all.

use std::{
    array, panic,
    sync::OnceLock,
    thread::{Scope, ScopedJoinHandle},
};

use glam::UVec2;

use super::features::KERNELS;
use crate::{
    Result,
    gpu::{Bindings, ComputePipeline, Gpu, Program},
};

/// Something that another thread is compiling.
pub(super) struct Pending<'scope, T>(ScopedJoinHandle<'scope, Result<T>>);

impl<'scope, T: Send + 'scope> Pending<'scope, T> {
    pub fn start(scope: &'scope Scope<'scope, '_>, compile: impl FnOnce() -> Result<T> + Send + 'scope) -> Self {
        Self(scope.spawn(compile))
    }

    pub fn wait(self) -> Result<T> {
        self.0.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// The pixels of a workgroup: all the threads that Vulkan promises.
pub(super) const GROUP: UVec2 = UVec2::new(16, 8);

/// One program, compiled for each of several sets of features, of which the last is all of them.
pub(super) struct Kernels<B: 'static> {
    gpu: Gpu,
    program: &'static Program<B>,
    kernels: Vec<Kernel<B>>,
}

struct Kernel<B> {
    features: u32,
    /// For a pass that includes `shaders/water/screen.glsl`.
    group: Option<UVec2>,
    pipeline: OnceLock<ComputePipeline<B>>,
}

impl<B: Bindings> Kernels<B> {
    /// For a pass that shades.
    pub fn new(gpu: &Gpu, program: &'static Program<B>) -> Result<Self> {
        Self::of_screen(gpu, program, KERNELS, |_| GROUP)
    }

    /// For one with a thread for each pixel. `group` gives each kernel's workgroup.
    pub fn of_screen<const N: usize>(
        gpu: &Gpu,
        program: &'static Program<B>,
        features: [u32; N],
        group: impl Fn(u32) -> UVec2,
    ) -> Result<Self> {
        Self::compile(gpu, program, features.map(|features| (features, Some(group(features)))))
    }

    pub fn of<const N: usize>(gpu: &Gpu, program: &'static Program<B>, features: [u32; N]) -> Result<Self> {
        Self::compile(gpu, program, features.map(|features| (features, None)))
    }

    fn compile<const N: usize>(
        gpu: &Gpu,
        program: &'static Program<B>,
        kernels: [(u32, Option<UVec2>); N],
    ) -> Result<Self> {
        let kernels = kernels.map(|(features, group)| Kernel { features, group, pipeline: OnceLock::new() }).into();
        let all = Self { gpu: gpu.clone(), program, kernels };
        if !gpu.compiles_on_demand() {
            let all = &all;
            std::thread::scope(|scope| {
                let pending: [_; N] =
                    array::from_fn(|index| Pending::start(scope, move || all.compiled(index).map(drop)));
                pending.into_iter().try_for_each(Pending::wait)
            })?;
        }
        Ok(all)
    }

    pub fn for_features(&self, features: u32) -> Result<&ComputePipeline<B>> {
        self.compiled(self.kernels.iter().take_while(|kernel| features & !kernel.features != 0).count())
    }

    fn compiled(&self, index: usize) -> Result<&ComputePipeline<B>> {
        let Kernel { features, group, pipeline: slot } = &self.kernels[index];
        if let Some(pipeline) = slot.get() {
            return Ok(pipeline);
        }
        let pipeline = match group {
            Some(group) => ComputePipeline::new(&self.gpu, self.program, &[*features, group.x, group.y])?
                .in_groups_of(group.extend(1)),
            None => ComputePipeline::new(&self.gpu, self.program, &[*features])?,
        };
        Ok(slot.get_or_init(|| pipeline))
    }
}
