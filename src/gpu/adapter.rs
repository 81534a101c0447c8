//! What the host's physical device can do.

use ash::vk;

use super::features::check_version;
use crate::{Error, Result};

pub(super) struct Adapter {
    instance: ash::Instance,
    handle: vk::PhysicalDevice,
    pub(super) limits: vk::PhysicalDeviceLimits,
    /// The most bytes in one buffer, and in one piece of memory.
    largest_allocation: u64,
    pub(super) queue_families: u32,
}

impl Adapter {
    /// # Safety
    /// `handle` belongs to `instance`, which was made for Vulkan 1.3 and is alive at every later call.
    pub(super) unsafe fn new(instance: &ash::Instance, handle: vk::PhysicalDevice) -> Result<Self> {
        let mut core_11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut core_13 = vk::PhysicalDeviceVulkan13Properties::default();
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut core_11).push_next(&mut core_13);
        // SAFETY: the caller vouches for the handles, and a device of this version knows both structures.
        let queue_families = unsafe {
            check_version(instance.get_physical_device_properties(handle).api_version)?;
            instance.get_physical_device_properties2(handle, &mut all);
            instance.get_physical_device_queue_family_properties2_len(handle) as u32
        };
        let limits = all.properties.limits;
        let largest_allocation = core_11.max_memory_allocation_size.min(core_13.max_buffer_size);
        Ok(Self { instance: instance.clone(), handle, limits, largest_allocation, queue_families })
    }

    /// Refuses more bytes than one buffer or one piece of memory may have.
    pub(super) fn require_room(&self, name: &'static str, bytes: u64) -> Result<()> {
        let most = self.largest_allocation;
        if bytes <= most {
            return Ok(());
        }
        Err(Error::Allocation {
            name,
            cause: format!("it needs {bytes} bytes, and this device gives {most} at a time"),
        })
    }

    /// Of optimally tiled images. None for a number that is no format, or one that needs a conversion or an extension.
    pub(super) fn format_features(&self, format: vk::Format) -> vk::FormatFeatureFlags2 {
        use vk::Format as F;
        let plain = [
            F::R4G4_UNORM_PACK8..=F::ASTC_12X12_SRGB_BLOCK,
            F::ASTC_4X4_SFLOAT_BLOCK..=F::ASTC_12X12_SFLOAT_BLOCK,
            F::A4R4G4B4_UNORM_PACK16..=F::A4B4G4R4_UNORM_PACK16,
        ];
        let mut extended = vk::FormatProperties3::default();
        if plain.iter().any(|formats| formats.contains(&format)) {
            let mut properties = vk::FormatProperties2::default().push_next(&mut extended);
            // SAFETY: `new`'s caller keeps the handles alive, and the format is one of Vulkan 1.3's.
            unsafe { self.instance.get_physical_device_format_properties2(self.handle, format, &mut properties) };
        }
        extended.optimal_tiling_features
    }

    /// How large such an image may be and how many samples it may have, if there can be one at all.
    ///
    /// # Safety
    /// The format, usage and flags of `info` are valid.
    pub(super) unsafe fn image_limits(
        &self,
        info: &vk::ImageCreateInfo<'_>,
    ) -> ash::prelude::VkResult<vk::ImageFormatProperties> {
        let vk::ImageCreateInfo { format, image_type, tiling, usage, flags, .. } = *info;
        // SAFETY: the guarantees of this caller and of `new`'s.
        unsafe {
            self.instance.get_physical_device_image_format_properties(
                self.handle,
                format,
                image_type,
                tiling,
                usage,
                flags,
            )
        }
    }
}
