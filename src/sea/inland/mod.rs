//! The shapes of lakes and rivers.

mod bodies;
mod course;
mod current;
mod flow;
mod flow_map;
mod outline;
mod plunge;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;
pub(crate) mod waterfall;

pub use bodies::{Freshwater, Lake, River};
pub use course::{Bend, Course, Station};
pub use current::Current;
pub use flow::Flow;
pub use flow_map::FlowMap;
pub(crate) use flow_map::bilinear;
pub use outline::{Corner, Outline};
pub use waterfall::Waterfall;
