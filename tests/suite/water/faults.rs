//! One test for each fault that users of other water systems report.

use glam::{DVec2, DVec3, Mat4, UVec2, Vec3, Vec4};
use tidewater::{
    effects::{environment::Sun, water::WaterShow},
    parameters::{Parameters, Slot},
    sea::{DepthMap, GerstnerWave, Resolution, Sea, SeaState, Surf},
};

use super::rig::{EMPTY, Rig, Shot, assert_near, difference, floor, mean, wind};
use crate::harness::with_host;

const SUN: Sun = Sun { direction: Vec3::new(0.0, 0.6, -0.8), irradiance: Vec3::splat(5.0), ..Sun::NONE };

#[test]
fn a_sweep_through_the_waterline_leaves_no_holes_or_specks() {
    const SIZE: [u32; 2] = [96, 64];
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(10.0));
        let mut random = fastrand::Rng::with_seed(1);
        let mut isolated = 0;
        for step in (0..40).step_by(2) {
            let eye = DVec3::new(37.0 * f64::from(step), f64::from(step - 20).powi(3) * 0.001, 0.0);
            let forward = Vec3::NEG_Z.rotate_x(1.6 * random.f32() - 0.8).rotate_y(6.0 * random.f32());
            let mut shot = Shot::perspective(SIZE, eye, forward, 20.0 + 90.0 * random.f32());
            shot.view.view_from_world = Mat4::from_rotation_z(6.0 * random.f32()) * shot.view.view_from_world;
            let surface = rig.surface(host, &shot);
            for pixel in 96..surface.len() - 96 {
                let differs = |other: usize| surface[other].is_some() != surface[pixel].is_some();
                isolated += usize::from([pixel - 1, pixel + 1, pixel - 96, pixel + 96].into_iter().all(differs));
                // Clear of the waves, a ray meets the water exactly if it heads for the still level.
                let (start, direction) = shot.ray(pixel);
                if start.y.abs() > 3.0 {
                    assert_eq!(surface[pixel].is_some(), start.y * direction.y < 0.0, "step {step}, pixel {pixel}");
                }
            }
        }
        assert!(isolated <= 1, "{isolated} isolated pixels in 20 pictures");
    });
}

#[test]
fn the_horizon_has_no_line() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(10.0));
        for height in [5.0, 300.0, 20_000.0] {
            let picture = rig.draw(host, &Shot::perspective([32, 64], DVec3::Y * height, Vec3::NEG_Z, 2.0), EMPTY);
            let rows: Vec<_> = picture.chunks(32).map(|row| mean(row.iter().map(|colour| colour.y))).collect();
            assert!(rows[..32].iter().all(|&row| row == 1.0));
            assert_near(rows[32], mean(rows[33..37].iter().copied()), 0.15);
        }
    });
}

#[test]
fn moving_the_whole_world_down_changes_nothing() {
    with_host(|host| {
        let [here, far_below] = [0.0, -1000.0].map(|level| {
            let mut rig = Rig::new(host, &SeaState { level, ..wind(8.0) });
            let bounds = [DVec2::splat(-200.0), DVec2::splat(200.0)];
            let map = DepthMap::from_heights(UVec2::splat(64), bounds, level + 5.0, level - 30.0, |point| {
                level - 0.1 * point.y
            });
            rig.sea.set_shore(Some(&map), &Surf::default()).unwrap();
            rig.simulate(host, 1.0);
            let beach = |start: DVec3, along: DVec3| {
                Some(((level - start.y - 0.1 * start.z) / (along.y + 0.1 * along.z), Vec3::splat(0.5)))
            };
            rig.draw(
                host,
                &Shot::perspective([48, 32], DVec3::new(0.0, level + 8.0, 40.0), Vec3::new(0.0, -0.5, -1.0), 40.0),
                &beach,
            )
        });
        assert!(difference(&here, &far_below) < 1e-3);
    });
}

