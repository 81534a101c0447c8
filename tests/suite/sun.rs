//! The sun is found in a picture, and its light is moved and not lost.

use std::f32::consts::PI;

use glam::{UVec2, Vec3};
use tidewater::effects::environment::Panorama;

const SIZE: UVec2 = UVec2::new(512, 256);
const BLUE: Vec3 = Vec3::new(0.2, 0.35, 0.7);

fn total_light(panorama: &Panorama) -> Vec3 {
    let light = panorama.patches().zip(&panorama.texels).map(|((_, solid_angle), texel)| texel * solid_angle);
    light.map(Vec3::as_dvec3).sum::<glam::DVec3>().as_vec3()
}

#[test]
fn a_disc_gives_its_direction_size_and_light_even_on_the_seam_or_overhead() {
    let (radiance, radius) = (Vec3::new(900.0, 800.0, 600.0), 0.05);
    for towards in [Vec3::new(0.5, 0.6, -0.6), Vec3::new(0.0, 0.4, 1.0), Vec3::Y].map(Vec3::normalize) {
        let disc = |direction: Vec3| f32::from(direction.distance(towards) < radius);
        let mut panorama = Panorama::from_fn(SIZE, |direction| BLUE + radiance * disc(direction));
        let before = total_light(&panorama);
        let sun = panorama.take_sun().unwrap();
        assert!(sun.direction.distance(towards) < 0.003, "{sun:?}");
        assert!((sun.angular_radius / radius - 1.0).abs() < 0.15, "{sun:?}");
        // The disc is only four texels in radius, so its drawn area is not exact.
        assert!((sun.irradiance / (radiance * PI * radius * radius)).abs_diff_eq(Vec3::ONE, 0.1), "{sun:?}");
        assert!((total_light(&panorama) + sun.irradiance).abs_diff_eq(before, 1e-3));
        assert!(panorama.texels.iter().all(|texel| texel.abs_diff_eq(BLUE, 1e-3)));
    }
}

#[test]
fn a_veiled_or_clipped_sun_is_found() {
    let towards = Vec3::new(-0.7, 0.5, 0.2).normalize();
    let glow = |direction: Vec3| BLUE + 4.0 * (-direction.distance_squared(towards) / 0.01).exp();
    let veiled = Panorama::from_fn(SIZE, glow).take_sun().unwrap();
    assert!(veiled.direction.distance(towards) < 0.01, "{veiled:?}");
    // The integral of the Gaussian.
    assert!(veiled.irradiance.abs_diff_eq(Vec3::splat(4.0 * PI * 0.01), 0.005), "{veiled:?}");

    let small_cloud = |direction: Vec3| f32::from(direction.distance(Vec3::new(0.6, 0.8, 0.0)) < 0.06);
    let white_horizon = |direction: Vec3| f32::from(direction.y.abs() < 0.15);
    let rivals = |direction| small_cloud(direction) + white_horizon(direction);
    let mut eight_bit = Panorama::from_fn(SIZE, |along| (glow(along) + 0.25 + rivals(along)).min(Vec3::ONE));
    let clipped = eight_bit.take_sun().unwrap();
    assert!(clipped.direction.distance(towards) < 0.02, "{clipped:?}");
}

#[test]
fn an_even_sky_has_no_sun_and_is_left_alone() {
    let skies: [fn(Vec3) -> Vec3; 5] = [
        |_| Vec3::ZERO,
        |_| Vec3::ONE,
        |direction| BLUE * (1.0 + 2.0 * direction.y.max(0.0)),
        |direction| BLUE + 5.0 * (-100.0 * direction.y * direction.y).exp(),
        |direction| BLUE + 100.0 * f32::from(direction.y < -0.99),
    ];
    for (index, sky) in skies.into_iter().enumerate() {
        let mut panorama = Panorama::from_fn(SIZE / 2, sky);
        assert_eq!(panorama.take_sun(), None, "sky {index}");
        assert!(panorama.texels == Panorama::from_fn(SIZE / 2, sky).texels);
    }
}
