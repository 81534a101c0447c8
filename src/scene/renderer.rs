//! How the sample engine draws a scene's water.

use crate::{effects::water::WaterPath, parameters};

parameters! {
    /// The sample engine's own choices.
    #[derive(Copy)]
    pub struct RendererSettings {
        /// Which of the library's three ways draws the water. They give the same picture.
        path: WaterPath = WaterPath::Compute;
        /// Whether it keeps a cubemap of its scenery, for water and metal to mirror. It needs `water.screen_reflections`.
        local_cubemap: bool = true;
    }
}
