//! Eight lanes, in AVX2.

use std::{
    arch::x86_64::*,
    ops::{Add, Div, Mul, Neg, Sub},
};

use bytemuck::{Pod, Zeroable, cast};
use glam::Vec4;
use half::f16;

use super::{Lanes, MOST};

#[cfg(test)]
thread_local! {
    /// Lets a test take the path of a processor without them.
    pub(crate) static IS_WITHHELD: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[inline]
pub(crate) fn is_supported() -> bool {
    #[cfg(test)]
    if IS_WITHHELD.get() {
        return false;
    }
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("f16c")
}

/// What is inlined into this is compiled with those features.
#[target_feature(enable = "avx2,f16c")]
pub(crate) fn enter<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Its methods need those features, so only `with_widest!` may name it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Eight(__m256);

macro_rules! avx {
    ($work:expr) => {
        // SAFETY: the type is only used once `is_supported` has said yes.
        unsafe { $work }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident,)+) => {$(
        impl $operator for Eight {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx!($instruction(self.0, other.0)))
            }
        }

        impl $operator<f32> for Eight {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )+};
}

operators! {
    Add add _mm256_add_ps,
    Sub sub _mm256_sub_ps,
    Mul mul _mm256_mul_ps,
    Div div _mm256_div_ps,
}

impl Neg for Eight {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::splat(-0.0) - self
    }
}

impl Lanes for Eight {
    methods! {
        fn splat(number: f32) -> Self = Self(avx!(_mm256_set1_ps(number)));
        fn from_lanes(lanes: [f32; MOST]) -> Self = cast(lanes);
        fn lanes(self) -> [f32; MOST] = cast(self);
        fn min(self, other: Self) -> Self = Self(avx!(_mm256_min_ps(self.0, other.0)));
        fn max(self, other: Self) -> Self = Self(avx!(_mm256_max_ps(self.0, other.0)));
        fn sqrt(self) -> Self = Self(avx!(_mm256_sqrt_ps(self.0)));
        fn abs(self) -> Self = Self(avx!(_mm256_andnot_ps(Self::splat(-0.0).0, self.0)));
        fn copysign(self, sign: Self) -> Self =
            Self(avx!(_mm256_or_ps(self.abs().0, _mm256_and_ps(Self::splat(-0.0).0, sign.0))));
        fn widened(texel: [f16; 4]) -> Vec4 = cast(avx!(_mm_cvtph_ps(_mm_cvtsi64_si128(cast(texel)))));
    }

    #[inline(always)]
    fn texels(channels: [Self; 4]) -> [Vec4; MOST] {
        let mut texels = [Vec4::ZERO; MOST];
        for (lane, Self(both)) in transposed_halves(channels).iter().enumerate() {
            texels[lane] = cast(avx!(_mm256_castps256_ps128(*both)));
            texels[lane + 4] = cast(avx!(_mm256_extractf128_ps::<1>(*both)));
        }
        texels
    }

    #[inline(always)]
    fn channels(texels: &[Vec4; MOST]) -> [Self; 4] {
        let mut pairs = [Self::zeroed(); 4];
        for (lane, both) in pairs.iter_mut().enumerate() {
            *both = Self(avx!(_mm256_set_m128(cast(texels[lane + 4]), cast(texels[lane]))));
        }
        transposed_halves(pairs)
    }
}

/// The low halves are one matrix, and the high halves another.
#[inline(always)]
fn transposed_halves([Eight(a), Eight(b), Eight(c), Eight(d)]: [Eight; 4]) -> [Eight; 4] {
    const FIRST_PAIRS: i32 = 0b01_00_01_00;
    const SECOND_PAIRS: i32 = 0b11_10_11_10;
    avx!({
        let (low_ab, high_ab) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (low_cd, high_cd) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            Eight(_mm256_shuffle_ps::<FIRST_PAIRS>(low_ab, low_cd)),
            Eight(_mm256_shuffle_ps::<SECOND_PAIRS>(low_ab, low_cd)),
            Eight(_mm256_shuffle_ps::<FIRST_PAIRS>(high_ab, high_cd)),
            Eight(_mm256_shuffle_ps::<SECOND_PAIRS>(high_ab, high_cd)),
        ]
    })
}
