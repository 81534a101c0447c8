//! What needs no GPU.

use glam::{DVec2, Vec3};
use tidewater::{
    effects::environment::Panorama,
    sea::{Queries, Sea},
};

use super::*;
use crate::water::rig;

#[test]
fn queries_follow_a_change_of_weather_as_in_rust() {
    let mut twin = Sea::new(&rig::wind(4.0)).unwrap();
    twin.change(&rig::wind(12.0), 1.0, 10.0).unwrap();
    let points = [DVec2::new(3.0, -4.0), DVec2::new(100.0, 7.0)];
    let mut twin_queries = Queries::default();
    let (sea, mut heights, mut answers) = (sea(4.0), [0.0; 2], [TwSurfacePoint::default(); 2]);
    let mut sways = [glam::Vec2::ZERO; 2];
    unsafe {
        ok(tw_sea_change(sea.write(), wind(12.0).read(), 1.0, 10.0));
        assert_eq!(got(|out| tw_sea_reach(sea.read(), 6.0, out)), twin.reach(6.0));
        let queries = made(|out| tw_queries_create(false, out));
        let query = init!(TwQuery { sea: sea.read(), time: 6.0, points: points.as_ptr().cast(), point_count: 2 });
        ok(tw_queries_heights(queries.write(), &query, heights.as_mut_ptr()));
        ok(tw_queries_surface(queries.write(), &query, answers.as_mut_ptr()));
        ok(tw_queries_sway(queries.write(), &query, sways.as_mut_ptr().cast()));
        let (conditions, expected) = (got(|out| tw_sea_conditions(sea.read(), 6.0, out)), twin.conditions(6.0));
        assert_eq!(
            (conditions.wind.into(), conditions.height_deviation.into()),
            (expected.wind, expected.height_deviation)
        );
    }
    assert_eq!(sways, points.map(|point| twin_queries.surface(&twin, 6.0).unwrap().sway(point)));
    for ((point, height), answer) in points.into_iter().zip(heights).zip(answers) {
        let expected = twin_queries.surface(&twin, 6.0).unwrap().at(point);
        assert!((height - expected.height).abs() < 1e-4);
        assert_eq!(
            (answer.height, answer.normal.into(), answer.velocity.into()),
            (expected.height, expected.normal, expected.velocity)
        );
    }
}

#[test]
fn an_older_struct_gets_defaults_and_a_newer_one_is_refused() {
    let (sea, mut height) = (sea(4.0), f64::INFINITY);
    unsafe {
        let queries = made(|out| tw_queries_create(false, out));
        let mut ask = |struct_size| {
            let query = TwQuery { struct_size, sea: sea.read(), time: 0.0, points: std::ptr::null(), point_count: 1 };
            tw_queries_heights(queries.write(), &query, &mut height)
        };
        misused(ask(size_of::<TwQuery>()), "points: it is null");
        // The count is past the end of this one, so there are no points.
        ok(ask(std::mem::offset_of!(TwQuery, point_count)));
        misused(ask(size_of::<TwQuery>() + 8), "query: its struct_size is 48, but this library knows only 40");
        misused(ask(0), "query: its struct_size is 0");
        misused(ask(12), "query: its struct_size is 12");
        misused(tw_queries_heights(queries.write(), std::ptr::null(), &mut height), "query: it is null");
    }
    assert_eq!(height, f64::INFINITY);
}

#[test]
fn a_sunken_hull_is_lifted_by_the_weight_of_its_water() {
    let (sea, fresh) = (sea(0.0), settings(c"buoyancy", &[(c"density", 1000.0), (c"gravity", 10.0)]));
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    unsafe {
        let queries = made(|out| tw_queries_create(false, out));
        let body =
            init!(TwFloatingBody { sea: sea.read(), settings: fresh.read(), position: [0.0, -5.0, 0.0], mass: 500.0 });
        let tetrahedron = made(|out| tw_hull_create(corners.as_ptr().cast(), 4, faces.as_ptr(), 4, out));
        for (hull, volume) in [(made(|out| tw_hull_create_box(1.0, 2.0, 3.0, out)), 6.0), (tetrahedron, 1.0 / 6.0)] {
            let forces = got(|out| tw_queries_forces(queries.write(), hull.write(), &body, out));
            rig::assert_near(got(|out| tw_hull_volume(hull.read(), out)), volume, 1e-5);
            rig::assert_near(forces.displaced, volume, 0.01);
            rig::assert_near(forces.force[1], 1e4 * volume, 0.01);
        }
    }
}

