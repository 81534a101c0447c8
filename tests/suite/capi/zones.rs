//! Zones, and the query for all the water.

use glam::DVec2;
use tidewater::{
    effects::water::WaterFrame,
    sea::{Zone, ZoneEdit},
};

use super::{
    water::{Ocean, empty_scene, shot},
    *,
};
use crate::{
    water::rig::{self, Rig, difference},
    zones::{spline, zones_of},
};

const KNOTS: [[f64; 3]; 2] = [[-9.0, 0.0, 6.0], [9.0, 0.0, 6.0]];

/// A band of foam that is half a metre high, about (0, −2).
unsafe fn band() -> Handle<TwZones> {
    let edit = settings(c"zone", &[(c"level", 0.5), (c"foam", 0.6), (c"stream", 2.0), (c"feather", 1.0)]);
    unsafe {
        let shape = made(|out| tw_zone_shape_create_spline(KNOTS.as_ptr().cast(), 2, out));
        let zones = made(|out| tw_zones_create(out));
        let zone =
            TwZone { settings: edit.read(), shape: shape.read(), centre: [0.0, -2.0], radius: 0.0, heading: 0.0 };
        ok(tw_zones_set(zones.write(), &zone, 1));
        misused(tw_zones_set(zones.write(), &TwZone { radius: -1.0, ..zone }, 1), "zone: its shape");
        zones
    }
}

#[test]
fn one_query_answers_for_zones_lakes_rays_and_hulls() {
    let (sea, corners) = (sea(0.0), [[90.0, -9.0], [110.0, -9.0], [100.0, 9.0]]);
    unsafe {
        let (zones, queries, inland) =
            (band(), made(|out| tw_queries_create(false, out)), made(|out| tw_inland_create(out)));
        ok(tw_inland_add_lake(
            inland.write(),
            &init!(TwLake { level: 20.0, corners: corners.as_ptr().cast(), corner_count: 3 }),
        ));
        let waters = init!(TwWaters {
            queries: queries.read(),
            sea: sea.read(),
            time: 2.0,
            inland: inland.read(),
            zones: zones.read()
        });
        let (places, mut answers) = ([[0.0, f64::INFINITY, -2.0], [100.0, 19.0, 0.0]], [TwWaterPoint::default(); 2]);
        misused(
            tw_waters_at(&waters, places.as_ptr().cast(), 2, answers.as_mut_ptr()),
            "queries: they were last prepared",
        );
        ok(tw_queries_prepare(queries.write(), sea.read(), 2.0));
        ok(tw_waters_at(&waters, places.as_ptr().cast(), 2, answers.as_mut_ptr()));
        assert_eq!(
            answers.map(|water| (water.body, water.height, water.foam, water.velocity[0])),
            [(TwBodyKind::TwBodySea, 0.5, 0.6, 2.0), (TwBodyKind::TwBodyLake, 20.0, 0.0, 0.0)]
        );
        let mut heights = [0.0; 2];
        ok(tw_waters_heights(
            &TwWaters { hide_sea: true, ..waters },
            [0.0, 0.0, 100.0, 0.0].as_ptr(),
            2,
            heights.as_mut_ptr(),
        ));
        assert!(heights[0].is_nan() && heights[1] == 20.0);
        let hit =
            got(|out| tw_waters_raycast(&waters, [0.0, 4.5, -5.0].as_ptr(), [0.0, -4.0, 3.0].as_ptr(), 99.0, out));
        assert!((hit.distance - 5.0).abs() < 1e-3 && !hit.from_below, "{hit:?}");
        let hull = made(|out| tw_hull_create_box(1.0, 1.0, 1.0, out));
        let body = init!(TwFloatingBody { position: [100.0, 20.25, 0.0], mass: 200.0 });
        assert!((got(|out| tw_waters_forces(&waters, hull.write(), &body, out)).displaced - 0.25).abs() < 1e-5);
    }
}

#[test]
fn zones_are_drawn_as_from_rust() {
    with_engine(|engine| unsafe {
        let edit = ZoneEdit { level: 0.5, foam: 0.6, stream: 2.0, feather: 1.0, ..Default::default() };
        let twins = zones_of(&[Zone { shape: spline(&KNOTS), ..Zone::circle(DVec2::new(0.0, -2.0), 1.0, edit) }]);
        let mut rig = Rig::new(engine.host, &rig::wind(6.0));
        let [plain, expected] = [None, Some(&twins)].map(|zones| {
            let drawn = rig.draw_with(engine.host, &shot(), rig::EMPTY, |recorder, water, settings, frame| {
                water.record(recorder, settings, &WaterFrame { zones, ..frame })
            });
            drawn.unwrap()
        });
        let (ocean, zones, [colour, depth]) = (Ocean::new(engine, false), band(), empty_scene(engine));
        let picture = engine.picture(|commands, output, _| {
            let frame = ocean.frame(&shot().view, [lend(&colour), lend(&depth), output]);
            ok(tw_water_record(ocean.water.write(), commands, &TwWaterFrame { zones: zones.read(), ..frame }));
        });
        assert!(difference(&picture, &expected) < 1e-3 && difference(&picture, &plain) > 0.05);
    });
}
