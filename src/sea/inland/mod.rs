//! The shapes of lakes and rivers.

mod bodies;
mod course;
mod current;
mod flow_map;
mod outline;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

pub use bodies::{Freshwater, Lake, River};
pub use course::{Bend, Course, Station};
pub use current::Current;
pub(crate) use flow_map::bilinear;
pub use flow_map::{Flow, FlowMap};
pub use outline::{Corner, Outline};
