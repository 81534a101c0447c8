//! What the water gives to a host's later passes, and what shows a host its own mistakes.

use std::f64::consts::TAU;

use glam::{DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use tidewater::{
    effects::{
        environment::{Environment, Sun},
        ripples::Ripples,
        view::View,
        water::{Composite, Water, WaterFrame, WaterShow},
        waves::{WaveOptions, Waves},
    },
    gpu::{Access, Gpu},
    sample::device::Host,
    sea::{Detail, GerstnerWave, Queries, Sea, SeaState},
};

use super::rig::{EMPTY, Rig, Shot, difference, floor, mean, upload, wind};
use crate::harness::{colours, with_host};

const STEP: f64 = 1.0 / 15.0;

/// The normal, motion and reactive images of the frame at `STEP`, after one at 0.
fn guides(host: &mut Host, rig: &mut Rig, before: &Shot, now: &Shot, jitter: Vec2) -> [Vec<Vec4>; 3] {
    let mut waves =
        Waves::with_options(host.gpu(), rig.sea.state().resolution, WaveOptions { motion: true, ..Default::default() })
            .unwrap();
    crate::harness::frame(host, |recorder| waves.record(recorder, &rig.sea, 0.0));
    rig.simulate(host, STEP);
    let mut images = Vec::new();
    let drawn = rig.draw_with(host, now, EMPTY, |recorder, water, settings, frame| {
        waves.record(recorder, frame.sea, STEP)?;
        for _ in 0..3 {
            images.push(upload(recorder, now.size, &vec![Vec4::splat(-9.0); now.size.element_product() as usize])?);
        }
        let mut frame = WaterFrame { waves: &waves, previous_view: Some(before.view), jitter, ..frame };
        let targets = &mut frame.targets;
        [targets.output_normal, targets.output_motion, targets.output_reactive] =
            [0, 1, 2].map(|index| Some(images[index].as_host(Access::COMPUTE_READ, Access::COMPUTE_READ)));
        water.record(recorder, settings, &frame)
    });
    drawn.unwrap();
    [0, 1, 2].map(|index| colours(host, &images[index], Access::COMPUTE_READ))
}

fn pixel_of(view: &View, point: DVec3) -> Vec2 {
    let clip = (view.clip_from_view * view.view_from_world).project_point3((point - view.origin).as_vec3());
    (0.5 + 0.5 * clip.xy()) * Vec2::new(view.viewport.width, view.viewport.height)
}

#[test]
fn motion_vectors_carry_the_last_frame_s_water_to_this_one_s() {
    const SIZE: [u32; 2] = [160, 120];
    let before = Shot::perspective(SIZE, DVec3::new(0.0, 5.0, 0.0), Vec3::new(0.0, -0.9, -1.0), 30.0);
    let steady = Shot::perspective(SIZE, DVec3::new(0.2, 5.1, -0.3), Vec3::new(0.03, -0.9, -1.0), 30.0);
    let (jitter, mut now) = (Vec2::new(0.45, -0.4), steady);
    now.view.clip_from_view =
        Mat4::from_translation((2.0 * jitter / now.size.as_vec2()).extend(0.0)) * now.view.clip_from_view;
    with_host(|host| {
        // Under one authored wave, every drop of water runs round a known circle.
        let gerstner = vec![GerstnerWave { height: 1.0, wavelength: 20.0, ..Default::default() }];
        let mut rig = Rig::new(host, &SeaState { gerstner, ..wind(0.0) });
        let [normals, motion, reactive] = guides(host, &mut rig, &before, &now, jitter);
        let (k, omega) = (TAU / 20.0, (9.81 * TAU / 20.0).sqrt());
        for (pixel, point) in rig.surface(host, &now).into_iter().enumerate() {
            let point = point.unwrap();
            let rest = (0..20).fold(point.x, |rest, _| point.x + 0.5 * (k * rest - omega * STEP).sin());
            let was = DVec3::new(rest - 0.5 * (k * rest).sin(), 0.5 * (k * rest).cos(), point.z);
            let error = pixel_of(&steady.view, point) + motion[pixel].xy() - pixel_of(&before.view, was);
            assert!(error.length() < 0.25, "pixel {pixel} is {error} off");
            let (sine, cosine) = (k * rest - omega * STEP).sin_cos();
            let normal = DVec3::new(0.5 * k * sine, 1.0 - 0.5 * k * cosine, 0.0).normalize().as_vec3();
            assert!(normals[pixel].xyz().distance(normal) < 0.01 && normals[pixel].w < 0.05);
            assert!((0.2..=0.9).contains(&reactive[pixel].x));
        }

        // In a wind sea, the CPU knows how fast the water moves.
        let mut rig = Rig::new(host, &wind(10.0));
        let [_, motion, _] = guides(host, &mut rig, &before, &now, jitter);
        let (points, mut queries) = (rig.surface(host, &now), Queries::new(Detail::Ripples));
        let halfway = queries.surface(&rig.sea, 0.5 * STEP).unwrap();
        let mut errors = Vec::new();
        for (point, motion) in points.into_iter().flatten().zip(motion) {
            let midway = point - 0.5 * STEP * halfway.at(point.xz()).velocity.as_dvec3();
            let expected = pixel_of(&before.view, point - STEP * halfway.at(midway.xz()).velocity.as_dvec3());
            errors.push((pixel_of(&steady.view, point) + motion.xy()).distance(expected));
        }
        assert!(mean(errors.iter().copied()) < 0.5, "{}", mean(errors));
    });
}

#[test]
fn guides_leave_the_sky_alone() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(10.0));
        let shot = Shot::perspective([8, 8], DVec3::Y * 9.0, Vec3::NEG_Z, 40.0);
        for image in guides(host, &mut rig, &shot, &shot, Vec2::ZERO) {
            assert!(image[..32].iter().all(|texel| texel.x == -9.0) && image[32..].iter().all(|texel| texel.x != -9.0));
        }
    });
}

