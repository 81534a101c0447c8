use std::{
    collections::{BTreeMap, VecDeque},
    ffi::CString,
    mem::ManuallyDrop,
    sync::{Arc, Mutex, MutexGuard},
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use ash::{ext::debug_utils, vk};

use super::{
    Allocator, Barriers, Features, Location, MemoryRequest, MemoryUse, Sampler, StockAllocator,
    adapter::Adapter,
    frame::FrameResources,
    memory::lock,
    promoted::{Commands, with_khr_commands},
    retired::Retired,
};
use crate::{Error, Result};

/// What the library borrows from its host.
pub struct GpuDesc<'a> {
    /// Made for Vulkan 1.2 or later.
    pub instance: &'a ash::Instance,
    /// The device's adapter.
    pub physical_device: vk::PhysicalDevice,
    /// The host's device.
    pub device: &'a ash::Device,
    /// The features that were enabled on `device`, which is not the same as supported.
    pub enabled: Features,
    /// Where memory comes from.
    pub allocator: Box<dyn Allocator>,
    /// The host's cache, or null.
    pub pipeline_cache: vk::PipelineCache,
    /// How many frames the host lets the GPU work on at once, from 1 to 16.
    pub frames_in_flight: u32,
    /// Whether the instance has `VK_EXT_debug_utils`, so that passes and objects get names.
    pub debug_utils: bool,
}

/// The host's device, as the effects see it. Clones share one context.
#[derive(Clone)]
pub struct Gpu(pub(super) Arc<Context>);

pub(super) struct Context {
    pub(super) adapter: Adapter,
    device: ash::Device,
    pub(super) debug: Option<debug_utils::Device>,
    pub(super) enabled: Features,
    pipeline_cache: vk::PipelineCache,
    frames_in_flight: u32,
    pub(super) samplers: Vec<vk::Sampler>,
    state: Mutex<State>,
}

pub(super) struct State {
    pub(super) frame: Option<u64>,
    /// Each with the last frame that may have used it.
    retired: VecDeque<(Option<u64>, Retired)>,
    slots: Vec<FrameResources>,
    allocated: BTreeMap<&'static str, u64>,
    /// Set by [`Gpu::close`]: the device may be gone, so nothing more is done with it.
    abandoned: bool,
    pub(super) barriers: Barriers,
    compiles_on_demand: bool,
    pub(super) loading: Option<Held>,
    #[cfg(any(test, feature = "shaderc"))]
    pub(super) replaced_shaders: BTreeMap<String, Vec<u32>>,
    compile_time: Duration,
    /// How many compiles are under way, and since when there has been one.
    compiling: Option<(usize, Instant)>,
    /// Dropped by hand: last, as it may own the device, and never once that may be gone.
    allocator: ManuallyDrop<Box<dyn Allocator>>,
}

/// The frame of a loading's recorder. It has a slot of its own, which no real frame resets.
pub(super) const NO_FRAME: u64 = u64::MAX;

/// What the loading thread has dropped, and its commands may yet use.
pub(super) struct Held {
    pub(super) thread: ThreadId,
    pub(super) objects: Vec<Retired>,
}

impl Gpu {
    /// Borrows a device.
    ///
    /// # Safety
    /// The handles and the allocator belong together, and `desc` describes them truly. They outlive this value, its
    /// clones and every effect made from it, or else last until [`Self::close`] has returned with no other call under
    /// way and no recorder left. When the last of those is dropped, the GPU has finished all that they recorded.
    pub unsafe fn new(desc: GpuDesc<'_>) -> Result<Self> {
        // SAFETY: the caller vouches for the handles.
        let (commands, device) =
            unsafe { (Commands::new(desc.instance, desc.device), with_khr_commands(desc.instance, desc.device)) };
        // SAFETY: likewise.
        let adapter = unsafe { Adapter::new(desc.instance, desc.physical_device, commands.are_core()) }?;
        desc.enabled.require(Features::REQUIRED)?;
        commands.require(desc.enabled, adapter.version)?;
        if !(1..=16).contains(&desc.frames_in_flight) {
            let value = desc.frames_in_flight.into();
            return Err(Error::OutOfRange { name: "frames_in_flight", value, min: 1.0, max: 16.0 });
        }
        let mut context = Context {
            adapter,
            device,
            debug: desc.debug_utils.then(|| debug_utils::Device::new(desc.instance, desc.device)),
            enabled: desc.enabled,
            pipeline_cache: desc.pipeline_cache,
            frames_in_flight: desc.frames_in_flight,
            samplers: Vec::new(),
            state: Mutex::new(State {
                frame: None,
                retired: VecDeque::new(),
                slots: (0..=desc.frames_in_flight).map(|_| FrameResources::default()).collect(),
                allocated: BTreeMap::new(),
                abandoned: false,
                barriers: Barriers::Tuned,
                compiles_on_demand: false,
                compile_time: Duration::ZERO,
                compiling: None,
                loading: None,
                #[cfg(any(test, feature = "shaderc"))]
                replaced_shaders: BTreeMap::new(),
                allocator: ManuallyDrop::new(desc.allocator),
            }),
        };
        for sampler in Sampler::ALL {
            // SAFETY: the device is valid, and the sampler uses core features only.
            let made = unsafe { desc.device.create_sampler(&sampler.create_info(), None) };
            context.samplers.push(made.map_err(Error::of("vkCreateSampler"))?);
        }
        Ok(Self(Arc::new(context)))
    }

