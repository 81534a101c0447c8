use glam::{DVec2, IVec2};

use crate::shader_struct;

shader_struct! {
    /// See `shaders/ripples/window.glsl`.
    pub(super) struct WindowData {
        pub(super) corner: IVec2,
        cell: f32,
        side: i32,
    }
}

/// A square of the world's cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    /// Whole numbers, which may be too large for an `i32`.
    pub first: DVec2,
    pub cell: f64,
    pub side: i32,
}

impl Window {
    /// Moved by whole cells, so that no wave is ever resampled.
    pub fn round(self, centre: DVec2) -> Self {
        Self { first: (centre / self.cell).round() - f64::from(self.side / 2), ..self }
    }

    /// The middle of the first cell.
    pub fn origin(&self) -> DVec2 {
        (self.first + 0.5) * self.cell
    }

    pub fn width(&self) -> f64 {
        f64::from(self.side) * self.cell
    }

    pub fn centre(&self) -> DVec2 {
        (self.first + f64::from(self.side / 2)) * self.cell
    }

    /// How many cells it lies from another, up to a whole side.
    pub fn moved_from(&self, other: Self) -> IVec2 {
        (self.first - other.first).as_ivec2().clamp(IVec2::splat(-self.side), IVec2::splat(self.side))
    }

    pub fn data(&self) -> WindowData {
        let corner = self.first.rem_euclid(DVec2::splat(self.side.into())).as_ivec2();
        WindowData { corner, cell: self.cell as f32, side: self.side }
    }
}
