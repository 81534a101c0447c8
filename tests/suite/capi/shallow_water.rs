//! Flowing water.

use glam::{DVec3, Vec3};

use super::{
    ground::AREA,
    water::{Ocean, empty_scene},
    *,
};
use crate::water::rig::Shot;

#[test]
fn a_pool_is_filled_fed_moved_saved_and_read_back() {
    with_engine(|engine| unsafe {
        let domain = settings(c"shallow_water", &[(c"resolution", 8.0)]);
        ok(tw_set_numbers(domain.write(), c"bounds".as_ptr(), [-8.0, -8.0, 8.0, 8.0].as_ptr(), 4));
        ok(tw_set_choice(domain.write(), c"edges".as_ptr(), c"walls".as_ptr()));
        let (high, low) = ([0.2; 16], [0.3; 16]);
        let maps = [&high, &low].map(|values| TwDepthMap { area: AREA, values: values.as_ptr() });
        let [high, low] = maps.each_ref().map(|map| TwShallowGround { map: Some(map), bake: None });
        let all = TwShallowBounds { min: [-100.0; 2], max: [100.0; 2] };
        let (water, save) = engine.frame(|gpu, commands, _| {
            let neither = TwShallowGround { map: None, bake: None };
            misused(tw_shallow_water_create(gpu, commands, domain.read(), Some(&neither), unused()), "ground: give");
            let water = made(|out| tw_shallow_water_create(gpu, commands, domain.read(), Some(&high), out));
            ok(tw_shallow_water_recentre(water.write(), commands, 4.0, 0.0, Some(&high)));
            ok(tw_shallow_water_fill(water.write(), commands, Some(&all), 1.0));
            ok(tw_shallow_water_set_ground(water.write(), commands, Some(&all), Some(&low)));
            let save = made(|out| tw_shallow_water_save(water.write(), commands, out));
            ok(tw_shallow_water_fill(water.write(), commands, Some(&all), -5.0));
            (water, save)
        });
        engine.host.finish().unwrap();
        let mut bytes = vec![0; got(|size| tw_shallow_save_read(save.read(), std::ptr::null_mut(), size))];
        ok(tw_shallow_save_read(save.read(), bytes.as_mut_ptr(), Some(&mut MaybeUninit::new(bytes.len()))));

        let grid = got(|out| tw_shallow_water_grid(water.read(), out));
        assert_eq!((grid.size, grid.bounds.min, grid.cell), ([8; 2], [-4.0, -8.0], 2.0));
        ok(tw_shallow_water_read_back(water.write(), true));
        let (spring, seconds) =
            (TwShallowSpring { position: [4.0, 0.0], radius: 3.0, discharge: 8.0 }, 20.0 * grid.step);
        engine.frame(|_, commands, _| {
            ok(tw_shallow_water_restore(water.write(), commands, bytes.as_ptr(), bytes.len()));
            for time in [0.0, seconds] {
                let frame = init!(TwShallowFrame { time, springs: &spring, spring_count: 1 });
                ok(tw_shallow_water_record(water.write(), commands, &frame));
            }
        });
        (0..engine.host.gpu().frames_in_flight()).for_each(|_| engine.frame(|_, _, _| ()));
        assert_eq!(got(|out| tw_shallow_water_maps(water.read(), out)).range.layer_count, 3);

        let (shallows, mut flows) = (made(|out| tw_shallows_create(out)), [TwFlow::default(); 64]);
        ok(tw_shallow_water_copy_shallows(water.read(), shallows.write()));
        assert_eq!(got(|count| tw_shallow_water_find_waterfalls(water.write(), shallows.read(), count)), 0);
        ok(tw_shallows_flows(shallows.read(), flows.as_mut_ptr(), 64));
        let volume: f64 = flows.iter().map(|flow| 4.0 * (flow.height + 1.0)).sum();
        assert!((volume - 256.0 - 8.0 * seconds).abs() < 0.01, "{volume}");
        let [inside, outside] = [7.0, -7.0].map(|x| got(|out| tw_shallows_at(shallows.read(), x, 0.0, out)));
        assert!(inside.depth > 1.0 && inside.velocity[0] > 0.0 && outside.depth == 0.0, "{inside:?}");
    });
}

#[test]
fn a_pond_over_the_sea_is_drawn_and_queried_until_it_is_reset() {
    with_engine(|engine| unsafe {
        let (ocean, [colour, depth]) = (Ocean::new(engine, false), empty_scene(engine));
        let domain = settings(c"shallow_water", &[(c"resolution", 8.0)]);
        ok(tw_set_numbers(domain.write(), c"bounds".as_ptr(), [-16.0, -16.0, 16.0, 16.0].as_ptr(), 4));
        ok(tw_set_choice(domain.write(), c"edges".as_ptr(), c"walls".as_ptr()));
        // The ground is at 0.
        let values = [0.2; 16];
        let map = TwDepthMap { area: AREA, values: values.as_ptr() };
        let (ground, all) =
            (TwShallowGround { map: Some(&map), bake: None }, TwShallowBounds { min: [-99.0; 2], max: [99.0; 2] });
        let water = engine.frame(|gpu, commands, _| {
            let water = made(|out| tw_shallow_water_create(gpu, commands, domain.read(), Some(&ground), out));
            ok(tw_shallow_water_read_back(water.write(), true));
            ok(tw_shallow_water_fill(water.write(), commands, Some(&all), 2.0));
            water
        });
        let (shallows, queries) = (made(|out| tw_shallows_create(out)), made(|out| tw_queries_create(false, out)));
        ok(tw_queries_prepare(queries.write(), ocean.sea.read(), 0.0));
        let eye = DVec3::new(0.0, 12.0, 0.0);
        let shot = Shot::perspective(SIZE.into(), eye, Vec3::new(0.0, -1.0, -0.1), 30.0);
        let drawn_and_queried = |engine: &mut Engine<'_>| {
            let offsets = engine.picture(|commands, output, _| {
                ok(tw_shallow_water_record(water.write(), commands, &init!(TwShallowFrame {})));
                let frame = ocean.frame(&shot.view, [lend(&colour), lend(&depth), output]);
                let frame = TwWaterFrame { shallow_water: water.read(), show: c"position".as_ptr(), ..frame };
                ok(tw_water_record(ocean.water.write(), commands, &frame));
            });
            (0..=engine.host.gpu().frames_in_flight()).for_each(|_| engine.frame(|_, _, _| ()));
            ok(tw_shallow_water_copy_shallows(water.read(), shallows.write()));
            let waters = init!(TwWaters { queries: queries.read(), sea: ocean.sea.read(), shallows: shallows.read() });
            let (drawn, mut answer) = (offsets[offsets.len() / 2 + 9], TwWaterPoint::default());
            let place = eye + drawn.truncate().as_dvec3();
            ok(tw_waters_at(&waters, place.with_y(f64::INFINITY).to_array().as_ptr(), 1, &mut answer));
            ((drawn.w == 1.0).then_some(place.y), answer)
        };
        let (drawn, answer) = drawn_and_queried(engine);
        assert!(answer.body == TwBodyKind::TwBodyShallow && (answer.height - 2.0).abs() < 0.2, "{answer:?}");
        assert!((drawn.unwrap() - answer.height).abs() < 0.05, "{drawn:?} for {answer:?}");

        engine.frame(|_, commands, _| ok(tw_shallow_water_reset(water.write(), commands)));
        let (drawn, answer) = drawn_and_queried(engine);
        assert!(drawn.is_none() && answer.body == TwWaterPoint::default().body, "{drawn:?} and {answer:?}");
    });
}
