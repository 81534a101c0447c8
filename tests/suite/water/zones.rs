//! Zones in the picture, held to the queries and to the physics.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    effects::water::{WaterFrame, WaterShow},
    sample::device::Host,
    sea::{Clarity, Detail, Medium, Queries, Waters, Zone, ZoneEdit, ZoneShape, Zones},
};

use super::rig::{EMPTY, Rig, Scenery, Shot, difference, floor, mean, wind};
use crate::{
    harness::with_host,
    waters::{lake, river},
    zones::{polygon, spline, zones_of},
};

const FAR: DVec2 = DVec2::new(1e6, -2e6);

fn draw(rig: &mut Rig, host: &mut Host, shot: &Shot, scenery: Scenery<'_>, zones: &Zones) -> Vec<Vec4> {
    let (lakes, rivers) = ([lake()], [river()]);
    let drawn = rig.draw_with(host, shot, scenery, |recorder, water, settings, frame| {
        water.record(recorder, settings, &WaterFrame { zones: Some(zones), lakes: &lakes, rivers: &rivers, ..frame })
    });
    drawn.unwrap()
}

/// Every shape and every edit, overlapping about a centre, among 300 more.
fn medley(centre: DVec2) -> Zones {
    let edit = ZoneEdit { feather: 8.0, ..Default::default() };
    let ramp: Vec<_> = (0..35_u8).map(|index| if index % 7 == 3 && index / 7 == 2 { 255 } else { 0 }).collect();
    let shaped =
        |offset: [f64; 2], shape, edit| Zone { centre: centre + DVec2::from(offset), heading: 25.0, shape, edit };
    let list = [
        shaped([-12.0, 0.0], ZoneShape::circle(22.0), ZoneEdit { swirl: 3.0, waves: 0.5, ..edit }),
        shaped([5.0, -10.0], ZoneShape::circle(25.0), ZoneEdit { turn: 70.0, waves: 1.3, ..edit }),
        shaped(
            [15.0, 0.0],
            polygon(&[[-9.0, -20.0], [20.0, -15.0], [15.0, 20.0], [-12.0, 9.0]]),
            ZoneEdit { level: 1.0, turn: -50.0, ..edit },
        ),
        shaped(
            [0.0, 12.0],
            spline(&[[-40.0, 0.0, 12.0], [0.0, 6.0, 20.0], [40.0, -9.0, 14.0]]),
            ZoneEdit { level: -0.7, replace: true, ..edit },
        ),
        shaped(
            [0.0, -15.0],
            ZoneShape::mask(UVec2::new(7, 5), &ramp, Vec2::new(50.0, 40.0)).unwrap(),
            ZoneEdit { level: 0.8, ..edit },
        ),
    ];
    let others = (0..300).map(|index| {
        Zone::circle(
            centre + 40.0 * DVec2::from_angle(index.into()),
            3.0,
            ZoneEdit { order: -1.0, level: 0.02, ..edit },
        )
    });
    zones_of(&list.into_iter().chain(others).collect::<Vec<_>>())
}

#[test]
fn the_drawn_surface_is_within_three_centimetres_of_the_queries_in_zones_and_on_lakes_and_rivers() {
    with_host(|host| {
        let (mut rig, mut queries) = (Rig::new(host, &wind(8.0)), Queries::new(Detail::Ripples));
        rig.simulate(host, 2.6e6);
        rig.show = WaterShow::Position;
        let (lakes, rivers) = ([lake()], [river()]);
        for (centre, level) in [(FAR, 0.0), (DVec2::new(100.0, 0.0), 30.0), (DVec2::new(300.0, 0.0), 20.0)] {
            let zones = medley(centre);
            for across in if level == 0.0 { &[-15.0, -3.0, 11.0][..] } else { &[0.0] } {
                let eye = DVec3::new(centre.x, level + 25.0, centre.y + across - 25.0);
                let shot = Shot::perspective(
                    [if level == 0.0 { 1400 } else { 700 }, 2],
                    eye,
                    Vec3::new(0.0, -1.0, 1.0),
                    0.123,
                );
                let drawn = draw(&mut rig, host, &shot, EMPTY, &zones);
                let waters = Waters { zones: Some(&zones), lakes: &lakes, rivers: &rivers, ..Waters::new(&rig.sea) };
                let surface = queries.waters(waters, 2.6e6).unwrap();
                let points = drawn.iter().map(|offset| eye + offset.truncate().as_dvec3());
                let error = mean(points.map(|point| (surface.height(point.xz()) - point.y).powi(2) as f32)).sqrt();
                println!("At level {level}, {across} m across: {error} m");
                assert!(error < 0.03, "{error} m");
            }
        }
    });
}

