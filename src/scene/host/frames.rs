use std::{ffi::CStr, sync::Arc};

use ash::vk;

use super::{Device, Instance, instance::take_messages};
use crate::{
    Error,
    gpu::{
        Allocator, Features, Gpu, GpuDesc, Memory, MemoryRequest, PassFilter, PassTime, Profiler, Recorder,
        StockAllocator,
    },
    scene::Result,
};

/// How to set a [`Host`] up.
#[derive(Clone, Debug)]
pub struct HostOptions {
    /// A device's index or part of its name; `None` takes the fastest kind.
    pub device: Option<String>,
    /// Whether to run under synchronization validation, where any message is an error.
    pub validate: bool,
    /// How many frames the GPU may work on at once.
    pub frames_in_flight: u32,
    /// The instance extensions that a window needs; empty when headless.
    pub window_extensions: Vec<&'static CStr>,
}

impl Default for HostOptions {
    fn default() -> Self {
        Self { device: None, validate: false, frames_in_flight: 2, window_extensions: Vec::new() }
    }
}

/// The binary semaphores that tie a frame to a swapchain image.
#[derive(Clone, Copy, Debug)]
pub struct Present {
    /// Signalled when the image has been acquired.
    pub acquired: vk::Semaphore,
    /// The first stage that touches the image.
    pub first_use: vk::PipelineStageFlags2,
    /// Signalled when the frame is done.
    pub rendered: vk::Semaphore,
}

/// A device that runs frames, paced by one timeline semaphore: frame `n` signals `n + 1`.
pub struct Host {
    profiler: Option<Profiler>,
    gpu: Gpu,
    slots: Vec<(vk::CommandPool, vk::CommandBuffer)>,
    timeline: vk::Semaphore,
    next_frame: u64,
    device: Arc<Device>,
}

/// Lets an effect outlive its host safely: the device goes only when the last of them has.
struct DeviceKeeper {
    allocator: StockAllocator,
    _device: Arc<Device>,
}

// SAFETY: it forwards to the stock allocator.
unsafe impl Allocator for DeviceKeeper {
    fn allocate(&mut self, request: &MemoryRequest) -> Result<Memory, String> {
        self.allocator.allocate(request)
    }
    fn free(&mut self, memory: Memory) {
        self.allocator.free(memory);
    }
}

