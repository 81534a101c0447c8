//! The CPU's surface is the one that shaders find, and the one that is drawn.

use glam::{DVec2, DVec3, UVec2, UVec3, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    effects::waves::{SeaData, WaveOptions, Waves},
    gpu::{ComputePipeline, Sampled, Sampler, Storage, Uniform},
    program,
    sample::device::Host,
    sea::{
        Body, Buoyancy, DepthMap, Detail, GerstnerWave, Hull, Queries, Resolution, Sea, SeaState, Surf, SurfacePoint,
        Swell,
    },
};

use crate::{
    environment::answers,
    harness::{frame, with_host},
    water::{
        contract::ALLOCATIONS,
        rig::{Rig, Shot, mean},
    },
};

program! {
    const ASK = ["tests/queries.comp"];
    struct AskBindings {
        0 => sea: Uniform<SeaData>,
        1 => earlier: Uniform<SeaData>,
        2 => maps: Sampled,
        3 => shore_maps: Sampled,
        4 => points: Storage<Vec4>,
        5 => answers: Storage<Vec4>,
    }
}

const FAR: DVec3 = DVec3::new(1e6, 0.0, -1e6);
const MONTH: f64 = 30.0 * 86_400.0;

fn windy() -> SeaState {
    SeaState { wind_speed: 10.0, ..Default::default() }
}

/// A wavy beach that rises along +X, with its waterline about 60 m beyond `centre`.
fn add_beach(sea: &mut Sea, centre: DVec3) {
    let corners = [centre.xz() - 500.0, centre.xz() + 500.0];
    let map = DepthMap::from_heights(UVec2::splat(256), corners, 5.0, -40.0, |point| {
        0.06 * (point.x - centre.x - 60.0) + 0.5 * (0.03 * point.y).sin()
    });
    sea.set_shore(Some(&map), &Surf::default()).unwrap();
}

fn rms(errors: impl IntoIterator<Item = f32>) -> f32 {
    mean(errors.into_iter().map(|error| error * error)).sqrt()
}

/// The RMS difference between the CPU's answers and the shader's within `reach` of [`FAR`]: of the
/// height in metres, and of the slope and the velocity as shares of their own RMS.
fn differences(host: &mut Host, sea: &Sea, detail: Detail, reach: f64, time: f64) -> [f32; 3] {
    const INTERVAL: f64 = 1.0 / 60.0;
    let mut random = fastrand::Rng::with_seed(2);
    let offsets: Vec<_> = (0..2000).map(|_| reach * (2.0 * DVec2::new(random.f64(), random.f64()) - 1.0)).collect();
    let options = WaveOptions { motion: true, ..Default::default() };
    let mut waves = Waves::with_options(host.gpu(), sea.state().resolution, options).unwrap();
    frame(host, |recorder| waves.record(recorder, sea, time - INTERVAL));
    let found = answers(host, 3 * offsets.len(), |recorder, answers| {
        waves.record(recorder, sea, time)?;
        let (earlier, interval) = waves.previous_data(sea, FAR, recorder.frame())?;
        let points: Vec<_> = offsets.iter().map(|offset| offset.as_vec2().extend(interval).extend(0.0)).collect();
        let bindings = AskBindings {
            sea: recorder.uniform(&waves.data(sea, FAR)?)?,
            earlier: recorder.uniform(&earlier)?,
            maps: waves.maps().sampled(Sampler::LinearRepeat),
            shore_maps: waves.shore_maps().sampled(Sampler::LinearClamp),
            points: recorder.storage(&points)?,
            answers,
        };
        ComputePipeline::new(recorder.gpu(), &ASK, &[])?.dispatch(
            recorder,
            &bindings,
            UVec3::new(points.len() as u32, 1, 1),
        )
    });
    let mut queries = Queries::new(detail);
    let surface = queries.surface(sea, time).unwrap();
    let expected: Vec<_> = offsets.iter().map(|offset| surface.at(FAR.xz() + offset)).collect();
    let over_all = |measure: &dyn Fn(&SurfacePoint, &[Vec3]) -> f32| {
        rms(expected.iter().zip(found.chunks(3)).map(|(cpu, gpu)| measure(cpu, gpu)))
    };
    let differences = [
        over_all(&|cpu, gpu| cpu.height as f32 - gpu[0].x),
        over_all(&|cpu, gpu| cpu.normal.distance(gpu[1])) / over_all(&|cpu, _| cpu.normal.xz().length()),
        over_all(&|cpu, gpu| cpu.velocity.distance(gpu[2])) / over_all(&|cpu, _| cpu.velocity.length()),
    ];
    println!("{detail:?} within {reach} m: {differences:?}");
    differences
}

