//! The level of detail follows the size on the screen.

use std::f32::consts::TAU;

use glam::{DVec3, Vec3, Vec3Swizzles};
use tidewater::{
    scene::Show,
    sea::{GerstnerWave, Queries, SeaState},
};

use super::{
    paths::{PATHS, Studio},
    rig::{Rig, Shot, mean, wind},
};
use crate::harness::with_host;

#[test]
fn all_eleven_crates_float_in_a_spyglass() {
    const SIZE: [usize; 2] = [320, 180];
    // Metres a pixel, 1 km off.
    let pixel = 1000.0 * 1_f32.to_radians() / SIZE[1] as f32;
    // The wave carries each crate towards its crest.
    let places: Vec<_> =
        (-5..=5).map(|index| 2.5 * index as f32).map(|rest| rest - (TAU * rest / 20.0).sin()).collect();
    with_host(|host| {
        let mut studio = Studio::new(host, include_str!("../../fixtures/spyglass.toml"));
        for path in PATHS {
            let normals = studio.picture(host, path, SIZE.map(|side| side as u32), Show::Normal);
            let mut dry = [0.0; 11];
            for (index, _) in normals.iter().enumerate().filter(|(_, texel)| texel[1] == 0) {
                let x = ((index % SIZE[0]) as f32 + 0.5 - 0.5 * SIZE[0] as f32) * pixel;
                let gap = |index: &usize| (x - places[*index]).abs();
                dry[(0..places.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap()] += pixel * pixel;
            }
            // Each shows about half of a side of 1.2 m. Drawn flat, the wave would hide all of one or none.
            assert!(dry.iter().all(|area| (0.45..0.95).contains(area)), "{path:?}: {dry:?}");
        }
    });
}

#[test]
fn a_narrow_view_draws_the_cpu_s_waves_to_a_pixel() {
    const SIZE: [u32; 2] = [192, 108];
    let gerstner = vec![GerstnerWave { height: 1.0, wavelength: 15.0, direction: 20.0, ..Default::default() }];
    with_host(|host| {
        let mut queries = Queries::default();
        for planet_radius in [0.0, 6_371_000.0] {
            let mut rig = Rig::new(host, &SeaState { gerstner: gerstner.clone(), planet_radius, ..wind(6.0) });
            // From a cliff, a deck, the air, straight overhead and under water.
            for (height, towards, degrees) in [
                (60.0, Vec3::new(-1400.0, -60.0, 1400.0), 0.5),
                (8.0, Vec3::new(300.0, -8.0, 100.0), 2.0),
                (900.0, Vec3::new(0.0, -900.0, -900.0), 1.0),
                (2000.0, Vec3::NEG_Y, 1.0),
                (-30.0, Vec3::new(100.0, 30.0, 0.0), 8.0_f32),
            ] {
                let eye = DVec3::new(1e6, height, -3e3);
                let drawn = rig.surface(host, &Shot::perspective(SIZE, eye, towards, degrees));
                let surface = queries.surface(&rig.sea, 0.0).unwrap();
                let in_pixels = |point: DVec3| {
                    let drop = if planet_radius > 0.0 {
                        point.xz().distance_squared(eye.xz()) / (2.0 * planet_radius)
                    } else {
                        0.0
                    };
                    (surface.height(point.xz()) - drop - point.y) as f32
                        / (point.distance(eye) as f32 * degrees.to_radians() / SIZE[1] as f32)
                };
                let error = mean(drawn.into_iter().map(|point| in_pixels(point.unwrap()).powi(2))).sqrt();
                println!("From {height} m: {error} pixels");
                assert!(error < 1.0, "{error} pixels from {height} m");
            }
        }
    });
}
