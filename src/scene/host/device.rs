use std::ffi::CStr;

use ash::{khr, vk};

use super::Instance;
use crate::{
    gpu::Features,
    scene::{Error, Result},
};

/// A logical device with one queue for graphics and compute.
pub struct Device {
    /// The device.
    pub raw: ash::Device,
    /// Its adapter.
    pub physical: vk::PhysicalDevice,
    /// The queue.
    pub queue: vk::Queue,
    /// The queue's family.
    pub queue_family: u32,
    /// How many bits of a timestamp the queue fills.
    pub timestamp_valid_bits: u32,
    /// The adapter's name.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// The instance.
    pub instance: Instance,
}

struct Adapter {
    physical: vk::PhysicalDevice,
    kind: vk::PhysicalDeviceType,
    name: String,
}

impl Device {
    pub(super) fn new(instance: Instance, wanted: Option<&str>, presents: bool) -> Result<Self> {
        let Adapter { physical, name, .. } = choose(&instance.raw, wanted)?;
        let vulkan = &instance.raw;
        // SAFETY: the adapter is this instance's.
        let (families, offered) = unsafe {
            let offered = vulkan.enumerate_device_extension_properties(physical);
            (vulkan.get_physical_device_queue_family_properties(physical), offered)
        };
        let offered = offered.map_err(crate::Error::of("vkEnumerateDeviceExtensionProperties"))?;
        let has = |name: &CStr| offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));
        let lacks = |what: &str| Error::NoDevice(format!("{name} lacks {what}"));
        let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|family| family.queue_flags.contains(needed));
        let family = family.ok_or_else(|| lacks("a queue for both graphics and compute"))?;
        if presents && !has(khr::swapchain::NAME) {
            return Err(lacks("VK_KHR_swapchain"));
        }

        let mut extensions = Vec::new();
        extensions.extend(presents.then_some(khr::swapchain::NAME.as_ptr()));
        extensions.extend(has(khr::portability_subset::NAME).then_some(khr::portability_subset::NAME.as_ptr()));
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family as u32).queue_priorities(&[1.0])];
        let mut core_12 = vk::PhysicalDeviceVulkan12Features::default().timeline_semaphore(true);
        let mut core_13 = vk::PhysicalDeviceVulkan13Features::default();
        Features::ALL.enable(&mut core_13);
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .push_next(&mut core_12)
            .push_next(&mut core_13);
        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        // SAFETY: `choose` checked the features, and the family and extensions are the adapter's.
        let (raw, queue) = unsafe {
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            vulkan.get_physical_device_properties2(physical, &mut properties);
            let raw = vulkan.create_device(physical, &info, None).map_err(crate::Error::of("vkCreateDevice"))?;
            let queue = raw.get_device_queue(family as u32, 0);
            (raw, queue)
        };
        Ok(Self {
            raw,
            physical,
            queue,
            queue_family: family as u32,
            timestamp_valid_bits: families[family].timestamp_valid_bits,
            name,
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            instance,
        })
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the host and the library's allocator each hold the device until they are done.
        unsafe { self.raw.destroy_device(None) };
    }
}

/// The adapter with the index or part of the name `wanted`, or else the fastest kind that will do.
fn choose(instance: &ash::Instance, wanted: Option<&str>) -> Result<Adapter> {
    // SAFETY: the instance is alive. The loader fails here when no installed driver finds hardware.
    let physicals = unsafe { instance.enumerate_physical_devices() }.unwrap_or_default();
    let describe = |physical| {
        // SAFETY: the adapter is this instance's.
        let properties = unsafe { instance.get_physical_device_properties(physical) };
        Adapter { physical, kind: properties.device_type, name: text(properties.device_name_as_c_str()) }
    };
    let mut adapters: Vec<_> = physicals.into_iter().map(describe).enumerate().collect();
    let mut refusal = "no Vulkan driver found a device".to_owned();
    if let Some(wanted) = wanted.filter(|_| !adapters.is_empty()) {
        let all: Vec<_> = adapters.iter().map(|(index, adapter)| format!("{index}: {}", adapter.name)).collect();
        refusal = format!("no device matches \"{wanted}\"; there are {}", all.join(", "));
        let number = wanted.parse::<usize>().ok().filter(|&number| number < adapters.len());
        adapters.retain(|(index, adapter)| match number {
            Some(number) => *index == number,
            None => adapter.name.to_lowercase().contains(&wanted.to_lowercase()),
        });
    }
    use vk::PhysicalDeviceType as Kind;
    let preference = [Kind::CPU, Kind::VIRTUAL_GPU, Kind::INTEGRATED_GPU, Kind::DISCRETE_GPU];
    adapters.sort_by_key(|(_, adapter)| std::cmp::Reverse(preference.iter().position(|&kind| kind == adapter.kind)));
    for (_, adapter) in adapters {
        // SAFETY: the adapter is this instance's.
        match unsafe { Features::supported(instance, adapter.physical) }.and_then(|has| has.require(Features::ALL)) {
            Ok(()) => return Ok(adapter),
            Err(error) => refusal = format!("{}: {error}", adapter.name),
        }
    }
    Err(Error::NoDevice(refusal))
}

fn text<E>(name: Result<&CStr, E>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}
