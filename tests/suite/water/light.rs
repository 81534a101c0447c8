//! The host's scene, shadows and lamps on the water.

use std::f32::consts::PI;

use ash::vk;
use glam::{DVec3, Mat4, UVec2, Vec3, Vec4, camera::rh};
use tidewater::{
    effects::{
        environment::Sun,
        water::{Daylight, PointLight, SunShadow, WaterFrame},
    },
    gpu::{Access, Image, ImageDesc},
    sample::device::Host,
    srgb,
};

use super::rig::{EMPTY, Rig, Shot, assert_near, difference, floor, mean, upload, wind};
use crate::harness::with_host;

const READ: Access = Access::COMPUTE_READ;
/// Fresnel's reflectance at 80°.
pub(super) const AT_80_DEGREES: f32 = 0.348;

pub(super) fn black_mirror(host: &mut Host) -> (Rig, Shot) {
    let mut rig = Rig::new(host, &wind(0.0));
    rig.settings.medium.absorption = Vec3::splat(100.0);
    (rig, Shot::perspective([33, 65], DVec3::Y * 2.0, Vec3::NEG_Y.rotate_x(80_f32.to_radians()), 60.0))
}

pub(super) fn middle(picture: &[Vec4]) -> Vec4 {
    picture[picture.len() / 2]
}

#[test]
fn a_wall_on_the_screen_is_mirrored_and_otherwise_the_sky() {
    with_host(|host| {
        let (mut rig, shot) = black_mirror(host);
        let red_wall = |start: DVec3, direction: DVec3| {
            let distance = (-20.0 - start.z) / direction.z;
            ((start + distance * direction).y < 4.0).then_some((distance, Vec3::X))
        };
        let mirrored = middle(&rig.draw(host, &shot, &red_wall));
        assert_near(mirrored.x, AT_80_DEGREES, 0.01);
        assert!(mirrored.y < 0.005);
        rig.settings.screen_reflections = false;
        assert_near(middle(&rig.draw(host, &shot, &red_wall)).y, AT_80_DEGREES, 0.01);
    });
}

#[test]
fn a_planar_reflection_is_laid_over_the_sky_pixel_for_pixel() {
    with_host(|host| {
        let (mut rig, shot) = black_mirror(host);
        let picture = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, mut frame| {
            let texel =
                |pixel| if pixel == 33 * 65 / 2 { [0.5, 0.0, 0.0, 0.5] } else { [0.0; 4] }.map(half::f16::from_f32);
            let texels: Vec<_> = (0..33 * 65).map(texel).collect();
            let planar = Image::with_data(recorder, ImageDesc::computed("planar", shot.size), &texels, READ)?;
            frame.targets.planar_reflection = Some(planar.as_host(READ, READ));
            water.record(recorder, settings, &frame)
        });
        let mirrored = middle(&picture.unwrap());
        assert_near(mirrored.x, AT_80_DEGREES, 0.01);
        assert_near(mirrored.y, 0.5 * AT_80_DEGREES, 0.03);
    });
}

#[test]
fn the_sun_and_a_lamp_glitter_as_cox_and_munk_say_and_shadows_put_the_sun_out() {
    with_host(|host| {
        let mut rig = Rig::new(host, &tidewater::sea::SeaState { whitecaps: 0.0, ..wind(10.0) });
        (rig.settings.medium.absorption, rig.settings.gusts, rig.settings.crest_glow) = (Vec3::splat(100.0), 0.0, 0.0);
        let shot = Shot::from_above([64, 64], DVec3::Y * 50.0, 4000.0);
        // Straight under a light of irradiance 1: Fresnel × the density of level facets / 4.
        let expected = 0.0204 / (4.0 * PI * 0.054);
        let lamp = [PointLight { position: Vec3::Y * 3e3, intensity: Vec3::splat(9e6), radius: 1.0 }];
        let lit = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, frame| {
            let light = Daylight { point_lights: &lamp, environment_intensity: 0.0, ..frame.light };
            water.record(recorder, settings, &WaterFrame { light, ..frame })
        });
        let lit = lit.unwrap();
        assert_near(mean((30..34).flat_map(|row| &lit[row * 64 + 30..][..4]).map(|colour| colour.x)), expected, 0.15);

        rig.sun = Some(Sun { irradiance: Vec3::ONE, ..Sun::NONE });
        // A roof 10 m over the left half, in standard depth and in reversed.
        for (near, far, roof, clear) in [(0.0, 100.0, 0.4, 1.0), (100.0, 0.0, 0.6, 0.0)] {
            let picture = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, frame| {
                let map = upload(recorder, UVec2::new(64, 1), &[[roof; 32], [clear; 32_usize]].concat::<f32>())?;
                let clip_from_world: Mat4 =
                    rh::proj::vulkan::orthographic(-3e3, 3e3, -3e3, 3e3, near, far) * shot.view.view_from_world;
                let shadows = [SunShadow { depth: map.as_host(READ, READ), clip_from_world }];
                let light = Daylight { shadows: &shadows, environment_intensity: 0.0, ..frame.light };
                water.record(recorder, settings, &WaterFrame { light, ..frame })
            });
            let picture = picture.unwrap();
            let half =
                |from: usize| mean(picture.chunks(64).flat_map(|row| &row[from..from + 28]).map(|colour| colour.x));
            assert!(half(0) < 0.02 * expected);
            assert_near(half(36), expected, 0.15);
        }
    });
}

