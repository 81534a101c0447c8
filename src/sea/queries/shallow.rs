//! How shallow water takes over from the sea: the twin of `shaders/include/shallows.glsl`.

use glam::{DVec2, Vec4};

use crate::{glsl::glsl_constants, sea::Shallows};

glsl_constants! { "include/shallows.glsl":
    RIM: f64 = TW_SHALLOWS_RIM;
    DEPTH_1: f32 = TW_SHALLOWS_DEPTH_1;
    DEPTH_2: f32 = TW_SHALLOWS_DEPTH_2;
}

/// From 0 where a sea has the surface to itself, to 1 where the shallow water has.
pub(super) fn presence(shallows: &Shallows, point: DVec2) -> f32 {
    let [min, max] = shallows.bounds();
    let inside = (point - min).min(max - point).min_element();
    if shallows.time().is_none() || inside.is_nan() || inside <= 0.0 {
        return 0.0;
    }
    let share = (inside / (RIM * (max - min).min_element())).min(1.0) as f32;
    share * share * (3.0 - 2.0 * share)
}

/// What is left of each of the sea's cascades.
pub(super) fn weights(presence: f32, depth: f32) -> Vec4 {
    Vec4::ONE.lerp(Vec4::new(0.0, depth / DEPTH_1, depth / DEPTH_2, 1.0).min(Vec4::ONE), presence)
}
