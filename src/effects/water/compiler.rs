//! Compiles pipelines side by side, so that a cold start takes as long as the slowest and not as long as all.

use std::{
    array, panic,
    sync::OnceLock,
    thread::{Scope, ScopedJoinHandle},
};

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

/// One program, compiled for each of several sets of features, of which the last is all of them.
pub(super) struct Kernels<B: 'static, const CONSTANTS: usize = 1> {
    gpu: Gpu,
    program: &'static Program<B>,
    /// Each one's specialization constants, which start with its features.
    kernels: Vec<([u32; CONSTANTS], OnceLock<ComputePipeline<B>>)>,
}

impl<B: Bindings> Kernels<B> {
    pub fn of<const N: usize>(gpu: &Gpu, program: &'static Program<B>, features: [u32; N]) -> Result<Self> {
        Self::with_constants(gpu, program, features.map(|features| [features]))
    }
}

impl<B: Bindings, const CONSTANTS: usize> Kernels<B, CONSTANTS> {
    pub fn with_constants<const N: usize>(
        gpu: &Gpu,
        program: &'static Program<B>,
        constants: [[u32; CONSTANTS]; N],
    ) -> Result<Self> {
        let all = Self { gpu: gpu.clone(), program, kernels: constants.map(|own| (own, OnceLock::new())).into() };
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
        self.compiled(self.first_with(features))
    }

    pub fn constants_for(&self, features: u32) -> [u32; CONSTANTS] {
        self.kernels[self.first_with(features)].0
    }

    fn first_with(&self, features: u32) -> usize {
        self.kernels.iter().take_while(|(constants, _)| features & !constants[0] != 0).count()
    }

    fn compiled(&self, index: usize) -> Result<&ComputePipeline<B>> {
        let (constants, slot) = &self.kernels[index];
        if let Some(pipeline) = slot.get() {
            return Ok(pipeline);
        }
        let pipeline = ComputePipeline::new(&self.gpu, self.program, constants)?;
        Ok(slot.get_or_init(|| pipeline))
    }
}
