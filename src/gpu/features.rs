use ash::vk;

use crate::{Error, Result};

/// The device features that the library can use.
///
/// Before making the device, check [`Features::supported`] and call [`Features::enable`]. Then pass
/// what was enabled to [`Gpu::new`](super::Gpu::new).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features {
    /// Required.
    pub synchronization2: bool,
    /// Needed only to draw without a `VkRenderPass` of the host's.
    pub dynamic_rendering: bool,
}

impl Features {
    /// The least Vulkan version, of both the instance and the device.
    pub const API_VERSION: u32 = vk::API_VERSION_1_3;
    /// What the library cannot work without.
    pub const REQUIRED: Self = Self { synchronization2: true, dynamic_rendering: false };
    /// All that it can use. Every Vulkan 1.3 device has these.
    pub const ALL: Self = Self { synchronization2: true, dynamic_rendering: true };

    /// What a device offers, or an error if it is older than [`Self::API_VERSION`].
    ///
    /// # Safety
    /// `physical_device` belongs to `instance`, which was made for Vulkan 1.3 or later.
    pub unsafe fn supported(instance: &ash::Instance, physical_device: vk::PhysicalDevice) -> Result<Self> {
        // SAFETY: the caller vouches for both handles.
        check_version(unsafe { instance.get_physical_device_properties(physical_device) }.api_version)?;
        let mut core = vk::PhysicalDeviceVulkan13Features::default();
        let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut core);
        // SAFETY: as above, and the device knows the Vulkan 1.3 structure.
        unsafe { instance.get_physical_device_features2(physical_device, &mut all) };
        Ok(Self::from(&core))
    }

    /// Turns these features on in the structure that the host chains to `VkDeviceCreateInfo`.
    pub fn enable(self, core: &mut vk::PhysicalDeviceVulkan13Features<'_>) {
        core.synchronization2 |= u32::from(self.synchronization2);
        core.dynamic_rendering |= u32::from(self.dynamic_rendering);
    }

    /// Names the first feature of `needed` that is missing here.
    pub fn require(self, needed: Self) -> Result<()> {
        let missing = [
            ("synchronization2", needed.synchronization2 && !self.synchronization2),
            ("dynamicRendering", needed.dynamic_rendering && !self.dynamic_rendering),
        ];
        match missing.into_iter().find(|&(_, missing)| missing) {
            Some((name, _)) => Err(Error::Unsupported(format!("the {name} feature, or it was not enabled"))),
            None => Ok(()),
        }
    }
}

impl From<&vk::PhysicalDeviceVulkan13Features<'_>> for Features {
    fn from(core: &vk::PhysicalDeviceVulkan13Features<'_>) -> Self {
        Self { synchronization2: core.synchronization2 != 0, dynamic_rendering: core.dynamic_rendering != 0 }
    }
}

pub(super) fn check_version(version: u32) -> Result<()> {
    if version >= Features::API_VERSION {
        return Ok(());
    }
    let (major, minor) = (vk::api_version_major(version), vk::api_version_minor(version));
    Err(Error::Unsupported(format!("Vulkan 1.3: it has {major}.{minor}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_device_lacks_is_named() {
        let old = check_version(vk::API_VERSION_1_2).unwrap_err();
        assert_eq!(old.to_string(), "the device lacks Vulkan 1.3: it has 1.2");
        assert!(Features::default().require(Features::REQUIRED).unwrap_err().to_string().contains("synchronization2"));
        assert!(Features::REQUIRED.require(Features::ALL).unwrap_err().to_string().contains("dynamicRendering"));
        Features::ALL.require(Features::REQUIRED).unwrap();
    }
}
