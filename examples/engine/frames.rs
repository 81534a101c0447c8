//! Three frames in flight on two queues, ordered by a timeline semaphore for each queue.
//!
//!     waves queue    wait(main = n) → waves → signal(waves = n + 1)
//!     main queue     opaque scene;  wait(waves = n + 1) → water and glass → signal(main = n + 1)
//!
//! The waves of frame n overwrite the maps that frame n − 1 reads, hence the first wait. They overlap the opaque scene.

use tidewater::ash::vk;

use crate::{
    device::{Device, Queue},
    vulkan::Result,
};

pub const FRAMES_IN_FLIGHT: usize = 3;

/// A frame's command buffers.
#[derive(Clone, Copy)]
pub struct Commands {
    pub waves: vk::CommandBuffer,
    pub opaque: vk::CommandBuffer,
    pub water: vk::CommandBuffer,
}

pub struct Frames {
    pools: [vk::CommandPool; 2],
    commands: Vec<Commands>,
    waves_done: vk::Semaphore,
    frames_done: vk::Semaphore,
}

pub fn slot(frame: u64) -> usize {
    frame as usize % FRAMES_IN_FLIGHT
}

impl Frames {
    pub fn new(device: &Device) -> Result<Self> {
        let raw = &device.raw;
        let pool = |queue: Queue| {
            let info = vk::CommandPoolCreateInfo::default().flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
            // SAFETY: the family is the device's.
            unsafe { raw.create_command_pool(&info.queue_family_index(queue.family), None) }
        };
        let buffer = |pool| {
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            // SAFETY: the pool was just made.
            unsafe { raw.allocate_command_buffers(&info) }.map(|buffers| buffers[0])
        };
        let timeline = || {
            let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
            // SAFETY: the device has timeline semaphores enabled.
            unsafe { raw.create_semaphore(&vk::SemaphoreCreateInfo::default().push_next(&mut kind), None) }
        };
        let (waves, main) = (pool(device.waves)?, pool(device.main)?);
        let commands = (0..FRAMES_IN_FLIGHT)
            .map(|_| Ok(Commands { waves: buffer(waves)?, opaque: buffer(main)?, water: buffer(main)? }))
            .collect::<Result<_>>()?;
        Ok(Self { pools: [waves, main], commands, waves_done: timeline()?, frames_done: timeline()? })
    }

    /// Waits for the frame that last had this one's slot. It is the only wait before the engine closes.
    pub fn begin(&self, device: &Device, frame: u64) -> Result<Commands> {
        let (semaphores, values) = ([self.frames_done], [(frame + 1).saturating_sub(FRAMES_IN_FLIGHT as u64)]);
        let commands = self.commands[slot(frame)];
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: that frame waited for its waves, so none of its three buffers is still running.
        unsafe {
            device
                .raw
                .wait_semaphores(&vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values), u64::MAX)?;
            for buffer in [commands.waves, commands.opaque, commands.water] {
                device.raw.begin_command_buffer(buffer, &once)?;
            }
        }
        Ok(commands)
    }

    /// # Safety
    /// The frame has been begun, and holds valid commands.
    pub unsafe fn submit(&self, device: &Device, frame: u64) -> Result<()> {
        let at = |semaphore, value| {
            let info = vk::SemaphoreSubmitInfo::default().semaphore(semaphore).value(value);
            Some(info.stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS))
        };
        let (commands, waves_done) = (self.commands[slot(frame)], at(self.waves_done, frame + 1));
        for (queue, wait, buffer, signal) in [
            (device.waves, at(self.frames_done, frame), commands.waves, waves_done),
            (device.main, None, commands.opaque, None),
            (device.main, waves_done, commands.water, at(self.frames_done, frame + 1)),
        ] {
            let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(buffer)];
            let batch = vk::SubmitInfo2::default().wait_semaphore_infos(wait.as_slice()).command_buffer_infos(&buffers);
            let batches = [batch.signal_semaphore_infos(signal.as_slice())];
            // SAFETY: the caller's guarantee; each wait is for a signal that has already been submitted.
            unsafe {
                device.raw.end_command_buffer(buffer)?;
                device.raw.queue_submit2(queue.handle, &batches, vk::Fence::null())?;
            }
        }
        Ok(())
    }

    /// # Safety
    /// The device is idle.
    pub unsafe fn destroy(self, device: &Device) {
        // SAFETY: the caller's guarantee.
        unsafe {
            self.pools.into_iter().for_each(|pool| device.raw.destroy_command_pool(pool, None));
            device.raw.destroy_semaphore(self.waves_done, None);
            device.raw.destroy_semaphore(self.frames_done, None);
        }
    }
}