    /// Borrows a device, with a [`StockAllocator`] of its own, no pipeline cache and no debug names.
    ///
    /// # Safety
    /// As for [`Self::new`].
    pub unsafe fn with_defaults(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
        enabled: Features,
        frames_in_flight: u32,
    ) -> Result<Self> {
        // SAFETY: the caller's guarantee.
        unsafe {
            Self::new(GpuDesc {
                instance,
                physical_device,
                device,
                enabled,
                allocator: Box::new(StockAllocator::new(instance, physical_device, device)?),
                pipeline_cache: vk::PipelineCache::null(),
                frames_in_flight,
                debug_utils: false,
            })
        }
    }

    /// Starts a frame, and frees what finished frames held. Indices rise, and may skip.
    ///
    /// # Safety
    /// The GPU has finished every frame up to `index - frames_in_flight`, and no recorder of an
    /// earlier frame is still in use.
    pub unsafe fn begin_frame(&self, index: u64) -> Result<()> {
        let mut state = self.open_state()?;
        if let Some(previous) = state.frame.filter(|&previous| index <= previous) {
            return Err(Error::misuse("begin_frame", format!("frame {index} does not come after frame {previous}")));
        }
        state.frame = Some(index);
        // SAFETY: the caller has waited for these frames, one of which last used this slot.
        unsafe {
            state.free_retired(self.device(), index.checked_sub(self.frames_in_flight().into()));
            state.slots[self.slot(index)].reset(self.device())
        }
    }

    /// Chooses how later recorders synchronize. [`Barriers::Full`] is for finding faults.
    pub fn set_barriers(&self, barriers: Barriers) {
        self.state().barriers = barriers;
    }

    /// For a tool that draws a few pictures: each of the water's kernels is compiled when a frame first needs it, and
    /// not all of them at once. It starts sooner, but any frame may stall.
    pub fn compile_on_demand(&self) {
        self.state().compiles_on_demand = true;
    }

    pub(crate) fn compiles_on_demand(&self) -> bool {
        self.state().compiles_on_demand
    }

    /// Bytes of GPU memory now held from the allocator.
    pub fn memory_in_use(&self) -> u64 {
        self.state().allocated.values().sum()
    }

    /// What that memory is for, largest first.
    pub fn memory_report(&self) -> Vec<MemoryUse> {
        let held = |(&name, &bytes): (_, &u64)| (bytes > 0).then_some(MemoryUse { name, bytes });
        let mut report: Vec<_> = self.state().allocated.iter().filter_map(held).collect();
        report.sort_by_key(|line| std::cmp::Reverse(line.bytes));
        report
    }

    /// How long the driver has taken to make pipelines so far. Those made side by side count once.
    pub fn compile_time(&self) -> Duration {
        self.state().compile_time
    }

    pub(super) fn compile<T>(&self, make: impl FnOnce(vk::PipelineCache) -> T) -> T {
        self.state().compiling.get_or_insert_with(|| (0, Instant::now())).0 += 1;
        let made = make(self.0.pipeline_cache);
        let mut state = self.state();
        match state.compiling.take() {
            Some((1, since)) => state.compile_time += since.elapsed(),
            others => state.compiling = others.map(|(count, since)| (count - 1, since)),
        }
        made
    }

    /// Frees all that the library holds, before the host destroys its device. Drop the effects first.
    ///
    /// If some are still alive, the error names their memory. All is then leaked,
    /// rather than freed on a device that may be gone, and nothing more can be made or recorded.
    pub fn close(self) -> Result<()> {
        let Err(shared) = Arc::try_unwrap(self.0) else { return Ok(()) };
        let gpu = Self(shared);
        gpu.state().abandoned = true;
        let names: Vec<_> = gpu.memory_report().iter().map(|line| line.name).collect();
        Err(Error::misuse("close", format!("effects or clones of the Gpu are still alive, holding {names:?}")))
    }

