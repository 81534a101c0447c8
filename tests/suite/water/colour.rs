//! A medium's colour, visibility and emission, and its foam's colour and texture, as the pictures show them.

use std::num::NonZeroU32;

use glam::{DVec2, DVec3, UVec2, Vec3, Vec4};
use tidewater::{
    effects::{
        environment::Sun,
        foam::FoamPattern,
        water::{Daylight, Freshwater, Lake, Medium, WaterFrame, WaterPath, WaterShow},
    },
    sample::renderer::Renderer,
    scene::{Frame, Scene, Show, file},
    sea::{Outline, SeaState},
};

use super::rig::{EMPTY, Rig, Shot, assert_near, difference, floor, mean, wind};
use crate::{
    command::CHEAP,
    harness::{frame, with_host},
};

const MUD: Vec3 = Vec3::new(0.25, 0.14, 0.05);
/// Fresnel's law, at these angles from the vertical.
const REFLECTANCES: [(f32, f32); 3] = [(0.0, 0.0204), (45.0, 0.0279), (60.0, 0.0597)];

fn looking_down(height: f64, degrees_from_vertical: f32) -> Shot {
    Shot::perspective([1, 1], DVec3::Y * height, Vec3::NEG_Y.rotate_x(degrees_from_vertical.to_radians()), 1.0)
}

#[track_caller]
fn assert_colour(measured: Vec3, expected: Vec3, share: f32) {
    assert!((measured - expected).abs().cmple(share * expected + 1e-3).all(), "{measured} is not {expected}");
}

#[test]
fn deep_water_has_its_colour_under_white_light() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        for colour in [MUD, Vec3::new(0.0, 0.02, 0.06), Vec3::ZERO, Vec3::splat(0.9)] {
            // A sun that gives next to no light still sets the way that daylight takes.
            for (visibility, sun) in
                [(0.0, None), (0.1, None), (30.0, Some(Sun { irradiance: Vec3::splat(1e-6), ..Sun::NONE }))]
            {
                (rig.settings.medium, rig.sun) = (Medium { colour, visibility, ..Default::default() }, sun);
                for (degrees, mirrored) in REFLECTANCES {
                    let seen = rig.draw(host, &looking_down(5.0, degrees), EMPTY)[0].truncate();
                    assert_colour(seen - mirrored, colour, if degrees == 0.0 { 0.01 } else { 0.08 });
                }
            }
        }
    });
}

#[test]
fn a_twentieth_of_a_contrast_is_left_at_the_visibility() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        for (colour, visibility) in [(MUD, 0.5), (Vec3::new(0.1, 0.5, 0.0), 6.0), (Vec3::NEG_ONE, 12.0)] {
            rig.settings.medium = Medium { colour, visibility, ..Default::default() };
            let shot = Shot::perspective([1, 1], DVec3::Y * -0.2, Vec3::NEG_Z, 1.0);
            let [near, half_way, far] = [0.01, 0.51, 1.01].map(|share| {
                let wall = |grey| move |_, _| Some((share * f64::from(visibility), Vec3::splat(grey)));
                let [white, black] = [1.0, 0.0].map(|grey| rig.draw(host, &shot, &wall(grey))[0]);
                (white - black).max_element()
            });
            assert_near(far / near, 0.05, 0.03);
            assert_near(half_way / near, 0.05_f32.sqrt(), 0.03);
        }
    });
}

#[test]
fn a_glowing_sea_or_lake_gives_off_its_emission_in_the_dark() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let emission = Vec3::new(3.0, 0.5, 0.1);
        let medium = Medium { colour: Vec3::ZERO, visibility: 2.0, emission, ..Default::default() };
        let outline = Outline::new([[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]].map(DVec2::from)).unwrap();
        let lake = [Lake { level: 0.0, outline, water: Freshwater { medium, ..Default::default() } }];
        for lakes in [&[][..], &lake] {
            rig.settings.medium = if lakes.is_empty() { medium } else { Medium::default() };
            let mut look = |height, bed| {
                let (shot, bed) = (looking_down(height, 0.0), floor(bed, Vec3::ZERO));
                let picture = rig.draw_with(host, &shot, &bed, |recorder, water, settings, frame| {
                    let light = Daylight { environment_intensity: 0.0, pre_exposure: 2.0, ..frame.light };
                    water.record(recorder, settings, &WaterFrame { light, lakes, draws_sea: lakes.is_empty(), ..frame })
                });
                picture.unwrap()[0].truncate() / 2.0
            };
            assert_colour(look(5.0, -90.0), (1.0 - 0.0204) * emission, 0.01);
            assert_colour(look(5.0, -1.0), (1.0 - 0.0204) * (1.0 - 0.05_f32.sqrt()) * emission, 0.01);
            assert_colour(look(-1.0, -90.0), 1.333 * 1.333 * emission, 0.01);
        }
    });
}

