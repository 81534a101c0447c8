//! The management library that comes with NVIDIA's driver.

use std::{
    ffi::{CString, c_char, c_int, c_uint, c_void},
    ptr,
};

use libloading::Library;

use super::readings::{Readings, Source};

const LIBRARY: &str = if cfg!(windows) { "nvml.dll" } else { "libnvidia-ml.so.1" };
const SUCCESS: c_int = 0;
const CLOCK_GRAPHICS: c_int = 0;
const TEMPERATURE_GPU: c_int = 0;

type Handle = *mut c_void;
type Call = unsafe extern "C" fn() -> c_int;
type Find = unsafe extern "C" fn(*const c_char, *mut Handle) -> c_int;
type Read = unsafe extern "C" fn(Handle, *mut c_uint) -> c_int;
type ReadOneOf = unsafe extern "C" fn(Handle, c_int, *mut c_uint) -> c_int;

/// The library, once it has been initialised, and one of its devices.
struct Card(Library, Handle);

// SAFETY: NVML may be called from any thread.
unsafe impl Send for Card {}

/// For the device with this UUID, which Vulkan and NVML share.
pub fn source(uuid: [u8; 16]) -> Option<Source> {
    let hex = format!("{:032x}", u128::from_be_bytes(uuid));
    let name = CString::new(["GPU", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-")).ok()?;
    // SAFETY: the driver's own library is trusted, and the types are those of nvml.h.
    let card = unsafe {
        let library = Library::new(LIBRARY).ok()?;
        (library.get::<Call>(b"nvmlInit_v2").ok()?() == SUCCESS).then_some(())?;
        let mut card = Card(library, ptr::null_mut());
        let found = card.0.get::<Find>(b"nvmlDeviceGetHandleByUUID").ok()?(name.as_ptr(), &mut card.1);
        (found == SUCCESS).then_some(card)?
    };
    Some(Box::new(move || card.read()))
}

impl Card {
    fn read(&self) -> Readings {
        let Self(library, device) = self;
        let number = |read: &dyn Fn(*mut c_uint) -> Option<c_int>| {
            let mut value = 0;
            (read(&mut value)? == SUCCESS).then(|| f64::from(value))
        };
        // SAFETY: the types are those of nvml.h, and the handle holds until the library is shut down.
        let one_of =
            |name, which| number(&|out| unsafe { Some(library.get::<ReadOneOf>(name).ok()?(*device, which, out)) });
        // SAFETY: likewise.
        let only = |name| number(&|out| unsafe { Some(library.get::<Read>(name).ok()?(*device, out)) });
        Readings {
            megahertz: one_of(b"nvmlDeviceGetClockInfo", CLOCK_GRAPHICS),
            celsius: one_of(b"nvmlDeviceGetTemperature", TEMPERATURE_GPU),
            watts: only(b"nvmlDeviceGetPowerUsage").map(|milliwatts| 1e-3 * milliwatts),
        }
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        // SAFETY: it was initialised once for this, and the handle is used no more.
        let _ = unsafe { self.0.get::<Call>(b"nvmlShutdown").map(|shut_down| shut_down()) };
    }
}
