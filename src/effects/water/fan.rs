//! The grid that takes the place of the clipmap's rings in a narrow view, which sees little of any ring.
//!
//! Its columns spread from an apex behind the eye, and its rows lie further apart in proportion, so that every cell is
//! about square, as large on the screen as any other, and in view. The rows are cut into strips that lie side by side in
//! the clipmap's layers. `shaders/water/clipmap.glsl` reads it.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{effects::view::ViewData, glsl::glsl_constants, sea::Planet, shader_struct};

glsl_constants! { "water/clipmap.comp":
    TILE_WIDTH: u32 = TILE_WIDTH;
    TILE_HEIGHT: u32 = TILE_HEIGHT;
}
/// The texels that a workgroup fills.
pub(super) const TILE: UVec2 = UVec2::new(TILE_WIDTH, TILE_HEIGHT);
/// Columns or rows beyond what the view spans, for the snapping and the filter.
const SPARE: f32 = 5.0;
/// Rows that a strip shares with the next, for the filter.
const OVERLAP: u32 = 2;

shader_struct! {
    /// `Fan` in `shaders/water/clipmap.glsl`.
    pub(super) struct FanData {
        axis: Vec2,
        setback: f32,
        cell: f32,
        first: Vec2,
        last: Vec2,
        strip: Vec2,
        strips_a_layer: f32,
        _padding: u32,
    }
}

/// The heights over the eye between which the sea lies, before it is bent.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    pub heights: [f32; 2],
    pub planet: Planet,
}

impl Slab {
    /// Those between which it is drawn over a rectangle.
    pub fn over(&self, rectangle: [Vec2; 2]) -> [f32; 2] {
        let [least, most] = self.planet.drops(rectangle.map(|corner| corner.as_dvec2()));
        [self.heights[0] - most as f32, self.heights[1] - least as f32]
    }

    /// The eye depths between which any ray of a frustum may meet the sea, within `furthest` metres on the level.
    fn depths(&self, corners: &[Vec3; 4], axis: Vec2, furthest: f32) -> Option<[f32; 2]> {
        let least = |measure: &dyn Fn(&Vec3) -> f32| f64::from(corners.iter().map(measure).fold(f32::MAX, f32::min));
        let rises = [least(&|ray| ray.y), -least(&|ray| -ray.y)];
        let speeds = [least(&|ray| ray.xz().dot(axis)).max(0.0), -least(&|ray| -ray.xz().length())];
        let [bottom, top] = self.heights.map(f64::from);
        // No ray passes lower over the sea than the first, or higher than the second.
        let [enters, leaves] = self.planet.under(rises[0], speeds[0], top)?;
        let sinks = self.planet.under(rises[1], speeds[1], bottom).map(|[from, _]| from).filter(|&from| from > 0.0);
        let horizon = self.planet.horizon(top.abs().max(bottom.abs())) + self.planet.horizon(top - bottom);
        let end = leaves.min(sinks.unwrap_or(f64::MAX)).min(horizon.min(furthest.into()) / speeds[0]);
        Some([enters.max(0.0) as f32, end as f32]).filter(|[from, to]| from < to && to.is_finite())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fan(FanData);

impl Fan {
    /// The finest that fits `layers` of `side` texels and holds all the sea that a view sees, with cells of no less than
    /// `finest` times their distance from the apex, which is `setback` behind the eye. There is none if no sea is in
    /// view, or if the view spreads too widely about the point under the eye.
    pub fn new(
        view: &ViewData,
        sea: &Slab,
        [setback, furthest]: [f32; 2],
        finest: f32,
        [side, layers]: [u32; 2],
    ) -> Option<Self> {
        // Of the setback, and in widths for each distance from the apex.
        const NEAREST: f32 = 0.2;
        const WIDEST: f32 = 3.0;
        // The axis and the cell go in steps, so that jitter leaves the grid as it is. These are of the view's span, and
        // in each doubling.
        const TURNING: f32 = 0.25;
        const CELL_STEPS: f32 = 4.0;

        let rays = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|corner| view.ray(view.corner.as_vec2() + corner * view.size.as_vec2()).1);
        let step = (TURNING * view.span()).log2().floor().exp2();
        let axis = Vec2::from_angle((rays.iter().sum::<Vec3>().xz().to_angle() / step).round() * step);
        // Both coordinates are at their extremes in the corners of that part of the frustum.
        let (mut least, mut most) = (Vec2::MAX, Vec2::MIN);
        for point in sea.depths(&rays, axis, furthest)?.into_iter().flat_map(|depth| rays.map(|ray| depth * ray.xz())) {
            let along = Some(point.dot(axis) + setback).filter(|&along| along > NEAREST * setback)?;
            let place = Vec2::new(point.dot(axis.perp()) / along, (along / setback).ln());
            (least, most) = (least.min(place), most.max(place));
        }
        let span = Some(most - least).filter(|span| span.x < WIDEST)?;

        let rows = side - OVERLAP;
        let fitting =
            |width: u32| (span / (UVec2::new(width, side / width * layers * rows).as_vec2() - SPARE)).max_element();
        let width = (TILE.x..=side).step_by(TILE.x as usize).min_by(|&a, &b| fitting(a).total_cmp(&fitting(b)))?;
        let cell = ((fitting(width).log2() * CELL_STEPS).ceil() / CELL_STEPS).exp2().max(finest);
        let first = (least / cell).floor() - 1.0;
        Some(Self(FanData {
            axis,
            setback,
            cell,
            first,
            last: (most / cell).ceil() - first,
            strip: UVec2::new(width, rows).as_vec2(),
            strips_a_layer: (side / width) as f32,
            _padding: 0,
        }))
    }

    pub fn data(&self) -> FanData {
        self.0
    }

    /// The side of rings whose cells would be as fine.
    pub fn ring_side(&self) -> f32 {
        2.0 / self.0.cell
    }

    /// Each tile that holds any of it, and its layer.
    pub fn tiles(&self) -> impl Iterator<Item = (UVec2, u32)> {
        let (last, strip, strips) = (self.0.last.as_uvec2(), self.0.strip.as_uvec2(), self.0.strips_a_layer as u32);
        (0..=last.y / strip.y).flat_map(move |index| {
            let in_strip = UVec2::new(last.x, (last.y - index * strip.y).min(strip.y));
            let (count, start) = ((in_strip + 1) / TILE + 1, index % strips * strip.x / TILE.x);
            (0..count.element_product()).map(move |at| (UVec2::new(start + at % count.x, at / count.x), index / strips))
        })
    }
}