#[test]
fn a_wind_sea_agrees_with_the_shader_s() {
    with_host(|host| {
        for (resolution, detail, in_surf, most) in [
            (Resolution::R256, Detail::Waves, false, 0.022),
            (Resolution::R256, Detail::Waves, true, 0.022),
            (Resolution::R256, Detail::Ripples, false, 0.012),
            (Resolution::R128, Detail::Ripples, false, 0.005),
        ] {
            let mut sea = Sea::new(&SeaState { resolution, ..windy() }).unwrap();
            if in_surf {
                add_beach(&mut sea, FAR);
            }
            let [height, _, velocity] = differences(host, &sea, detail, if in_surf { 50.0 } else { 500.0 }, MONTH);
            assert!(height < most && velocity < 0.3, "{resolution:?}, {detail:?}: {height} m, {velocity}");
        }
    });
}

/// With no wind there are no ripples for the CPU to leave out, so the two must agree closely.
#[test]
fn swell_authored_waves_surf_and_a_change_of_weather_agree_with_the_shader_s() {
    let state = |direction| SeaState {
        wind_speed: 0.0,
        level: 1.5,
        swells: vec![Swell { height: 2.0, period: 8.0, direction, ..Default::default() }],
        gerstner: vec![GerstnerWave { height: 0.8, direction: 70.0 + direction, ..Default::default() }],
        ..Default::default()
    };
    let mut sea = Sea::new(&state(-20.0)).unwrap();
    sea.change(&state(30.0), MONTH - 80.0, 200.0).unwrap();
    with_host(|host| {
        let open = differences(host, &sea, Detail::Waves, 500.0, MONTH);
        add_beach(&mut sea, FAR);
        // The surf and the beach, and then all of the map and beyond its rim.
        let shore = [110.0, 600.0].map(|reach| differences(host, &sea, Detail::Waves, reach, MONTH));
        for [height, slope, velocity] in [open, shore[0], shore[1]] {
            assert!(height < 0.004 && slope < 0.06 && velocity < 0.04, "{height} m, {slope}, {velocity}");
        }
    });
}

/// Beyond 200 m the water is drawn with too little detail for that, and is held to a pixel.
#[test]
fn the_drawn_surface_is_within_three_centimetres_or_a_pixel_in_deep_water_and_in_surf() {
    // Radians, as at 1920×1080 with a field of view of 60°.
    const PIXEL: f32 = 1.07e-3;
    with_host(|host| {
        let (mut rig, mut queries, mut worst) = (Rig::new(host, &windy()), Queries::default(), 0.0_f32);
        for in_surf in [false, true] {
            if in_surf {
                add_beach(&mut rig.sea, FAR);
            }
            rig.simulate(host, MONTH);
            for distance in [10.0, 30.0, 60.0, 100.0, 200.0, 400.0] {
                // A strip across the waves, about water that the beach makes 3.5 m deep.
                let forward = Vec3::new(0.0, -0.5, 0.866);
                let eye = FAR - (distance * forward).as_dvec3();
                let shot = Shot::perspective([960, 2], eye, forward, (2.0 * PIXEL).to_degrees());
                let drawn: Vec<_> = rig.surface(host, &shot).into_iter().map(Option::unwrap).collect();
                let surface = queries.surface(&rig.sea, MONTH).unwrap();
                let error = rms(drawn.iter().map(|point| (surface.height(point.xz()) - point.y) as f32));
                println!("In surf: {in_surf}. From {distance} m: {error} m");
                worst = worst.max(error / if distance <= 200.0 { 0.03 } else { PIXEL * distance });
            }
        }
        assert!(worst < 1.0, "{worst} times the limit");
    });
}

#[test]
fn a_steady_frame_of_queries_and_buoyancy_allocates_nothing() {
    let mut sea = Sea::new(&SeaState { gerstner: vec![Default::default()], ..windy() }).unwrap();
    add_beach(&mut sea, DVec3::ZERO);
    let (mut queries, mut hull) = (Queries::new(Detail::Ripples), Hull::cuboid(Vec3::splat(2.0)).unwrap());
    let counts = [0.0, 50.0, -300.0].map(|step| {
        let (surface, place) = (queries.surface(&sea, step).unwrap(), DVec3::new(step, 0.0, step));
        surface.at(place.xz());
        surface.heights(&[place.xz(); 40], &mut [0.0; 40]);
        Buoyancy::default().forces(&surface, &mut hull, &Body::new(place, 1000.0), 0.02).unwrap();
        ALLOCATIONS.get()
    });
    assert_eq!(counts[0], counts[2]);
}
