//! The Earth's curve, measured from pictures.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use tidewater::{
    effects::water::WaterShow,
    scene::Show,
    sea::{Queries, SeaState},
};

use super::{
    paths::{PATHS, Studio},
    rig::{EMPTY, Rig, Shot, assert_near, mean, wind},
};
use crate::harness::with_host;

const EARTH: f64 = 6_371_000.0;
/// A degree of it fills the picture.
const GLASSY: &str =
    "sea = { wind_speed = 0, planet_radius = 6371000 }\ncamera.field_of_view = 1\nsky.cloud_cover = 0\n";
const ROWS: usize = 1000;

/// The angle that a row spans.
fn row_angle() -> f64 {
    1_f64.to_radians() / ROWS as f64
}

/// From a height, towards the horizon that the rule of thumb gives. Returns that dip.
fn look_at_the_horizon(studio: &mut Studio, height: f64) -> f64 {
    let dip = (2.0 * height / (3570.0 * height.sqrt())).atan();
    studio.scene.camera.position = DVec3::Y * height;
    studio.scene.camera.target = DVec3::Y * height + 1000.0 * DVec3::NEG_Z.rotate_x(-dip);
    dip
}

#[test]
fn the_sea_drops_7_85_m_at_10_km_and_leans_away() {
    with_host(|host| {
        let mut rig = Rig::new(host, &SeaState { planet_radius: EARTH, level: 50.0, ..wind(0.0) });
        let eye = DVec3::new(1e6, 550.0, -1e6);
        let shot = Shot::perspective([3, 3], eye, Vec3::new(6000.0, -507.85, 8000.0), 20.0);
        let middle = rig.surface(host, &shot)[4].unwrap();
        assert!((middle.xz().distance(eye.xz()) - 1e4).abs() < 1.0 && (middle.y - 42.15).abs() < 0.01, "{middle}");
        rig.show = WaterShow::Normal;
        let normal = 2.0 * rig.draw(host, &shot, EMPTY)[4] - 1.0;
        assert_near(normal.z, (8000.0 / EARTH) as f32, 0.02);
    });
}

#[test]
fn the_waves_on_a_small_planet_are_those_of_the_queries_from_above_and_below() {
    const RADIUS: f64 = 400.0;
    with_host(|host| {
        let (mut rig, mut queries) =
            (Rig::new(host, &SeaState { planet_radius: RADIUS, ..wind(7.0) }), Queries::default());
        for height in [12.0, -12.0] {
            let (eye, forward) = (DVec3::new(300.0, height, 40.0), Vec3::new(30.0, -height as f32, 0.0));
            let drawn = rig.surface(host, &Shot::perspective([512, 8], eye, forward, 1.2));
            let surface = queries.surface(&rig.sea, 0.0).unwrap();
            let drop = |point: DVec2| point.distance_squared(eye.xz()) / (2.0 * RADIUS);
            let errors =
                drawn.iter().map(|point| point.unwrap()).map(|at| surface.height(at.xz()) - drop(at.xz()) - at.y);
            let error = mean(errors.map(|error| (error * error) as f32)).sqrt();
            assert!(error < 0.03, "{error} m from {height} m");
        }
    });
}

#[test]
fn the_horizon_is_3_57_km_times_the_root_of_the_height_and_the_sky_meets_it() {
    with_host(|host| {
        let mut studio = Studio::new(host, GLASSY);
        let mut over_the_horizon = Vec::new();
        for height in [2.0, 100.0, 30_000.0] {
            let aimed = look_at_the_horizon(&mut studio, height);
            for path in PATHS {
                let normals = studio.picture(host, path, [1, ROWS as u32], Show::Normal);
                let sky = normals.iter().take_while(|texel| texel[1] == 0).count();
                assert!(
                    normals[sky..].iter().all(|texel| texel[1] > 0),
                    "the sea has holes from {height} m in {path:?}"
                );
                let dip = aimed + (sky as f64 - 0.5 * ROWS as f64) * row_angle();
                let distance = 2.0 * height / dip.tan();
                assert!(
                    (distance / (3570.0 * height.sqrt()) - 1.0).abs() < 0.02,
                    "{distance} m from {height} m in {path:?}"
                );
                over_the_horizon.push(studio.picture(host, path, [1, ROWS as u32], Show::Final)[sky - 1]);
            }
        }
        let is_the_same = |colour: &[u8; 4]| colour.iter().zip(over_the_horizon[0]).all(|(a, b)| a.abs_diff(b) <= 2);
        assert!(over_the_horizon.iter().all(is_the_same), "{over_the_horizon:?}");
    });
}

#[test]
fn what_floats_beyond_the_horizon_is_hull_down() {
    const DISTANCE: f64 = 11_000.0;
    const COLUMNS: usize = 80;
    with_host(|host| {
        let mut studio =
            Studio::new(host, &format!("{GLASSY}sky.haze = 0\ncrates = [{{ position = [0, -11000], size = 10 }}]"));
        let mut height_seen_from = |path, height: f64| {
            look_at_the_horizon(&mut studio, height);
            let picture = studio.picture(host, path, [COLUMNS as u32, ROWS as u32], Show::Final);
            let shows_it = |row: &&[[u8; 4]]| (0..3).any(|at| row[0][at].abs_diff(row[COLUMNS / 2][at]) > 25);
            picture.chunks(COLUMNS).take(ROWS / 2).filter(shows_it).count() as f64 * row_angle() * DISTANCE
        };
        for path in PATHS {
            // From 9.5 m it is just on the horizon.
            let hidden = height_seen_from(path, 9.5) - height_seen_from(path, 2.0);
            let expected = (DISTANCE - 3570.0 * 2_f64.sqrt()).powi(2) / (2.0 * EARTH);
            assert!((hidden - expected).abs() < 0.3, "{hidden} m is hidden in {path:?}, not {expected}");
        }
    });
}
