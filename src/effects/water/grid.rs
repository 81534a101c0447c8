//! Lays the nested surface grids out for a view, and lists the tiles of them that it can see.

use glam::{DVec2, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{
    effects::view::{ResolvedView, ViewData},
    shader_struct,
};

/// From 2 m to 4 km for an eye on the water, and further for a higher one.
pub(super) const LEVELS: u32 = 12;
/// The workgroup of `bake.comp`.
pub(super) const TILE: UVec2 = UVec2::new(16, 8);

shader_struct! {
    /// See `shaders/water/grid.glsl`.
    pub(super) struct SurfaceGrid {
        pub(super) centre: Vec2,
        snap: Vec2,
        finest_texel: f32,
        side: f32,
        image_texel: f32,
        last_level: f32,
        reach: f32,
        clearance: f32,
        extent: f32,
        rings_a_metre: f32,
        uv_a_metre: f32,
        middle_uv: f32,
        filter_a_metre: f32,
        _padding: u32,
    }
}

impl SurfaceGrid {
    /// `level` is the still surface's height over the eye, and `reach` bounds the waves.
    pub(super) fn new(view: &ResolvedView, level: f32, reach: f32, image_side: u32) -> Self {
        let data = &view.data;
        let pixels = data.size.max_element() as f32;
        let (centre, clearance, side, flat_from);
        if view.orthographic {
            let (origin, direction) = ray(data, data.corner.as_vec2() + 0.5 * data.size.as_vec2());
            let half_width = 0.5 * pixels * data.ray_origin[0].xyz().length();
            let to_water = if direction.y.abs() > 0.01 { (level - origin.y) / direction.y } else { 0.0 };
            (centre, clearance) = ((origin + to_water * direction).xz(), half_width);
            (side, flat_from) = (0.5 * pixels, 2.0 * (half_width + reach) / direction.y.abs().max(1e-3));
        } else {
            let pixels_a_radian = data.pixel_width.y.recip();
            (centre, clearance) = (Vec2::ZERO, (level.abs() - 0.5 * reach).max(1.0));
            // That makes a texel 4 to 8 pixels wide. Where the tallest wave spans a third of a pixel,
            // the sea may as well be flat.
            (side, flat_from) = (0.5 * pixels_a_radian, 3.0 * reach * pixels_a_radian);
        }
        let side = (side.min(image_side as f32) as u32).next_multiple_of(2 * TILE.x).clamp(64, image_side) as f32;
        // A power of two keeps texels at the same places in the world as the eye climbs.
        let finest_texel = (4.0 * clearance / side).log2().floor().exp2();
        let finest_radius = finest_texel * (0.5 * side - 2.0);
        let last_level = (flat_from / finest_radius).log2().ceil().clamp(1.0, (LEVELS - 1) as f32);
        let in_texels = (view.eye.xz() + centre.as_dvec2()) / f64::from(finest_texel);
        Self {
            centre,
            snap: in_texels.rem_euclid(DVec2::splat(f64::from(1 << LEVELS))).as_vec2(),
            finest_texel,
            side,
            image_texel: 1.0 / image_side as f32,
            last_level,
            reach,
            clearance,
            extent: finest_radius * last_level.exp2(),
            // Two texels at the rim are spare, for the snapping and the filter.
            rings_a_metre: 2.0 / finest_radius,
            uv_a_metre: 1.0 / (finest_texel * image_side as f32),
            middle_uv: 0.5 * (side + 1.0) / image_side as f32,
            filter_a_metre: 2.8 / side,
            _padding: 0,
        }
    }

    /// Replaces `tiles` with those that some ray of the view may read, as `bake.comp` packs them.
    pub(super) fn list_tiles(&self, view: &ViewData, level: f32, tiles: &mut Vec<u32>) {
        // A ray reads texels up to two away, counting the snapping and the filter.
        const MARGIN: f32 = 2.5;
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } =
            Mat4::from_cols_array_2d(&side_planes(view).map(Vec4::into)).transpose();
        let slack = w + x * self.centre.x + z * self.centre.y + y * level + y.abs() * self.reach;
        // A plane along x is given a slant too small to matter, so that it bounds every row somewhere.
        let x = Vec4::select(x.abs().cmplt(Vec4::splat(1e-9)), Vec4::splat(1e-9), x);
        let (across, is_left) = (x.recip(), x.cmpgt(Vec4::ZERO));
        let (half, count) = (0.5 * self.side, self.side as u32 / TILE);
        tiles.clear();
        // Room for any view, so that a turning camera never allocates.
        tiles.reserve((LEVELS * count.element_product()) as usize);
        for layer in 0..=self.last_level as u32 {
            let texel = self.finest_texel * (1 << layer) as f32;
            // In texels from the centre. The next finer level serves this square.
            let hole = if layer == 0 { 0.0 } else { 0.5 * half - 1.0 - MARGIN };
            // One plane a lane. Each bounds a row's texels on one side, at `at_middle + a_row * z`.
            let (at_middle, a_row) = (-slack * across / texel, -z * across);
            let in_hole = |size: u32| ((half - hole) as u32 / size + 1)..((half + hole + 1.0).ceil() as u32 - 1) / size;
            let (hole_columns, hole_rows) = (in_hole(TILE.x), in_hole(TILE.y));
            for row in 0..count.y {
                let first = (row * TILE.y) as f32 - half;
                let edge = Vec4::select(
                    z.cmpgt(Vec4::ZERO),
                    Vec4::splat(first + (TILE.y - 1) as f32 + MARGIN),
                    Vec4::splat(first - MARGIN),
                );
                let bounds = half + at_middle + a_row * edge;
                let from = Vec4::select(is_left, bounds, Vec4::MIN).max_element() - MARGIN;
                let to = Vec4::select(is_left, Vec4::MAX, bounds).min_element() + MARGIN;
                if from > to || to < 0.0 {
                    continue;
                }
                // The casts round down, and stop at zero and at their largest value.
                let start = ((from + 1.0) / TILE.x as f32) as u32;
                let end = ((to / TILE.x as f32) as u32).min(count.x - 1) + 1;
                let has_hole = hole_rows.contains(&row) && !hole_columns.is_empty();
                let skipped = if has_hole { hole_columns.clone() } else { 0..0 };
                for columns in [start..end.min(skipped.start), start.max(skipped.end)..end] {
                    tiles.extend(columns.map(|column| column | row << 8 | layer << 16));
                }
            }
        }
    }
}