#[test]
fn lakes_and_rivers_are_where_they_were_put() {
    let corners = [0.0, 0.0, 10.0, 0.0, 0.0, 10.0];
    let bends = [(100.0, 3.0), (140.0, 2.0)].map(|(x, level)| TwBend { x, z: 0.0, level, width: 6.0 });
    let flows = [TwFlow { height: 9.0, velocity: [0.0, 2.0], foam: 0.0, is_wet: true }; 4];
    unsafe {
        let inland = made(|out| tw_inland_create(out));
        let at = |x, z| got(|out| tw_inland_at(inland.read(), x, z, out));
        let lake = init!(TwLake { level: 4.0, corners: corners.as_ptr(), corner_count: 3 });
        (0..16).for_each(|_| ok(tw_inland_add_lake(inland.write(), &lake)));
        misused(tw_inland_add_lake(inland.write(), &lake), "lake: there are already 16");
        ok(tw_inland_set_level(inland.write(), 3, 5.0));
        misused(tw_inland_set_level(inland.write(), 16, 5.0), "lake: there is no lake 16");
        ok(tw_inland_add_river(inland.write(), &init!(TwRiver { bends: bends.as_ptr(), bend_count: 2 })));
        let grid =
            init!(TwRiver { flows: flows.as_ptr(), flow_size: [2, 2], flow_min: [-50.0, 0.0], flow_spacing: 4.0 });
        ok(tw_inland_add_river(inland.write(), &grid));
        misused(tw_inland_add_river(inland.write(), &init!(TwRiver {})), "river: give either");

        assert_eq!((at(2.0, 2.0).height, at(9.0, 9.0).is_wet), (5.0, false));
        assert!((at(120.0, 0.0).height - 2.5).abs() < 0.1 && at(120.0, 0.0).velocity[0] > 0.0);
        assert_eq!((at(-48.0, 2.0).height, at(-48.0, 2.0).velocity), (9.0, [0.0, 2.0]));
    }
}

#[test]
fn a_dry_volume_holds_what_its_planes_leave() {
    let volume =
        TwDryVolume { world_from_shape: glam::Mat4::from_translation(Vec3::X * 5.0).to_cols_array(), is_hull: false };
    let lower_half = TwDryPlanes { planes: [0.0, 1.0, 0.0, 0.0].as_ptr(), plane_count: 1 };
    let holds = |planes, x, y| got(|out| unsafe { tw_dry_volume_contains(Some(&volume), planes, x, y, 0.0, out) });
    assert!(holds(None, 5.5, 0.5) && !holds(None, 0.0, 0.5));
    assert!(holds(Some(&lower_half), 5.5, -0.5) && !holds(Some(&lower_half), 5.5, 0.5));
}

#[test]
fn the_sun_is_taken_out_of_the_callers_texels() {
    let towards = Vec3::new(0.6, 0.8, 0.0);
    let mut sky =
        Panorama::from_fn(UVec2::new(256, 128), |way| Vec3::splat(if way.dot(towards) > 0.999 { 900.0 } else { 1.0 }));
    let panorama = TwPanorama { size: sky.size.into(), texels: sky.texels.as_mut_ptr().cast() };
    let take = || got(|out| unsafe { tw_panorama_take_sun(Some(&panorama), out) });
    assert!(Vec3::from(take().direction).dot(towards) > 0.9999);
    assert_eq!(take().irradiance, [0.0; 3]);
}

#[test]
fn a_strike_lowers_the_wave_line() {
    let level = settings(c"wave_line", &[(c"amplitude", 0.0)]);
    let water = TwSprite { centre: [50.0, 20.0], size: [100.0, 40.0], ..Default::default() };
    unsafe {
        let springs = made(|out| tw_springs_create(None, 0.0, out));
        let height = || {
            let frame = init!(TwFlatFrame {
                wave_line: level.read(),
                springs: springs.read(),
                sprites: &water,
                sprite_count: 1
            });
            got(|out| tw_wave_line_height(&frame, 50.0, out))
        };
        ok(tw_springs_strike(springs.write(), 0.0, 0.5, 0.1, 1.0));
        ok(tw_springs_advance(springs.write(), 0.1));
        assert!(height() < 19.0);
        ok(tw_springs_reset(springs.write(), 0.0));
        assert_eq!(height(), 20.0);
    }
}

