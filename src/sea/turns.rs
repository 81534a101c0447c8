//! Angles in turns, which wrap exactly, and their functions four at a time.
//!
//! Rounding is done by adding a number so large that it has no fraction: the baseline x86-64 has no
//! instruction for it, and a call to the maths library costs more than the rest of a query.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles};

/// The low bits of an f32 that has had this added are the nearest whole number.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
/// The same for an f64.
const WIDE_ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// What is left of some turns when the whole ones are taken away, from −½ to ½.
#[inline]
pub(super) fn wrapped(turns: f64) -> f32 {
    (turns - ((turns + WIDE_ROUNDER) - WIDE_ROUNDER)) as f32
}

/// [`wrapped`], for four small numbers.
#[inline]
pub(super) fn all_wrapped(turns: Vec4) -> Vec4 {
    turns - ((turns + ROUNDER) - ROUNDER)
}

/// Splits four small numbers into whole parts, of which only the low 16 bits count, and what is left, from 0 to 1.
#[inline]
pub(super) fn split(numbers: Vec4) -> ([u32; 4], Vec4) {
    let whole = (numbers - 0.5) + ROUNDER;
    (whole.to_array().map(f32::to_bits), numbers - (whole - ROUNDER))
}

/// [`split`] for one number of any size, with the low 32 bits of its whole part.
#[inline]
pub(super) fn split_one(number: f64) -> (u32, f32) {
    let whole = (number - 0.5) + WIDE_ROUNDER;
    (whole.to_bits() as u32, ((number - (whole - WIDE_ROUNDER)) as f32).clamp(0.0, 1.0))
}

/// The sines of four angles, to within 4e-6.
#[inline]
pub(super) fn sines(turns: Vec4) -> Vec4 {
    let near = all_wrapped(turns);
    odd_series(
        TAU * near.min(0.5 - near).max(-0.5 - near),
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0],
    )
}

/// The angles of four vectors, from −½ to ½ and to within 3e-6.
#[inline]
pub(super) fn angles(x: Vec4, y: Vec4) -> Vec4 {
    // The tangent of the angle from the diagonal. The guard is for a vector of no length.
    let tangent = (y.abs() - x.abs()) / (y.abs() + x.abs() + 1e-30);
    // Abramowitz and Stegun, 4.4.47.
    let first_quarter =
        0.125 + odd_series(tangent, [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1]) * TAU.recip();
    (0.25 + (first_quarter - 0.25) * Vec4::ONE.copysign(x)).copysign(y)
}

#[inline]
fn odd_series(x: Vec4, [a, b, c, d, e]: [f32; 5]) -> Vec4 {
    let square = x * x;
    x * (a + square * (b + square * (c + square * (d + square * e))))
}

/// The cosine and sine of an angle in turns.
#[inline]
pub(super) fn direction(turns: f32) -> Vec2 {
    sines(turns + Vec4::new(0.25, 0.0, 0.0, 0.0)).xy()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sines_and_angles_are_true_after_a_million_turns() {
        for step in -500..500 {
            let turns = 1e6 + f64::from(step) * 0.003_7;
            let expected = glam::DVec2::from_angle(std::f64::consts::TAU * turns);
            assert!(direction(wrapped(turns)).as_dvec2().abs_diff_eq(expected, 5e-6), "{turns}");
            let angle = angles(Vec4::splat(expected.x as f32), Vec4::splat(expected.y as f32));
            assert!(all_wrapped(angle - wrapped(turns)).x.abs() < 3e-6, "{turns}");
        }
    }
}