impl Host {
    /// Finds a device and lends it to the library.
    pub fn new(options: &HostOptions) -> Result<Self> {
        let instance = Instance::new(options.validate, &options.window_extensions)?;
        let device = Arc::new(Device::new(instance, options.device.as_deref(), !options.window_extensions.is_empty())?);
        let raw = &device.raw;
        // SAFETY: the allocator keeps the device for as long as the library holds it, and `drop`
        // waits for the GPU.
        let gpu = unsafe {
            let allocator = StockAllocator::new(&device.instance.raw, device.physical, raw)?;
            Gpu::new(GpuDesc {
                instance: &device.instance.raw,
                physical_device: device.physical,
                device: raw,
                enabled: Features::ALL,
                allocator: Box::new(DeviceKeeper { allocator, _device: device.clone() }),
                pipeline_cache: vk::PipelineCache::null(),
                frames_in_flight: options.frames_in_flight,
                debug_utils: device.instance.debug_utils,
            })?
        };
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        // SAFETY: timeline semaphores were enabled.
        let timeline = unsafe { raw.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut kind), None) };
        let timeline = timeline.map_err(Error::of("vkCreateSemaphore"))?;
        let mut host = Self { profiler: None, gpu, slots: Vec::new(), timeline, next_frame: 0, device: device.clone() };
        for slot in 0..options.frames_in_flight as usize {
            let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.queue_family);
            // SAFETY: the family is the device's.
            let pool = unsafe { raw.create_command_pool(&info, None) }.map_err(Error::of("vkCreateCommandPool"))?;
            host.slots.push((pool, vk::CommandBuffer::null()));
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            // SAFETY: the pool was just made.
            let buffers = unsafe { raw.allocate_command_buffers(&info) };
            host.slots[slot].1 = buffers.map_err(Error::of("vkAllocateCommandBuffers"))?[0];
        }
        Ok(host)
    }

    /// The library's view of the device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The device and its instance.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// Times the passes of every later frame.
    pub fn start_profiling(&mut self) -> Result<()> {
        self.profiler = Some(Profiler::new(&self.gpu, self.device.timestamp_valid_bits)?);
        Ok(())
    }

    /// Once profiling, times only these passes of every later frame.
    pub fn time_only(&mut self, filter: PassFilter) {
        if let Some(profiler) = &mut self.profiler {
            profiler.time_only(filter);
        }
    }

    /// The newest timed frame's index and passes. It lags by the frames in flight.
    pub fn pass_times(&self) -> Option<(u64, &[PassTime])> {
        self.profiler.as_ref()?.latest()
    }

    /// The index that the next frame will have.
    pub fn next_frame(&self) -> u64 {
        self.next_frame
    }

    /// Waits until the next frame's slot is free, and returns the slot.
    pub fn wait_for_slot(&self) -> Result<usize> {
        let in_flight = self.slots.len() as u64;
        self.wait_for((self.next_frame + 1).saturating_sub(in_flight))?;
        Ok((self.next_frame % in_flight) as usize)
    }

    /// Records one frame with `body` and submits it. It waits only for the frame whose slot it takes.
    ///
    /// # Safety
    /// What `body` records meets the contract of [`Gpu::record`].
    pub unsafe fn frame<T>(&mut self, body: impl FnOnce(&mut Recorder<'_>) -> Result<T>) -> Result<T> {
        // SAFETY: the caller's guarantee.
        unsafe { self.presented_frame(None, body) }
    }

    /// [`Self::frame`] for a frame that draws to a swapchain image.
    ///
    /// # Safety
    /// As for [`Self::frame`], and the semaphores are fit to be waited on and signalled.
    pub unsafe fn presented_frame<T>(
        &mut self,
        present: Option<Present>,
        body: impl FnOnce(&mut Recorder<'_>) -> Result<T>,
    ) -> Result<T> {
        let (pool, commands) = self.slots[self.wait_for_slot()?];
        let device = &self.device.raw;
        let begin = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the frame that last used this slot has finished, as have all before it.
        let mut recorder = unsafe {
            device.reset_command_pool(pool, Default::default()).map_err(Error::of("vkResetCommandPool"))?;
            device.begin_command_buffer(commands, &begin).map_err(Error::of("vkBeginCommandBuffer"))?;
            self.gpu.begin_frame(self.next_frame)?;
            self.gpu.record(commands)?
        };
        if let Some(profiler) = &mut self.profiler {
            recorder.profile(profiler)?;
        }
        // What was recorded before a refusal is still submitted: effects count on it having run.
        let recorded = body(&mut recorder);

        let semaphore = |semaphore, stage| vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage);
        let all = vk::PipelineStageFlags2::ALL_COMMANDS;
        let wait = present.map(|present| semaphore(present.acquired, present.first_use));
        let done = semaphore(self.timeline, all).value(self.next_frame + 1);
        let signals = [done, present.map_or(done, |present| semaphore(present.rendered, all))];
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(commands)];
        let submit = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(&signals[..1 + usize::from(present.is_some())]);
        // SAFETY: the caller vouches for the commands, and `&mut self` guards the queue.
        unsafe {
            device.end_command_buffer(commands).map_err(Error::of("vkEndCommandBuffer"))?;
            device
                .queue_submit2(self.device.queue, &[submit], vk::Fence::null())
                .map_err(Error::of("vkQueueSubmit2"))?;
        }
        self.next_frame += 1;
        let value = recorded?;
        take_messages(&self.device.instance.messages)?;
        Ok(value)
    }

    /// Waits for every frame submitted so far.
    pub fn finish(&self) -> Result<()> {
        self.wait_for(self.next_frame)
    }

    /// Shuts down, and fails if validation has spoken, of leaks too. Drop the effects first.
    pub fn close(self) -> Result<()> {
        let messages = self.device.instance.messages.clone();
        self.finish()?;
        drop(self);
        take_messages(&messages)
    }

    fn wait_for(&self, frames: u64) -> Result<()> {
        let (semaphores, values) = ([self.timeline], [frames]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        // SAFETY: that many frames have been submitted, so the value will come or the device is lost.
        Ok(unsafe { self.device.raw.wait_semaphores(&info, u64::MAX) }.map_err(Error::of("vkWaitSemaphores"))?)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let device = &self.device.raw;
        // SAFETY: an idle or lost device uses none of these.
        unsafe {
            let _ = device.device_wait_idle();
            for &(pool, _) in &self.slots {
                device.destroy_command_pool(pool, None);
            }
            device.destroy_semaphore(self.timeline, None);
        }
    }
}
