//! Flowing water.

use super::{ground::AREA, *};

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
        ok(tw_shallows_flows(shallows.read(), flows.as_mut_ptr(), 64));
        let volume: f64 = flows.iter().map(|flow| 4.0 * (flow.height + 1.0)).sum();
        assert!((volume - 256.0 - 8.0 * seconds).abs() < 0.01, "{volume}");
        let [inside, outside] = [7.0, -7.0].map(|x| got(|out| tw_shallows_at(shallows.read(), x, 0.0, out)));
        assert!(inside.depth > 1.0 && inside.velocity[0] > 0.0 && outside.depth == 0.0, "{inside:?}");
    });
}
