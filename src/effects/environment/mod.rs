//! The light that surrounds a scene: a prefiltered cubemap and a sun.

mod panorama;

pub use panorama::{Panorama, Sun};
