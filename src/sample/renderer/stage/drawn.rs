use super::shadow::ShadowMap;
use crate::{effects::environment::LocalCubemap, gpu::Image};

/// A frame of a `Stage`. Every image is in `Access::COMPUTE_READ`, and is expected there at the next frame.
pub struct Drawn<'a> {
    /// Linear RGBA16F.
    pub colour: &'a Image,
    /// D32, reversed, and 0 where the sky shows.
    pub depth: &'a Image,
    /// The shadows of what stands still, and of the objects. A point is lit if both say so.
    pub shadows: &'a [ShadowMap; 2],
    /// Of the scenery, placed from the eye, if the stage keeps one.
    pub cubemap: Option<LocalCubemap>,
}
