//! What hides that the cascades tile. `shaders/include/warp.glsl` is its twin, and says how.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, DVec4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::turns;
use crate::glsl::glsl_constants;

glsl_constants! { "include/warp.glsl":
    BAND: f32 = TW_PATCH_BAND;
    DRIFT: f32 = TW_PATCH_DRIFT;
    KEY_X: u32 = TW_PATCH_KEY_X;
    KEY_Y: u32 = TW_PATCH_KEY_Y;
    SCRAMBLE: u32 = TW_PATCH_SCRAMBLE;
}

/// The warp at one point.
pub(crate) struct Warp {
    /// Moves every cascade but the first: `AMPLITUDE · (s₀ + s₁, s₂ + s₃)`, where sᵢ is the sine of the i-th phase.
    pub(super) shift: Vec2,
    /// Moves the second cascade further.
    pub(super) drift: Vec2,
    pub(super) patches: Patches,
}

/// The copies of the first cascade that are blended at a point.
#[derive(Clone, Copy, Default)]
pub(super) struct Patches {
    /// Each one's offset in tiles, and its weight.
    copies: [(Vec2, f32); 3],
    count: usize,
}

impl Patches {
    /// The weighted sum of what `read` finds at each offset.
    #[inline(always)]
    pub(super) fn blend(&self, mut read: impl FnMut(Vec2) -> Vec4) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for &(offset, weight) in &self.copies[..self.count] {
            sum += weight * read(offset);
        }
        sum
    }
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

    #[inline]
    pub(super) fn at(point: DVec2) -> Self {
        let sines = Self::AMPLITUDE * turns::sines(Self::turns(point));
        let (within, key) = Self::cell(point);
        let steps = [0, if within.x > within.y { KEY_X } else { KEY_Y }, KEY_X.wrapping_add(KEY_Y)];
        let barycentric = Vec3::new(1.0 - within.max_element(), (within.x - within.y).abs(), within.min_element());
        let weights = (barycentric + (BAND - barycentric.max_element())).max(Vec3::ZERO).normalize();
        let (mut drift, mut patches) = (Vec2::ZERO, Patches::default());
        for (corner, step) in steps.into_iter().enumerate() {
            let offset = offset(key.wrapping_add(step));
            drift += DRIFT * barycentric[corner] * offset;
            patches.copies[patches.count] = (offset, weights[corner]);
            patches.count += usize::from(weights[corner] > 0.0);
        }
        Self { shift: sines.xz() + sines.yw(), drift, patches }
    }

    /// The four phases at a point, wrapped.
    pub(crate) fn phases(point: DVec2) -> Vec4 {
        TAU as f32 * Self::turns(point)
    }

    /// Where a point lies in its cell of the lattice, and that cell's key.
    #[inline]
    pub(crate) fn cell(point: DVec2) -> (Vec2, u32) {
        let [(x, within_x), (y, within_y)] = (Self::LATTICE * point).to_array().map(turns::split_one);
        (Vec2::new(within_x, within_y), x.wrapping_mul(KEY_X).wrapping_add(y.wrapping_mul(KEY_Y)))
    }

    #[inline]
    fn turns(point: DVec2) -> Vec4 {
        let phases = Self::RATES[0].as_dvec4() * point.x + Self::RATES[1].as_dvec4() * point.y;
        let all = (phases + Self::PHASES_AT_ORIGIN) * TAU.recip();
        Vec4::from(all.to_array().map(turns::wrapped))
    }
}

/// Where the patch with this key starts in a tile, as `unpackSnorm2x16` reads its hash.
#[inline]
fn offset(key: u32) -> Vec2 {
    let hash = (key ^ key >> 16).wrapping_mul(SCRAMBLE);
    let hash = hash ^ hash >> 15;
    (Vec2::new((hash as i16).into(), ((hash >> 16) as i16).into()) / f32::from(i16::MAX)).max(Vec2::NEG_ONE)
}
