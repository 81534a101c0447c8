//! The GPU's clock, temperature and power, where the system offers them.

mod hwmon;
mod nvml;
mod readings;

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use ash::{ext, vk};
pub use readings::Readings;
use readings::Source;
use tidewater::{gpu::OfferedExtensions, sample::device::Device};

const INTERVAL: Duration = Duration::from_millis(100);
const NVIDIA: u32 = 0x10de;

/// Reads them on a thread of its own, so that no frame waits for the driver.
pub struct Sensors {
    readings: Arc<Mutex<Vec<Readings>>>,
    /// It ends when its sender is dropped.
    reader: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Sensors {
    pub fn watch(device: &Device) -> Self {
        let readings = Arc::<Mutex<Vec<_>>>::default();
        let reader = source(device).map(|source| {
            let (readings, (sender, receiver)) = (readings.clone(), mpsc::channel());
            let read = move || {
                while receiver.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let reading = source();
                    readings.lock().unwrap_or_else(PoisonError::into_inner).push(reading);
                }
            };
            (sender, thread::spawn(read))
        });
        Self { readings, reader }
    }

    /// The means since the last call.
    pub fn take(&self) -> Readings {
        Readings::mean(std::mem::take(&mut *self.readings.lock().unwrap_or_else(PoisonError::into_inner)).into_iter())
    }
}

impl Drop for Sensors {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.reader.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn source(device: &Device) -> Option<Source> {
    let (instance, physical) = (&device.instance.raw, device.physical);
    let (mut identity, mut bus) = (vk::PhysicalDeviceIDProperties::default(), Default::default());
    // SAFETY: the adapter is this instance's.
    let has_bus = unsafe { OfferedExtensions::new(instance, physical) }.ok()?.has(ext::pci_bus_info::NAME);
    let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut identity);
    if has_bus {
        all = all.push_next::<vk::PhysicalDevicePCIBusInfoPropertiesEXT<'_>>(&mut bus);
    }
    // SAFETY: likewise, and it knows the structures.
    unsafe { instance.get_physical_device_properties2(physical, &mut all) };
    let is_nvidia = all.properties.vendor_id == NVIDIA;
    let address = format!("{:04x}:{:02x}:{:02x}.{:x}", bus.pci_domain, bus.pci_bus, bus.pci_device, bus.pci_function);
    let from_nvidia = is_nvidia.then(|| nvml::source(identity.device_uuid)).flatten();
    from_nvidia.or_else(|| hwmon::source(has_bus.then(|| format!("/sys/bus/pci/devices/{address}"))?.as_ref()))
}
