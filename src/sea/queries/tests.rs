use std::f64::consts::TAU;

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3Swizzles};

use super::*;
use crate::{
    glsl::glsl_constant,
    sea::{
        DepthMap, Flow, FlowMap, Freshwater, GerstnerWave, Lake, Outline, Resolution, River, Sea, SeaState, Surf,
        Swell, Wakes, Zone, ZoneEdit, Zones, dispersion::GRAVITY, wakes::WakeWindow,
    },
};

fn scatter(centre: DVec2, reach: f64, count: usize) -> Vec<DVec2> {
    let mut random = fastrand::Rng::with_seed(4);
    (0..count).map(|_| centre + reach * (2.0 * DVec2::new(random.f64(), random.f64()) - 1.0)).collect()
}

fn rms(values: impl Iterator<Item = f64>) -> f64 {
    let squares: Vec<_> = values.map(|value| value * value).collect();
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

fn windy() -> SeaState {
    SeaState { wind_speed: 10.0, ..Default::default() }
}

/// Regular surf on a plane beach whose waterline is x = 0.
fn beach() -> Sea {
    let swells = vec![Swell { height: 1.3, period: 8.0, ..Default::default() }];
    let mut sea = Sea::new(&SeaState { wind_speed: 0.0, swells, ..Default::default() }).unwrap();
    let corners = [DVec2::new(-600.0, -400.0), DVec2::new(200.0, 400.0)];
    let map = DepthMap::from_heights(UVec2::splat(256), corners, 5.0, -30.0, |point| 0.05 * point.x);
    sea.set_shore(Some(&map), &Surf { irregularity: 0.0, ..Default::default() }).unwrap();
    sea
}

#[test]
fn a_gerstner_wave_is_a_trochoid_far_away_and_a_month_on() {
    let wave = GerstnerWave { height: 2.0, wavelength: 50.0, direction: 90.0, ..Default::default() };
    let sea =
        Sea::new(&SeaState { wind_speed: 0.0, level: -1000.0, gerstner: vec![wave], ..Default::default() }).unwrap();
    let (k, mut queries) = (TAU / 50.0, Queries::default());
    let omega = (GRAVITY * k).sqrt();
    // 633 whole loops are 30 days.
    let surface = queries.surface(&sea, 633.0 * 4096.0 + 1.0).unwrap();
    for rest in (0..50).map(|step| 1e6 + f64::from(step)) {
        let (sin, cos) = (k * rest - omega).sin_cos();
        let water = surface.at(DVec2::new(-1e6, rest - sin));
        assert!((water.height + 1000.0 - cos).abs() < 2e-3, "{water:?}");
        assert!(water.normal.as_dvec3().abs_diff_eq(DVec3::new(0.0, 1.0 - k * cos, k * sin).normalize(), 1e-3));
        assert!(water.velocity.as_dvec3().abs_diff_eq(omega * DVec3::new(0.0, sin, cos), 3e-3), "{water:?}");
    }
}

#[test]
fn the_significant_height_is_the_spectrum_s_and_batches_agree_with_single_points() {
    let (sea, mut queries) = (Sea::new(&windy()).unwrap(), Queries::default());
    let points = scatter(DVec2::splat(1e6), 757.0 / 2.0, 20_003);
    let mut heights = vec![0.0; points.len()];
    queries.surface(&sea, 2.6e6).unwrap().heights(&points, &mut heights);
    assert!((4.0 * rms(heights.iter().copied()) / 2.14 - 1.0).abs() < 0.05);
    let mut fresh = Queries::default();
    let surface = fresh.surface(&sea, 2.6e6).unwrap();
    assert!(points.iter().zip(heights).rev().all(|(&point, height)| surface.height(point) == height));
}

#[test]
fn normals_and_velocities_agree_with_differences_of_the_height() {
    const STEP: f64 = 0.02;
    let swells = vec![Swell { height: 6.0, period: 9.0, direction: 50.0, ..Default::default() }];
    let steep_swell = Sea::new(&SeaState { wind_speed: 0.0, swells, ..Default::default() }).unwrap();
    // The height is filtered linearly, so its differences are flat across each texel. Short waves show that most.
    let cases = [
        (steep_swell, DVec2::ZERO, 0.06),
        (beach(), DVec2::new(-55.0, 0.0), 0.2),
        (Sea::new(&windy()).unwrap(), DVec2::splat(1e6), 0.4),
    ];
    for (sea, centre, tolerance) in cases {
        let (mut points, mut queries) = (scatter(centre, 40.0, 1500), Queries::default());
        // Normals and velocities leave out the billows of white water, and a breaker's change of shape.
        let surface = queries.surface(&sea, 9.0).unwrap();
        points.retain(|&point| {
            let is_plunging =
                |breaker: Breaker| breaker.kind == BreakerKind::Plunging && breaker.ahead.abs() < 2.5 * breaker.height;
            let is_tumbling = sea.shore().is_some() && surface.water(point).is_some_and(|water| water.breaking > 0.3);
            !is_tumbling && !surface.breaker(point).is_some_and(is_plunging)
        });
        assert!(points.len() > 700);
        let mut heights = |offset: DVec2, time: f64| -> Vec<f64> {
            let surface = queries.surface(&sea, time).unwrap();
            points.iter().map(|&point| surface.height(point + offset)).collect()
        };
        let mut rate = |offset: DVec2, delay: f64| -> Vec<f64> {
            let (ahead, behind) =
                (heights(STEP * offset, 9.0 + STEP * delay), heights(-STEP * offset, 9.0 - STEP * delay));
            ahead.iter().zip(behind).map(|(ahead, behind)| (ahead - behind) / (2.0 * STEP)).collect()
        };
        let expected = [rate(DVec2::X, 0.0), rate(DVec2::Y, 0.0), rate(DVec2::ZERO, 1.0)];
        let surface = queries.surface(&sea, 9.0).unwrap();
        // Water stays on the surface, so the height rises at velocity·normal / normal.y.
        let found: Vec<_> = (points.iter().map(|&point| surface.at(point)))
            .map(|water| ((-water.normal.xz()).extend(water.velocity.dot(water.normal)) / water.normal.y).as_dvec3())
            .collect();
        let error =
            |axis: usize| rms(found.iter().zip(&expected[axis]).map(|(found, expected)| found[axis] - expected));
        let size = |axis: usize| rms(expected[axis].iter().copied());
        let (slope, rise) = (error(0).hypot(error(1)) / size(0).hypot(size(1)), error(2) / size(2));
        assert!(slope < tolerance && rise < 0.1, "at {centre}: {slope} of the slope, and {rise} of the rise");
    }
}

#[test]
fn surf_carries_water_up_the_beach_under_its_crests() {
    let (sea, mut queries) = (beach(), Queries::default());
    let surface = queries.surface(&sea, 5.0).unwrap();
    let waters: Vec<_> =
        scatter(DVec2::new(-70.0, 0.0), 20.0, 400).into_iter().map(|point| surface.at(point)).collect();
    let carried: f64 = waters.iter().map(|water| water.height * f64::from(water.velocity.x)).sum();
    let ratio = carried / waters.iter().map(|water| water.height * water.height).sum::<f64>();
    // In shallow water u = η·√(g / h), and here h is about 3.5 m.
    assert!((ratio / (GRAVITY / 3.5).sqrt() - 1.0).abs() < 0.2, "{ratio}");
}

#[test]
fn answers_follow_the_sea_that_is_asked_about() {
    let (mut sea, mut queries, point) = (Sea::new(&windy()).unwrap(), Queries::default(), DVec2::new(3.0, 4.0));
    let mut height = |sea: &Sea, time| queries.surface(sea, time).unwrap().height(point);
    let (at_start, at_end) = (height(&sea, 10.0), height(&sea, 20.0));
    sea.change(&SeaState { wind_speed: 0.0, ..windy() }, 10.0, 10.0).unwrap();
    assert!(at_end != 0.0 && height(&sea, 20.0) == 0.0);
    assert_eq!(height(&sea, 10.0), at_start);
    let coarse = Sea::new(&SeaState { resolution: Resolution::R128, ..windy() }).unwrap();
    assert_eq!(height(&coarse, 10.0), Queries::default().surface(&coarse, 10.0).unwrap().height(point));
}

#[test]
fn numbers_that_are_not_finite_are_refused_or_give_nan() {
    let (sea, mut queries) = (beach(), Queries::new(Detail::Ripples));
    assert!(queries.surface(&sea, f64::NAN).is_err());
    let surface = queries.surface(&sea, -1e10).unwrap();
    assert!(surface.at(DVec2::new(f64::NAN, 0.0)).height.is_nan() && surface.height(DVec2::INFINITY).is_nan());
    assert!(surface.height(DVec2::splat(1e30)).is_finite());
}

/// Waves, surf that is changing its heading, and an authored wave, about a beach and off its map.
fn busy_coast() -> (Sea, Vec<DVec2>) {
    let mut sea = beach();
    let gerstner = vec![GerstnerWave::default()];
    sea.change(&SeaState { wind_direction: 40.0, gerstner, ..windy() }, 0.0, 20.0).unwrap();
    (sea, [scatter(DVec2::new(-60.0, 0.0), 80.0, 300), scatter(DVec2::ZERO, 700.0, 303)].concat())
}

#[test]
fn batches_agree_with_single_points_in_surf() {
    let (sea, points) = busy_coast();
    for detail in [Detail::Waves, Detail::Ripples] {
        let (mut queries, mut answers) = (Queries::new(detail), vec![None; points.len()]);
        let surface = queries.surface(&sea, 9.0).unwrap();
        surface.find_each(&points, 0.0, Wanted::Velocity, |number, sample| {
            answers[number] = sample.map(|sample| (sample.height(), sample.orbit));
        });
        assert!(points.iter().zip(answers).all(|(&point, answer)| Some(surface.height_and_velocity(point)) == answer));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_processor_without_avx2_gives_the_same_answers() {
    use crate::sea::{Body, Buoyancy, Hull, lanes::eight::IS_WITHHELD};
    let (sea, points) = busy_coast();
    let [wide, narrow] = [false, true].map(|is_withheld| {
        IS_WITHHELD.set(is_withheld);
        let (mut queries, mut heights) = (Queries::new(Detail::Ripples), vec![0.0; points.len()]);
        let surface = queries.surface(&sea, 9.0).unwrap();
        surface.heights(&points, &mut heights);
        let (mut hull, body) = (Hull::cuboid(glam::Vec3::splat(5.0)).unwrap(), Body::new(DVec3::X * -60.0, 5e4));
        let force = Buoyancy::default().forces(&surface, &mut hull, &body, 0.02).unwrap().force;
        (heights, points.iter().map(|&point| surface.water(point)).collect::<Vec<_>>(), force)
    });
    assert!(wide.0 == narrow.0 && wide.1 == narrow.1);
    // Lanes add up the triangles in another order.
    assert!(wide.2.distance(narrow.2) < 1e-5 * wide.2.length(), "{} {}", wide.2, narrow.2);
}

/// Along +X from x = 0 to 40, at 2 m/s. It is level, and 20 m wide.
fn river(height: f64) -> River {
    let flows = vec![Some(Flow { height, velocity: 2.0 * Vec2::X, foam: 0.0 }); 41 * 21];
    let map = FlowMap::new(UVec2::new(41, 21), DVec2::new(0.0, -10.0), 1.0, &flows).unwrap();
    River { map: map.into(), water: Freshwater::default() }
}

/// From x = 20 to 60.
fn lake(level: f64) -> Lake {
    let corners = [[20.0, -20.0], [60.0, -20.0], [60.0, 20.0], [20.0, 20.0]].map(DVec2::from);
    Lake { level, outline: Outline::new(corners).unwrap(), water: Freshwater::default() }
}

#[test]
fn the_current_is_that_of_the_water_which_is_drawn() {
    let (sea, mut queries) = (Sea::new(&SeaState { wind_speed: 0.0, ..windy() }).unwrap(), Queries::default());
    let (point, rivers, mut zones) = (DVec2::new(30.0, 0.0), [river(1.0)], Zones::default());
    // A river shows through water that stands under 5 cm over it.
    for (lake_level, sea_level, speed) in [(1.02, 0.0, 2.0), (1.1, 0.0, 0.0), (-1.0, 1.02, 2.0), (-1.0, 1.1, 0.0)] {
        zones.set(&[Zone::circle(point, 50.0, ZoneEdit { level: sea_level, ..Default::default() })]).unwrap();
        let waters = Waters { lakes: &[lake(lake_level)], rivers: &rivers, zones: Some(&zones), ..Waters::new(&sea) };
        let asked = queries.waters(waters, 0.0).unwrap().at(point).velocity.x;
        assert_eq!([waters.current(point, 0.0).x, asked], [speed; 2], "{lake_level} {sea_level}");
    }
}

#[test]
fn each_water_counts_once_where_they_overlap() {
    let sea = Sea::new(&SeaState { wind_speed: 0.0, level: 3.0, ..windy() }).unwrap();
    let (mut zones, mut wakes, mut queries) = (Zones::default(), Wakes::default(), Queries::default());
    zones.set(&[Zone::circle(DVec2::ZERO, 90.0, ZoneEdit { level: 1.0, feather: 1.0, ..Default::default() })]).unwrap();
    // Every cell stands at the window's highest.
    let window = WakeWindow { origin: DVec2::splat(-400.0), cell: 100.0, highest: 0.25, lead: 0.0 };
    let highest = (1 << (glsl_constant!("ripples/pack.comp", SIGNED_BITS) as u32 - 1)) - 1;
    wakes.refresh(9, [Some(window), None, None], &[highest; 3 * 9 * 9]);
    let (lakes, rivers) = ([lake(6.0)], [river(5.0)]);
    let waters =
        Waters { lakes: &lakes, rivers: &rivers, zones: Some(&zones), wakes: Some(&wakes), ..Waters::new(&sea) };
    // The sea alone, with a wake, in the zone too, and under the river and the lake, which neither lifts.
    let cases = [(-500.0, 3.0), (-200.0, 3.25), (-30.0, 4.25), (10.0, 5.0), (30.0, 6.0)].repeat(20);
    let points: Vec<_> = cases.iter().map(|case| DVec2::X * case.0).collect();
    let (surface, mut heights) = (queries.waters(waters, 0.0).unwrap(), vec![0.0; points.len()]);
    surface.heights(&points, &mut heights);
    for ((x, expected), height) in cases.into_iter().zip(heights) {
        assert!((height - expected).abs() < 1e-6 && surface.height(DVec2::X * x) == height, "{height} at {x}");
    }
}
