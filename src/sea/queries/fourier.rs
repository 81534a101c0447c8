//! An inverse FFT of four fields at once, one in each SIMD lane. The result is then already laid out as texels.

use std::{
    f32::consts::TAU,
    ops::{Add, Sub},
};

use glam::{Vec2, Vec4};

/// The longest line.
pub(super) const LONGEST: usize = 256;

/// Four complex numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Complex {
    pub(super) real: Vec4,
    pub(super) imaginary: Vec4,
}

impl Complex {
    #[inline]
    pub(super) fn splat(number: Vec2) -> Self {
        Self { real: Vec4::splat(number.x), imaginary: Vec4::splat(number.y) }
    }

    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self {
            real: self.real * other.real - self.imaginary * other.imaginary,
            imaginary: self.real * other.imaginary + self.imaginary * other.real,
        }
    }

    /// self + i·other and self − i·other.
    #[inline]
    pub(super) fn plus_and_minus_i(self, other: Self) -> [Self; 2] {
        [
            Self { real: self.real - other.imaginary, imaginary: self.imaginary + other.real },
            Self { real: self.real + other.imaginary, imaginary: self.imaginary - other.real },
        ]
    }
}

impl Add for Complex {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary }
    }
}

impl Sub for Complex {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { real: self.real - other.real, imaginary: self.imaginary - other.imaginary }
    }
}

type Line = [Complex; LONGEST];

/// Stockham's self-sorting FFT in radix 4, for lines of 128 or 256 points.
#[derive(Clone, Debug)]
pub(super) struct Fourier {
    twiddles: Line,
    line: Line,
    spare: Line,
}

impl Fourier {
    pub(super) fn new() -> Box<Self> {
        let twiddles =
            std::array::from_fn(|index| Complex::splat(Vec2::from_angle(TAU * index as f32 / LONGEST as f32)));
        Box::new(Self { twiddles, line: [Complex::default(); LONGEST], spare: [Complex::default(); LONGEST] })
    }

    /// Σ modes[n]·e^{2πi·n·x / size} for each x, where `fill` writes the modes that are not zero.
    #[inline]
    pub(super) fn inverse(&mut self, size: usize, fill: impl FnOnce(&mut [Complex])) -> &[Complex] {
        self.line[..size].fill(Complex::default());
        fill(&mut self.line[..size]);
        if size == LONGEST {
            self.transform::<LONGEST>()
        } else {
            self.transform::<{ LONGEST / 2 }>()
        }
        &self.line[..size]
    }

    fn transform<const SIZE: usize>(&mut self) {
        let Self { twiddles, line, spare } = self;
        stage::<SIZE, 1>(twiddles, line, spare);
        stage::<SIZE, 4>(twiddles, spare, line);
        stage::<SIZE, 16>(twiddles, line, spare);
        if SIZE == LONGEST {
            stage::<SIZE, 64>(twiddles, spare, line);
        } else {
            for index in 0..SIZE / 2 {
                let (even, odd) = (spare[index], spare[index + SIZE / 2]);
                (line[index], line[index + SIZE / 2]) = (even + odd, even - odd);
            }
        }
    }
}

fn stage<const SIZE: usize, const STRIDE: usize>(twiddles: &Line, from: &Line, to: &mut Line) {
    for group in 0..SIZE / 4 / STRIDE {
        let step = group * STRIDE * (LONGEST / SIZE);
        for within in 0..STRIDE {
            let (read, write) = (group * STRIDE + within, 4 * group * STRIDE + within);
            let (a, b, c, d) = (from[read], from[read + SIZE / 4], from[read + SIZE / 2], from[read + 3 * SIZE / 4]);
            // The last stage's twiddles are all 1.
            let turned =
                |value: Complex, power| if 4 * STRIDE == SIZE { value } else { value.times(twiddles[power * step]) };
            let [first, third] = (a - c).plus_and_minus_i(b - d);
            to[write] = (a + c) + (b + d);
            to[write + STRIDE] = turned(first, 1);
            to[write + 2 * STRIDE] = turned((a + c) - (b + d), 2);
            to[write + 3 * STRIDE] = turned(third, 3);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_becomes_its_own_wave() {
        let mut fourier = Fourier::new();
        for size in [128, 256] {
            for mode in 0..size {
                let amplitude = Vec2::new(0.6, -0.8);
                let line = fourier.inverse(size, |modes| modes[mode] = Complex::splat(amplitude));
                for (x, value) in line.iter().enumerate() {
                    let expected = amplitude.rotate(Vec2::from_angle(TAU * (mode * x % size) as f32 / size as f32));
                    assert!(
                        Vec2::new(value.real.z, value.imaginary.z).abs_diff_eq(expected, 1e-5),
                        "{size} {mode} {x}"
                    );
                }
            }
        }
    }
}
