//! The things that float or stand in the water. Each mesh has its bow towards +X and its origin on its waterline.

mod boat;
mod buoy;
mod crates;
pub(crate) mod dam;
mod model;
mod quay;
mod trawler;
mod weathering;
