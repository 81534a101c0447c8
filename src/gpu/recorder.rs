use std::{
    ffi::CStr,
    marker::PhantomData,
    sync::{Arc, OnceLock},
    time::Instant,
};

use ash::vk;
use bytemuck::Pod;

use super::{
    Barriers, Bindings, Footprint, Gpu, Profiler, Storage, Transition, Uniform, barrier,
    bindings::write_set,
    context::NO_FRAME,
    owned::Owned,
    program::Layout,
    upload::{descriptor_set, upload},
    work::Tally,
};
use crate::{Error, Result};

/// A command buffer of the current frame, from [`Gpu::record`].
pub struct Recorder<'a> {
    gpu: &'a Gpu,
    commands: vk::CommandBuffer,
    after_cut: Option<vk::CommandBuffer>,
    pub(crate) batch: Batch,
    /// Set while recording for another queue family than the host's main one.
    pub(crate) family: Option<u32>,
    barriers: Barriers,
    profiler: Option<&'a mut Profiler>,
}

/// A pipeline, and a set that holds its bindings.
#[derive(Clone)]
pub(super) struct Bound {
    point: vk::PipelineBindPoint,
    pipeline: vk::Pipeline,
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    /// Empty unless work is being counted.
    footprints: Vec<Footprint>,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(gpu: &'a Gpu, commands: vk::CommandBuffer, batch: Batch, barriers: Barriers) -> Self {
        Self { gpu, commands, after_cut: None, batch, family: None, barriers, profiler: None }
    }

    /// Times every pass from here on. Call it outside a render pass, and not in a loading.
    pub fn profile(&mut self, profiler: &'a mut Profiler) -> Result<()> {
        if self.frame() == NO_FRAME {
            return Err(Error::misuse("profile", "a loading belongs to no frame, so its times would never be read"));
        }
        self.require_same_gpu(profiler.gpu())?;
        profiler.attach(self.frame(), self.commands)?;
        self.profiler = Some(profiler);
        Ok(())
    }

    /// Gives the command buffer that recording goes on in after [`Self::cut`].
    ///
    /// # Safety
    /// As for [`Gpu::record`], and it is submitted to the same queue after the present one.
    pub unsafe fn continue_in(&mut self, commands: vk::CommandBuffer) {
        self.after_cut = Some(commands);
    }

    /// Moves on to the command buffer from [`Self::continue_in`], if there is one, so that a host can wait for another
    /// queue in between. Call it outside any pass.
    pub fn cut(&mut self) {
        self.commands = self.after_cut.take().unwrap_or(self.commands);
    }