/// The origin and direction of a pixel's ray.
fn ray(view: &ViewData, pixel: Vec2) -> (Vec3, Vec3) {
    let at = |[x, y, constant]: [Vec4; 3]| (x * pixel.x + y * pixel.y + constant).xyz();
    (at(view.ray_origin), at(view.ray_direction))
}

/// The height over the eye of the near plane's lowest corner.
pub(super) fn lowest_ray_start(view: &ViewData) -> f32 {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let (origin, direction) = ray(view, view.corner.as_vec2() + corner * view.size.as_vec2());
        let (start, rate) = (view.pixel_from_local * origin.extend(1.0), view.pixel_from_local * direction.extend(0.0));
        origin.y + direction.y * (start.z - view.near_depth * start.w) / (view.near_depth * rate.w - rate.z)
    });
    corners.into_iter().fold(f32::MAX, f32::min)
}

/// The four sides of the view, each positive on the inside.
pub(super) fn side_planes(view: &ViewData) -> [Vec4; 4] {
    let [x, y, w] = [0, 1, 3].map(|row| view.pixel_from_local.row(row));
    let (start, end) = (view.corner.as_vec2(), (view.corner + view.size).as_vec2());
    [x - start.x * w, end.x * w - x, y - start.y * w, end.y * w - y]
}
