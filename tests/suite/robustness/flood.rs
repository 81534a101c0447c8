//! Shallow water, as one of the game's scenes and by itself.

use fastrand::Rng;
use glam::{DVec2, DVec4, Vec2};
use tidewater::{
    Result,
    effects::{
        ripples::Hull,
        shallow_water::{ShallowSettings, ShallowWater, Sources, Spring},
    },
    gpu::Recorder,
    sea::{DepthMap, Shallows},
};

use super::{
    device::{watch, with_watched},
    game::{Game, ensure, made},
    ground::beach,
};
use crate::{
    harness::{colours, frame, try_frame, with_host},
    water::{contract::ALLOCATIONS, faults::go_wild},
};

const LAKE: [DVec2; 2] = [DVec2::splat(-30.0), DVec2::ZERO];

fn settings() -> ShallowSettings {
    ShallowSettings { bounds: DVec4::new(-20.0, -10.0, 20.0, 11.0), resolution: 21, ..Default::default() }
}

fn sources() -> Sources {
    let hulls = vec![Hull { velocity: Vec2::X, ..Default::default() }];
    Sources { springs: vec![Spring::default()], hulls, rain: 10.0, level_outside: Some(0.0) }
}

/// Makes every call that can fail.
pub fn flow(Game { ground, ocean, time, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let (water, bake) = (&mut ground.flood, made(&ground.bake));
    let water = ensure(water, || ShallowWater::new(recorder, &settings(), &beach(0.0)))?;
    water.read_back(true)?;
    // A retry starts from the same place, ground and water as the first try.
    water.recentre(recorder, DVec2::ZERO, bake)?;
    water.set_ground(recorder, water.bounds(), bake)?;
    water.reset(recorder)?;
    water.fill(recorder, LAKE, 1.0)?;
    water.recentre(recorder, DVec2::splat(5.0), bake)?;
    for time in [*time - 0.5, *time] {
        water.record(recorder, Some((&ocean.sea, made(&ocean.waves))), time, &sources())?;
    }
    water.save(recorder).map(drop)
}

#[test]
fn wild_values_give_finite_maps_within_their_stated_heights() {
    with_host(|host| {
        for seed in 0..12 {
            let (random, mut settings, mut sources) = (&mut Rng::with_seed(seed), settings(), sources());
            go_wild(&mut settings, random);
            let (side, relief) = (24.0 * [0.001, 1.0, 1000.0][random.usize(..3)], [0.01, 5.0, 1e6][random.usize(..3)]);
            (settings.bounds, settings.resolution) = (DVec4::new(0.0, 0.0, side, side), 24);
            let (area, values) =
                (DepthMap { min: DVec2::ZERO, max: DVec2::splat(side), ..beach(0.0) }, (0..256).map(|_| random.f32()));
            let ground = DepthMap { high: relief, low: -relief, values: values.collect(), ..area };
            let mut water = frame(host, |recorder| ShallowWater::new(recorder, &settings, &ground));
            let mut time = 1e11 * random.f64();
            for _ in 0..3 {
                go_wild(&mut sources.springs[0], random);
                go_wild(&mut sources.hulls[0], random);
                (sources.springs[0].position, sources.hulls[0].position) =
                    (DVec2::splat(0.3 * side), DVec2::splat(0.5 * side));
                sources.rain = [0.0, 1e6, -1e6][random.usize(..3)];
                sources.level_outside = [None, Some(0.0), Some(1e7), Some(-1e7)][random.usize(..4)];
                frame(host, |recorder| {
                    water.fill(recorder, [DVec2::ZERO, DVec2::splat(side * random.f64())], relief * random.f64())?;
                    water.record(recorder, None, time, &sources)?;
                    time += 30.0 * water.step();
                    water.record(recorder, None, time, &sources)
                });
                let (texels, [lowest, highest]) = (colours(host, water.maps(), ShallowWater::READY), water.heights());
                assert!(texels.iter().all(|texel| texel.is_finite()), "seed {seed}");
                for texel in &texels[..24 * 24] {
                    let height = water.level() + f64::from(texel.x) + f64::from(texel.y);
                    assert!((lowest..=highest).contains(&height) && texel.z >= 0.0, "seed {seed}: {texel}");
                }
            }
        }
    });
}

#[test]
fn what_no_flow_can_come_from_is_refused_by_name() {
    type Mistake = fn(&mut ShallowWater, &mut Recorder<'_>) -> Result<()>;
    fn fed(water: &mut ShallowWater, recorder: &mut Recorder<'_>, sources: Sources) -> Result<()> {
        water.record(recorder, None, 0.0, &sources)
    }
    fn within(recorder: &mut Recorder<'_>, bounds: DVec4) -> Result<()> {
        ShallowWater::new(recorder, &ShallowSettings { bounds, ..settings() }, &beach(0.0)).map(drop)
    }
    let mistakes: [(&str, Mistake); _] = [
        ("time is NaN", |water, recorder| water.record(recorder, None, f64::NAN, &sources())),
        ("rain is inf", |water, recorder| fed(water, recorder, Sources { rain: f32::INFINITY, ..sources() })),
        ("sources:", |water, recorder| {
            fed(water, recorder, Sources { hulls: vec![Hull::default(); 257], ..sources() })
        }),
        ("level is NaN", |water, recorder| water.fill(recorder, LAKE, f64::NAN)),
        ("bounds:", |water, recorder| water.fill(recorder, [DVec2::NAN; 2], 0.0)),
        ("bounds:", |_, recorder| within(recorder, DVec4::ZERO)),
        ("resolution:", |_, recorder| within(recorder, DVec4::new(0.0, 0.0, 1e8, 1.0))),
        ("centre is NaN", |water, recorder| water.recentre(recorder, DVec2::NAN, &beach(0.0))),
        ("depth map: its values", |water, recorder| {
            water.set_ground(recorder, LAKE, &DepthMap { values: vec![0.5], ..beach(0.0) })
        }),
        ("depth map: a value", |water, recorder| {
            water.recentre(recorder, DVec2::splat(9.0), &DepthMap { values: vec![f32::NAN; 256], ..beach(0.0) })
        }),
    ];
    with_host(|host| {
        let mut water = frame(host, |recorder| ShallowWater::new(recorder, &settings(), &beach(0.0)));
        for (message, mistake) in mistakes {
            let said = try_frame(host, |recorder| mistake(&mut water, recorder)).unwrap_err().to_string();
            assert!(said.starts_with(message), "{said}");
        }
        assert_eq!((water.corner(), water.recorded()), (DVec2::new(-20.0, -10.0), None));
    });
}

#[test]
fn edits_moves_resets_and_hitches_make_no_pipeline_and_no_allocation() {
    with_host(|host| {
        with_watched(host, |device| {
            let (ground, sources, mut shallows) = (beach(0.0), sources(), Shallows::default());
            let mut water = device.frame(|recorder| ShallowWater::new(recorder, &settings(), &ground)).unwrap();
            water.read_back(true).unwrap();
            water.copy_shallows(&mut shallows).unwrap();
            for time in [0.0, 0.01, 0.5, 100.0, 3.0, 4.0] {
                let cost = device.frame(|recorder| {
                    let counts = || (watch(|watch| watch.made), ALLOCATIONS.get());
                    let before = counts();
                    if time == 0.01 {
                        water.reset(recorder).unwrap();
                    }
                    water.fill(recorder, LAKE, 1.0).unwrap();
                    water.set_ground(recorder, LAKE, &ground).unwrap();
                    water.recentre(recorder, DVec2::splat(time), &ground).unwrap();
                    water.record(recorder, None, time, &sources).unwrap();
                    water.copy_shallows(&mut shallows).unwrap();
                    [before, counts()]
                });
                assert_eq!(cost[0], cost[1], "at {time}");
            }
            assert!(shallows.time().is_some());
        });
    });
}
