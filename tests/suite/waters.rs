//! One query for the sea, lakes and rivers: which body, rays, white water, buoyancy and threads.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use tidewater::sea::{
    Body, Buoyancy, DepthMap, Flow, FlowMap, Freshwater, GerstnerWave, Hull, Lake, Outline, Queries, River, Sea,
    SeaState, Surf, Surface, Swell, WaterBody, Waters, Zone, ZoneEdit, dispersion::GRAVITY,
};

use crate::{water::rig::wind, zones::zones_of};

/// A square of 40 m about (100, 0), which is 30 m up.
pub fn lake() -> Lake {
    let corners = [[80.0, -20.0], [120.0, -20.0], [120.0, 20.0], [80.0, 20.0]].map(DVec2::from);
    Lake { level: 30.0, outline: Outline::new(corners).unwrap(), water: Freshwater::default() }
}

/// From x = 200 to 400 and z = −10 to 10. It falls 1 in 500 from 20 m up, at 2 m/s.
pub fn river() -> River {
    let flow =
        |index: u32| Some(Flow { height: 20.0 - 0.002 * f64::from(index % 201), velocity: 2.0 * Vec2::X, foam: 0.25 });
    let flows: Vec<_> = (0..201 * 21).map(flow).collect();
    let map = FlowMap::new(UVec2::new(201, 21), DVec2::new(200.0, -10.0), 1.0, &flows).unwrap();
    River { map: Arc::new(map), water: Freshwater::default() }
}

