use std::f32::consts::PI;

use glam::{UVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::{
    Sky,
    atmosphere::{Atmosphere, SEA_ALBEDO},
    backdrop::{Backdrop, Rows},
    grid::Table,
};
use crate::effects::environment::Sun;

const ROWS: Rows = Rows { horizon: 0.9375, crowding: 3.0 };

/// The generated sky and its sun.
pub(super) fn generate(sky: &Sky) -> (Backdrop, Sun) {
    let sun = sky.sun_direction();
    let atmosphere = Atmosphere::new(sun, sky.haze);
    let clear = Table::new(UVec2::new(64, 48), |at| {
        let (around, up) = (Vec2::from_angle(sky.sun_azimuth.to_radians() + PI * at.x), at.y * at.y);
        let level = (1.0 - up * up).sqrt();
        atmosphere.radiance(Vec3::new(level * around.y, up, -level * around.x))
    });
    let size = UVec2::new(sky.resolution, sky.resolution.div_ceil(128) * 16);
    let texel = |index: u32| {
        let direction = Backdrop::direction(size, ROWS, UVec2::new(index % size.x, index / size.x));
        let around = direction.with_y(0.0).angle_between(sun.with_y(0.0)) / PI;
        let radiance = clear.at(Vec2::new(around, direction.y.abs().sqrt()));
        let mirrored = SEA_ALBEDO.lerp(Vec3::ONE, (1.0 - direction.y.abs()).powi(12));
        if direction.y > 0.0 { radiance.extend(1.0) } else { (radiance * mirrored).extend(0.0) }
    };
    let backdrop = Backdrop { size, rows: ROWS, texels: (0..size.x * size.y).into_par_iter().map(texel).collect() };
    (backdrop, Sun { direction: sun, irradiance: atmosphere.sunlight(0.0, sun.y), ..Sun::NONE })
}
