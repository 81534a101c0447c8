//! Fresnel, Snell, absorption and slopes, as the pictures show them.

use glam::{DVec3, Vec3, Vec4};
use tidewater::{
    effects::{
        environment::Sun,
        water::{Clarity, Medium, WaterShow},
    },
    sea::{Resolution, SeaState},
};

use super::rig::{EMPTY, Rig, Shot, assert_near, floor, mean, wind};
use crate::harness::with_host;

const CLARITIES: [Clarity; 5] = [Clarity::Pure, Clarity::Tropical, Clarity::Ocean, Clarity::Coastal, Clarity::Harbour];

/// From the amplitudes of the two polarisations.
fn fresnel(incidence: f32) -> f32 {
    let refraction = (incidence.sin() / 1.333).asin();
    let (less, more) = (incidence - refraction, incidence + refraction);
    0.5 * ((less.sin() / more.sin()).powi(2) + (less.tan() / more.tan()).powi(2))
}

fn looking_down_at(degrees_from_vertical: f32) -> Vec3 {
    Vec3::NEG_Y.rotate_x(degrees_from_vertical.to_radians())
}

#[test]
fn a_flat_sea_follows_fresnel_s_law() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.settings.medium.absorption = Vec3::splat(100.0);
        for (degrees, reflectance) in [(0.0, 0.0204), (60.0, 0.0597), (80.0, 0.348)] {
            let shot = Shot::perspective([1, 1], DVec3::Y * 5.0, looking_down_at(degrees), 1.0);
            assert_near(rig.draw(host, &shot, EMPTY)[0].x, reflectance, 0.01);
        }
        let shot = Shot::perspective([1, 64], DVec3::Y * 5.0, looking_down_at(45.0), 88.0);
        for (pixel, colour) in rig.draw(host, &shot, EMPTY).into_iter().enumerate() {
            assert_near(colour.y, fresnel((-shot.ray(pixel).1.y as f32).acos()), 0.01);
        }
    });
}

#[test]
fn under_an_even_sky_the_sea_gives_back_no_more_than_it_gets() {
    with_host(|host| {
        for wind_speed in [0.0, 8.0, 30.0] {
            let mut rig = Rig::new(host, &wind(wind_speed));
            let milk = Medium { scattering: Vec3::splat(50.0), ..Default::default() };
            for medium in CLARITIES.map(|clarity| Medium { clarity, ..Default::default() }).into_iter().chain([milk]) {
                rig.settings.medium = medium;
                let shot = Shot::perspective([24, 32], DVec3::Y * 15.0, looking_down_at(55.0), 110.0);
                for scenery in [EMPTY, &floor(-0.3, Vec3::ONE)] {
                    let brightest =
                        rig.draw(host, &shot, scenery).into_iter().map(Vec4::max_element).fold(0.0, f32::max);
                    assert!(brightest <= 1.002, "{brightest} at {wind_speed} m/s in {medium:?}");
                }
            }
        }
    });
}

#[test]
fn pure_water_absorbs_as_pope_and_fry_measured() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.settings.medium.clarity = Clarity::Pure;
        rig.sun = Some(Sun { irradiance: Vec3::splat(1e-6), ..Sun::NONE });
        let shot = Shot::perspective([1, 1], DVec3::Y * 5.0, Vec3::NEG_Y, 1.0);
        // White less black leaves only the light that went down to the floor and came back.
        let [shallow, deep] = [2.0, 6.0].map(|depth| {
            let [white, black] = [Vec3::ONE, Vec3::ZERO].map(|colour| rig.draw(host, &shot, &floor(-depth, colour))[0]);
            (white - black).truncate()
        });
        let molecular_scattering = Vec3::new(0.0007, 0.0015, 0.0035);
        let absorption = (shallow / deep).map(f32::ln) / (2.0 * 4.0) - molecular_scattering;
        for (measured, published) in absorption.to_array().into_iter().zip([0.340, 0.0565, 0.00922]) {
            assert_near(measured, published, 0.02);
        }
    });
}

