//! The level of detail of the surface's geometry for a view, which the clipmap and the mesh are laid out by.

use glam::{Vec2, Vec3Swizzles, Vec4Swizzles};

use super::fan::{Fan, Slab};
use crate::{effects::view::ResolvedView, glsl::glsl_constant, sea::Planet, shader_struct};

/// From 2 m to 4 km for an eye on the water, and further for a higher one.
pub(super) const LEVELS: u32 = 12;
/// A level's side is a multiple of this many cells.
const SIDE_STEP: u32 = 32;
/// That makes a cell 4 to 8 pixels wide, at high quality.
const CELLS_A_PIXEL: f32 = 0.5;

shader_struct! {
    /// `TwLod` in `shaders/include/lod.glsl`.
    pub(super) struct LodData {
        pub(super) centre: Vec2,
        pub(super) clearance: f32,
        extent: f32,
        filter_a_metre: f32,
        pub(super) reach: f32,
        _padding: Vec2,
    }
}

impl LodData {
    /// Leaves out the waves that levels of this side cannot hold.
    pub fn filter_as(&mut self, side: f32) {
        // At a level's rim, the filter is this many of its cells wide.
        const FILTER_CELLS: f32 = 1.4;
        self.filter_a_metre = 2.0 * FILTER_CELLS / side;
    }
}

/// How fine a view's levels may be.
#[derive(Clone, Copy)]
pub(super) struct Fineness {
    /// The most cells along a side.
    resolution: u32,
    cells_a_pixel: f32,
}

impl Fineness {
    /// With a share of high quality's cells for each pixel.
    pub fn new(resolution: u32, share: f32) -> Self {
        Self { resolution, cells_a_pixel: CELLS_A_PIXEL * share }
    }
}

/// Nested square levels about a centre, each with twice the last one's spacing.
#[derive(Clone, Copy)]
pub(super) struct Lod {
    pub data: LodData,
    /// Cells along a level's side.
    pub side: u32,
    pub finest_spacing: f32,
    /// Beyond it the sea is flat.
    pub last_level: u32,
    pub slab: Slab,
    /// For a view so narrow that those cells would be large on the screen. The filter then goes by it.
    pub fan: Option<Fan>,
}

impl Lod {
    /// The side that a setting of the resolution allows.
    pub fn most_side(resolution: u32) -> u32 {
        resolution.next_multiple_of(SIDE_STEP)
    }

    /// `level` is the still surface's height over the eye, and `reach` bounds the waves.
    pub fn new(view: &ResolvedView, planet: Planet, level: f32, reach: f32, fineness: Fineness) -> Self {
        const LEAST_CLEARANCE: f32 = 1.0;
        let (data, slab) = (&view.data, Slab { heights: [level - reach, level + reach], planet });
        if view.orthographic {
            let (origin, direction) = data.ray(data.corner.as_vec2() + 0.5 * data.size.as_vec2());
            let pixels = data.size.max_element() as f32;
            let clearance = 0.5 * pixels * data.ray_origin[0].xyz().length();
            let to_water = if direction.y.abs() > 0.01 { (level - origin.y) / direction.y } else { 0.0 };
            let centre = (origin + to_water * direction).xz();
            let extent = 2.0 * (clearance + reach) / direction.y.abs().max(1e-3);
            return Self::rings(
                LodData { centre, clearance, extent, reach, ..Default::default() },
                slab,
                pixels,
                fineness,
            );
        }
        // Where the tallest wave spans this share of a pixel, the sea may as well be flat.
        const UNSEEN: f32 = 1.0 / 3.0;
        // Those of one radian.
        let pixels = data.pixel_width.y.recip();
        let rings = |least_clearance: f32| {
            let clearance = (level.abs() - 0.5 * reach).max(LEAST_CLEARANCE).max(least_clearance);
            let wanted = LodData { clearance, extent: reach * pixels / UNSEEN, reach, ..Default::default() };
            Self::rings(wanted, slab, pixels, fineness)
        };
        Self::zoomed(view, rings, fineness).unwrap_or_else(|| rings(0.0))
    }

    /// Keeps as many cells across a narrow picture as a wide one has. `rings` takes a least clearance.
    fn zoomed(view: &ResolvedView, rings: impl Fn(f32) -> Self, fineness: Fineness) -> Option<Self> {
        // The span of the narrowest picture that counts as wide: 62°.
        const WIDE: f32 = 1.2;
        // A fan is not fixed in the world, so it must be this much finer than the rings.
        const WORTHWHILE: f32 = 1.25;
        const MOST_SIDE: f32 = 32_768.0;
        // Rows are not spent on cells under a centimetre, within so many metres of the eye.
        const LEAST_CELL: f32 = 0.01;
        const NEAR: f32 = 20.0;
        const CORNERS: f32 = glsl_constant!("include/lod.glsl", TW_LOD_CORNERS) as f32;

        let (view, most) = (&view.data, Self::most_side(fineness.resolution));
        let wanted = (fineness.cells_a_pixel / view.pixel_width.y).min(most as f32 * WIDE / view.span()).min(MOST_SIDE);
        let cell = Some(2.0 / wanted).filter(|_| wanted > WORTHWHILE * most as f32)?;
        let mut lod = rings((LEAST_CELL / cell).min(NEAR));
        let fan = Fan::new(view, &lod.slab, [lod.data.clearance, CORNERS * lod.data.extent], cell, [most, LEVELS])?;
        lod.fan = Some(fan);
        lod.data.filter_as(fan.ring_side());
        (fan.ring_side() > WORTHWHILE * most as f32).then_some(lod)
    }

    /// Levels that reach at least the wanted extent, if they can.
    fn rings(wanted: LodData, slab: Slab, pixels: f32, fineness: Fineness) -> Self {
        const LEAST_SIDE: u32 = 64;
        let side = Self::most_side(((fineness.cells_a_pixel * pixels) as u32).clamp(LEAST_SIDE, fineness.resolution));
        // A power of two keeps cells at the same places in the world as the eye climbs.
        let finest_spacing = (4.0 * wanted.clearance / side as f32).log2().floor().exp2();
        let mut lod = Self { data: wanted, side, finest_spacing, last_level: 0, slab, fan: None };
        lod.last_level = ((wanted.extent / lod.finest_radius()).log2().ceil() as u32).clamp(1, LEVELS - 1);
        lod.data.extent = lod.finest_radius() * (1 << lod.last_level) as f32;
        lod.data.filter_as(side as f32);
        lod
    }

    /// Two cells at the rim are spare, for the snapping and the filter.
    pub fn finest_radius(&self) -> f32 {
        self.finest_spacing * (self.side / 2 - 2) as f32
    }
}
