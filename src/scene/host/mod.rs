//! What every engine already has: an instance, a device, a queue and frames in flight.

mod ceilings;
mod device;
mod frames;
mod instance;
mod lane;
mod overlap;
mod pipeline_cache;
mod readback;

pub use ceilings::Ceilings;
pub use device::{Device, Queue};
pub use frames::{Host, HostOptions, Present};
pub use instance::Instance;