    /// The device that is recorded for.
    pub fn gpu(&self) -> &'a Gpu {
        self.gpu
    }

    /// The command buffer.
    pub fn commands(&self) -> vk::CommandBuffer {
        self.commands
    }

    /// The index given to [`Gpu::begin_frame`], or `u64::MAX` in a loading.
    pub fn frame(&self) -> u64 {
        match self.batch {
            Batch::Frame(frame) => frame,
            Batch::Loading(_) => NO_FRAME,
        }
    }

    /// Whether the frames in flight guarantee that the GPU has finished an earlier frame.
    pub fn has_finished(&self, frame: u64) -> bool {
        self.gpu.has_finished(frame)
    }

    /// Records `body` under a debug label, timed if there is a profiler. Passes may nest.
    pub fn pass<T>(&mut self, name: &'static CStr, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (debug, commands) = (self.gpu.0.debug.as_ref(), self.commands);
        if let Some(debug) = debug {
            // SAFETY: the recorder's contract.
            unsafe { debug.cmd_begin_debug_utils_label(commands, &vk::DebugUtilsLabelEXT::default().label_name(name)) };
        }
        let result = self.timed(name, body);
        if let Some(debug) = debug {
            // SAFETY: the label was begun above.
            unsafe { debug.cmd_end_debug_utils_label(commands) };
        }
        result
    }

    /// A [`Self::pass`] with no debug label, which may span a [`Self::cut`].
    pub fn timed<T>(&mut self, name: &'static CStr, body: impl FnOnce(&mut Self) -> T) -> T {
        let begun = self.profiler.as_mut().and_then(|profiler| profiler.begin(self.commands, name));
        let result = body(self);
        if let (Some(profiler), Some(begun)) = (&mut self.profiler, begun) {
            profiler.end(self.commands, begun);
        }
        result
    }

    /// Runs `body`, and adds the time that the CPU took to [`Profiler::cpu_times`] if there is a profiler.
    pub fn clocked<T>(&mut self, name: &'static str, body: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.profiler.is_some().then(Instant::now);
        let result = body(self);
        if let (Some(profiler), Some(start)) = (&mut self.profiler, start) {
            profiler.add_cpu_time(name, start.elapsed());
        }
        result
    }

    pub(super) fn count(&mut self, add: impl FnOnce(&mut Tally)) {
        if let Some(tally) = self.profiler.as_mut().and_then(|profiler| profiler.tally.as_mut()) {
            add(tally);
        }
    }

    /// One batched barrier.
    pub fn barrier(&mut self, transitions: impl IntoIterator<Item = Transition>) {
        let mut calls = 0;
        // SAFETY: the recorder's contract.
        self.command(|device, commands| calls = unsafe { barrier::record(device, commands, transitions) });
        self.count(|tally| tally.barriers(calls));
    }

    /// Any command outside a render pass, followed by a full barrier under [`Barriers::Full`].
    #[doc(hidden)]
    pub fn command(&mut self, record: impl FnOnce(&ash::Device, vk::CommandBuffer)) {
        record(self.gpu.device(), self.commands);
        if self.barriers == Barriers::Full {
            // SAFETY: the recorder's contract.
            unsafe { barrier::record_full(self.gpu.device(), self.commands) };
            self.count(|tally| tally.barriers(1));
        }
    }

    /// A uniform block that lasts for this frame.
    #[doc(hidden)]
    pub fn uniform<T: Pod>(&mut self, value: &T) -> Result<Uniform<T>> {
        Ok(Uniform(upload(self.gpu, self.frame(), self.family, bytemuck::bytes_of(value))?, PhantomData))
    }

    /// A read-only storage buffer, or the source of a copy, that lasts for this frame.
    #[doc(hidden)]
    pub fn storage<T: Pod>(&mut self, values: &[T]) -> Result<Storage<T>> {
        Ok(Storage::new(upload(self.gpu, self.frame(), self.family, bytemuck::cast_slice(values))?))
    }

    /// A descriptor set of this frame's, filled with the bindings that `layout` was made for.
    pub(crate) fn descriptor_set<B: Bindings>(&mut self, layout: &Layout, bindings: &B) -> Result<vk::DescriptorSet> {
        let set = descriptor_set(self.gpu, self.frame(), layout.set())?;
        // SAFETY: the recorder's contract; the set is fresh and has the layout of `B`.
        unsafe { write_set(self.gpu, set, bindings) }.map(|()| set)
    }

    pub(super) fn describe<B: Bindings>(
        &mut self,
        point: vk::PipelineBindPoint,
        pipeline: &Owned<vk::Pipeline>,
        layout: &Layout,
        bindings: &B,
    ) -> Result<Bound> {
        self.require_same_gpu(&pipeline.gpu)?;
        let set = self.descriptor_set(layout, bindings)?;
        let mut footprints = Vec::new();
        self.count(|_| bindings.descriptors(&mut |_, _, descriptor| footprints.push(descriptor.footprint())));
        Ok(Bound { point, pipeline: **pipeline, layout: *layout.pipeline, set, footprints })
    }

    pub(super) fn bind(&mut self, Bound { point, pipeline, layout, set, footprints }: Bound) {
        // SAFETY: the recorder's contract; the handles are of this frame, so none is freed before it has finished.
        unsafe {
            self.gpu.device().cmd_bind_pipeline(self.commands, point, pipeline);
            self.gpu.device().cmd_bind_descriptor_sets(self.commands, point, layout, 0, &[set], &[]);
        }
        self.count(|tally| {
            footprints.into_iter().for_each(|footprint| tally.bind(footprint));
            if point == vk::PipelineBindPoint::GRAPHICS {
                tally.draw();
            }
        });
    }

    /// Refuses an effect that was made on another [`Gpu`].
    #[doc(hidden)]
    pub fn require_same_gpu(&self, gpu: &Gpu) -> Result<()> {
        if self.gpu.is(gpu) {
            return Ok(());
        }
        Err(Error::misuse("recorder", "it belongs to another Gpu than the effect"))
    }
}

impl Gpu {
    /// Wraps a command buffer of the current frame for the effects to record into. Recording
    /// changes the bound pipeline and descriptor sets, so the host binds its own again afterwards.
    ///
    /// # Safety
    /// `commands` is in the recording state, and no other thread uses it or its pool. It will be submitted once, in
    /// this frame and in the order of recording, to a queue that can run what it holds, even if a call has failed.
    /// Each call is made inside or outside a render pass as it asks. Every handle passed with the recorder is valid
    /// on this device and is truly described. Commands that the caller records directly, such as dispatches and
    /// barriers, are valid Vulkan.
    pub unsafe fn record(&self, commands: vk::CommandBuffer) -> Result<Recorder<'_>> {
        let state = self.open_state()?;
        let frame = state.frame.ok_or_else(|| Error::misuse("record", "call begin_frame first"))?;
        Ok(Recorder::new(self, commands, Batch::Frame(frame), state.barriers))
    }

    /// [`Self::begin_frame`], and then [`Self::record`] for the frame's first command buffer.
    ///
    /// # Safety
    /// As for both.
    pub unsafe fn record_frame(&self, index: u64, commands: vk::CommandBuffer) -> Result<Recorder<'_>> {
        // SAFETY: the caller's guarantee.
        unsafe { self.begin_frame(index).and_then(|()| self.record(commands)) }
    }
}

/// The commands that a recorder belongs to.
#[derive(Clone)]
pub(crate) enum Batch {
    Frame(u64),
    /// Set when the loading is dropped, which is all that shows that its commands have finished.
    Loading(Arc<OnceLock<()>>),
}

impl Batch {
    /// Whether the host has promised that the GPU has finished it.
    pub(crate) fn has_finished(&self, gpu: &Gpu) -> bool {
        match self {
            Self::Frame(frame) => gpu.has_finished(*frame),
            Self::Loading(dropped) => dropped.get().is_some(),
        }
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Frame(own), Self::Frame(other)) => own == other,
            (Self::Loading(own), Self::Loading(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}
