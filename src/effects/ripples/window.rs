use glam::{DVec2, IVec2};

use super::sources::Hull;
use crate::{glsl::glsl_constant, parameters, sea::Resolution, shader_struct};

const WIDENING: f32 = glsl_constant!("include/ripples.glsl", TW_RIPPLE_WIDENING) as f32;
/// Waves last this many times longer in each window than in the one before.
pub(super) const LONGER_LIVED: f32 = 3.5;

/// How many times wider a window is than the first.
pub(super) fn scale(index: usize) -> f32 {
    WIDENING.powi(index as i32)
}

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

    /// How far a point is from its middle along x or z, in widths.
    pub fn off_centre(&self, point: DVec2) -> f64 {
        (point - self.centre()).abs().max_element() / self.width()
    }

    /// Whether all that has wrapped round since it lay at `other` is within the rim.
    pub fn is_near(&self, other: Self) -> bool {
        self.moved_from(other).abs().max_element() < self.side / 16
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

parameters! {
    /// The finest window of simulated water. Two more, 6 and 36 times as wide, take the wakes that outgrow it.
    #[derive(Copy)]
    pub struct RippleSettings {
        /// Cells along its side. The shortest ripple is about four cells long.
        resolution: Resolution = Resolution::R512;
        /// The length of its side. A tenth at each edge absorbs the waves.
        width: f32 = 96.0, "m", 1.0..=4000.0;
        /// No crest or trough gets further than this from the sea's own surface. A ship's get three times as far.
        highest: f32 = 0.6, "m", 0.01..=10.0;
        /// How long a long wave takes to fall to 37% of its height. Short ones die sooner.
        wave_life: f32 = 20.0, "s", 0.1..=1000.0;
        /// The same for the white water of a bow wave or a splash.
        foam_life: f32 = 1.8, "s", 0.1..=30.0;
        /// The same for the churned trail astern. A hull over a quarter of `width` long has it longer in proportion.
        trail_life: f32 = 12.0, "s", 0.1..=30.0;
        /// Whether they are sent back to the CPU, for a game's queries and buoyancy. No picture depends on it.
        read_back: bool = false;
    }
}

impl RippleSettings {
    /// One of the windows, round a point.
    pub(super) fn window(&self, index: usize, centre: DVec2) -> Window {
        let side = self.resolution.texels() as i32;
        let cell = f64::from(self.width) * f64::from(scale(index)) / f64::from(side);
        Window { first: DVec2::ZERO, cell, side }.round(centre)
    }

    pub(super) fn highest_in(&self, index: usize) -> f32 {
        self.highest * [1.0, 1.0, 3.0][index]
    }

    pub(super) fn wave_life_in(&self, index: usize) -> f32 {
        self.wave_life * LONGER_LIVED.powi(index as i32)
    }

    /// How many times longer than a boat's a hull's wake lasts.
    pub(super) fn stretch(&self, hull: &Hull) -> f32 {
        /// In widths.
        const LONGEST_BOAT: f32 = 0.25;
        const MOST: f32 = 16.0;
        (hull.size.max_element() / (LONGEST_BOAT * self.width)).clamp(1.0, MOST)
    }
}
