//! What every engine already has: an instance, a device, a queue and frames in flight.

mod device;
mod frames;
mod instance;
mod readback;

pub use device::Device;
pub use frames::{Host, HostOptions, Present};
pub use instance::Instance;
