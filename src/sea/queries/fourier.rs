//! An inverse FFT of one line in each lane. It works in place, on modes that are put straight into its own order.

use std::{
    f32::consts::TAU,
    ops::{Add, Mul, Sub},
};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::sea::lanes::Lanes;

/// The longest line. The only other length is half of it.
pub(super) const LONGEST: usize = 256;
/// Modes run from minus this, to one less than it.
pub(super) const BAND: usize = 64;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Complex<L> {
    pub(super) real: L,
    pub(super) imaginary: L,
}

// SAFETY: it is two plain values of one type, with nothing between them.
unsafe impl<L: Pod> Zeroable for Complex<L> {}
// SAFETY: as above.
unsafe impl<L: Pod> Pod for Complex<L> {}

impl<L: Lanes> Complex<L> {
    #[inline(always)]
    pub(super) fn times_i(self) -> Self {
        Self { real: -self.imaginary, imaginary: self.real }
    }

    #[inline(always)]
    fn turned(self, by: Vec2) -> Self {
        self * L::splat(by.x) + self.times_i() * L::splat(by.y)
    }
}

impl<L: Lanes> Add for Complex<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary }
    }
}

impl<L: Lanes> Sub for Complex<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { real: self.real - other.real, imaginary: self.imaginary - other.imaginary }
    }
}

impl<L: Lanes> Mul<L> for Complex<L> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: L) -> Self {
        Self { real: self.real * scale, imaginary: self.imaginary * scale }
    }
}

/// Where in a line the modes `number` and `-number` go. Mode 0 has only the first.
#[inline(always)]
pub(super) fn slots<const SIZE: usize>(number: usize) -> [usize; 2] {
    let digits_reversed = |number: usize| (number & 3) << 4 | number & 12 | number >> 4 & 3;
    [digits_reversed(number) * (SIZE / BAND), digits_reversed(number.wrapping_neg()) * (SIZE / BAND) + 1]
}

/// Decimation in time, in radix 4.
#[derive(Debug)]
pub(super) struct Fourier {
    twiddles: [Vec2; LONGEST],
}

impl Fourier {
    pub(super) fn new() -> Self {
        Self { twiddles: std::array::from_fn(|index| Vec2::from_angle(TAU * index as f32 / LONGEST as f32)) }
    }

    /// Turns the modes in their [`slots`] into Σ mode(n)·e^{2πi·n·x / SIZE} for each x. It reads nothing else.
    #[inline(always)]
    pub(super) fn inverse<L: Lanes, const SIZE: usize>(&self, line: &mut [Complex<L>]) {
        let line = &mut line[..SIZE];
        line[slots::<SIZE>(0)[1]] = Complex::zeroed();
        // The first stage has two modes to each butterfly, as the rest lie beyond the band.
        for group in line.chunks_exact_mut(SIZE / BAND) {
            let (positive, negative) = (group[0], group[1]);
            (group[0], group[SIZE / BAND / 2]) = (positive + negative, positive - negative);
            if SIZE == LONGEST {
                (group[1], group[3]) = (positive - negative.times_i(), positive + negative.times_i());
            }
        }
        self.stage(line, SIZE / 64);
        self.stage(line, SIZE / 16);
        self.stage(line, SIZE / 4);
    }

    /// Joins each four transforms of `span` points.
    #[inline(always)]
    fn stage<L: Lanes>(&self, line: &mut [Complex<L>], span: usize) {
        for group in line.chunks_exact_mut(4 * span) {
            let first = [group[0], group[span], group[2 * span], group[3 * span]];
            [group[0], group[span], group[2 * span], group[3 * span]] = butterfly(first);
            for at in 1..span {
                let step = at * (LONGEST / 4 / span);
                [group[at], group[at + span], group[at + 2 * span], group[at + 3 * span]] = butterfly([
                    group[at],
                    group[at + span].turned(self.twiddles[step]),
                    group[at + 2 * span].turned(self.twiddles[2 * step]),
                    group[at + 3 * span].turned(self.twiddles[3 * step]),
                ]);
            }
        }
    }
}

#[inline(always)]
fn butterfly<L: Lanes>([a, b, c, d]: [Complex<L>; 4]) -> [Complex<L>; 4] {
    [(a + c) + (b + d), (a - c) + (b - d).times_i(), (a + c) - (b + d), (a - c) - (b - d).times_i()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const SIZE: usize>() {
        let (fourier, amplitude) = (Fourier::new(), Vec2::new(0.6, -0.8));
        for mode in 1 - BAND as i32..BAND as i32 {
            let mut line = [Complex::<f32>::zeroed(); SIZE];
            line[slots::<SIZE>(mode.unsigned_abs() as usize)[usize::from(mode < 0)]] = bytemuck::cast(amplitude);
            fourier.inverse::<f32, SIZE>(&mut line);
            for (value, x) in line.into_iter().zip(0..) {
                let expected = amplitude.rotate(Vec2::from_angle(TAU * (mode * x % SIZE as i32) as f32 / SIZE as f32));
                assert!(expected.abs_diff_eq(bytemuck::cast(value), 1e-5), "{SIZE} {mode} {x}");
            }
        }
    }

    #[test]
    fn each_mode_becomes_its_own_wave() {
        check::<128>();
        check::<256>();
    }
}
