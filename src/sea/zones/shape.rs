//! The shapes of zones, as the words that `shaders/include/zone_shapes.glsl` reads, and that file's twin.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, UVec4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::{
    Error, Result,
    glsl::glsl_constants,
    parameters,
    sea::{Bend, Course, Outline},
};

glsl_constants! { "include/zone_shapes.glsl":
    CIRCLE: u32 = TW_CIRCLE;
    POLYGON: u32 = TW_POLYGON;
    SPLINE: u32 = TW_SPLINE;
    MASK: u32 = TW_MASK;
    SIDES_A_RUN: usize = TW_SIDES_A_RUN;
}

/// The most that half of a shape may measure, in metres.
const LARGEST: f32 = 1e6;

parameters! {
    /// A point that a spline passes through.
    #[derive(Copy)]
    pub struct Knot {
        /// Its x.
        x: f64 = 0.0, "m", -1e7..=1e7;
        /// Its z.
        z: f64 = 0.0, "m", -1e7..=1e7;
        /// From edge to edge.
        width: f64 = 10.0, "m", 0.1..=5000.0;
    }
}

/// Where a zone acts, in (x, z) from the zone's centre. A copy shares its data, so it costs no allocation.
#[derive(Clone, Debug, PartialEq)]
pub struct ZoneShape {
    pub(crate) kind: u32,
    /// Of its bounds. Its words are measured from here.
    pub(super) middle: DVec2,
    pub(crate) half_size: Vec2,
    /// No point lies further inside.
    deepest: f32,
    pub(crate) count: u32,
    pub(crate) words: Option<Arc<[UVec4]>>,
}

/// `TwCover`.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    pub inside: f32,
    pub weight: f32,
    pub gradient: Vec2,
    pub downstream: Vec2,
}