#[test]
fn a_red_post_in_front_leaves_no_red_in_the_water_and_a_nan_stays_put() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(8.0));
        let shot = Shot::perspective([96, 96], DVec3::Y * 6.0, Vec3::new(0.0, -0.6, -1.0), 50.0);
        let on_post = |direction: DVec3| (direction.x / direction.z).abs() < 0.08;
        let bed = floor(-3.0, Vec3::splat(0.3));
        let [red, green] = [Vec3::X * 100.0, Vec3::Y * 100.0].map(|paint| {
            rig.draw(host, &shot, &|start, direction| {
                if on_post(direction) { Some((2.0, paint)) } else { bed(start, direction) }
            })
        });
        assert!((0..red.len()).all(|pixel| on_post(shot.ray(pixel).1) || red[pixel] == green[pixel]));

        let spoilt = |start, direction| {
            bed(start, direction)
                .map(|(distance, colour)| (distance, if on_post(direction) { Vec3::NAN } else { colour }))
        };
        let picture = rig.draw(host, &shot, &spoilt);
        assert!((0..red.len()).all(|pixel| on_post(shot.ray(pixel).1) || picture[pixel].is_finite()));
    });
}

#[test]
fn far_from_the_origin_and_after_a_month_the_sea_is_as_fine_and_as_steady() {
    with_host(|host| {
        let gerstner = vec![GerstnerWave { height: 0.2, wavelength: 9.0, ..Default::default() }];
        let mut rig = Rig::new(host, &SeaState { gerstner, ..wind(6.0) });
        (rig.show, rig.settings.gusts) = (WaterShow::Normal, 0.0);
        let [near, far] = [(0.0, 0.0), (1e6, 30.0 * 86_400.0)].map(|(place, time)| {
            let mut normals = |shift: f64, later: f64| {
                rig.simulate(host, time + later);
                rig.draw(host, &Shot::from_above([200, 200], DVec3::new(place + shift, 10.0, -place), 8.0), EMPTY)
            };
            let (still, next_frame, one_pixel_on) = (normals(0.0, 0.0), normals(0.0, 0.01), normals(0.04, 0.0));
            let carried = mean(
                (0..200 * 200)
                    .filter(|pixel| pixel % 200 > 0)
                    .map(|pixel| still[pixel].distance(one_pixel_on[pixel - 1])),
            );
            let detail = difference(&still, &one_pixel_on);
            assert!(carried < 0.05 * detail, "the picture does not follow a 4 cm step at {place} m");
            (detail, difference(&still, &next_frame))
        });
        assert_near(far.0, near.0, 0.2);
        assert_near(far.1, near.1, 0.2);
    });
}

/// Sets each number to an end of its range or to somewhere inside, and flags and choices at random.
pub fn go_wild(parameters: &mut dyn Parameters, random: &mut fastrand::Rng) {
    parameters.visit(&mut |description, slot| {
        let (least, most) = (*description.range.start(), *description.range.end());
        let mut pick = || least + (most - least) * [0.0, 1.0, random.f64(), random.f64().powi(6)][random.usize(..4)];
        match slot {
            Slot::Floats(values) => values.fill_with(|| pick() as f32),
            Slot::Doubles(values) => values.fill_with(pick),
            Slot::Count(value) => *value = pick() as u32,
            Slot::Choice(choice) => assert!(choice.choose(choice.names()[random.usize(..choice.names().len())])),
            Slot::Table(table) => go_wild(table, random),
            Slot::List(list) => {
                list.resize(1);
                go_wild(list.item(0).unwrap(), random);
            }
            // A flag would only compile another pipeline with less in it.
            Slot::Flag(_) | Slot::Path(_) => {}
        }
    });
}

