//! Compiles pipelines side by side, so that a cold start takes as long as the slowest and not as long as all.

use std::{
    panic,
    thread::{Scope, ScopedJoinHandle},
};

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

/// One program, compiled for each of several sets of features, of which the last is all of them.
pub(super) struct Kernels<B>(Vec<(u32, ComputePipeline<B>)>);

impl<B: Bindings + 'static> Kernels<B> {
    /// For a pass that shades.
    pub fn new(gpu: &Gpu, program: &Program<B>) -> Result<Self> {
        Self::of(gpu, program, KERNELS)
    }

    pub fn of<const N: usize>(gpu: &Gpu, program: &Program<B>, kernels: [u32; N]) -> Result<Self> {
        std::thread::scope(|scope| {
            let compile = |kernel| move || Ok((kernel, ComputePipeline::new(gpu, program, &[kernel])?));
            let pending = kernels.map(|kernel| Pending::start(scope, compile(kernel)));
            pending.into_iter().map(Pending::wait).collect::<Result<_>>().map(Self)
        })
    }

    pub fn for_features(&self, features: u32) -> &ComputePipeline<B> {
        &self.0[self.0.iter().take_while(|(kernel, _)| features & !kernel != 0).count()].1
    }
}