impl ZoneShape {
    /// The most values along a side of a mask.
    pub const MOST_MASK_SIDE: u32 = 512;

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self {
            kind: CIRCLE,
            middle: DVec2::ZERO,
            half_size: Vec2::splat(radius),
            deepest: radius,
            count: 0,
            words: None,
        }
    }

    /// A polygon.
    pub fn polygon(outline: &Outline) -> Self {
        let corners = outline.edges().chain(outline.edges().take(1)).map(|[from, _]| from.extend(0.0));
        Self::of_sides(POLYGON, &corners.collect::<Vec<_>>())
    }

    /// A band along a smooth curve through 2 to 256 knots, with round ends.
    pub fn spline(knots: &[Knot]) -> Result<Self> {
        const SIDES_A_SPAN: usize = 8;
        const MOST_SIDES: usize = 512;
        let bends: Vec<_> = knots.iter().map(|&Knot { x, z, width }| Bend { x, z, level: 0.0, width }).collect();
        let course = Course::new(&bends)?;
        let sides = (SIDES_A_SPAN * (knots.len() - 1)).min(MOST_SIDES);
        let stations = (0..=sides).map(|index| course.station(course.length() * index as f64 / sides as f64));
        let corners: Vec<_> = stations.map(|station| station.centre.extend(0.5 * station.width)).collect();
        Ok(Self {
            deepest: corners.iter().fold(0.0, |most, corner| most.max(corner.z as f32)),
            ..Self::of_sides(SPLINE, &corners)
        })
    }

    /// A picture of weights, from 0 for none to 255 for all, in rows from least z. It covers `extent` metres about
    /// the centre, and is filtered linearly. A dry zone's edge lies at half weight.
    pub fn mask(size: UVec2, weights: &[u8], extent: Vec2) -> Result<Self> {
        if size.min_element() < 2 || size.max_element() > Self::MOST_MASK_SIDE {
            let problem = format!("it is {}×{}, but a side must have 2 to {}", size.x, size.y, Self::MOST_MASK_SIDE);
            return Err(Error::misuse("mask", problem));
        }
        if weights.len() != size.element_product() as usize {
            return Err(Error::misuse("mask", "its weights do not fill its size"));
        }
        let mut words = vec![UVec4::ZERO; weights.len().div_ceil(size_of::<UVec4>())];
        bytemuck::cast_slice_mut(&mut words)[..weights.len()].copy_from_slice(weights);
        let (count, words) = (size.x | size.y << 16, Some(words.into()));
        let shape = Self { kind: MASK, half_size: 0.5 * extent, count, words, ..Self::circle(1.0) };
        shape.check().map(|()| shape)
    }

    /// From each corner's x, z and half width.
    fn of_sides(kind: u32, corners: &[DVec3]) -> Self {
        let bounds = |corners: &[DVec3]| {
            let grown = |[min, max]: [DVec2; 2], corner: &DVec3| {
                [min.min(corner.xy() - corner.z), max.max(corner.xy() + corner.z)]
            };
            corners.iter().fold([DVec2::MAX, DVec2::MIN], grown)
        };
        let ([min, max], count) = (bounds(corners), corners.len() - 1);
        let (middle, half_size) = (min.midpoint(max), (0.5 * (max - min)).as_vec2());
        let mut words = Vec::new();
        for first in (0..count).step_by(SIDES_A_RUN) {
            let run = &corners[first..=count.min(first + SIDES_A_RUN)];
            let [min, max] = bounds(run).map(|corner| (corner - middle).as_vec2());
            words.push(Vec4::from((min, max)));
            words.extend(run.iter().map(|corner| (corner - middle.extend(0.0)).as_vec3().extend(0.0)));
        }
        let words = Some(bytemuck::cast_slice(&words).into());
        Self { kind, middle, half_size, deepest: half_size.min_element(), count: count as u32, words }
    }

    pub(super) fn check(&self) -> Result<()> {
        if (self.half_size.cmpgt(Vec2::ZERO) & self.half_size.cmple(Vec2::splat(LARGEST))).all() {
            return Ok(());
        }
        Err(Error::misuse("zone", "its shape must measure more than 0, and at most 2,000 km"))
    }

    /// The nearest to a wanted feather that lets the zone reach its whole strength.
    pub(super) fn feather(&self, wanted: f32) -> f32 {
        const SHARPEST: f32 = 0.01;
        wanted.min(self.deepest).max(SHARPEST)
    }

    /// `tw_cover`.
    #[inline]
    pub(super) fn cover(&self, point: Vec2, feather: f32) -> Cover {
        let cover = match &self.words {
            Some(words) if self.kind == MASK => return self.mask_cover(bytemuck::cast_slice(words), point),
            Some(words) => self.sides_cover(bytemuck::cast_slice(words), point, feather),
            None => Cover {
                inside: self.half_size.x - point.length(),
                gradient: -point.normalize_or_zero(),
                ..Cover::default()
            },
        };
        let share = (cover.inside / feather).clamp(0.0, 1.0);
        let gradient = cover.gradient * (6.0 * share * (1.0 - share) / feather);
        Cover { weight: share * share * (3.0 - 2.0 * share), gradient, ..cover }
    }

    fn mask_cover(&self, weights: &[u8], point: Vec2) -> Cover {
        let size = UVec2::new(self.count & 0xffff, self.count >> 16);
        let (texel, rim) = (2.0 * self.half_size / size.as_vec2(), (self.half_size - point.abs()).min_element());
        let place = ((point + self.half_size) / texel - 0.5).clamp(Vec2::ZERO, (size - 1).as_vec2());
        let first = place.as_uvec2().min(size - 2);
        let value = |corner: u32| f32::from(weights[((first.y + corner / 2) * size.x + first.x + corner % 2) as usize]);
        let (values, share) = (Vec4::from([0, 1, 2, 3].map(value)) / 255.0, place - first.as_vec2());
        let (rows, rises) = (values.xz().lerp(values.yw(), share.x), values.yw() - values.xz());
        let weight = rows.x + (rows.y - rows.x) * share.y;
        Cover {
            inside: rim.min((weight - 0.5) * texel.min_element()),
            weight: if rim > 0.0 { weight } else { 0.0 },
            gradient: Vec2::new(rises.x + (rises.y - rises.x) * share.y, rows.y - rows.x) / texel,
            downstream: Vec2::ZERO,
        }
    }

    fn sides_cover(&self, words: &[[f32; 4]], point: Vec2, feather: f32) -> Cover {
        let (is_polygon, mut odd) = (self.kind == POLYGON, false);
        let (mut nearest, mut towards, mut downstream) = (-feather, Vec2::ZERO, Vec2::ZERO);
        for run in words.chunks(SIDES_A_RUN + 2) {
            let beyond = (Vec4::from(run[0]) - Vec4::from((point, point))) * Vec4::new(1.0, 1.0, -1.0, -1.0);
            if if is_polygon { beyond.yzw().max_element() > feather } else { beyond.max_element() > 0.0 } {
                continue;
            }
            for ends in run[1..].array_windows() {
                let [from, to] = ends.map(|corner| Vec3::from_slice(&corner) - point.extend(0.0));
                let along = (to - from).xy();
                let closest =
                    from.lerp(to, (-from.xy().dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0));
                let inside = closest.z - closest.xy().length();
                if inside > nearest {
                    (nearest, towards) = (inside, closest.xy());
                }
                downstream += along * inside.max(0.0).powi(2);
                odd ^= (from.y > 0.0) != (to.y > 0.0) && (from.x * to.y > from.y * to.x) == (to.y > from.y);
            }
        }
        let sense = if is_polygon && odd { -1.0 } else { 1.0 };
        let (gradient, downstream) = (sense * towards.normalize_or_zero(), downstream.normalize_or_zero());
        Cover { inside: sense * nearest, weight: 0.0, gradient, downstream }
    }
}