fn ask<T>(sea: &Sea, has_sea: bool, question: impl FnOnce(&Surface<'_>) -> T) -> T {
    let (lakes, rivers) = ([lake()], [river()]);
    question(
        &Queries::default()
            .waters(Waters { has_sea, lakes: &lakes, rivers: &rivers, ..Waters::new(sea) }, 5.0)
            .unwrap(),
    )
}

/// A swell on a plane beach whose waterline is x = 0.
fn beach() -> Sea {
    let swells = vec![Swell { height: 1.3, period: 8.0, ..Default::default() }];
    let mut sea = Sea::new(&SeaState { swells, ..wind(0.0) }).unwrap();
    let corners = [DVec2::new(-600.0, -400.0), DVec2::new(200.0, 400.0)];
    let map = DepthMap::from_heights(UVec2::splat(256), corners, 5.0, -30.0, |point| 0.05 * point.x);
    sea.set_shore(Some(&map), &Surf { irregularity: 0.0, ..Default::default() }).unwrap();
    sea
}

#[test]
fn an_answer_names_its_body_or_that_there_is_none() {
    let sea = Sea::new(&wind(6.0)).unwrap();
    let places = [[0.0, 99.0, 0.0], [100.0, 99.0, 0.0], [100.0, 25.0, 0.0], [100.0, 5.0, 0.0], [300.0, 99.0, 0.0]];
    let bodies =
        |has_sea| ask(&sea, has_sea, |surface| places.map(|place| Some(surface.water_near(place.into())?.body)));
    let [at_sea, lake, river] = [WaterBody::Sea, WaterBody::Lake(0), WaterBody::River(0)].map(Some);
    assert_eq!(bodies(true), [at_sea, lake, lake, at_sea, river]);
    assert_eq!(bodies(false), [None, lake, lake, None, river]);
    ask(&sea, false, |surface| {
        let water = surface.water(DVec2::new(300.0, 3.0)).unwrap();
        assert!((water.height - 19.8).abs() < 1e-5 && (water.foam - 0.25).abs() < 1e-5, "{water:?}");
        assert!(water.velocity.abs_diff_eq(Vec3::new(2.0, -0.004, 0.0), 1e-5) && (water.normal.x - 0.002).abs() < 1e-5);
    });
    ask(&beach(), true, |surface| {
        assert_eq!([-20.0, 20.0].map(|x| surface.water(DVec2::new(x, 50.0)).is_some()), [true, false]);
        assert!(surface.raycast(DVec3::new(20.0, 9.0, 50.0), DVec3::NEG_Y, 99.0).is_none());
    });
}

#[test]
fn a_ray_stops_at_the_first_crossing_of_a_sine() {
    let wave = GerstnerWave { height: 2.0, wavelength: 32.0, direction: 0.0, choppiness: 0.0, ..Default::default() };
    let sea = Sea::new(&SeaState { gerstner: vec![wave], ..wind(0.0) }).unwrap();
    let mut queries = Queries::default();
    let surface = queries.surface(&sea, 0.0).unwrap();
    let (mut random, mut hits) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..200 {
        let mut within = |reach: f64| reach * (2.0 * random.f64() - 1.0);
        let origin = DVec3::new(within(50.0), within(3.0), 0.0);
        let direction = DVec3::new(within(1.0), within(0.2), within(1.0)).normalize();
        let is_under = |distance: f64| {
            let point = origin + distance * direction;
            point.y < (std::f64::consts::TAU * point.x / 32.0).cos()
        };
        let expected =
            (0..20_000).map(|step| 0.005 * f64::from(step)).find(|&distance| is_under(distance) != is_under(0.0));
        let hit = surface.raycast(origin, 3.0 * direction, 100.0);
        assert_eq!(hit.map(|hit| hit.from_below), expected.map(|_| is_under(0.0)));
        assert!(
            hit.zip(expected).is_none_or(|(hit, expected)| (hit.distance - expected).abs() < 0.05),
            "{hit:?} {expected:?}"
        );
        hits += usize::from(hit.is_some());
    }
    assert!((50..190).contains(&hits), "{hits}");
    assert!(surface.raycast(DVec3::NAN, DVec3::X, 9.0).or(surface.raycast(DVec3::ZERO, DVec3::ZERO, 9.0)).is_none());
    assert!(surface.raycast(DVec3::Y * 1.001, DVec3::X, f64::INFINITY).is_none());
}

#[test]
fn a_ray_meets_the_nearest_body() {
    ask(&Sea::new(&wind(0.0)).unwrap(), true, |surface| {
        let cast = |origin: [f64; 3], direction: [f64; 3]| {
            let hit = surface.raycast(origin.into(), direction.into(), f64::INFINITY).unwrap();
            (hit.water.body, (1e3 * hit.position.xy()).round().to_array().map(|place| place / 1e3))
        };
        assert_eq!(cast([90.0, 40.0, 0.0], [1.0, -1.0, 0.0]), (WaterBody::Lake(0), [100.0, 30.0]));
        assert_eq!(cast([115.0, 40.0, 0.0], [1.0, -1.0, 0.0]), (WaterBody::Sea, [155.0, 0.0]));
        assert_eq!(cast([300.0, 40.0, 0.0], [0.0, -1.0, 0.0]), (WaterBody::River(0), [300.0, 19.8]));
        assert_eq!(cast([100.0, 25.0, 0.0], [0.0, 1.0, 0.0]), (WaterBody::Lake(0), [100.0, 30.0]));
    });
}

#[test]
fn surf_breaks_where_it_is_as_tall_as_the_depth_allows_and_a_gale_more_than_a_breeze() {
    let (sea, mut queries) = (beach(), Queries::default());
    let mut most = |x: f64| {
        let breaking =
            |time: u8| queries.surface(&sea, time.into()).unwrap().water(DVec2::new(x, 0.0)).unwrap().breaking;
        (0..16).map(breaking).fold(0.0, f32::max)
    };
    // A wave of 1.3 m breaks in about 2 m of water.
    assert!(most(-20.0) > 0.4 && most(-100.0) == 0.0);
    let cover = |speed: f32| {
        let points = (0..4000).map(|index| 7.3 * DVec2::new((index % 64).into(), (index / 64).into()));
        let sum = |surface: &Surface<'_>| points.map(|point| surface.water(point).unwrap().breaking).sum::<f32>();
        ask(&Sea::new(&wind(speed)).unwrap(), true, sum) / 4000.0
    };
    // Monahan's law gives all the foam of 20 m/s a tenth of the sea, and the crests that are breaking are a part of it.
    assert!(cover(2.0) < 1e-4 && (0.005..0.1).contains(&cover(20.0)), "{} {}", cover(2.0), cover(20.0));
}

/// A cube of a metre and half the water's density, after 40 s.
pub fn float(surface: &Surface<'_>, start: DVec3) -> Body {
    const STEP: f32 = 0.02;
    let (mut hull, mut body) = (Hull::cuboid(Vec3::ONE).unwrap(), Body::new(start, 512.5));
    for _ in 0..2000 {
        let force = Buoyancy::default().forces(surface, &mut hull, &body, STEP).unwrap().force;
        body.velocity += STEP * (force / body.mass - GRAVITY as f32 * Vec3::Y);
        body.position += (STEP * body.velocity).as_dvec3();
    }
    body
}

#[test]
fn a_crate_floats_on_a_lake_drifts_down_a_river_and_falls_where_there_is_no_water() {
    ask(&Sea::new(&wind(9.0)).unwrap(), false, |surface| {
        assert!(float(surface, DVec3::new(100.0, 31.0, 0.0)).position.distance(DVec3::new(100.0, 30.0, 0.0)) < 0.01);
        let Body { position, velocity, .. } = float(surface, DVec3::new(210.0, 20.0, 0.0));
        assert!((position.y - 20.0 + 0.002 * (position.x - 200.0)).abs() < 0.01, "{position}");
        // Its weight on the slope takes it a little faster than the water.
        assert!((2.0..2.4).contains(&velocity.x), "{velocity}");
        assert!((float(surface, DVec3::ZERO).velocity.y + 40.0 * GRAVITY as f32).abs() < 0.1);
    });
}

#[test]
fn a_whirlpool_carries_a_crate_round() {
    let sea = Sea::new(&wind(0.0)).unwrap();
    let zones = zones_of(&[Zone::circle(DVec2::ZERO, 90.0, ZoneEdit { swirl: 3.0, core: 8.0, ..Default::default() })]);
    let mut queries = Queries::default();
    let surface = queries.waters(Waters { zones: Some(&zones), ..Waters::new(&sea) }, 0.0).unwrap();
    let Body { position, velocity, .. } = float(&surface, DVec3::new(12.0, -0.5, 0.0));
    let water = surface.at(position.xz());
    assert!(
        (3.0..14.0).contains(&position.xz().length()) && velocity.distance(water.velocity) < 0.3,
        "{position} {velocity}"
    );
}

#[test]
fn threads_that_share_a_surface_get_the_answers_of_one_alone() {
    let sea = Sea::new(&wind(9.0)).unwrap();
    let points: Vec<_> = (0..2000).map(|index| DVec2::new(0.37, 0.91) * f64::from(index) - 99.0).collect();
    let answers = |surface: &Surface<'_>| points.iter().map(|&point| surface.water(point)).collect::<Vec<_>>();
    let alone = ask(&sea, true, answers);
    ask(&sea, true, |surface| {
        std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(|| assert!(answers(surface) == alone))));
    });
    let mut queries = Queries::default();
    queries.surface(&sea, 5.0).unwrap();
    assert_eq!([5.0, 6.0].map(|time| queries.prepared(Waters::new(&sea), time).is_ok()), [true, false]);
}
