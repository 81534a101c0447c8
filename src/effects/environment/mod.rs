//! The light that surrounds a scene: a prefiltered cubemap, a sun, and cubemaps of the scenery.

mod cubemap;
mod filter;
mod local;
mod panorama;
mod sun;

pub use cubemap::Environment;
pub use local::{LocalCubemap, LocalCubemapData};
pub use panorama::{Panorama, luminance, upload_radiance};
pub use sun::Sun;
