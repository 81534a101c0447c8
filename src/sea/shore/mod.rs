//! What the ground does to the waves: they slow, turn to face the beach, grow and break, and an
//! island shelters its lee.
//!
//! In the shallows the longest cascade hands its energy to one train of surf. Its phase is that of a plane wave in deep
//! water, plus a delay that the shore's tiles hold. `shaders/include/shore.glsl` draws it.

mod grid;
mod moment;
mod relief;
mod residents;
mod settings;
mod shelter;
mod streaming;
pub(crate) mod tile;
mod train;
mod travel;

pub(crate) use moment::SurfMoment;
pub use residents::Shore;
pub(crate) use residents::{HANDED_OVER_1, Resident};
pub use settings::Surf;
pub use tile::ShoreTile;
pub(crate) use train::{FAST_BEAT_SHIFT, SLOW_BEAT_SHIFT, TrainMoment, WAVES_IN_A_SET};
pub(super) use train::{SurfChange, Train};
pub(crate) use travel::THINNEST_WATER;
