//! Angles as 32-bit fractions of a turn, which wrap exactly, and sines that are taken four at a time.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles};

const WHOLE: f64 = 4_294_967_296.0;

/// The fraction of a number of turns, which must be under 2³¹.
#[inline]
pub(super) fn wrapped(turns: f64) -> u32 {
    (turns * WHOLE) as i64 as u32
}

/// A fraction as turns, from −½ to ½.
#[inline]
pub(super) fn signed(fraction: u32) -> f32 {
    fraction as i32 as f32 * (1.0 / WHOLE as f32)
}

/// The sines of four angles in turns, to within 4e-6.
#[inline]
pub(super) fn sines(turns: Vec4) -> Vec4 {
    // An f32 this large has no fraction, so adding it rounds.
    const ROUNDER: f32 = 12_582_912.0;
    let near = turns - ((turns + ROUNDER) - ROUNDER);
    let angle = TAU * near.min(0.5 - near).max(-0.5 - near);
    let square = angle * angle;
    angle
        * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0 + square * (1.0 / 362_880.0)))))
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
    fn sines_are_true_after_a_million_turns() {
        for step in -500..500 {
            let turns = 1e6 + f64::from(step) * 0.003_7;
            let expected = glam::DVec2::from_angle(std::f64::consts::TAU * turns);
            assert!(direction(signed(wrapped(turns))).as_dvec2().abs_diff_eq(expected, 5e-6), "{turns}");
        }
    }
}
