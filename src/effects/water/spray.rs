//! Spray from whitecaps and surf: its settings for a view.

use glam::{IVec2, IVec4, Vec2, Vec3Swizzles, Vec4};

use crate::{
    effects::view::ResolvedView,
    sea::{Conditions, Sea},
    shader_struct,
};

/// Cells along a side of each of the two grids.
pub(super) const CELLS: u32 = 128;
const CELL_SIZES: [f64; 2] = [1.25, 5.0];
/// As in `shaders/water/spray.glsl`.
const LIFE: f64 = 1.6;

shader_struct! {
    /// See `shaders/water/inputs.glsl`.
    pub(super) struct Spray {
        cells: [Vec4; 2],
        first_cells: IVec4,
        wind: Vec2,
        wind_share: f32,
        clock: f32,
        cover: f32,
        pub(super) layers: u32,
        lives: f32,
        _padding: u32,
    }
}

impl Spray {
    pub(super) fn new(amount: f32, sea: &Sea, view: &ResolvedView, centre: Vec2, time: f64) -> Self {
        let firsts = CELL_SIZES.map(|size| ((view.eye.xz() + centre.as_dvec2()) / size).round() - f64::from(CELLS / 2));
        // They wrap as the shader's integers do.
        let [near, far] = firsts.map(|first| IVec2::from(first.to_array().map(|cell| cell as i64 as i32)));
        let cells = [0, 1].map(|ring| {
            let size = CELL_SIZES[ring];
            (firsts[ring] * size - view.eye.xz()).extend(size).extend(size * f64::from(CELLS / 2 - 1)).as_vec4()
        });
        let Conditions { wind, height_deviation, .. } = sea.conditions(time);
        let has_surf = sea.shore().is_some_and(|shore| shore.wave_height(height_deviation) > 0.3);
        let (clock, lives) = sea.state().looping().clock(time, LIFE);
        let flies = amount > 0.0 && (has_surf || wind_share(wind) > 0.0);
        Self {
            cells,
            first_cells: IVec4::from((near, far)),
            wind,
            wind_share: wind_share(wind),
            clock,
            lives,
            cover: 0.5 * amount / puffs(view) as f32,
            layers: if flies { 2 * puffs(view) } else { 0 },
            _padding: 0,
        }
    }
}

/// Crests start to blow off at Beaufort 6 or 7.
fn wind_share(wind: Vec2) -> f32 {
    ((wind.length() - 12.0) / 10.0).clamp(0.0, 2.0)
}

/// The same spray is shared among more, fainter drops when there are more pixels to show them.
fn puffs(view: &ResolvedView) -> u32 {
    (view.data.size.y as u32 / 40).clamp(1, 48)
}
