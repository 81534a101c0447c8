//! How splats and their tiles lie in the spray's image.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4Swizzles};

use crate::{effects::view::ViewData, glsl::glsl_constants, shader_struct};

glsl_constants! { "include/bindings/spray.glsl":
    pub GROUP: usize = TW_SPRAY_GROUP;
    pub MOST_GROUPS: usize = TW_SPRAY_GROUPS;
    COLUMNS: u32 = TW_SPRAY_COLUMNS;
    ROWS: u32 = TW_SPRAY_ROWS;
    LIST: u32 = TW_SPRAY_LIST;
    pub WIDTH: u32 = TW_SPRAY_WIDTH;
    pub HEIGHT: u32 = TW_SPRAY_HEIGHT;
}

const _: () = assert!(
    (HEIGHT * WIDTH - COLUMNS * ROWS * LIST) as usize >= (2 * GROUP + (COLUMNS + ROWS) as usize) * MOST_GROUPS,
    "the image holds every splat and mask"
);

shader_struct! {
    /// `TwSprayView` in `shaders/include/spray.glsl`.
    pub(super) struct SprayViewData {
        tile_bits: IVec2,
        sunward: Vec2,
    }
}

impl SprayViewData {
    pub fn new(view: &ViewData, sun_direction: Vec3) -> Self {
        const LEAST_TILE: u32 = 16;
        let side = |pixels: i32, tiles| (pixels as u32).div_ceil(tiles).max(LEAST_TILE).next_power_of_two();
        let [x, y] = [side(view.size.x, COLUMNS), side(view.size.y, ROWS)].map(|side| side.ilog2() as i32);
        let axis = |index: usize| (view.ray_origin[index] + view.ray_direction[index]).xyz().normalize_or_zero();
        Self { tile_bits: IVec2::new(x, y), sunward: [0, 1].map(|index| axis(index).dot(sun_direction)).into() }
    }

    pub(super) fn tile(&self) -> UVec2 {
        UVec2::ONE << self.tile_bits
    }
}
