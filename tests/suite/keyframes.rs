//! A scene's keyframes, with nothing drawn.

use std::path::Path;

use glam::{DVec2, DVec3};
use tidewater::{
    sample::renderer::live::Live,
    scene::{Frame, Scene, Show, Work, file},
    sea::{Queries, Sea},
};

/// Each keyframe's lines are parted by semicolons.
fn shot(tables: &str, keyframes: &[&str]) -> Result<Scene, String> {
    let keyframes: String = keyframes.iter().map(|it| format!("\n[[keyframes]]\n{}", it.replace("; ", "\n"))).collect();
    let scene = file::parse(&format!("{tables}{keyframes}"), Path::new("shot.toml"));
    scene.and_then(|scene| scene.check().map(|()| scene)).map_err(|error| error.to_string())
}

#[test]
fn a_key_eases_between_its_own_keyframes_and_holds_beyond_them() {
    let keyframes = [
        "time = 6; camera.position = [8, 4, 0]; lights = [{ range = 30 }]",
        "time = 3; rain.rate = 5; 'water.grid_resolution' = 64",
        "time = 2; camera.position = [0, 4, 16]; lights.0.range = 10",
    ];
    let scene = shot("[[lights]]", &keyframes).unwrap();
    // 3 u² − 2 u³ is 5/32 at a quarter.
    for (time, share) in [(-9.0, 0.0), (2.0, 0.0), (3.0, 5.0 / 32.0), (4.0, 0.5), (6.0, 1.0), (1e9, 1.0)] {
        let now = scene.at(time).unwrap();
        assert_eq!(now.camera.position, DVec3::new(8.0 * share, 4.0, 16.0 - 16.0 * share));
        assert_eq!(now.lights[0].range, 10.0 + 20.0 * share as f32);
        assert_eq!((now.rain.rate, now.water.grid_resolution, now.camera.target), (5.0, 64, scene.camera.target));
    }
}

#[test]
fn a_curve_is_smooth_and_neither_stops_nor_overshoots() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..40 {
        let (mut scene, mut knots) = (Scene::default(), vec![(0.0, 0.0)]);
        for index in 0..5 {
            let (time, x) = knots[index];
            knots.push((time + 0.1 + 9.0 * random.f64().powi(3), x + 100.0 * (random.f64().powi(3) - 0.05)));
        }
        for &(time, x) in &knots {
            scene.camera.position.x = x;
            scene.add_keyframe(time, &["camera.position"]).unwrap();
        }
        let x = |time| scene.at(time).unwrap().camera.position.x;
        for pair in knots.windows(2) {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            let path: Vec<_> = (0..=20).map(|step| x(start + (end - start) * f64::from(step) / 20.0)).collect();
            assert!(path[0] == from && path.windows(2).all(|step| (step[1] - step[0]) * (to - from) > 0.0), "{path:?}");
        }
        for three in knots.windows(3) {
            let [before, after] = [0, 1].map(|it| (three[it + 1].1 - three[it].1) / (three[it + 1].0 - three[it].0));
            let [entering, leaving] = [-1e-8, 1e-8].map(|step| (x(three[1].0 + step) - three[1].1) / step);
            assert!((entering - leaving).abs() < 1e-2, "{entering} and then {leaving} m/s");
            assert!(before * after < 0.0 || leaving.abs() > 0.99 * before.abs().min(after.abs()));
        }
    }
}

#[test]
fn bearings_go_the_short_way_round() {
    let first = "sea.wind_direction = 350; camera.roll = 160; camera.field_of_view = 10";
    let scene = shot("", &[first, "time = 2; sea.wind_direction = 30; camera.roll = -140; camera.field_of_view = 150"]);
    let scene = scene.unwrap();
    let half_way = scene.at(1.0).unwrap();
    assert_eq!(
        (half_way.sea.wind_direction, half_way.camera.roll, half_way.camera.field_of_view),
        (10.0, -170.0, 80.0)
    );
}

#[test]
fn a_keyframe_that_cannot_be_followed_says_why() {
    for (line, problem) in [
        ("sky.sun_elevation = 9", "keyframes.1.sky.sun_elevation: it cannot change while the scene runs"),
        ("sea.seed = 9", "keyframes.1.sea.seed: it cannot change while the scene runs"),
        ("keyframes.0.time = 9", "it cannot change while the scene runs"),
        ("sea.wind_sped = 9", "the nearest is `wind_speed`"),
        ("wind_speed = 9", "the nearest is `sea.wind_speed`"),
        ("sea.wind_speed = 90", "keyframes.1.sea.wind_speed: it is 90, but must be from 0 to 50 m/s"),
        ("sea.wind_speed = nan", "it is NaN"),
        ("sea.spectrum = 'tma'", "shot.toml:6: keyframes.1.sea.spectrum must be a number"),
        ("water.screen_reflections = 1", "it is no number"),
        ("water.grid_resolution = 99.5", "whole"),
        ("camera.position = [1, 2]", "it must be 3 numbers"),
        ("camera.position.x = 1", "position is set as a whole"),
        ("camera = 1", "it holds several keys"),
        ("sea.swells.0.height = 1", "swells has 0 items"),
        ("rain.rate = 1; [[keyframes]]; time = 5; rain.rate = 2", "keyframes.2.rain.rate: another keyframe also"),
    ] {
        let message = shot("", &["sea.wind_speed = 3", &format!("time = 5; {line}")]).unwrap_err();
        assert!(message.contains(problem), "{line}: {message}");
    }
}

