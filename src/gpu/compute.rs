use std::marker::PhantomData;

use ash::vk;
use glam::UVec3;

use super::{
    Bindings, Gpu, Program, Recorder,
    owned::Owned,
    program::{Layout, Stage, with_constants},
    recorder::Bound,
    spirv::group_size,
    work::Tally,
};
use crate::{Error, Result};

/// A compute shader that takes the bindings `B`.
pub struct ComputePipeline<B> {
    pipeline: Owned<vk::Pipeline>,
    layout: Layout,
    group_size: UVec3,
    bindings: PhantomData<fn(&B)>,
}

impl<B: Bindings> ComputePipeline<B> {
    /// Compiles a program, with `constants[i]` as its specialization constant `i`.
    pub fn new(gpu: &Gpu, program: &Program<B>, constants: &[u32]) -> Result<Self> {
        let name = program.name();
        let layout = Layout::new::<B>(gpu, name, vk::ShaderStageFlags::COMPUTE)?;
        let stage = Stage::new(gpu, program.stages[0])?;
        let group_size = group_size(&stage.words).ok_or_else(|| Error::misuse(name, "not a compute shader"))?;
        let made = with_constants(constants, |constants| {
            let stage = stage.create_info(vk::ShaderStageFlags::COMPUTE, constants);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(*layout.pipeline);
            // SAFETY: the layout was made from the shader's own bindings.
            gpu.compile(|cache| unsafe { gpu.device().create_compute_pipelines(cache, &[info], None) })
        });
        let pipeline = made.map_err(|(_, code)| Error::of("vkCreateComputePipelines")(code))?[0];
        Ok(Self { pipeline: Owned::new(gpu, name, pipeline), layout, group_size, bindings: PhantomData })
    }

    /// Runs at least `threads` invocations, in groups of the shader's own size.
    pub fn dispatch(&self, recorder: &mut Recorder<'_>, bindings: &B, threads: UVec3) -> Result<()> {
        self.prepare(recorder, bindings, threads).map(|dispatch| dispatch.record(recorder))
    }

    /// Runs whole workgroups.
    pub fn dispatch_groups(&self, recorder: &mut Recorder<'_>, bindings: &B, groups: UVec3) -> Result<()> {
        self.prepare_groups(recorder, bindings, groups).map(|dispatch| dispatch.record(recorder))
    }

    /// The part of [`Self::dispatch`] that can fail. It records nothing, so it comes before the barriers.
    pub fn prepare(&self, recorder: &mut Recorder<'_>, bindings: &B, threads: UVec3) -> Result<Dispatch> {
        self.prepare_groups(recorder, bindings, threads.saturating_add(self.group_size - 1) / self.group_size)
    }

    /// The same for [`Self::dispatch_groups`].
    pub fn prepare_groups(&self, recorder: &mut Recorder<'_>, bindings: &B, groups: UVec3) -> Result<Dispatch> {
        if groups.cmpgt(recorder.gpu().limits().max_compute_work_group_count.into()).any() {
            return Err(Error::Unsupported(format!("room for {groups} workgroups in one dispatch")));
        }
        let bound = recorder.describe(vk::PipelineBindPoint::COMPUTE, &self.pipeline, &self.layout, bindings)?;
        Ok(Dispatch { bound, groups })
    }
}

/// A dispatch that can no longer fail, for the frame that prepared it.
#[must_use]
#[derive(Clone)]
pub struct Dispatch {
    bound: Bound,
    groups: UVec3,
}

impl Dispatch {
    /// Records it.
    pub fn record(self, recorder: &mut Recorder<'_>) {
        let Self { bound, groups } = self;
        recorder.bind(bound);
        recorder.count(Tally::dispatch);
        // SAFETY: the recorder's contract; the pipeline and its bindings were just bound.
        recorder.command(|device, commands| unsafe { device.cmd_dispatch(commands, groups.x, groups.y, groups.z) });
    }
}

/// One program's pipelines, each compiled when its `N` specialization constants are first asked for.
pub struct Variants<B, const N: usize> {
    program: Program<B>,
    compiled: Vec<([u32; N], ComputePipeline<B>)>,
}

impl<B: Bindings, const N: usize> Variants<B, N> {
    /// With none compiled yet.
    pub fn new(program: Program<B>) -> Self {
        Self { program, compiled: Vec::new() }
    }

    /// The pipeline for these constants.
    pub fn get(&mut self, gpu: &Gpu, constants: [u32; N]) -> Result<&ComputePipeline<B>> {
        let index = self.compiled.iter().position(|(known, _)| *known == constants).unwrap_or(self.compiled.len());
        if index == self.compiled.len() {
            self.compiled.push((constants, ComputePipeline::new(gpu, &self.program, &constants)?));
        }
        Ok(&self.compiled[index].1)
    }
}
