use glam::{UVec2, Vec2};

use crate::{Error, Result, shader_struct};

/// The rectangle of a 2D world that fills the viewport or target image. Its y points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Canvas {
    /// The bottom left, in canvas units.
    pub corner: Vec2,
    /// Canvas units across and up.
    pub size: Vec2,
    /// Pixels across and down.
    pub pixels: UVec2,
}

shader_struct! {
    /// `TwCanvas` in `shaders/include/canvas.glsl`. A uniform block pads it to 32 bytes.
    pub struct CanvasData {
        corner: Vec2,
        size: Vec2,
        pixels: Vec2,
        _padding: Vec2,
    }
}

impl Canvas {
    /// The size that every default position is chosen for.
    pub const STANDARD: Vec2 = Vec2::new(1920.0, 1080.0);

    /// As much of the middle of the [standard](Self::STANDARD) canvas as fills `pixels` unstretched.
    pub fn new(pixels: UVec2) -> Self {
        let size = pixels.as_vec2() * (Self::STANDARD / pixels.as_vec2()).min_element();
        Self { corner: (Self::STANDARD - size) / 2.0, size, pixels }
    }

    /// For shaders. Refuses a canvas that is empty or not finite.
    pub fn data(&self) -> Result<CanvasData> {
        let Self { corner, size, pixels } = *self;
        if !(corner + size).is_finite() || size.min_element() <= 0.0 || pixels.min_element() == 0 {
            return Err(Error::misuse("canvas", format!("it is empty or not finite: {size} at {corner} on {pixels}")));
        }
        Ok(CanvasData { corner, size, pixels: pixels.as_vec2(), _padding: Vec2::ZERO })
    }

    pub(super) fn require_pixels(&self, target: UVec2) -> Result<()> {
        if self.pixels == target {
            return Ok(());
        }
        Err(Error::misuse("target", format!("it has {target} pixels, but the canvas has {}", self.pixels)))
    }
}