#[test]
fn a_streamed_shore_a_tide_and_a_snapshot_are_as_in_rust() {
    use tidewater::sea::{SeaState, ShoreTile, Surf};

    unsafe extern "C" fn beach(slope: *mut std::ffi::c_void, x: f64, z: f64) -> f64 {
        unsafe { *slope.cast::<f64>() * (x + 0.1 * z - 420.0) }
    }
    let (mut slope, point, mut height) = (0.04, DVec2::new(380.0, -100.0), 0.0);
    let mut twin = Sea::new(&rig::wind(6.0)).unwrap();
    twin.change(&SeaState { level: 2.0, ..rig::wind(12.0) }, 0.0, 10.0).unwrap();
    twin.stream_shore(&Surf::default()).unwrap();
    let tile = ShoreTile::new(&Surf::default(), [1, -1].into(), |at| slope * (at.x + 0.1 * at.y - 420.0));
    twin.add_shore_tile(tile.unwrap(), 0.0).unwrap();
    twin.drop_shore_tile([1, -1].into(), 4.5).unwrap();
    let (sea, snapshot) = (sea(1.0), twin.snapshot());
    unsafe {
        let tile = made(|out| tw_shore_tile_create(None, 1, -1, Some(beach), (&raw mut slope).cast(), out));
        ok(tw_sea_stream_shore(sea.write(), None));
        ok(tw_sea_add_shore_tile(sea.write(), tile.read(), 0.0));
        ok(tile.destroy());
        ok(tw_sea_drop_shore_tile(sea.write(), 1, -1, 4.5));
        misused(tw_sea_restore(sea.write(), snapshot.as_ptr().cast(), 20), "snapshot: it is damaged");
        ok(tw_sea_restore(sea.write(), snapshot.as_ptr().cast(), snapshot.len()));
        assert_eq!(got(|out| tw_sea_level(sea.read(), 5.0, out)), 1.0);
        let mut written = vec![0_u8; got(|size| tw_sea_snapshot(sea.read(), std::ptr::null_mut(), size))];
        ok(tw_sea_snapshot(sea.read(), written.as_mut_ptr().cast(), Some(&mut MaybeUninit::new(written.len()))));
        assert_eq!(written, snapshot);
        let query = init!(TwQuery { sea: sea.read(), time: 5.0, points: (&raw const point).cast(), point_count: 1 });
        let queries = made(|out| tw_queries_create(false, out));
        ok(tw_queries_heights(queries.write(), &query, &mut height));
        ok(tw_queries_prepare(queries.write(), sea.read(), 5.0));
        let waters = init!(TwWaters { queries: queries.read(), sea: sea.read(), time: 5.0 });
        let (points, mut breakers) = ([[440.0, -100.0], [0.0, 0.0]], [TwBreakerPoint::default(); 2]);
        ok(tw_waters_breakers(&waters, points.as_ptr().cast(), 2, breakers.as_mut_ptr()));
        let known = Queries::default().surface(&twin, 5.0).unwrap().breaker(points[0].into()).unwrap();
        assert_eq!(
            breakers.map(|breaker| breaker.kind),
            [TwBreakerKind::TwBreakerSpilling, TwBreakerKind::TwBreakerNone]
        );
        assert_eq!([breakers[0].stage, breakers[0].height], [known.stage, known.height]);
        misused(tw_shore_tile_create(None, 0, 0, None, std::ptr::null_mut(), unused()), "ground: it is null");
    }
    assert!((height - Queries::default().surface(&twin, 5.0).unwrap().height(point)).abs() < 1e-4);
}

#[test]
fn the_earth_s_curve_reaches_c() {
    let (flat, state) = (sea(0.0), wind(0.0));
    unsafe {
        ok(tw_set(state.write(), c"planet_radius".as_ptr(), 6_371_000.0));
        let round = made(|out| tw_sea_create(state.read(), out));
        assert!((got(|out| tw_sea_drop(round.read(), 6000.0, -8000.0, out)) - 7.85).abs() < 0.005);
        let TwPlanet { curvature, horizon, dip } = got(|out| tw_sea_planet(round.read(), 100.0, out));
        assert!((curvature * 6_371_000.0 - 1.0).abs() < 1e-9 && (horizon - 35_700.0).abs() < 10.0);
        // Navigators' tables give 1.93′ for each root of a metre, without refraction.
        assert!((dip.asin().to_degrees() * 60.0 - 19.3).abs() < 0.1, "{dip}");
        assert_eq!(got(|out| tw_sea_planet(flat.read(), 100.0, out)).horizon, f64::INFINITY);
    }
}
