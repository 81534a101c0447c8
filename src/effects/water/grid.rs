//! Lays the nested surface grids out for a view, and lists the tiles of them that it can see.

use glam::{DVec2, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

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
        let planes = side_planes(view);
        let (half, count) = (0.5 * self.side, self.side as u32 / TILE);
        tiles.clear();
        // Room for any view, so that a turning camera never allocates.
        tiles.reserve((LEVELS * count.element_product()) as usize);
        for layer in 0..=self.last_level as u32 {
            let texel = self.finest_texel * (1 << layer) as f32;
            // In texels from the centre. The next finer level serves this square.
            let hole = if layer == 0 { 0.0 } else { 0.5 * half - 1.0 - MARGIN };
            let span = |tile: u32, size: u32| Vec2::new((tile * size) as f32, ((tile + 1) * size - 1) as f32) - half;
            for row in 0..count.y {
                let rows = span(row, TILE.y);
                let z = self.centre.y + (rows + Vec2::new(-MARGIN, MARGIN)) * texel;
                let (mut from, mut to) = (f32::MIN, f32::MAX);
                for plane in planes {
                    let height = plane.y * level + plane.y.abs() * self.reach;
                    let slack = plane.w + plane.x * self.centre.x + height + (plane.z * z).max_element();
                    let bound = -slack / (plane.x * texel);
                    if plane.x > 0.0 {
                        from = from.max(bound - MARGIN);
                    } else if plane.x < 0.0 {
                        to = to.min(bound + MARGIN);
                    } else if slack < 0.0 {
                        to = f32::MIN;
                    }
                }
                let row_in_hole = rows.abs().max_element() < hole;
                let seen = (0..count.x).filter(|&column| {
                    let columns = span(column, TILE.x);
                    columns.y >= from && columns.x <= to && !(row_in_hole && columns.abs().max_element() < hole)
                });
                if from <= to {
                    tiles.extend(seen.map(|column| column | row << 8 | layer << 16));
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
