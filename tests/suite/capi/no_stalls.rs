//! After a view's first frame, nothing that a frame holds makes a pipeline or an allocation.

use glam::{Mat4, Vec3};

use super::{
    water::{Ocean, empty_scene, fog_image, shot},
    *,
};
use crate::water::contract::ALLOCATIONS;

fn go_from_an_empty_frame_to_a_full_one(path: &CStr) {
    with_engine_that_compiles(false, |engine| unsafe {
        let (ocean, camera, froxels) = (Ocean::new(engine, false), shot().view, fog_image(engine));
        let ([colour, depth], [output, shadow_map]) = (empty_scene(engine), empty_scene(engine));
        let compile_time = |engine: &Engine<'_>| got(|out| tw_gpu_compile_time(engine.gpu.read(), out));
        let (gpu, before) = (engine.gpu.read(), compile_time(engine));
        let ahead = || {
            let pipelines =
                made(|out| tw_water_pipelines_create(gpu, &init!(TwPipelineDesc { path: path.as_ptr() }), out));
            &mut *std::mem::ManuallyDrop::new(pipelines).0
        };
        let pipelines = Handle(std::thread::scope(|scope| scope.spawn(ahead).join().unwrap()));
        ok(tw_water_use_pipelines(ocean.water.write(), pipelines.read()));
        drop(pipelines);
        assert!(compile_time(engine) > before);

        let inland = made(|out| tw_inland_create(out));
        let corners = [0.0, 0.0, 4.0, 0.0, 0.0, -4.0];
        let lake = init!(TwLake { level: 1.0, corners: corners.as_ptr(), corner_count: 3 });
        (0..16).for_each(|_| ok(tw_inland_add_lake(inland.write(), &lake)));
        let bends = [(-9.0, 1.5), (9.0, 1.0)].map(|(x, level)| TwBend { x, z: 0.0, level, width: 2.0 });
        ok(tw_inland_add_river(inland.write(), &init!(TwRiver { bends: bends.as_ptr(), bend_count: 2 })));
        let gbuffer = made(|out| tw_gbuffer_create(gpu, &init!(TwGBufferDesc {}), out));
        let mesh = engine.frame(|gpu, commands, _| {
            ok(tw_water_load_rivers(ocean.water.write(), commands, inland.read()));
            made(|out| tw_mesh_create(gpu, commands, &init!(TwMeshDesc { resolution: 64 }), out))
        });
        let light = TwLight { position: [0.0, -3.0, -6.0], intensity: [0.01; 3], range: 3.0, ..Default::default() };
        let (lights, views) = (vec![light; TW_MOST_LIGHTS - 1], [view(&camera); 16]);
        let lamp = TwPointLight { position: [0.0; 3], intensity: [1.0; 3], radius: 0.1 };
        let world_from_shape = Mat4::from_translation(Vec3::new(0.0, -4.0, -6.0)).to_cols_array();
        let dry_volumes = [(); 16].map(|()| TwDryVolume { world_from_shape, is_hull: true });
        let shadow =
            TwSunShadow { depth: lend(&shadow_map), clip_from_world: Mat4::from_rotation_x(1.0).to_cols_array() };
        let [rain, fog] =
            [(c"rain", c"rate"), (c"height_fog", c"density")].map(|(kind, key)| settings(kind, &[(key, 1.0)]));

        let compiled = compile_time(engine);
        let counts = [false, false, true, false, true, true].map(|is_full| {
            engine.frame(|_, commands, recorder| {
                let mut frame = ocean.frame(&camera, [&colour, &depth, &output].map(lend));
                if is_full {
                    frame = TwWaterFrame {
                        sun: TwSun { direction: [0.0, 1.0, 0.0], irradiance: [1.0; 3], angular_radius: 0.01 },
                        shadows: &shadow,
                        shadow_count: 1,
                        lights: lights.as_ptr(),
                        light_count: lights.len(),
                        point_lights: &lamp,
                        point_light_count: 1,
                        dry_volumes: dry_volumes.as_ptr(),
                        dry_volume_count: dry_volumes.len(),
                        cull_to: views.as_ptr(),
                        cull_count: views.len(),
                        inland: inland.read(),
                        rain: rain.read(),
                        height_fog: fog.read(),
                        fog_volume: TwFogVolume { image: lend(&froxels), depths: [0.0, 40.0], power: 2.0 },
                        ..frame
                    };
                }
                let (water, before) = (&ocean.water, ALLOCATIONS.get());
                ok(tw_set(ocean.settings.write(), c"shore_foam.range".as_ptr(), is_full.into()));
                ok(tw_waves_record(ocean.waves.write(), commands, ocean.sea.read(), recorder.frame() as f64 / 60.0));
                match path.to_bytes() {
                    b"compute" => ok(tw_water_record(water.write(), commands, &frame)),
                    b"deferred" => {
                        ok(tw_water_record_surface(water.write(), commands, &frame, gbuffer.write()));
                        ok(tw_water_record_lighting(water.write(), commands, &frame, gbuffer.read()));
                    }
                    _ => {
                        frame.output = TwImage::default();
                        got(|out| tw_water_record_mesh(water.write(), commands, &frame, mesh.write(), out));
                        ok(tw_water_finish_mesh(water.write(), commands));
                    }
                }
                ALLOCATIONS.get() - before
            })
        });
        assert!(counts[0] > 0 && counts[1..] == [0; 5], "{counts:?}");
        assert_eq!(compile_time(engine), compiled);
    });
}

#[test]
fn in_compute() {
    go_from_an_empty_frame_to_a_full_one(c"compute");
}

#[test]
fn through_a_gbuffer() {
    go_from_an_empty_frame_to_a_full_one(c"deferred");
}

#[test]
fn as_a_mesh() {
    go_from_an_empty_frame_to_a_full_one(c"mesh");
}
