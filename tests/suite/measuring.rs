//! What the benchmark leans on: counts of work, overlapped frames and restarts.

use std::num::NonZeroU32;

use glam::{UVec2, Vec2};
use tidewater::{
    effects::waves::WaveOptions,
    gpu::Recorder,
    sample::{
        device::{Host, HostOptions},
        renderer::Renderer,
    },
    scene::{Frame, Scene, Show, file},
};

use crate::command::CHEAP;

fn cheap(assignments: &[&str]) -> Scene {
    let mut scene = file::open("open-sea".as_ref()).unwrap();
    CHEAP.iter().chain(assignments).for_each(|assignment| file::set(&mut scene, assignment).unwrap());
    scene
}

fn at(step: u32) -> Frame {
    Frame { size: UVec2::new(32, 18), time: f64::from(step) / 60.0, jitter: Vec2::ZERO, show: Show::Final }
}

#[test]
fn overlapped_waves_and_a_restart_draw_what_a_new_renderer_does() {
    let mut host = Host::new(&HostOptions { second_queue: true, ..crate::harness::validated() }).unwrap();
    host.gpu().compile_on_demand();
    let stirred = ["ripples.enabled=true", "buoy.enabled=true", "buoy.position=0,-20"];
    let (calm, windy) =
        (cheap(&stirred), cheap(&[&stirred[..], &["sea.wind_speed=14", "sky.sun_azimuth=200"]].concat()));
    // The picture is of the last frame's instant, so it records no waves of its own.
    let draw = |host: &mut Host, renderer: &mut Renderer, scene: &Scene, overlaps: bool| {
        for step in 0..4 {
            let rest =
                |renderer: &mut Renderer, main: &mut Recorder<'_>| renderer.record(main, scene, &at(step)).map(drop);
            // SAFETY: the renderer records valid commands, and cuts before it uses the waves.
            let drawn = unsafe {
                if overlaps {
                    host.overlapped_frame(|waves, main| {
                        renderer.record_waves(waves, scene, &at(step)).and_then(|()| rest(renderer, main))
                    })
                } else {
                    host.frame(|main| rest(renderer, main))
                }
            };
            drawn.unwrap();
        }
        renderer.light(host, scene, &at(3), NonZeroU32::MIN).unwrap()
    };
    let mut renderer = Renderer::new(&mut host, &windy).unwrap();
    let expected = draw(&mut host, &mut renderer, &windy, false);
    assert!(renderer.restart(&mut host, &calm, WaveOptions::default()).unwrap());
    assert_ne!(draw(&mut host, &mut renderer, &calm, false), expected);

    let device = host.device().clone();
    for queue in [device.main_queue()].into_iter().chain(device.second_queue) {
        let waves = host.overlap_waves(queue).unwrap();
        assert!(renderer.restart(&mut host, &windy, waves).unwrap());
        assert_eq!(draw(&mut host, &mut renderer, &windy, true), expected);
    }
    drop((renderer, device));
    host.close().unwrap();
}
