//! What hides that the cascades tile. `shaders/include/warp.glsl` is its twin, and says how.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, DVec4, Vec2, Vec4};

use super::{
    lanes::{Lanes, MOST, Points},
    turns,
};
use crate::glsl::glsl_constants;

glsl_constants! { "include/warp.glsl":
    BAND: f32 = TW_PATCH_BAND;
    DRIFT: f32 = TW_PATCH_DRIFT;
    KEY_X: u32 = TW_PATCH_KEY_X;
    KEY_Y: u32 = TW_PATCH_KEY_Y;
    SCRAMBLE: u32 = TW_PATCH_SCRAMBLE;
}

/// The warp at a point in each lane.
pub(crate) struct Warp<L = f32> {
    /// Moves every cascade but the first: `AMPLITUDE · (s₀ + s₁, s₂ + s₃)`, where sᵢ is the sine of the i-th phase.
    pub(super) shift: [L; 2],
    /// Moves the second cascade further.
    pub(super) drift: [L; 2],
    /// The copies of the first cascade that are blended, some with no weight.
    pub(super) patches: [Patch<L>; PATCHES],
}

/// One for each corner of a triangle of the lattice.
pub(super) const PATCHES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Patch<L> {
    /// In tiles.
    pub(super) offset: [L; 2],
    pub(super) weight: L,
}

impl Warp {
    pub(crate) const AMPLITUDE: f32 = 3.5;
    /// Radians a metre along x and along z, for each of the four sines.
    pub(crate) const RATES: [Vec4; 2] =
        [Vec4::new(0.0171, -0.0047, 0.0123, -0.0093), Vec4::new(0.0053, 0.0139, -0.0089, -0.0157)];
    const PHASES_AT_ORIGIN: DVec4 = DVec4::new(0.3, 1.9, 4.1, 5.3);
    /// From metres to the lattice of the patches' centres. They are less than a tile apart, so that no patch holds a
    /// wave twice, and its axes are (1, 0) and (−½, √3/2).
    pub(crate) const LATTICE: DMat2 = {
        const SPACING: f64 = 512.0;
        const ROOT_3: f64 = 1.732_050_807_568_877_2;
        DMat2::from_cols_array(&[1.0 / SPACING, 0.0, 1.0 / (ROOT_3 * SPACING), 2.0 / (ROOT_3 * SPACING)])
    };

    /// The four phases at a point, wrapped.
    pub(crate) fn phases(point: DVec2) -> Vec4 {
        TAU as f32 * Vec4::from([0, 1, 2, 3].map(|sine| phase(&Points::new::<f32>(&[point]), sine)))
    }

    /// Where a point lies in its cell of the lattice, and that cell's key.
    pub(crate) fn cell(point: DVec2) -> (Vec2, u32) {
        let (within, keys) = cells::<f32>(&Points::new::<f32>(&[point]));
        (within.into(), keys[0])
    }
}

impl<L: Lanes> Warp<L> {
    #[inline(always)]
    pub(super) fn at(points: &Points) -> Self {
        let zero = L::splat(0.0);
        let (mut shift, mut drift) = ([zero; 2], [zero; 2]);
        let mut patches = [Patch { offset: [zero; 2], weight: zero }; PATCHES];
        for sine in 0..4 {
            shift[sine / 2] = shift[sine / 2] + turns::sines(phase::<L>(points, sine)) * Warp::AMPLITUDE;
        }
        let ([x, y], keys) = cells::<L>(points);
        let barycentric = [x.max(y).complement(), (x - y).abs(), x.min(y)];
        let lift = -barycentric[0].max(barycentric[1]).max(barycentric[2]) + BAND;
        let mut weights = [zero; 3];
        for corner in 0..3 {
            weights[corner] = (barycentric[corner] + lift).at_least(0.0);
        }
        let scale =
            L::splat(1.0) / (weights[0] * weights[0] + weights[1] * weights[1] + weights[2] * weights[2]).sqrt();
        let (x, y) = (x.lanes(), y.lanes());
        for corner in 0..3 {
            let mut hashes = [0; MOST];
            for lane in 0..L::COUNT {
                let steps = [0, if x[lane] > y[lane] { KEY_X } else { KEY_Y }, KEY_X.wrapping_add(KEY_Y)];
                hashes[lane] = hash(keys[lane].wrapping_add(steps[corner]));
            }
            // Where the patch starts in a tile, as `unpackSnorm2x16` reads its hash.
            let mut offset = [zero; 2];
            for axis in 0..2 {
                let whole = L::from_fn(|lane| ((hashes[lane] << (16 - 16 * axis)).cast_signed() >> 16) as f32);
                offset[axis] = (whole * f32::from(i16::MAX).recip()).at_least(-1.0);
                drift[axis] = drift[axis] + barycentric[corner] * DRIFT * offset[axis];
            }
            patches[corner] = Patch { offset, weight: weights[corner] * scale };
        }
        Self { shift, drift, patches }
    }
}

/// In turns.
#[inline(always)]
fn phase<L: Lanes>(points: &Points, sine: usize) -> L {
    let rate = Vec2::new(Warp::RATES[0][sine], Warp::RATES[1][sine]).as_dvec2() / TAU;
    let start = Warp::PHASES_AT_ORIGIN[sine] / TAU;
    L::from_fn(|lane| turns::wrapped(points.at(lane).dot(rate) + start))
}

#[inline(always)]
fn cells<L: Lanes>(points: &Points) -> ([L; 2], [u32; MOST]) {
    let (mut keys, within_x) = turns::split_wide(|lane| points.at(lane).dot(Warp::LATTICE.row(0)));
    let (rows, within_y) = turns::split_wide(|lane| points.at(lane).dot(Warp::LATTICE.row(1)));
    for lane in 0..L::COUNT {
        keys[lane] = keys[lane].wrapping_mul(KEY_X).wrapping_add(rows[lane].wrapping_mul(KEY_Y));
    }
    ([within_x, within_y], keys)
}

#[inline(always)]
fn hash(key: u32) -> u32 {
    let hash = (key ^ key >> 16).wrapping_mul(SCRAMBLE);
    hash ^ hash >> 15
}
