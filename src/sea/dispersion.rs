//! Linear gravity waves: ω² = g·k·tanh(k·h). Frequencies are angular, in radians a second.

use crate::glsl::glsl_constant;

/// 9.81 m/s².
pub const GRAVITY: f64 = glsl_constant!("include/breaking.glsl", TW_GRAVITY);

/// The frequency of waves with this wavenumber, in water of this depth.
pub fn frequency(wavenumber: f64, depth: f64) -> f64 {
    (GRAVITY * wavenumber * (wavenumber * depth).tanh()).sqrt()
}

/// The inverse of [`frequency`].
pub fn wavenumber(frequency: f64, depth: f64) -> f64 {
    let deep = frequency * frequency * depth / GRAVITY;
    // Eckart's estimate is within 5%, so two Newton steps on x·tanh x = deep are enough.
    let mut x = deep / deep.tanh().sqrt();
    for _ in 0..2 {
        let tanh = x.tanh();
        x -= (x * tanh - deep) / (tanh + x * (1.0 - tanh * tanh));
    }
    x / depth
}

/// dω/dk: how fast energy travels.
pub fn group_speed(wavenumber: f64, depth: f64) -> f64 {
    let tanh = (wavenumber * depth).tanh();
    GRAVITY * (tanh + wavenumber * depth * (1.0 - tanh * tanh)) / (2.0 * frequency(wavenumber, depth))
}

/// How many times taller a wave from deep water stands at this depth, before it breaks.
pub fn shoaling(frequency: f64, depth: f64) -> f64 {
    (GRAVITY / (2.0 * frequency) / group_speed(wavenumber(frequency, depth), depth)).sqrt()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn an_eight_second_wave_shortens_and_grows_in_the_shallows() {
        let omega = TAU / 8.0;
        for (depth, length) in [(5000.0, 99.9), (10.0, 70.9), (2.0, 34.7)] {
            assert!((TAU / wavenumber(omega, depth) - length).abs() < 0.05, "{depth} m");
            assert!((frequency(wavenumber(omega, depth), depth) - omega).abs() < 1e-6);
        }
        assert!((shoaling(omega, 2.0) - 1.226).abs() < 1e-3);
        assert!((shoaling(omega, 1.0) - 1.435).abs() < 1e-3);
    }
}
