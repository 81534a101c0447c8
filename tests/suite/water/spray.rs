//! Spray, and what is seen in the water from below.

use std::f32::consts::PI;

use glam::{DVec3, UVec2, Vec3, Vec4, camera::rh};
use tidewater::{
    effects::{
        environment::Sun,
        water::{Daylight, Light, Quality, SprayEmitter, SunShadow, WaterFrame},
    },
    gpu::Access,
    sample::device::Host,
    scene::{self, Show},
};

use super::{
    paths::{PATHS, Studio},
    rig::{EMPTY, Rig, Shot, assert_near, mean, upload, wind},
};
use crate::harness::with_host;

const SIDE: usize = 64;
const DEGREES: f32 = 30.0;
/// A sky of 1 lights spray to its albedo.
const ALBEDO: f32 = 0.92;

/// Level, from high over the sea, at a black wall. `shaded` puts everything in the sun's shadow.
fn against_a_wall(
    (host, rig): (&mut Host, &mut Rig),
    emitter: SprayEmitter,
    wall: f64,
    shaded: bool,
    lights: &[Light],
) -> scene::Result<Vec<Vec4>> {
    let shot = Shot::perspective([SIDE as u32; 2], DVec3::Y * 500.0, Vec3::NEG_Z, DEGREES);
    let black_wall = |_, direction: DVec3| Some((wall / -direction.z, Vec3::ZERO));
    rig.draw_with(host, &shot, &black_wall, |recorder, water, settings, frame| {
        let roof = upload(recorder, UVec2::ONE, &[if shaded { 0.1_f32 } else { 1.0 }])?;
        let clip_from_world = rh::proj::vulkan::orthographic(-1e3, 1e3, -1e3, 1e3, -1e3, 1e3)
            * rh::view::look_to_mat4(Vec3::ZERO, Vec3::NEG_Y, Vec3::NEG_Z);
        let shadows = [SunShadow { depth: roof.as_host(Access::COMPUTE_READ, Access::COMPUTE_READ), clip_from_world }];
        let light = Daylight { shadows: &shadows, lights, ..frame.light };
        water.record(recorder, settings, &WaterFrame { light, spray_emitters: &[emitter], ..frame })
    })
}

/// Eight thin puffs, thrown together 0.6 s ago.
fn burst(distance: f32) -> SprayEmitter {
    SprayEmitter {
        position: distance * Vec3::NEG_Z,
        spread: 0.0,
        rate: 800.0,
        duration: 0.01,
        start: -0.6,
        life: 2.0,
        size: 1.0,
        density: 0.02,
        mist: 1.0,
        ..Default::default()
    }
}

fn pixel_width(distance: f32) -> f32 {
    2.0 * distance * (0.5 * DEGREES).to_radians().tan() / SIDE as f32
}

fn total(picture: &[Vec4]) -> f32 {
    picture.iter().map(|colour| colour.y).sum()
}

#[test]
fn an_emitters_spray_flies_fades_and_is_lit_as_it_should_be() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let mut draw = |emitter, wall| against_a_wall((host, &mut rig), emitter, wall, false, &[]);

        let thrown = draw(SprayEmitter { velocity: 8.0 * Vec3::Y, mist: 0.0, ..burst(20.0) }, 300.0).unwrap();
        let height = |pixel: usize| (0.5 * (SIDE - 1) as f32 - (pixel / SIDE) as f32) * pixel_width(20.0);
        let moment: f32 = thrown.iter().enumerate().map(|(pixel, colour)| colour.y * height(pixel)).sum();
        assert_near(moment / total(&thrown), 8.0 * 0.6 - 0.5 * 9.81 * 0.6 * 0.6, 0.1);

        // What they hide is the same from afar, wherever they lie within a pixel. A puff's mean depth is a third of its middle's.
        let area = 8.0 * 0.02 * PI / 3.0;
        let [near, far, shifted] = [(20.0, 0.0), (120.0, 0.0), (120.0, 0.5)].map(|(distance, shift)| {
            let position = Vec3::new(shift, shift, 0.0) * pixel_width(distance) + burst(distance).position;
            total(&draw(SprayEmitter { position, ..burst(distance) }, 300.0).unwrap()) * pixel_width(distance).powi(2)
        });
        assert_near(near, ALBEDO * area, 0.25);
        assert_near(far, ALBEDO * area, 0.25);
        assert_near(shifted, far, 0.1);

        assert_eq!(total(&draw(burst(20.0), 15.0).unwrap()), 0.0, "it shows through a wall");
        let refusal = draw(SprayEmitter { life: f32::NAN, ..burst(20.0) }, 300.0).unwrap_err();
        assert!(refusal.to_string().contains("life"), "{refusal}");

        let skylit = total(&draw(burst(20.0), 300.0).unwrap());
        rig.sun = Some(Sun { irradiance: Vec3::splat(10.0), ..Sun::NONE });
        let [sunlit, shaded] = [false, true]
            .map(|shaded| total(&against_a_wall((host, &mut rig), burst(20.0), 300.0, shaded, &[]).unwrap()));
        assert_near(shaded, skylit, 0.01);
        assert!(sunlit > 2.0 * skylit);
    });
}

