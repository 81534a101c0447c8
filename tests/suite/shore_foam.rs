//! Shore foam against its formula.

use fastrand::Rng;
use glam::{DVec2, DVec3, UVec2, UVec3, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    effects::{
        depth_bake::DepthBake,
        foam::{ShoreFoam, ShoreFoamData},
        water::{WaterFrame, WaterShow},
    },
    gpu::{ComputePipeline, Storage},
    program,
    sea::DepthMap,
    shader_struct,
};

use crate::{
    environment::answers,
    harness::{frame, with_host},
    water::rig::{Rig, Shot, difference, floor, wind},
};

shader_struct! {
    struct Case {
        foam: ShoreFoamData,
        water: Vec4,
    }
}

program! {
    const FOAM = ["tests/foam.comp"];
    struct FoamBindings {
        0 => cases: Storage<Case>,
        1 => answers: Storage<Vec4>,
    }
}

pub const MONTH: f64 = 30.0 * 86_400.0;
const CHECKED: ShoreFoam = ShoreFoam { range: 0.8, blend: 0.3, dissolve: 0.4, fade: 0.5, frequency: 10.0, speed: 1.0 };

pub fn twin(foam: &ShoreFoam, depth: f32, time: f64, noise: f32) -> f32 {
    let smoothstep = |from: f32, to: f32, x: f32| {
        let t = if from == to { f32::from(x >= to) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) };
        t * t * (3.0 - 2.0 * t)
    };
    if foam.range == 0.0 {
        return 0.0;
    }
    let x = (depth / foam.range).clamp(0.0, 1.0);
    let mask = 1.0 - smoothstep(foam.blend, 1.0, x);
    let wave = (f64::from(x * foam.frequency) + time * f64::from(foam.speed)).sin() as f32 + noise + x - foam.dissolve;
    smoothstep(mask - foam.fade, 1.0, wave) * mask
}

pub fn random_foam(random: &mut Rng) -> ShoreFoam {
    let [range, blend, dissolve, fade, frequency, speed] =
        [2.0, 0.9, 1.0, 1.0, 15.0, 6.0].map(|most| most * random.f32());
    ShoreFoam { range: 0.5 + range, blend, dissolve, fade: 0.3 + fade, frequency, speed: speed - 3.0 }
}

/// Each case is the foam, its depth, time and noise, and the answer.
fn check(cases: &[(ShoreFoam, f32, f64, f32, f32)], tolerance: f32) {
    let case = |&(foam, depth, time, noise, _): &(ShoreFoam, _, _, _, _)| Case {
        foam: foam.data(time),
        water: Vec4::new(depth, noise, 0.0, 0.0),
    };
    let data: Vec<_> = cases.iter().map(case).collect();
    let found = with_host(|host| {
        answers(host, data.len(), |recorder, answers| {
            let bindings = FoamBindings { cases: recorder.storage(&data)?, answers };
            ComputePipeline::new(recorder.gpu(), &FOAM, &[])?.dispatch(
                recorder,
                &bindings,
                UVec3::new(data.len() as u32, 1, 1),
            )
        })
    });
    for (found, case) in found.iter().zip(cases) {
        assert!((found.x - case.4).abs() <= tolerance, "{} for {case:?}", found.x);
    }
}

#[test]
fn it_has_its_check_values() {
    let checks = [(0.1, 0.0, 0.1, 0.57173), (0.2, 0.0, 0.3, 0.49542), (0.56, 0.5, 0.0, 0.39359), (0.9, 2.0, 0.5, 0.0)];
    check(&checks.map(|(depth, time, noise, foam)| (CHECKED, depth, time, noise, foam)), 1e-4);
}

#[test]
fn edges_that_meet_are_plain_steps() {
    let (none, hard_end, hard_bands) =
        (ShoreFoam { range: 0.0, ..CHECKED }, ShoreFoam { blend: 1.0, ..CHECKED }, ShoreFoam { fade: 0.0, ..CHECKED });
    // At no depth and time, the wave is the noise less 0.4.
    let cases = [
        (none, 0.0, 9.0, 0.0),
        (none, -1.0, 9.0, 0.0),
        (hard_end, 0.799, 9.0, 1.0),
        (hard_end, 0.8, 9.0, 0.0),
        (hard_bands, 0.0, 1.39, 0.0),
        (hard_bands, 0.0, 1.41, 1.0),
        (CHECKED, f32::INFINITY, 9.0, 0.0),
    ];
    check(&cases.map(|(foam, depth, noise, answer)| (foam, depth, 0.0, noise, answer)), 0.0);
}

#[test]
fn it_matches_its_twin_now_and_after_a_month() {
    let mut random = Rng::with_seed(8);
    let case = |index: u32| {
        let foam = random_foam(&mut random);
        let (depth, noise) = (foam.range * (1.2 * random.f32() - 0.1), random.f32());
        let time = 10.0 * random.f64() + MONTH * f64::from(index % 2);
        (foam, depth, time, noise, twin(&foam, depth, time, noise))
    };
    check(&(0..1000).map(case).collect::<Vec<_>>(), 2.0 / 255.0);
}

#[test]
fn the_ocean_goes_by_the_lesser_of_the_prepass_and_the_baked_map() {
    let eye = DVec3::new(3e5, 20.0, -2e5);
    let shot = Shot::from_above([32, 32], eye, 16.0);
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        (rig.show, rig.settings.shore_foam) = (WaterShow::Foam, ShoreFoam { dissolve: -1.0, ..CHECKED });
        let mut foam = |prepass: f64, baked: Option<f64>| {
            let bounds = [eye.xz() - 10.0, eye.xz() + 10.0];
            let map = baked.map(|height| DepthMap::from_heights(UVec2::splat(4), bounds, 1.0, -4.0, |_: DVec2| height));
            let bake = map.map(|map| frame(host, |recorder| DepthBake::from_map(recorder, &map)));
            let drawn = rig.draw_with(host, &shot, &floor(prepass, Vec3::ONE), |recorder, water, settings, frame| {
                water.record(recorder, settings, &WaterFrame { depth_map: bake.as_ref(), ..frame })
            });
            drawn.unwrap()
        };
        let shallow = foam(-0.2, None);
        assert!(difference(&shallow, &foam(-3.0, None)) > 0.1);
        assert!(difference(&shallow, &foam(-3.0, Some(-0.2))) < 2e-3);
        assert!(difference(&shallow, &foam(-0.2, Some(-3.0))) < 2e-3);
    });
}
