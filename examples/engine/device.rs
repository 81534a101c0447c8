//! The device, and a queue for the waves.

use tidewater::{
    ash::{self, vk},
    gpu::Features,
};

use crate::{
    heap::Heap,
    vulkan::{Result, Vulkan},
};

#[derive(Clone, Copy)]
pub struct Queue {
    pub handle: vk::Queue,
    pub family: u32,
}

pub struct Device {
    pub raw: ash::Device,
    pub main: Queue,
    /// The main queue again, on a device that has no other.
    pub waves: Queue,
    pub heap: Heap,
}

impl Device {
    pub fn new(vulkan: &Vulkan) -> Result<Self> {
        let main = vulkan.main_family;
        // SAFETY: the adapter is the instance's.
        let families = unsafe { vulkan.instance.get_physical_device_queue_family_properties(vulkan.adapter) };
        let only_computes = |family: &vk::QueueFamilyProperties| {
            family.queue_flags & (vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE) == vk::QueueFlags::COMPUTE
        };
        let (family, index, kind) = match families.iter().position(only_computes) {
            Some(family) => (family as u32, 0, "a second queue, of a compute family"),
            None if families[main as usize].queue_count > 1 => (main, 1, "a second queue of the main family"),
            None => (main, 0, "the main queue, as there is no other"),
        };
        println!("waves run on {kind} (family {family}, queue {index})");

        let queues_of = |family, count: u32| {
            vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0; 2][..count as usize])
        };
        let mut queues = vec![queues_of(family, index + 1)];
        queues.extend((family != main).then(|| queues_of(main, 1)));
        let mut vulkan_12 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
        let mut vulkan_13 = vk::PhysicalDeviceVulkan13Features::default();
        Features::REQUIRED.enable(&mut vulkan_13);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
        // SAFETY: the queues are the adapter's, and every Vulkan 1.3 device has these features.
        unsafe {
            let info = info.push_next(&mut vulkan_12).push_next(&mut vulkan_13);
            let raw = vulkan.instance.create_device(vulkan.adapter, &info, None)?;
            let queue = |family, index| Queue { handle: raw.get_device_queue(family, index), family };
            Ok(Self { main: queue(main, 0), waves: queue(family, index), heap: Heap::new(vulkan, &raw), raw })
        }
    }

    /// Fails if any of the heap is still in use.
    ///
    /// # Safety
    /// The device is idle, and all that was made on it has been destroyed.
    pub unsafe fn close(self) -> Result<()> {
        // SAFETY: the caller's guarantee.
        unsafe {
            self.heap.close()?;
            self.raw.destroy_device(None);
        }
        Ok(())
    }
}