#[test]
fn a_shadow_is_smooth_across_the_middle_of_a_texel() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        (rig.settings.medium.absorption, rig.settings.gusts) = (Vec3::splat(100.0), 0.0);
        rig.sun = Some(Sun { irradiance: Vec3::ONE, angular_radius: 0.5, ..Sun::NONE });
        // The picture spans 1% of the one lit texel, so its pixels are closer together than a sampler can tell apart.
        let shot = Shot::from_above([64, 1], DVec3::Y * 50.0, 10.0);
        let [shaded, lit] = [0.4_f32, 1.0].map(|beside| {
            let picture = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, frame| {
                let map = upload(recorder, UVec2::new(3, 1), &[beside, 1.0, beside])?;
                let clip_from_world =
                    rh::proj::vulkan::orthographic(-1500.0, 1500.0, -9.0, 9.0, 0.0, 100.0) * shot.view.view_from_world;
                let shadows = [SunShadow { depth: map.as_host(READ, READ), clip_from_world }];
                let light = Daylight { shadows: &shadows, environment_intensity: 0.0, ..frame.light };
                water.record(recorder, settings, &WaterFrame { light, ..frame })
            });
            picture.unwrap()
        });
        for (pixel, (shaded, lit)) in shaded.iter().zip(lit).enumerate() {
            assert_near(shaded.x / lit.x, 1.0 - (pixel as f32 - 31.5).abs() * 0.01 / 64.0, 0.001);
        }
    });
}

#[test]
fn a_planar_reflection_that_cannot_be_filtered_is_refused() {
    with_host(|host| {
        let (mut rig, shot) = black_mirror(host);
        let refused = rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, mut frame| {
            let desc = ImageDesc { format: vk::Format::R32_UINT, ..ImageDesc::computed("planar", UVec2::ONE) };
            let planar = Image::with_data(recorder, desc, &[0_u32], READ)?;
            frame.targets.planar_reflection = Some(planar.as_host(READ, READ));
            water.record(recorder, settings, &frame)
        });
        assert!(refused.unwrap_err().to_string().ends_with("linear filtering of R32_UINT, for planar_reflection"));
    });
}

#[test]
fn gamma_encoded_colour_gives_the_linear_picture_encoded() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(6.0));
        let (shot, sand) =
            (Shot::perspective([48, 32], DVec3::Y * 3.0, Vec3::new(0.0, -0.2, -1.0), 50.0), Vec3::new(0.5, 0.3, 0.1));
        let linear = rig.draw(host, &shot, &floor(-1.5, sand));
        let encoded = rig.draw_with(
            host,
            &shot,
            &floor(-1.5, sand.map(srgb::srgb_from_linear)),
            |recorder, water, settings, mut frame| {
                frame.targets.gamma_encoded = true;
                water.record(recorder, settings, &frame)
            },
        );
        let expected: Vec<_> =
            linear.iter().map(|colour| colour.truncate().map(srgb::srgb_from_linear).extend(colour.w)).collect();
        assert!(difference(&encoded.unwrap(), &expected) < 1e-4 && difference(&linear, &expected) > 0.1);
    });
}