#[test]
fn spray_is_lit_by_the_one_lamp_in_many_whose_range_it_is_in() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let (below, intensity) = (300.0_f32, 1e6);
        let lamp = |x: f32, range| Light {
            position: Vec3::new(x, -below, -20.0),
            intensity: Vec3::splat(intensity),
            range,
            ..Default::default()
        };
        let mut lit_by = |range| {
            let mut lights: Vec<_> = (0..200_u8).map(|index| lamp(400.0 + f32::from(index), 250.0)).collect();
            lights[170] = lamp(0.0, range);
            total(&against_a_wall((host, &mut rig), burst(20.0), 300.0, false, &lights).unwrap())
        };
        // Side on: the light that is scattered every way, and Henyey and Greenstein's lobe for 0.7.
        let phase = 0.2 + 0.4 * 0.51 / (4.0 * PI * 1.49_f32.powf(1.5));
        let irradiance = intensity / below.powi(2) * (1.0 - (below / 400.0).powi(4)).powi(2);
        assert_near(lit_by(400.0) / lit_by(290.0), 1.0 + irradiance * phase / ALBEDO, 0.02);
    });
}

#[test]
fn a_gale_throws_spray_and_drives_bubbles_under_and_a_breeze_does_not() {
    with_host(|host| {
        for (wind_speed, breaks) in [(4.0, false), (28.0, true)] {
            let mut rig = Rig::new(host, &wind(wind_speed));
            for (height, rise) in [(15.0, -0.3), (-9.0, 0.5)] {
                let shot = Shot::perspective([96, 64], DVec3::Y * height, Vec3::new(0.0, rise, -1.0), 50.0);
                let [with, without, again] = [1.0, 0.0, 1.0].map(|spray| {
                    rig.settings.spray = spray;
                    rig.draw(host, &shot, EMPTY)
                });
                assert_eq!(with, again, "one view's spray was left for the next");
                let whiter = with.iter().zip(&without).filter(|(with, without)| with.y > without.y + 0.02).count();
                assert_eq!(whiter > 20, breaks, "{whiter} pixels, from {height} m");
            }
        }
    });
}

#[test]
fn shafts_of_light_are_smooth_from_pixel_to_pixel() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(5.0));
        rig.sun = Some(Sun { irradiance: Vec3::splat(10.0), ..Sun::NONE });
        let shot = Shot::perspective([SIDE as u32; 2], DVec3::Y * -3.0, Vec3::new(0.0, -0.3, -1.0), 6.0);
        let picture = rig.draw(host, &shot, EMPTY);
        let step = |apart: usize| {
            let pairs = picture.chunks(SIDE).flat_map(|row| row.iter().zip(&row[apart..]));
            mean(pairs.map(|(left, right)| (left.y - right.y).abs()))
        };
        // A dither differs as much between neighbours as between pixels far apart.
        assert!(step(8) > 4.0 * step(1), "{} and {}", step(8), step(1));
    });
}

#[test]
fn a_scenes_emitter_shows_alike_in_each_path_and_at_half_size() {
    const SCENE: &str = "kind = 'seascape'
        camera = { position = [0, 3, 12], target = [0, 2, 0] }
        spray_emitters = [{ velocity = [0, 8, 0], spread = 2, size = 0.8 }]";
    with_host(|host| {
        let mut studio = Studio::new(host, SCENE);
        studio.scene.water.budget.spray = 1.0;
        let ways = PATHS.map(|path| (path, Quality::High)).into_iter().chain([(PATHS[0], Quality::Medium)]);
        let gains: Vec<_> = ways
            .map(|(path, quality)| {
                studio.scene.water.quality = quality;
                let [with, without] = [0.3, 0.0].map(|density| {
                    studio.scene.spray_emitters[0].density = density;
                    mean(studio.picture(host, path, [64, 48], Show::Final).iter().map(|pixel| f32::from(pixel[0])))
                });
                with - without
            })
            .collect();
        assert!(gains[0] > 1.0, "{gains:?}");
        gains.iter().for_each(|&gain| assert_near(gain, gains[0], 0.15));
    });
}
