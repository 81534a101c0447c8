//! Arithmetic on several numbers at once, written once for one, four or eight of them.
//!
//! Every width rounds alike, so an answer depends neither on the processor nor on how many were asked for together.
//! Whatever is generic over [`Lanes`] is `#[inline(always)]`, closures too: only then is it compiled with AVX2.

/// Methods of [`Lanes`] that are one expression each.
macro_rules! methods {
    ($(fn $name:ident $arguments:tt -> $result:ty = $body:expr;)+) => {$(
        #[inline(always)]
        fn $name $arguments -> $result {
            $body
        }
    )+};
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod eight;
mod vector;
mod widest;

use std::ops::{Add, Div, Mul, Neg, Sub};

use bytemuck::Pod;
use glam::{DVec2, Mat4, Vec4};
use half::f16;
pub(crate) use vector::Vector;
pub(crate) use widest::with_widest;

/// The most lanes that there are. An array of this length means nothing past [`Lanes::COUNT`].
pub(crate) const MOST: usize = 8;

pub(crate) trait Lanes:
    Pod
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
    + Div<f32, Output = Self>
{
    const COUNT: usize = size_of::<Self>() / size_of::<f32>();

    fn splat(number: f32) -> Self;
    fn from_lanes(lanes: [f32; MOST]) -> Self;
    fn lanes(self) -> [f32; MOST];
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    /// From four channels to a texel for each lane.
    fn texels(channels: [Self; 4]) -> [Vec4; MOST];
    /// The reverse.
    fn channels(texels: &[Vec4; MOST]) -> [Self; 4];

    /// Finite halves as floats. Unlike the `half` crate's conversion, it has no branch and no call.
    #[inline(always)]
    fn widened(texel: [f16; 4]) -> Vec4 {
        const BETWEEN_BIASES: f32 = (1_u128 << (127 - 15)) as f32;
        let shifted = |half: f16| {
            let bits = u32::from(half.to_bits());
            f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13)
        };
        BETWEEN_BIASES * Vec4::new(shifted(texel[0]), shifted(texel[1]), shifted(texel[2]), shifted(texel[3]))
    }

    /// For work on integers and doubles, which the compiler puts in lanes by itself.
    #[inline(always)]
    fn from_fn(mut number: impl FnMut(usize) -> f32) -> Self {
        let mut lanes = [0.0; MOST];
        for (lane, slot) in lanes[..Self::COUNT].iter_mut().enumerate() {
            *slot = number(lane);
        }
        Self::from_lanes(lanes)
    }

    /// Lanes `first..first + 4`. A single lane fills all four.
    #[inline(always)]
    fn four(self, first: usize) -> Vec4 {
        Vec4::from_slice(&self.lanes()[first..])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.lanes()[..Self::COUNT].iter().fold(0, |bits, lane| bits | lane.to_bits()) << 1 == 0
    }

    #[inline(always)]
    fn total(self) -> f32 {
        self.lanes()[..Self::COUNT].iter().sum()
    }

    #[inline(always)]
    fn at_least(self, least: f32) -> Self {
        self.max(Self::splat(least))
    }

    #[inline(always)]
    fn at_most(self, most: f32) -> Self {
        self.min(Self::splat(most))
    }

    /// 1 − self.
    #[inline(always)]
    fn complement(self) -> Self {
        Self::splat(1.0) - self
    }

    #[inline(always)]
    fn towards<Share>(self, other: Self, share: Share) -> Self
    where
        Self: Mul<Share, Output = Self>,
    {
        self + (other - self) * share
    }
}

impl Lanes for f32 {
    methods! {
        fn splat(number: f32) -> Self = number;
        fn from_lanes(lanes: [f32; MOST]) -> Self = lanes[0];
        fn lanes(self) -> [f32; MOST] = [self; MOST];
        fn min(self, other: Self) -> Self = if self < other { self } else { other };
        fn max(self, other: Self) -> Self = if self > other { self } else { other };
        fn sqrt(self) -> Self = f32::sqrt(self);
        fn abs(self) -> Self = f32::abs(self);
        fn copysign(self, sign: Self) -> Self = f32::copysign(self, sign);
        fn texels(channels: [Self; 4]) -> [Vec4; MOST] = [channels.into(); MOST];
        fn channels(texels: &[Vec4; MOST]) -> [Self; 4] = texels[0].into();
    }
}

impl Lanes for Vec4 {
    methods! {
        fn splat(number: f32) -> Self = Vec4::splat(number);
        fn from_lanes(lanes: [f32; MOST]) -> Self = Vec4::from_slice(&lanes);
        fn lanes(self) -> [f32; MOST] = bytemuck::cast([self; 2]);
        fn min(self, other: Self) -> Self = Vec4::min(self, other);
        fn max(self, other: Self) -> Self = Vec4::max(self, other);
        fn sqrt(self) -> Self = Vec4::sqrt(self);
        fn abs(self) -> Self = Vec4::abs(self);
        fn copysign(self, sign: Self) -> Self = Vec4::copysign(self, sign);
        fn texels(channels: [Self; 4]) -> [Vec4; MOST] = bytemuck::cast([transposed(channels); 2]);
        fn channels(texels: &[Vec4; MOST]) -> [Self; 4] = transposed([texels[0], texels[1], texels[2], texels[3]]);
    }
}

#[inline(always)]
fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

/// The x and the z of a point for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Points(pub [[f64; MOST]; 2]);

impl Points {
    /// The last one fills the lanes that are left.
    #[inline(always)]
    pub fn new<L: Lanes>(points: &[DVec2]) -> Self {
        let (mut axes, last) = ([[0.0; MOST]; 2], points.len() - 1);
        if let Some(points) = points.get(..L::COUNT) {
            for (lane, point) in points.iter().enumerate() {
                [axes[0][lane], axes[1][lane]] = point.to_array();
            }
        } else {
            for lane in 0..L::COUNT {
                [axes[0][lane], axes[1][lane]] = points[lane.min(last)].to_array();
            }
        }
        Self(axes)
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> DVec2 {
        DVec2::new(self.0[0][lane], self.0[1][lane])
    }
}