#[test]
fn the_drawn_normal_and_foam_follow_the_queries() {
    with_host(|host| {
        let (mut rig, mut queries) = (Rig::new(host, &wind(0.0)), Queries::default());
        let (shot, zones) = (Shot::from_above([80, 60], FAR.extend(50.0).xzy(), 80.0), medley(FAR));
        let point = |pixel: usize| shot.ray(pixel).0.xz();
        rig.show = WaterShow::Normal;
        let normals = draw(&mut rig, host, &shot, EMPTY, &zones);
        let surface = queries.waters(Waters { zones: Some(&zones), ..Waters::new(&rig.sea) }, 0.0).unwrap();
        let expected: Vec<_> = (0..normals.len())
            .map(|pixel| (0.5 + 0.5 * surface.at(point(pixel)).normal).extend(normals[pixel].w))
            .collect();
        assert!(
            difference(&normals, &expected) < 0.002
                && mean(expected.iter().map(|normal| (normal.x - 0.5).abs())) > 0.01
        );

        rig.show = WaterShow::Foam;
        let zones = zones_of(&[Zone::circle(FAR, 20.0, ZoneEdit { foam: 1.0, ..Default::default() })]);
        let foam = draw(&mut rig, host, &shot, EMPTY, &zones);
        let within = |from: f64, to: f64| {
            mean(
                (0..foam.len())
                    .filter(|&pixel| (from..to).contains(&point(pixel).distance(FAR)))
                    .map(|pixel| foam[pixel].x),
            )
        };
        assert!(within(0.0, 15.0) > 0.8 && within(20.1, 99.0) == 0.0);
    });
}

#[test]
fn a_zone_s_medium_looks_as_a_whole_sea_of_it_does_from_above_and_below() {
    with_host(|host| {
        let (mut rig, ground) = (Rig::new(host, &wind(3.0)), floor(-4.0, Vec3::splat(0.5)));
        let medium = Medium { clarity: Clarity::Harbour, ..Default::default() };
        let plume = zones_of(&[Zone::circle(DVec2::ZERO, 60.0, ZoneEdit { medium, ..Default::default() })]);
        for (height, way) in [(6.0, -1.0), (-2.0, 1.0), (-2.0, -1.0)] {
            let shot = Shot::perspective([24, 16], DVec3::Y * height, Vec3::new(0.5, way, 0.0), 40.0);
            rig.settings.medium = Medium::default();
            let [plain, zoned] = [&Zones::default(), &plume].map(|zones| draw(&mut rig, host, &shot, &ground, zones));
            rig.settings.medium = medium;
            let whole = draw(&mut rig, host, &shot, &ground, &Zones::default());
            assert!(difference(&zoned, &whole) < 1e-3 && difference(&zoned, &plain) > 0.05);
        }
    });
}

#[test]
fn dry_land_and_a_dry_room_are_left_as_the_host_drew_them() {
    with_host(|host| {
        let (mut rig, red) = (Rig::new(host, &wind(4.0)), Vec3::X);
        let dry = ZoneEdit { dry: true, ..Default::default() };
        let square = polygon(&[[-10.0, -10.0], [10.0, -10.0], [10.0, 10.0], [-10.0, 10.0]]);
        let zones = |edit| zones_of(&[Zone { shape: square.clone(), ..Zone::circle(DVec2::ZERO, 1.0, edit) }]);
        let from_above = Shot::from_above([40, 40], DVec3::Y * 20.0, 40.0);
        let in_the_room = Shot::perspective([40, 40], DVec3::new(2.0, -7.0, 1.0), Vec3::new(1.0, -0.4, 0.6), 70.0);
        for (shot, edit) in [(from_above, dry), (in_the_room, ZoneEdit { floor: -9.5, ceiling: -5.0, ..dry })] {
            let ground = floor(-9.0, red);
            let mut counts = [0; 2];
            for (pixel, colour) in draw(&mut rig, host, &shot, &ground, &zones(edit)).into_iter().enumerate() {
                let (start, direction) = shot.ray(pixel);
                let out = ground(start, direction)
                    .map_or(99.0, |(distance, _)| (start + distance * direction).xz().abs().max_element() - 10.0);
                assert!(out.abs() < 0.3 || (colour.truncate() == red) == (out < 0.0), "{colour} at {out} m out");
                counts[usize::from(out < 0.0)] += 1;
            }
            assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
        }
    });
}
