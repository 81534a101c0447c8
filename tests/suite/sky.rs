//! The sample engine's sky: its brightness, its sun, and a backdrop that agrees with its light.

use std::f32::consts::PI;

use glam::{UVec2, UVec3, Vec3, Vec4};
use tidewater::{
    effects::environment::{Panorama, luminance},
    gpu::{ComputePipeline, Sampled, Storage, Uniform},
    program,
    sample::{
        content::sky::Sight,
        device::Host,
        renderer::{Lighting, SkyData},
    },
    scene::Sky,
};

use crate::{
    environment::{AMBIENT, answers, look_up},
    harness::{frame, with_host},
};

program! {
    const BACKDROP = ["tests/backdrop.comp"];
    struct BackdropBindings {
        0 => directions: Storage<Vec4>,
        1 => backdrop: Sampled,
        2 => sky: Uniform<SkyData>,
        3 => answers: Storage<Vec4>,
    }
}

fn small_sky() -> Sky {
    Sky { resolution: 256, ..Default::default() }
}

fn light(host: &mut Host, sky: &Sky) -> Lighting {
    // SAFETY: only the library records, and validation checks it.
    let mut lighting = unsafe { host.frame(|recorder| Lighting::new(recorder, sky)) }.unwrap();
    frame(host, |recorder| lighting.reveal(recorder, Sight::ALL));
    lighting
}

fn backdrop(host: &mut Host, lighting: &Lighting, directions: &[Vec3]) -> Vec<Vec3> {
    let directions: Vec<_> = directions.iter().map(|direction| direction.extend(0.0)).collect();
    answers(host, directions.len(), |recorder, answers| {
        let threads = UVec3::new(directions.len() as u32, 1, 1);
        let (directions, sky) = (recorder.storage(&directions)?, recorder.uniform(&lighting.data)?);
        let bindings = BackdropBindings { directions, backdrop: lighting.backdrop(), sky, answers };
        ComputePipeline::new(recorder.gpu(), &BACKDROP, &[])?.dispatch(recorder, &bindings, threads)
    })
}

/// The radiance of white paint that faces up.
fn white(host: &mut Host, lighting: &Lighting) -> f32 {
    let ambient = look_up(host, &lighting.environment, &[Vec3::Y], AMBIENT)[0];
    luminance(ambient + lighting.sun.irradiance * lighting.sun.direction.y / PI)
}

/// Directions above the horizon.
fn all_round() -> Vec<Vec3> {
    Panorama::from_fn(UVec2::new(16, 8), |direction| direction).texels[..64].to_vec()
}

#[test]
fn a_clear_sky_is_blue_with_its_sun_where_it_was_put() {
    with_host(|host| {
        let sky = Sky { cloud_cover: 0.0, sun_azimuth: 60.0, rotation: 30.0, sun_elevation: 30.0, ..small_sky() };
        let lighting = light(host, &sky);
        let sun = lighting.sun;
        assert!(sun.direction.distance(Vec3::new(0.75f32.sqrt(), 0.5, 0.0)) < 0.015, "{sun:?}");
        assert!((white(host, &lighting) - 1.25).abs() < 0.05);
        let seen = backdrop(host, &lighting, &[Vec3::Y, sun.direction, sun.direction.rotate_y(0.02)]);
        assert!(seen[0].z > 1.5 * seen[0].y && seen[0].y > 1.3 * seen[0].x, "{seen:?}");
        assert!(seen[1].y > 1000.0 && seen[2].y < 10.0, "{seen:?}");

        let mirrored = look_up(host, &lighting.environment, &all_round(), 0.0);
        for (seen, mirrored) in backdrop(host, &lighting, &all_round()).into_iter().zip(mirrored) {
            assert!(seen.abs_diff_eq(mirrored, 0.1 * seen.max_element()), "{seen} is mirrored as {mirrored}");
        }
    });
}

#[test]
fn a_low_sun_is_red_and_a_storm_hides_it() {
    with_host(|host| {
        let low = light(host, &Sky { sun_elevation: 2.0, cloud_cover: 0.0, ..small_sky() }).sun.irradiance;
        assert!(low.x > 1.5 * low.y && low.y > 2.0 * low.z, "{low}");
        let storm = light(host, &Sky { cloud_cover: 1.0, ..small_sky() });
        assert_eq!(storm.sun.irradiance, Vec3::ZERO);
        assert!((0.1..0.4).contains(&white(host, &storm)));
    });
}