#[test]
fn wild_settings_give_only_finite_pixels() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        for seed in 0..40 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let (mut state, mut surf) = (SeaState::default(), Surf::default());
            go_wild(&mut state, random);
            go_wild(&mut surf, random);
            go_wild(&mut rig.settings, random);
            (state.resolution, surf.resolution, rig.settings.caustics_resolution) = (Resolution::R128, 16, 32);
            (rig.settings.grid_resolution, rig.settings.caustics) = (64, rig.settings.caustics.max(0.01));
            rig.sea = Sea::new(&state).unwrap();
            let bounds = [DVec2::splat(-100.0), DVec2::splat(100.0)];
            let map = DepthMap::from_heights(UVec2::splat(16), bounds, state.level + 2.0, state.level - 9.0, |point| {
                state.level + 0.1 * point.x
            });
            rig.sea.set_shore(Some(&map), &surf).unwrap();
            rig.simulate(host, 1e7 * random.f64());
            let mut signed = || 2.0 * random.f32() - 1.0;
            let forward = Vec3::new(signed(), signed(), signed());
            let sun = [-forward, forward, Vec3::X, Vec3::Y][seed as usize % 4];
            rig.sun = Some(Sun { direction: sun, irradiance: Vec3::splat(1e5), angular_radius: 0.0 });
            let eye = DVec3::Y * (state.level + 1e3 * f64::from(signed()).powi(9));
            let shot = Shot::perspective([17, 13], eye, forward, 80.0 + 79.0 * signed());
            let picture = rig.draw(host, &shot, &floor(state.level - 2.0, Vec3::ONE));
            let fits =
                |colour: &Vec4| colour.is_finite() && colour.min_element() >= 0.0 && colour.max_element() <= 65_504.0;
            assert!(picture.iter().all(fits), "seed {seed}: {:?}", picture.iter().find(|colour| !fits(colour)));
        }
    });
}

#[test]
fn distant_water_is_close_to_a_supersampled_picture() {
    with_host(|host| {
        let mut rig = Rig::new(host, &SeaState { whitecaps: 0.0, ..wind(8.0) });
        rig.sun = Some(SUN);
        // From about 1 km to 3 km, in the sun's path.
        let [plain, fine] = [1, 6].map(|scale| {
            rig.draw(
                host,
                &Shot::perspective([48 * scale, 12 * scale], DVec3::Y * 60.0, Vec3::new(0.0, -0.04, -1.0), 2.3),
                EMPTY,
            )
        });
        let block =
            |pixel: usize| mean((0..36).map(|at| fine[(pixel / 48 * 6 + at / 6) * 288 + pixel % 48 * 6 + at % 6].y));
        let truth = mean((0..plain.len()).map(block));
        assert_near(mean(plain.iter().map(|colour| colour.y)), truth, 0.15);
        let sparkle = mean((0..plain.len()).map(|pixel| (plain[pixel].y - block(pixel)).abs())) / truth;
        assert!(sparkle < 0.3, "a pixel is {sparkle} off on average");
    });
}

#[test]
fn whitecaps_cover_about_as_much_as_monahan_measured() {
    with_host(|host| {
        for wind_speed in [8.0, 18.0] {
            let mut rig = Rig::new(host, &SeaState { resolution: Resolution::R256, ..wind(wind_speed) });
            crate::harness::frame(host, |recorder| rig.waves.record_history(recorder, &rig.sea, 6.0, 6.0));
            rig.show = WaterShow::Foam;
            let cover = mean(
                rig.draw(host, &Shot::from_above([128, 128], DVec3::Y * 50.0, 700.0), EMPTY)
                    .iter()
                    .map(|texel| texel.x),
            );
            assert!((0.5..2.0).contains(&(cover / (3.84e-6 * wind_speed.powf(3.41)))), "{cover} at {wind_speed} m/s");
        }
    });
}

#[test]
fn no_tile_shows_from_500_m_up() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(10.0));
        rig.show = WaterShow::Normal;
        for (width, side, lags) in [(600.0, 480, 30..160), (128.0, 384, 40..200)] {
            let picture = rig.draw(host, &Shot::from_above([side as u32; 2], DVec3::Y * 500.0, width), EMPTY);
            let slopes: Vec<_> = picture.iter().map(|texel| texel.x - 0.5).collect();
            let correlation = |lag: usize| {
                mean(slopes.chunks(side).step_by(4).flat_map(|row| row.iter().zip(&row[lag..]).map(|(a, b)| a * b)))
            };
            let worst = lags.map(correlation).fold(0.0, f32::max) / correlation(0);
            assert!(worst < 0.2, "{worst} over {width} m");
        }
    });
}
