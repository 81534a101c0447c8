//! Loading on a thread, and the profiler.

use super::*;

#[test]
fn a_thread_loads_before_any_frame_and_while_frames_go_on() {
    with_engine_that_compiles(false, |engine| unsafe {
        let (device, gpu) = (engine.host.device().clone(), engine.gpu.read());
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.queue_family);
        let pool = device.raw.create_command_pool(&info, None).unwrap();
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
        let commands = device.raw.allocate_command_buffers(&info).unwrap()[0];
        device.raw.begin_command_buffer(commands, &Default::default()).unwrap();
        let profiler = made(|out| tw_profiler_create(gpu, &init!(TwProfilerDesc { timestamp_valid_bits: 64 }), out));
        misused(tw_texture_create(gpu, commands, c"foam".as_ptr(), unused()), "record: call begin_frame first");

        let profiler_in_use = profiler.write();
        let load = move || {
            let loading = got(|out| tw_loading_begin(gpu, commands, out));
            misused(tw_loading_begin(gpu, commands, unused()), "begin_loading: the last loading");
            misused(tw_profiler_attach(profiler_in_use, commands), "profile: a loading belongs to no frame");
            let bake = made(|out| tw_depth_bake_create(gpu, Some(&ground::AREA), out));
            let map = TwDepthMap { area: ground::AREA, values: [0.5; 16].as_ptr() };
            ok(tw_depth_bake_record(bake.write(), commands, &init!(TwGround { map: Some(&map) })));
            (&mut *loading, &mut *got(|out| tw_depth_bake_read_back(bake.write(), commands, out)))
        };
        let (loading, readback) = std::thread::scope(|scope| scope.spawn(load).join().unwrap());
        let (loading, readback) = (Handle(loading), Handle(readback));
        // These would free the upload and the destroyed bake, if they belonged to a frame.
        (0..4).for_each(|_| engine.frame(|_, _, _| ()));
        device.raw.end_command_buffer(commands).unwrap();
        let submit = vk::SubmitInfo::default().command_buffers(std::slice::from_ref(&commands));
        device.raw.queue_submit(device.queue, &[submit], vk::Fence::null()).unwrap();
        device.raw.queue_wait_idle(device.queue).unwrap();
        ok(loading.destroy());
        let mut values = [0.0; 16];
        ok(tw_depth_readback_read(readback.read(), values.as_mut_ptr(), 16));
        assert_eq!(values, [0.5; 16]);
        device.raw.destroy_command_pool(pool, None);

        // A loading's command buffer is a frame's again once the loading has gone.
        engine.frame(|_, commands, _| {
            ok(made(|out| tw_loading_begin(gpu, commands, out)).destroy());
            ok(tw_profiler_attach(profiler.write(), commands));
        });
    });
}

#[test]
fn the_profiler_times_the_frames_that_it_was_attached_to_as_in_rust() {
    with_engine_that_compiles(false, |engine| unsafe {
        let (gpu, sea) = (engine.gpu.read(), sea(6.0));
        let create = |timestamp_valid_bits, out: Option<&mut MaybeUninit<_>>| {
            tw_profiler_create(gpu, &init!(TwProfilerDesc { timestamp_valid_bits, count_work: true }), out)
        };
        refused(create(0, unused()), TwResult::TwErrorUnsupported, "the device lacks timestamps");
        let profiler = made(|out| create(64, out));
        let waves = made(|out| tw_waves_create(gpu, &init!(TwWavesDesc { sea: sea.read() }), out));
        let latest = |room| {
            let (mut passes, mut count) = (vec![std::mem::zeroed::<TwPassTime>(); room], room);
            let frame = got(|out| tw_profiler_latest(profiler.read(), out, passes.as_mut_ptr(), Some(&mut count)));
            passes.truncate(count);
            (frame, passes)
        };
        assert!(latest(64).1.is_empty());

        let twin_sea = tidewater::sea::Sea::new(&crate::water::rig::wind(6.0)).unwrap();
        let mut twin = tidewater::effects::waves::Waves::new(engine.host.gpu(), twin_sea.state().resolution).unwrap();
        engine.host.start_profiling().unwrap();
        engine.host.profilers().for_each(|profiler| profiler.count_work(true));
        let mut step = |engine: &mut Engine<'_>, is_timed: bool| {
            engine.frame(|_, commands, recorder| {
                if is_timed {
                    ok(tw_profiler_attach(profiler.write(), commands));
                }
                let time = recorder.frame() as f64 / 60.0;
                ok(tw_waves_record(waves.write(), commands, sea.read(), time));
                twin.record(recorder, &twin_sea, time).unwrap();
            });
        };
        (0..6).for_each(|_| step(engine, true));
        let ((frame, passes), (twin_frame, twin_passes)) = (latest(64), engine.host.pass_times().unwrap());
        let twin_passes = twin_passes.iter().filter(|pass| pass.name.to_bytes().starts_with(b"waves"));
        assert_eq!(frame, twin_frame);
        assert_eq!(
            Vec::from_iter(passes.iter().map(|pass| (CStr::from_ptr(pass.name), pass.dispatches, pass.bytes))),
            Vec::from_iter(twin_passes.map(|pass| (pass.name, pass.work.dispatches, pass.work.bytes)))
        );
        assert!(passes[0].dispatches > 0 && passes[0].milliseconds > 0.0);
        assert!(latest(0).1.is_empty());

        (0..4).for_each(|_| step(engine, false));
        assert_eq!(latest(64).0, frame);
    });
}
