//! What a layer of the surface gives to shaders. `surface.rs` lists the layers.

use glam::DVec3;

use crate::{Result, gpu::Image, sea::Loop};

/// Where and when a layer's data is wanted.
pub(crate) struct Moment {
    /// With Y up. Shaders measure from here.
    pub origin: DVec3,
    pub time: f64,
    pub looping: Loop,
    /// The still level that the surface is measured from, and whether a sea lies there.
    pub level: f64,
    pub has_sea: bool,
    /// For the layer as it was in the frame before this one.
    pub before: Option<u64>,
}

/// Its default is a layer that is not there.
pub(crate) trait Layer: Default {
    /// The twin of its GLSL struct.
    type Data;
    /// Whether it has a place among the surface's maps.
    const HAS_MAPS: bool = false;

    /// `None` if it is not there. It refuses bad settings.
    fn data(&self, moment: &Moment) -> Result<Option<Self::Data>>;

    /// An array image that is ready for compute shaders to filter.
    fn maps(&self) -> Option<&Image> {
        None
    }

    /// How far it can raise or lower the surface.
    fn reach(&self) -> f32 {
        0.0
    }
}
