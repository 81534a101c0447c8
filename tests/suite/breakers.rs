//! Breakers on plane beaches, against the published laws, and as they are drawn.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, IVec2, Vec3, Vec3Swizzles};
use tidewater::sea::{Breaker, BreakerKind, Queries, Resolution, Sea, SeaState, ShoreTile, Surf, Swell};

use crate::{
    harness::with_host,
    water::rig::{Rig, Shot, assert_near},
};

const HEIGHT: f64 = 2.0;
const PERIOD: f64 = 14.0;
/// The waterline, within tile (0, 0).
const SHORE: DVec2 = DVec2::new(220.0, 128.0);

/// A swell that runs along +X, square onto a beach of 1:`run`.
fn beach(run: f64) -> Sea {
    let swells = vec![Swell { height: HEIGHT as f32, period: PERIOD as f32, direction: 0.0, ..Default::default() }];
    let state = SeaState { wind_speed: 0.0, swells, resolution: Resolution::R128, ..Default::default() };
    let (mut sea, surf) = (Sea::new(&state).unwrap(), Surf { irregularity: 0.0, tiles: 2, ..Default::default() });
    sea.stream_shore(&surf).unwrap();
    let tile = ShoreTile::new(&surf, IVec2::ZERO, |point| ((point.x - SHORE.x) / run).max(-40.0)).unwrap();
    sea.add_shore_tile(tile, f64::NEG_INFINITY).unwrap();
    sea
}

/// The time and place at which a crest is nearest to a stage, and what it is doing.
fn at_stage(sea: &Sea, stage: f32) -> (f64, DVec2, Breaker) {
    let (mut queries, mut found) = (Queries::default(), Vec::new());
    for time in (0..280).map(|step| f64::from(step) * PERIOD / 280.0) {
        let surface = queries.surface(sea, time).unwrap();
        for point in (1..180).map(|metres| SHORE - f64::from(metres) * DVec2::X) {
            let near = surface.breaker(point).filter(|breaker| breaker.ahead.abs() < 0.5);
            found.extend(near.map(|breaker| (time, point - f64::from(breaker.ahead) * DVec2::X, breaker)));
        }
    }
    found.into_iter().min_by(|a, b| (a.2.stage - stage).abs().total_cmp(&(b.2.stage - stage).abs())).unwrap()
}

#[test]
fn the_iribarren_number_gives_the_kind() {
    let steepness = HEIGHT / (9.81 * PERIOD * PERIOD / TAU);
    for (iribarren, kind) in [(0.35, BreakerKind::Spilling), (1.0, BreakerKind::Plunging), (4.5, BreakerKind::Surging)]
    {
        let (.., breaker) = at_stage(&beach(1.0 / (iribarren * steepness.sqrt())), 0.7);
        assert_eq!((breaker.kind, breaker.tube_length > 0.0), (kind, kind == BreakerKind::Plunging), "{breaker:?}");
    }
}

#[test]
fn a_tube_is_as_round_as_mead_and_black_measured_on_three_slopes() {
    for run in [10.0, 15.0, 20.0] {
        let (_, crest, breaker) = at_stage(&beach(run), 1.0);
        assert_near(breaker.tube_length / breaker.tube_width, 0.065 * run as f32 + 0.821, 0.02);
        // It broke at 0.78 of the depth, and has since travelled at √(g × depth) for 1.5 √(height / g).
        let (height, depth) = (breaker.height, breaker.height / 0.78);
        let travelled = depth.sqrt() * 1.5 * height.sqrt();
        assert_near((SHORE.x - crest.x) as f32, depth * run as f32 - travelled, 0.08);
    }
}

#[test]
fn the_normal_of_a_rearing_face_is_that_of_its_heights() {
    const STEP: DVec2 = DVec2::new(0.05, 0.0);
    let (sea, mut queries) = (beach(12.0), Queries::default());
    let (time, crest, breaker) = at_stage(&sea, 0.3);
    let surface = queries.surface(&sea, time).unwrap();
    for heights in [0.45, 0.6, 0.8] {
        let point = crest + heights * f64::from(breaker.height) * DVec2::X;
        let (fall, normal) = (surface.height(point - STEP) - surface.height(point + STEP), surface.at(point).normal);
        assert!(fall > 0.2 * STEP.x);
        assert_near(normal.x / normal.y, (fall / (2.0 * STEP.x)) as f32, 0.25);
    }
}

#[test]
fn the_drawn_tube_has_that_shape_and_its_floor_is_the_face_that_the_queries_know() {
    const SIDE: usize = 96;
    with_host(|host| {
        for run in [10.0, 20.0] {
            let sea = beach(run);
            let (time, crest, breaker) = at_stage(&sea, 1.2);
            let mut queries = Queries::default();
            let surface = queries.surface(&sea, time).unwrap();
            let mut rig = Rig::new(host, sea.state());
            rig.sea = sea.clone();
            rig.simulate(host, time);
            // From the tube's middle, the four sides of a cube's middle rows see its whole section.
            let middle = crest + f64::from(0.5 * breaker.height) * DVec2::X;
            let eye = middle.extend(surface.height(middle) + f64::from(0.4 * breaker.tube_width)).xzy();
            let section: Vec<DVec3> = [
                Vec3::new(1.0, 1.0, 0.0),
                Vec3::new(-1.0, 1.0, 0.0),
                Vec3::new(-1.0, -1.0, 0.0),
                Vec3::new(1.0, -1.0, 0.0),
            ]
            .into_iter()
            .flat_map(|forward| rig.surface(host, &Shot::perspective([1, SIDE as u32], eye, forward.normalize(), 90.0)))
            .map(|point| point.expect("the tube is closed"))
            .collect();
            let extents = (0..180).map(|degrees| {
                let along =
                    section.iter().map(|point| point.xy().dot(DVec2::from_angle(f64::from(degrees).to_radians())));
                (along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)) as f32
            });
            let (length, width) = (extents.clone().fold(0.0, f32::max), extents.fold(f32::MAX, f32::min));
            println!("1:{run}: {length} by {width} m, {breaker:?}");
            assert_near(length, breaker.tube_length, 0.12);
            assert_near(length / width, 0.065 * run as f32 + 0.821, 0.12);

            let floor: Vec<_> =
                section.iter().filter(|point| point.y < eye.y && (point.x - eye.x).abs() < 0.4).collect();
            assert!(floor.len() > 20);
            for point in floor {
                assert!((point.y - surface.height(point.xz())).abs() < 0.05, "1:{run} at {point}");
            }
        }
    });
}
