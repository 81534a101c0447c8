//! Ripples and wakes as the CPU has them: a copy of the GPU's windows, with no Vulkan.

use glam::{DVec2, IVec2, Vec2, Vec3};

use crate::glsl::glsl_constants;

glsl_constants! { "include/ripples.glsl":
    pub(crate) WINDOWS: usize = TW_RIPPLE_WINDOWS;
}
glsl_constants! { "ripples/pack.comp":
    SIGNED_BITS: u32 = SIGNED_BITS;
    FASTEST_RISE: f32 = FASTEST_RISE;
}

/// What ripples and wakes add to the surface at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WakePoint {
    /// Metres above the rest of the surface.
    pub height: f32,
    /// How that grows along x and z.
    pub slope: Vec2,
    /// How fast it grows, in m/s.
    pub rise: f32,
    /// From 0 to 1: white water, or the churned trail astern of a hull.
    pub foam: f32,
}

/// Where one window's cells lie, and how to read them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WakeWindow {
    /// The middle of the first cell.
    pub origin: DVec2,
    pub cell: f64,
    /// The greatest height that a cell can hold.
    pub highest: f32,
    /// Seconds by which heights are carried on at their rise, to make up for their age.
    pub lead: f32,
}

/// The ripples and wakes that the GPU has sent back, from `Ripples::copy_wakes`. It is plain data, which any number of
/// threads can read while frames are recorded. The default is calm water.
#[derive(Clone, Default)]
pub struct Wakes {
    windows: [Option<WakeWindow>; WINDOWS],
    /// Cells along a window's side.
    side: usize,
    /// Each window's in turn, row by row.
    cells: Vec<u32>,
}

impl Wakes {
    /// At a world (x, z). All is zero outside the windows.
    pub fn at(&self, point: DVec2) -> WakePoint {
        let windows = self.windows.iter().enumerate();
        let parts = windows.filter_map(|(index, window)| self.in_window(index, window.as_ref()?, point));
        let sum = parts.fold(WakePoint::default(), |sum, part| WakePoint {
            height: sum.height + part.height,
            slope: sum.slope + part.slope,
            rise: sum.rise + part.rise,
            foam: sum.foam.max(part.foam),
        });
        WakePoint { height: sum.height.clamp(-self.reach(), self.reach()), ..sum }
    }

    /// No height is further than this from zero.
    pub fn reach(&self) -> f32 {
        self.windows.iter().flatten().map(|window| window.highest).fold(0.0, f32::max)
    }

    /// Copies the cells of the windows that are there. It allocates only when `side` is larger than ever before.
    pub(crate) fn refresh(&mut self, side: usize, windows: [Option<WakeWindow>; WINDOWS], cells: &[u32]) {
        (self.side, self.windows) = (side, windows);
        self.cells.resize(WINDOWS * side * side, 0);
        let pairs = self.cells.chunks_exact_mut(side * side).zip(cells.chunks_exact(side * side));
        for ((own, arrived), _) in pairs.zip(windows).filter(|(_, window)| window.is_some()) {
            own.copy_from_slice(arrived);
        }
    }

    /// Filters as the GPU does: between four cells, each with the slope across its neighbours.
    fn in_window(&self, index: usize, window: &WakeWindow, point: DVec2) -> Option<WakePoint> {
        let place = (point - window.origin) / window.cell;
        // The outermost cells have faded to nothing.
        if !(place.cmpge(DVec2::ONE).all() && place.cmplt(DVec2::splat(self.side as f64 - 2.0)).all()) {
            return None;
        }
        let cell = |at: IVec2| {
            let [height, rise, foam] =
                unpack(self.cells[(index * self.side + at.y as usize) * self.side + at.x as usize]);
            Vec3::new(window.highest * height + window.lead * rise, rise, foam)
        };
        let (first, within) = (place.as_ivec2(), place.fract().as_vec2());
        let (mut mean, mut across) = (Vec3::ZERO, Vec2::ZERO);
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let (at, weight) = (first + corner, (1.0 - corner.as_vec2() - within).abs().element_product());
            mean += weight * cell(at);
            across += weight * Vec2::from(IVec2::AXES.map(|axis| cell(at + axis).x - cell(at - axis).x));
        }
        Some(WakePoint { height: mean.x, slope: across / (2.0 * window.cell as f32), rise: mean.y, foam: mean.z })
    }
}

/// A cell's height as a share of the highest, its rise and its foam.
fn unpack(word: u32) -> [f32; 3] {
    let signed = |field: u32| {
        let steps = (word << (32 - (field + 1) * SIGNED_BITS)).cast_signed() >> (32 - SIGNED_BITS);
        steps as f32 / ((1 << (SIGNED_BITS - 1)) - 1) as f32
    };
    let foam = (word >> (2 * SIGNED_BITS)) as f32 / (u32::MAX >> (2 * SIGNED_BITS)) as f32;
    [signed(0), FASTEST_RISE * signed(1), foam]
}
