//! Angles in turns, which wrap exactly, and their functions in lanes.
//!
//! Rounding is done by adding a number so large that it has no fraction: the baseline x86-64 has no
//! instruction for it, and a call to the maths library costs more than the rest of a query.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::lanes::{Lanes, MOST};

/// The low bits of an f32 that has had this added are the nearest whole number.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
/// The same for an f64.
const WIDE_ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// What is left of some turns when the whole ones are taken away, from −½ to ½.
#[inline(always)]
pub(super) fn wrapped(turns: f64) -> f32 {
    (turns - ((turns + WIDE_ROUNDER) - WIDE_ROUNDER)) as f32
}

/// [`wrapped`], for small numbers in lanes.
#[inline(always)]
pub(super) fn all_wrapped<L: Lanes>(turns: L) -> L {
    turns - rounded(turns)
}

/// The whole numbers nearest to small ones.
#[inline(always)]
pub(super) fn rounded<L: Lanes>(numbers: L) -> L {
    (numbers + ROUNDER) - ROUNDER
}

/// Splits small numbers into whole parts, of which only the low 16 bits count, and what is left, from 0 to 1.
#[inline(always)]
pub(super) fn split<L: Lanes>(numbers: L) -> ([u32; MOST], L) {
    let whole = (numbers - 0.5) + ROUNDER;
    (bytemuck::cast(whole.lanes()), numbers - (whole - ROUNDER))
}

/// [`split`] for a number of any size in each lane, with the low 32 bits of its whole part.
#[inline(always)]
pub(super) fn split_wide<L: Lanes>(number: impl Fn(usize) -> f64) -> ([u32; MOST], L) {
    let mut wholes = [0; MOST];
    let left = L::from_fn(
        #[inline(always)]
        |lane| {
            let whole = (number(lane) - 0.5) + WIDE_ROUNDER;
            wholes[lane] = whole.to_bits() as u32;
            (number(lane) - (whole - WIDE_ROUNDER)) as f32
        },
    );
    (wholes, left.at_least(0.0).at_most(1.0))
}

/// The sines of angles, to within 4e-6.
#[inline(always)]
pub(super) fn sines<L: Lanes>(turns: L) -> L {
    let near = all_wrapped(turns);
    odd_series(
        near.min(-near + 0.5).max(-near - 0.5) * TAU,
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0],
    )
}

/// The angles of vectors, from −½ to ½ and to within 3e-6.
#[inline(always)]
pub(super) fn angles<L: Lanes>(x: L, y: L) -> L {
    // The tangent of the angle from the diagonal. The guard is for a vector of no length.
    let tangent = (y.abs() - x.abs()) / (y.abs() + x.abs() + 1e-30);
    // Abramowitz and Stegun, 4.4.47.
    let first_quarter =
        odd_series(tangent, [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1]) * TAU.recip() + 0.125;
    ((first_quarter - 0.25) * L::splat(1.0).copysign(x) + 0.25).copysign(y)
}

#[inline(always)]
fn odd_series<L: Lanes>(x: L, [a, b, c, d, e]: [f32; 5]) -> L {
    let square = x * x;
    x * ((((square * e + d) * square + c) * square + b) * square + a)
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