    /// The host's device. On Vulkan 1.2, the core names of commands lead to those of the KHR extensions.
    pub fn device(&self) -> &ash::Device {
        &self.0.device
    }

    /// The device's limits.
    pub fn limits(&self) -> &vk::PhysicalDeviceLimits {
        &self.0.adapter.limits
    }

    pub(crate) fn is_a_cpu(&self) -> bool {
        self.0.adapter.kind == vk::PhysicalDeviceType::CPU
    }

    pub(crate) fn is_nvidia(&self) -> bool {
        const PCI_VENDOR: u32 = 0x10de;
        self.0.adapter.vendor == PCI_VENDOR
    }

    /// As the host stated it.
    pub fn frames_in_flight(&self) -> u32 {
        self.0.frames_in_flight
    }

    /// What optimally tiled images of a format can do; nothing once this is closed.
    pub fn format_features(&self, format: vk::Format) -> vk::FormatFeatureFlags2 {
        self.open_state().map_or_else(|_| Default::default(), |_| self.0.adapter.format_features(format))
    }

    /// Whether the frames in flight guarantee that the GPU has finished a frame.
    pub(super) fn has_finished(&self, frame: u64) -> bool {
        self.state().frame.unwrap_or(0).saturating_sub(frame) >= self.frames_in_flight().into()
    }

    /// Whether the two are clones.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn slot(&self, frame: u64) -> usize {
        let in_flight = u64::from(self.frames_in_flight());
        (if frame == NO_FRAME { in_flight } else { frame % in_flight }) as usize
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.0.state)
    }

    /// Refuses a device that [`Self::close`] has given back.
    pub(super) fn require_open(&self) -> Result<()> {
        self.open_state().map(drop)
    }

    pub(super) fn open_state(&self) -> Result<MutexGuard<'_, State>> {
        Some(self.state()).filter(|state| !state.abandoned).ok_or_else(|| Error::misuse("gpu", "it has been closed"))
    }

    pub(super) fn retire(&self, object: Retired) {
        self.state().retire(object);
    }

    pub(super) fn name_object(&self, handle: impl vk::Handle, name: &str) {
        let Some(debug) = &self.0.debug else { return };
        let Ok(name) = CString::new(name) else { return };
        let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
        // SAFETY: the handle was just made on this device. A name is a nicety, so failure is ignored.
        let _ = unsafe { debug.set_debug_utils_object_name(&info) };
    }
}

impl State {
    /// Where this thread's dropped objects wait, if it is loading.
    fn held_by_loading(&mut self) -> Option<&mut Vec<Retired>> {
        self.loading.as_mut().filter(|held| held.thread == thread::current().id()).map(|held| &mut held.objects)
    }

    pub(super) fn slot(&mut self, slot: usize) -> &mut FrameResources {
        &mut self.slots[slot]
    }

    pub(super) fn retire(&mut self, object: Retired) {
        match self.held_by_loading() {
            Some(held) => held.push(object),
            None => self.retired.push_back((self.frame, object)),
        }
    }

    pub(super) fn allocate(&mut self, request: &MemoryRequest) -> Result<super::Memory> {
        let refused = |cause| Error::Allocation { name: request.name, cause };
        let memory = self.allocator.allocate(request).map_err(refused)?;
        if request.location != Location::Device && memory.mapped.is_none() {
            self.allocator.free(memory);
            return Err(refused("the allocator did not map it".into()));
        }
        *self.allocated.entry(request.name).or_default() += request.requirements.size;
        Ok(memory)
    }

    /// # Safety
    /// The GPU has finished every frame up to `finished`.
    unsafe fn free_retired(&mut self, device: &ash::Device, finished: Option<u64>) {
        while let Some((_, object)) = self.retired.pop_front_if(|(last_use, _)| *last_use <= finished) {
            // SAFETY: no later frame can use an object that was dropped before it began.
            if let Some((memory, used)) = unsafe { object.destroy(device) } {
                *self.allocated.entry(used.name).or_default() -= used.bytes;
                self.allocator.free(memory);
            }
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        if state.abandoned {
            return;
        }
        let of_frames = std::mem::take(&mut state.slots).into_iter().flat_map(FrameResources::into_retired);
        for object in of_frames.chain(self.samplers.drain(..).map(Retired::Sampler)) {
            state.retire(object);
        }
        // SAFETY: `Gpu::new`'s caller guarantees that the GPU has finished by now, and the allocator
        // is not used again.
        unsafe {
            state.free_retired(&self.device, Some(u64::MAX));
            ManuallyDrop::drop(&mut state.allocator);
        }
    }
}