#[test]
fn keyframes_are_added_saved_and_set_with_no_work() {
    let (plain, mut scene) = (Scene::default(), Scene::default());
    scene.camera.roll = 0.1;
    scene.add_keyframe(4.0, &["camera.position", "camera.roll"]).unwrap();
    scene.add_keyframe(1.0, &["camera.roll"]).unwrap();
    assert!(scene.add_keyframe(2.0, &["sea.seed"]).is_err() && scene.add_keyframe(f64::NAN, &[]).is_err());
    let before = scene.clone();
    for edit in ["sea.swells.0.height=1", "keyframes.1.sea.swells.0.height=2", "keyframes.1.camera.position=1,2,3"] {
        file::set(&mut scene, edit).unwrap();
    }
    assert_eq!(before.differences(&scene), ["sea.swells", "keyframes.1"]);
    assert_eq!(Work::between(&plain, &scene), None);
    let text = file::text(&scene, Path::new(".")).unwrap();
    let last = "time = 4.0\ncamera.position = [1.0, 2.0, 3.0]\ncamera.roll = 0.1\nsea.swells.0.height = 2.0\n";
    assert!(text.contains(last), "{text}");
    assert_eq!(file::parse(&text, Path::new("saved.toml")).unwrap(), scene);
}

#[test]
fn keyed_weather_has_no_pops_and_no_memory() {
    let keyframes = [
        "sea.wind_speed = 3; sea.wind_direction = 0; sea.gerstner.0.wavelength = 30",
        "time = 1; sea.wind_speed = 9",
        "time = 3; sea.wind_speed = 20; sea.wind_direction = 120; sea.gerstner.0.wavelength = 50",
    ];
    let scene = shot("[sea]\nresolution = 128\ngerstner = [{}]", &keyframes).unwrap();
    let height = |sea: &mut Sea, time| {
        scene.steer(sea, time).unwrap();
        Queries::default().surface(sea, time).unwrap().at(DVec2::new(17.0, 5.0)).height
    };
    let fresh = Sea::new(&scene.sea).unwrap();
    let mut sea = fresh.clone();
    for time in (-1..=7).map(|half| 0.5 * f64::from(half)) {
        let [before, after] = [time - 1e-4, time + 1e-4].map(|time| height(&mut sea, time));
        assert!((after - before).abs() < 3e-3, "from {before} to {after} m at {time} s");
        assert_eq!(after, height(&mut fresh.clone(), time + 1e-4));
    }
    height(&mut sea, 1.0);
    assert!((sea.conditions(1.0).wind.length() - 9.0).abs() < 1e-4);

    // A new spectrum is made while the last still exists, so it lies elsewhere.
    let mut spectrum_at = |time| {
        scene.steer(&mut sea, time).unwrap();
        sea.cascades()[0].amplitudes.as_ptr()
    };
    let spectra: Vec<_> = (1..=180).map(|frame| spectrum_at(f64::from(frame) / 60.0)).collect();
    assert_eq!(spectra.chunk_by(|one, next| one == next).count(), 6);
}

#[test]
fn a_live_camera_follows_its_keyframes_until_it_is_moved() {
    crate::harness::with_host(|host| {
        let mut live = Live::default();
        live.open(shot("", &["camera.roll = 0", "time = 2; camera.roll = 40"]).unwrap());
        let mut roll_at = |live: &mut Live, time| {
            let frame = Frame { size: [8, 8].into(), time, jitter: Default::default(), show: Show::Final };
            live.update(host, &frame, true).unwrap();
            live.scene().camera.roll
        };
        assert_eq!([1.0, 2.0].map(|time| roll_at(&mut live, time)), [20.0, 40.0]);
        live.scene().camera.roll = 7.0;
        assert_eq!(roll_at(&mut live, 4.0), 7.0);
        live.scene().add_keyframe(4.0, &["camera.roll"]).unwrap();
        assert_eq!([4.0, 2.0].map(|time| roll_at(&mut live, time)), [7.0, 40.0]);
        live.scene().camera.roll = 9.0;
        live.follow_keyframes();
        assert_eq!(roll_at(&mut live, 0.0), 0.0);
    });
}