#[test]
fn pre_exposure_scales_the_whole_picture() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(10.0));
        rig.sun = Some(Sun { direction: Vec3::new(0.0, 0.6, -0.8), irradiance: Vec3::ONE, ..Sun::NONE });
        let shot = Shot::perspective([32, 24], DVec3::Y * 9.0, Vec3::new(0.0, -0.7, -1.0), 40.0);
        let [plain, exposed] = [1.0, 0.125].map(|exposure| {
            let picture = rig.draw_with(
                host,
                &shot,
                &floor(-3.0, Vec3::splat(exposure)),
                |recorder, water, settings, mut frame| {
                    (frame.light.pre_exposure, frame.light.fog.density, frame.light.fog.colour) =
                        (exposure, 0.01, Vec3::X);
                    water.record(recorder, settings, &frame)
                },
            );
            picture.unwrap().into_iter().map(|colour| colour.with_w(0.0) / exposure).collect::<Vec<_>>()
        });
        assert!(difference(&plain, &exposed) < 1e-4);
    });
}

#[test]
fn the_inputs_view_shows_depth_that_runs_the_wrong_way() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        rig.show = WaterShow::Inputs;
        let shot = Shot::perspective([16, 16], DVec3::Y * 3.0, Vec3::NEG_Z, 40.0);
        let right = rig.draw(host, &shot, &floor(-1.0, Vec3::ONE));
        assert!(right[..128].iter().all(|&sky| sky == Vec4::W) && right[128..].iter().all(|bed| bed.z > 2.0 * bed.y));
        assert!(right[240..].iter().any(|bed| bed.z > 0.8) && right[240..].iter().any(|bed| bed.z < 0.5));
        // The host cleared to 1, as for standard depth, but its matrix is reversed.
        let wrong = rig.draw(host, &Shot { near_depth: 0.0, ..shot }, EMPTY);
        assert!(wrong.iter().all(|&colour| colour == Vec4::X + Vec4::W));
    });
}

#[test]
fn memory_is_reported_by_name_and_closing_too_early_names_what_is_left() {
    fn sent_between_threads<T: Send>() {}
    sent_between_threads::<(Gpu, Sea, Waves, Water, Composite, Environment, Ripples)>();

    // No validation: what is left alive is leaked on purpose.
    let host = Host::new(&Default::default()).unwrap();
    let waves = Waves::new(host.gpu(), wind(0.0).resolution).unwrap();
    let report = host.gpu().memory_report();
    assert!(report[0].name == "wave maps" && report[0].bytes >= 8 * 128 * 128 * 8);
    assert_eq!(report.iter().map(|line| line.bytes).sum::<u64>(), host.gpu().memory_in_use());
    let said = host.gpu().clone().close().unwrap_err().to_string();
    assert!(said.contains("wave maps"), "{said}");
    // SAFETY: no frame has been recorded.
    assert!(unsafe { host.gpu().begin_frame(0) }.unwrap_err().to_string().contains("closed"));
    drop((host, waves));
}
