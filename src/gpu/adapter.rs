//! What the host's physical device can do.

use ash::{ext, khr, vk};

use super::{OfferedExtensions, features::check_version};
use crate::{Error, Result};

pub(super) struct Adapter {
    instance: ash::Instance,
    handle: vk::PhysicalDevice,
    pub(super) version: u32,
    pub(super) vendor: u32,
    pub(super) kind: vk::PhysicalDeviceType,
    pub(super) limits: vk::PhysicalDeviceLimits,
    /// The most bytes in one buffer, and in one piece of memory.
    largest_allocation: u64,
    pub(super) queue_families: u32,
    /// In order, the formats that it may be asked about, less those that need a conversion.
    formats: Vec<(vk::Format, vk::FormatFeatureFlags2)>,
}

/// Which storage images a shader can write without naming their format.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FormatlessWrites {
    /// Those that `VkFormatProperties3` says.
    ByFormat,
    All,
    None,
}

impl FormatlessWrites {
    /// What optimally tiled images of a format can do.
    ///
    /// # Safety
    /// The handles are valid, and the device knows the format.
    unsafe fn features_of(
        self,
        instance: &ash::Instance,
        handle: vk::PhysicalDevice,
        format: vk::Format,
    ) -> vk::FormatFeatureFlags2 {
        use vk::FormatFeatureFlags2 as Can;
        let (mut basic, mut extended) = (vk::FormatProperties2::default(), vk::FormatProperties3::default());
        if self == Self::ByFormat {
            basic = basic.push_next(&mut extended);
        }
        // SAFETY: the caller's guarantee, and the device knows the structures.
        unsafe { instance.get_physical_device_format_properties2(handle, format, &mut basic) };
        // The older flags are the low bits of the newer.
        let basic = Can::from_raw(basic.format_properties.optimal_tiling_features.as_raw().into());
        match self {
            Self::ByFormat => extended.optimal_tiling_features,
            Self::All if basic.contains(Can::STORAGE_IMAGE) => basic | Can::STORAGE_WRITE_WITHOUT_FORMAT,
            _ => basic,
        }
    }
}

impl Adapter {
    /// `instance_is_1_3` is false where that is not known. Extensions then answer, which need not be enabled for it.
    ///
    /// # Safety
    /// `handle` belongs to `instance`, which was made for Vulkan 1.2 or later and is alive at every later call.
    pub(super) unsafe fn new(
        instance: &ash::Instance,
        handle: vk::PhysicalDevice,
        instance_is_1_3: bool,
    ) -> Result<Self> {
        // SAFETY: the caller vouches for the handles.
        let (version, features, offered) = unsafe {
            let version = instance.get_physical_device_properties(handle).api_version;
            (version, instance.get_physical_device_features(handle), OfferedExtensions::new(instance, handle)?)
        };
        check_version(version)?;
        let has_promoted = |extension| instance_is_1_3 && version >= vk::API_VERSION_1_3 || offered.has(extension);

        let mut core_11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut maintenance = vk::PhysicalDeviceMaintenance4Properties::default().max_buffer_size(u64::MAX);
        let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut core_11);
        if has_promoted(khr::maintenance4::NAME) {
            all = all.push_next(&mut maintenance);
        }
        // SAFETY: as above, and the device knows each structure.
        let queue_families = unsafe {
            instance.get_physical_device_properties2(handle, &mut all);
            instance.get_physical_device_queue_family_properties2_len(handle) as u32
        };

        use vk::Format as F;
        let promoted_formats = [
            (ext::texture_compression_astc_hdr::NAME, F::ASTC_4X4_SFLOAT_BLOCK..=F::ASTC_12X12_SFLOAT_BLOCK),
            (ext::_4444_formats::NAME, F::A4R4G4B4_UNORM_PACK16..=F::A4B4G4R4_UNORM_PACK16),
        ];
        let mut formats = vec![F::R4G4_UNORM_PACK8..=F::ASTC_12X12_SRGB_BLOCK];
        formats.extend(promoted_formats.into_iter().filter_map(|(name, range)| has_promoted(name).then_some(range)));
        let formatless_writes = match features.shader_storage_image_write_without_format {
            _ if has_promoted(khr::format_feature_flags2::NAME) => FormatlessWrites::ByFormat,
            vk::FALSE => FormatlessWrites::None,
            _ => FormatlessWrites::All,
        };
        let formats =
            formats.into_iter().flat_map(|range| range.start().as_raw()..=range.end().as_raw()).map(F::from_raw);
        // SAFETY: as above, and the device knows each of these formats.
        let features_of = |format| (format, unsafe { formatless_writes.features_of(instance, handle, format) });
        Ok(Self {
            instance: instance.clone(),
            handle,
            version,
            vendor: all.properties.vendor_id,
            kind: all.properties.device_type,
            limits: all.properties.limits,
            largest_allocation: core_11.max_memory_allocation_size.min(maintenance.max_buffer_size),
            queue_families,
            formats: formats.map(features_of).collect(),
        })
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
        self.formats
            .binary_search_by_key(&format, |known| known.0)
            .map_or_else(|_| Default::default(), |at| self.formats[at].1)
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
