//! What zones do to the queries. `water/zones.rs` holds the picture to them.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use tidewater::{
    sample::content,
    scene::file,
    sea::{
        GerstnerWave, Knot, Outline, Queries, Sea, SeaState, Surface, Waters, Zone, ZoneEdit, ZoneShape, Zones,
        dispersion::GRAVITY,
    },
};

use crate::water::rig::wind;

pub fn zones_of(list: &[Zone]) -> Zones {
    let mut zones = Zones::default();
    zones.set(list).unwrap();
    zones
}

fn ask<T>(state: &SeaState, list: &[Zone], question: impl FnOnce(&Surface<'_>) -> T) -> T {
    let (sea, zones) = (Sea::new(state).unwrap(), zones_of(list));
    question(&Queries::default().waters(Waters { zones: Some(&zones), ..Waters::new(&sea) }, 7.0).unwrap())
}

fn raised(level: f32) -> ZoneEdit {
    ZoneEdit { level, feather: 4.0, ..Default::default() }
}

pub fn polygon(corners: &[[f64; 2]]) -> ZoneShape {
    ZoneShape::polygon(&Outline::new(corners.iter().map(|&corner| corner.into())).unwrap())
}

pub fn spline(knots: &[[f64; 3]]) -> ZoneShape {
    ZoneShape::spline(&knots.iter().map(|&[x, z, width]| Knot { x, z, width }).collect::<Vec<_>>()).unwrap()
}

#[test]
fn every_shape_fades_in_over_its_feather_wherever_it_is_put() {
    // Half way through the feather, and a quarter of the way, where 3t² − 2t³ is 5/32.
    let steps = [(-0.5, 0.0), (1.0, 5.0 / 32.0), (2.0, 0.5), (6.0, 1.0)];
    let ell = [[0.0, 0.0], [60.0, 0.0], [60.0, 20.0], [20.0, 20.0], [20.0, 50.0], [0.0, 50.0]];
    let ring: Vec<_> = (0..100).map(|step| (30.0 * DVec2::from_angle(0.0628 * f64::from(step))).into()).collect();
    // Each with a point of its edge, and the way in.
    let shapes = [
        (ZoneShape::circle(30.0), [0.0, -30.0], DVec2::Y),
        (polygon(&ell), [40.0, 20.0], DVec2::NEG_Y),
        (polygon(&ell), [0.0, 35.0], DVec2::X),
        (polygon(&ring), [-30.0, 0.0], DVec2::X),
        (spline(&[[0.0, 0.0, 16.0], [50.0, 0.0, 16.0], [100.0, 0.0, 16.0]]), [70.0, 8.0], DVec2::NEG_Y),
    ];
    for (shape, edge, inward) in shapes {
        for (centre, heading) in [(DVec2::ZERO, 0.0_f32), (DVec2::new(1e6, -3e6), 130.0)] {
            ask(&wind(0.0), &[Zone { centre, heading, shape: shape.clone(), edit: raised(2.0) }], |surface| {
                for (inside, weight) in steps {
                    let own = DVec2::from(edge) + inside * inward;
                    let height = surface.height(centre + DVec2::from_angle(heading.to_radians().into()).rotate(own));
                    assert!((height - 2.0 * weight).abs() < 0.02, "{height} at {own}");
                }
            });
        }
    }
}

#[test]
fn a_mask_is_filtered_with_its_first_row_at_least_z() {
    let shape = ZoneShape::mask(UVec2::new(2, 2), &[0, 255, 51, 51], Vec2::new(40.0, 20.0)).unwrap();
    ask(&wind(0.0), &[Zone { shape, ..Zone::circle(DVec2::ZERO, 1.0, raised(1.0)) }], |surface| {
        for (point, weight) in [([-10.0, -5.0], 0.0), ([10.0, -5.0], 1.0), ([0.0, 0.0], 0.35), ([21.0, -5.0], 0.0)] {
            assert!((surface.height(point.into()) - weight).abs() < 1e-5, "{point:?}");
        }
    });
}

#[test]
fn zones_add_up_and_one_that_replaces_undoes_those_of_lower_order() {
    let round = |radius, edit| Zone::circle(DVec2::ZERO, radius, edit);
    let list = |order| {
        [
            round(20.0, ZoneEdit { replace: true, order, ..raised(0.5) }),
            round(50.0, raised(2.0)),
            round(40.0, raised(1.0)),
        ]
    };
    let heights =
        |order| ask(&wind(0.0), &list(order), |surface| [0.0, 30.0, 45.0].map(|x| surface.height(DVec2::new(x, 0.0))));
    assert_eq!(heights(1.0), [0.5, 3.0, 2.0]);
    assert_eq!(heights(0.0), [3.5, 3.0, 2.0]);
}

#[test]
fn each_of_thousands_is_found() {
    let mut random = fastrand::Rng::with_seed(15);
    let place = |index: usize| 90.0 * DVec2::new((index % 64) as f64, (index / 64) as f64);
    let list: Vec<_> = (0..Zones::MOST).map(|index| Zone::circle(place(index), 10.0, raised(random.f32()))).collect();
    ask(&wind(0.0), &list, |surface| {
        for Zone { centre, edit, .. } in &list {
            assert_eq!([0.0, 30.0].map(|away| surface.height(centre + away)), [edit.level.into(), 0.0]);
        }
    });
}

#[test]
fn waves_are_scaled_and_turned() {
    let wave = GerstnerWave { height: 2.0, wavelength: 40.0, direction: 0.0, choppiness: 0.0, ..Default::default() };
    let edit = ZoneEdit { waves: 0.5, turn: 90.0, ..Default::default() };
    ask(&SeaState { gerstner: vec![wave], ..wind(0.0) }, &[Zone::circle(DVec2::ZERO, 100.0, edit)], |surface| {
        let along_z: Vec<_> = (0..40).map(|z| surface.at(DVec2::new(3.0, z.into()))).collect();
        let highest = along_z.iter().max_by(|one, other| one.height.total_cmp(&other.height)).unwrap();
        assert!((highest.height - 0.5).abs() < 0.01, "{highest:?}");
        assert!(along_z.iter().all(|water| water.normal.x.abs() < 1e-4));
        // A wave that travels towards +Z rises where it slopes down that way.
        assert!(along_z.iter().all(|water| water.velocity.y * water.normal.z >= -1e-5));
    });
}

#[test]
fn a_wind_sea_keeps_its_height_where_turns_blend() {
    let turned = |x: f64, turn| {
        Zone::circle(DVec2::new(x, 0.0), 4000.0, ZoneEdit { turn, feather: 4000.0, ..Default::default() })
    };
    let variance = |list: &[Zone]| {
        let mut random = fastrand::Rng::with_seed(2);
        let points = (0..6000).map(|_| 4000.0 * (DVec2::new(random.f64(), random.f64()) - 0.5));
        ask(&wind(10.0), list, |surface| points.map(|point| surface.height(point).powi(2)).sum::<f64>())
    };
    let ratio = variance(&[turned(-900.0, 60.0), turned(900.0, -80.0)]) / variance(&[]);
    assert!((ratio - 1.0).abs() < 0.1, "{ratio}");
}

#[test]
fn a_vortex_s_slope_holds_its_water_in_its_circle() {
    let edit = ZoneEdit { swirl: 4.0, core: 6.0, ..Default::default() };
    ask(&wind(0.0), &[Zone::circle(DVec2::ZERO, 200.0, edit)], |surface| {
        assert!(surface.at(DVec2::new(6.0, 0.0)).velocity.abs_diff_eq(Vec3::new(0.0, 0.0, 4.0), 1e-4));
        for radius in [1.0, 6.0, 25.0] {
            let [inner, outer] = [-0.05, 0.05].map(|step| surface.height(DVec2::new(0.0, radius + step)));
            let water = surface.at(DVec2::new(0.0, radius));
            let needed = f64::from(water.velocity.length_squared()) / (radius * GRAVITY);
            assert!(((outer - inner) / 0.1 / needed - 1.0).abs() < 0.01);
            assert!((f64::from(-water.normal.z / water.normal.y) / needed - 1.0).abs() < 0.01);
        }
    });
}

#[test]
fn a_stream_follows_its_spline() {
    let shape = spline(&[[0.0, 0.0, 12.0], [100.0, 0.0, 12.0], [130.0, 30.0, 12.0], [130.0, 130.0, 12.0]]);
    let zone =
        Zone { shape, ..Zone::circle(DVec2::ZERO, 1.0, ZoneEdit { stream: 2.0, foam: 0.4, ..Default::default() }) };
    ask(&wind(0.0), &[zone], |surface| {
        for (point, way) in [([1.0, 0.0], Vec2::X), ([130.0, 129.0], Vec2::Y)] {
            let water = surface.water(point.into()).unwrap();
            assert!(water.velocity.xz().distance(2.0 * way) < 0.15 && water.foam == 0.4, "{water:?}");
        }
    });
}

#[test]
fn a_dry_room_has_sea_over_it_and_a_polder_has_none() {
    let dry = ZoneEdit { dry: true, ..Default::default() };
    let room = Zone::circle(DVec2::ZERO, 5.0, ZoneEdit { floor: -12.0, ceiling: -8.0, ..dry });
    ask(&wind(5.0), &[room, Zone::circle(DVec2::new(100.0, 0.0), 20.0, dry)], |surface| {
        let is_wet = |x, y| surface.water_near(DVec3::new(x, y, 0.0)).is_some();
        assert_eq!(
            [(0.0, -10.0), (0.0, -7.0), (0.0, -13.0), (5.1, -10.0)].map(|(x, y)| is_wet(x, y)),
            [false, true, true, true]
        );
        assert_eq!([119.9, 120.1].map(|x| surface.height(DVec2::new(x, 0.0)).is_nan()), [true, false]);
        assert!(surface.raycast(DVec3::new(100.0, 9.0, 0.0), DVec3::NEG_Y, 99.0).is_none());
    });
}

#[test]
fn a_bad_zone_is_refused_and_changes_nothing() {
    let good = Zone::circle(DVec2::ZERO, 9.0, raised(1.0));
    let mut zones = zones_of(std::slice::from_ref(&good));
    let bad = [
        Zone { centre: DVec2::NAN, ..good.clone() },
        Zone { heading: f32::INFINITY, ..good.clone() },
        Zone::circle(DVec2::ZERO, 0.0, good.edit),
        Zone::circle(DVec2::ZERO, f32::NAN, good.edit),
        Zone::circle(DVec2::ZERO, 9.0, raised(f32::NAN)),
    ];
    assert!(bad.iter().all(|bad| zones.set(&[good.clone(), bad.clone()]).is_err()));
    assert!(zones.set(&vec![good; Zones::MOST + 1]).is_err());
    assert!(ZoneShape::mask(UVec2::new(513, 2), &[0; 1026], Vec2::ONE).is_err());
    assert_eq!(zones.reach(2.0), 3.0);
}

#[test]
fn the_manual_s_zones_do_what_it_says() {
    let page = include_str!("../../docs/zones.md").replace('\r', "");
    let text = page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    let waters = content::Waters::of(&file::parse(text, "zones.toml".as_ref()).unwrap()).unwrap();
    let mut queries = Queries::default();
    let surface = waters.surface(&mut queries, 0.0).unwrap();
    let water = |place: [f64; 3]| surface.water_near(place.into());
    assert!(water([0.0, 0.0, -80.0]).unwrap().height < -2.0);
    assert_eq!(
        [[250.0, 0.0, 0.0], [0.0, -12.0, 200.0], [0.0, -9.0, 200.0]].map(|place| water(place).is_some()),
        [false, false, true]
    );
}