#[test]
fn a_pool_s_floor_lies_where_snell_s_law_puts_it() {
    const DEPTH: f64 = 2.0;
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.settings.medium.clarity = Clarity::Pure;
        let shot = Shot::perspective([3, 401], DVec3::Y * 2.0, looking_down_at(45.0), 60.0);
        // A floor that brightens with distance, between a black and a white one, tells which point of it a pixel shows.
        let paints: [fn(f64) -> f64; 3] = [|_| 0.0, |_| 1.0, |z| -z];
        let [black, white, ruled] = paints.map(|paint| {
            rig.draw(host, &shot, &|start, direction| {
                let (distance, _) = floor(-DEPTH, Vec3::ZERO)(start, direction)?;
                Some((distance, Vec3::splat(paint(start.z + distance * direction.z) as f32)))
            })
        });
        for pixel in [100, 200, 300].map(|row| 3 * row + 1) {
            let (start, direction) = shot.ray(pixel);
            let (incidence, entry) = ((-direction.y).acos(), start - direction * start.y / direction.y);
            let shown = f64::from((ruled[pixel].z - black[pixel].z) / (white[pixel].z - black[pixel].z));
            let [apparent, by_snell] =
                [shown + entry.z, DEPTH * (incidence.sin() / 1.333).asin().tan()].map(|run| run / incidence.tan());
            assert_near(apparent as f32, by_snell as f32, 0.02);
        }
    });
}

#[test]
fn snell_s_window_is_97_degrees_wide() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let shot = Shot::perspective([1, 256], DVec3::NEG_Y, Vec3::Y.rotate_x(-0.8), 20.0);
        let picture = rig.draw(host, &shot, EMPTY);
        let edge = picture.iter().position(|colour| colour.y < 0.1).unwrap();
        assert_near((shot.ray(edge).1.y as f32).acos().to_degrees(), 48.61, 0.003);
        assert!(picture[edge..].iter().all(|colour| colour.y < 0.1));
        // Radiance grows by the index squared on entering, less a little reflection and absorption.
        assert!((1.4..1.333 * 1.333).contains(&picture[0].z), "{}", picture[0]);
    });
}

#[test]
fn drawn_waves_and_roughness_add_up_to_cox_and_munk_s_slopes() {
    with_host(|host| {
        for wind_speed in [5.0, 10.0] {
            let mut rig = Rig::new(host, &SeaState { resolution: Resolution::R256, ..wind(wind_speed) });
            (rig.show, rig.settings.gusts) = (WaterShow::Normal, 0.0);
            // From near enough to see most of the slopes to so far that nearly all are roughness.
            for width in [100.0, 600.0, 5000.0] {
                let normals = rig.draw(host, &Shot::from_above([96, 96], DVec3::Y * 50.0, width), EMPTY);
                let total = mean(normals.iter().map(|texel| (2.0 * texel.y - 1.0).powi(-2) - 1.0 + texel.w));
                assert_near(total, 0.003 + 0.00512 * wind_speed, 0.1);
            }
        }
    });
}

#[test]
fn caustics_move_sunlight_about_and_make_none() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(6.0));
        rig.settings.caustics_resolution = 256;
        rig.sun = Some(Sun { direction: Vec3::new(0.8, 0.6, 0.0), irradiance: Vec3::splat(100.0), ..Sun::NONE });
        let shot = Shot::from_above([96, 96], DVec3::Y * 20.0, 10.0);
        let [even, focused] = [0.0, 1.0].map(|caustics| {
            rig.settings.caustics = caustics;
            let [white, black] = [1.0, 0.0].map(|colour| rig.draw(host, &shot, &floor(-4.0, Vec3::splat(colour))));
            white.iter().zip(black).map(|(white, black)| white.z - black.z).collect::<Vec<_>>()
        });
        let gains: Vec<_> =
            focused.iter().zip(even).map(|(focused, even)| focused / even).filter(|gain| gain.is_finite()).collect();
        assert_near(mean(gains.iter().copied()), 1.0, 0.06);
        assert!(gains.iter().any(|&gain| gain > 1.4) && gains.iter().any(|&gain| gain < 0.8));
    });
}