fn foaming() -> SeaState {
    SeaState { whitecaps: 10.0, ..wind(20.0) }
}

#[test]
fn foam_has_its_colour_from_above_and_below() {
    with_host(|host| {
        let mut rig = Rig::new(host, &foaming());
        rig.settings.spray = 0.0;
        for (height, forward) in [(30.0, Vec3::NEG_Y), (-12.0, Vec3::Y)] {
            let shot = Shot::perspective([32, 32], DVec3::Y * height, forward, 90.0);
            let [black, white, rusty] = [Vec3::ZERO, Vec3::ONE, MUD].map(|foam_colour| {
                rig.settings.medium.foam_colour = foam_colour;
                rig.draw(host, &shot, EMPTY).into_iter().sum::<Vec4>().truncate()
            });
            assert!(white.z > 1.005 * black.z, "{white} {black}");
            assert!(((rusty - black) / (white - black)).abs_diff_eq(MUD, 0.02), "{black} {white} {rusty}");
        }
    });
}

#[test]
fn foam_follows_a_host_s_texture_at_any_size_and_keeps_its_cover() {
    with_host(|host| {
        let (mut rig, built_in) = (Rig::new(host, &foaming()), FoamPattern::generate());
        rig.show = WaterShow::Foam;
        let shot = Shot::from_above([96, 96], DVec3::Y * 50.0, 40.0);
        let own = rig.draw(host, &shot, EMPTY);
        let [small, large, inverse] =
            [(UVec2::new(96, 7), 200.0), (UVec2::new(1500, 600), 60.0), (UVec2::new(96, 7), -200.0)].map(
                |(size, contrast): (_, f32)| {
                    let grey = |x: u32| {
                        (128.0 + 0.5 * contrast * (std::f32::consts::TAU * (x as f32 + 0.5) / size.x as f32).sin())
                            as u8
                    };
                    let greys: Vec<_> = (0..size.element_product()).map(|index| grey(index % size.x)).collect();
                    frame(host, |recorder| rig.water.set_foam(recorder, &built_in.clone().with_lace(size, &greys)?));
                    rig.draw(host, &shot, EMPTY)
                },
            );
        assert!(difference(&small, &large) < 0.1 * difference(&small, &inverse));
        assert!(difference(&small, &own) > 0.3 * difference(&small, &inverse));
        let cover = |picture: &[Vec4]| mean(picture.iter().map(|texel| texel.x));
        assert_near(0.5 * (cover(&small) + cover(&inverse)), cover(&own), 0.25);
        assert!(
            built_in.clone().with_lace(UVec2::ZERO, &[]).is_err() && built_in.with_lace(UVec2::ONE, &[1, 2]).is_err()
        );
    });
}

#[test]
fn every_path_shows_the_colours_from_both_sides() {
    let lava = [
        "water.medium={colour=[0.1,0,0],visibility=3,emission=[0.6,0.2,0],foam_colour=[0,0,0.1]}",
        "sea.wind_speed=14",
    ];
    let mut scene = Scene::default();
    CHEAP.iter().chain(&lava).for_each(|assignment| file::set(&mut scene, assignment).unwrap());
    let frame = Frame { size: [32, 18].into(), time: 0.0, jitter: Default::default(), show: Show::Final };
    with_host(|host| {
        let mut renderer = Renderer::new(host, &scene).unwrap();
        for (height, red) in [(30.0, 0.6), (-9.0, 0.6 * 1.333 * 1.333)] {
            (scene.camera.position, scene.camera.target) = (DVec3::new(0.0, height, 5.0), DVec3::ZERO);
            let [compute, deferred, mesh] = [WaterPath::Compute, WaterPath::Deferred, WaterPath::Mesh].map(|path| {
                scene.renderer.path = path;
                let picture = renderer.light(host, &scene, &frame, NonZeroU32::MIN).unwrap();
                picture.iter().sum::<Vec4>().truncate() / picture.len() as f32
            });
            assert!((0.95 * red..1.3 * red).contains(&compute.x) && compute.z < 0.05, "{compute}");
            assert_colour(deferred, compute, 0.03);
            assert_colour(mesh, compute, 0.05);
        }
    });
}
