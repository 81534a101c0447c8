//! What every engine already has: an instance, a device, a queue and frames in flight.

mod ceilings;
mod host;
mod instance;
pub(crate) mod lane;
mod logical;
mod options;
mod overlap;
mod pipeline_cache;
mod readback;
mod yardstick;

pub use ceilings::Ceilings;
pub use host::{Host, Present};
pub use instance::Instance;
pub use logical::{Device, Queue};
pub use options::HostOptions;
pub use yardstick::Yardstick;