#[test]
fn the_seed_alone_decides_the_clouds() {
    with_host(|host| {
        let [first, again, other] = [0, 0, 1].map(|seed| {
            let lighting = light(host, &Sky { seed, ..small_sky() });
            backdrop(host, &lighting, &all_round())
        });
        assert!(first == again && first != other);
    });
}

#[test]
fn the_ends_of_every_range_give_finite_light() {
    with_host(|host| {
        for (sun_elevation, haze, cloud_cover) in [(-4.0, 20.0, 1.0), (-4.0, 0.0, 0.3), (90.0, 0.0, 0.7)] {
            let lighting = light(host, &Sky { sun_elevation, haze, cloud_cover, resolution: 65, ..small_sky() });
            assert!(backdrop(host, &lighting, &all_round()).iter().all(|colour| colour.is_finite()));
            assert!((0.01..1.5).contains(&white(host, &lighting)));
        }
    });
}

#[test]
fn a_file_is_turned_and_scaled_to_the_standard() {
    let towards = Vec3::new(-0.6, 0.8, 0.0);
    let picture = Panorama::from_fn(UVec2::new(256, 128), |along| {
        Vec3::splat(if along.distance(towards) < 0.05 { 9e4 } else { 50.0 })
    });
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sky.exr");
    let channels = bytemuck::cast_slice(&picture.texels).to_vec();
    image::Rgb32FImage::from_raw(256, 128, channels).unwrap().save(&file).unwrap();
    with_host(|host| {
        for (align_sun, expected) in [(true, Vec3::new(0.0, 0.8, -0.6)), (false, towards)] {
            let lighting = light(host, &Sky { file: Some(file.clone()), align_sun, sun_azimuth: 0.0, ..small_sky() });
            assert!(lighting.sun.direction.distance(expected) < 0.02, "{:?}", lighting.sun);
            assert!((white(host, &lighting) - 1.25).abs() < 0.05);
            // The camera sees the sun, but reflections leave it to the light.
            let mirrored = look_up(host, &lighting.environment, &[expected], 0.0)[0];
            assert!((backdrop(host, &lighting, &[expected])[0].x / mirrored.x / 1800.0 - 1.0).abs() < 0.05);
        }
        let night = light(host, &Sky { file: Some(file.clone()), normalise: false, intensity: 1e-4, ..small_sky() });
        for seen in [backdrop(host, &night, &[Vec3::Z])[0], look_up(host, &night.environment, &[Vec3::Z], 0.0)[0]] {
            assert!(seen.abs_diff_eq(Vec3::splat(50.0 * 1e-4), 1e-4), "{seen}");
        }
        let moonlit = light(host, &Sky { intensity: 0.01, ..small_sky() });
        assert!((white(host, &moonlit) - 0.0125).abs() < 5e-4);
    });
}

#[test]
fn a_small_bright_moon_has_no_dark_ring() {
    let folder = tempfile::tempdir().unwrap();
    let (moon, size) = (Vec3::new(0.0, 0.6, -0.8), UVec2::new(256, 128));
    let away: Vec<_> = (0..200).map(|step| moon.rotate_y(0.001 * step as f32)).collect();
    for halo in [0.0, 0.02] {
        let night = |angle: f32| 0.002 + halo * (-angle / 0.03).exp() + 3000.0 * f32::from(angle < 0.03);
        let texels = Panorama::from_fn(size, |direction| Vec3::splat(night(direction.distance(moon)))).texels;
        let file = folder.path().join("night.exr");
        image::Rgb32FImage::from_raw(size.x, size.y, bytemuck::cast_vec(texels)).unwrap().save(&file).unwrap();
        with_host(|host| {
            let lighting = light(host, &Sky { file: Some(file), align_sun: false, ..small_sky() });
            // Outside the moon's own disc, the light only falls with the distance from it.
            for light in [backdrop(host, &lighting, &away), look_up(host, &lighting.environment, &away, 0.0)] {
                let mut darkest = f32::MAX;
                for Vec3 { y, .. } in light {
                    darkest = darkest.min(y);
                    assert!(y <= 1.03 * darkest, "{y} outside {darkest}, with a halo of {halo}");
                }
            }
        });
    }
}
