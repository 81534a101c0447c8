//! The things that float in a scene. Each mesh has its bow towards +X and its origin on its waterline.

mod boat;
mod buoy;
mod model;

pub use buoy::Buoy;
pub use model::Model;
