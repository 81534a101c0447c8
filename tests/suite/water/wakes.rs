//! Whatever reads the surface follows a wake as the picture does.

use glam::{DVec2, DVec3, UVec3, UVec4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use tidewater::{
    effects::{
        ripples::{Hull, RippleSettings, Ripples, Sources},
        surface::{SURFACE_MAPS, Surface, SurfaceData},
        water::{WaterFrame, WaterShow},
        waves::{WaveOptions, Waves},
    },
    gpu::{Access, ComputePipeline, Recorder, Sampled, Storage, Uniform},
    program,
    sea::{Resolution, Sea},
};

use super::rig::{EMPTY, Rig, Shot, mean, upload, wind};
use crate::{
    environment::answers,
    harness::{colours, frame, with_host},
};

program! {
    const ASK = ["tests/surface.comp"];
    struct AskBindings {
        0 => surface: Uniform<SurfaceData>,
        1 => earlier: Uniform<SurfaceData>,
        2 => maps: [Sampled; SURFACE_MAPS],
        3 => points: Storage<Vec4>,
        4 => answers: Storage<Vec4>,
        5 => zone_words: Storage<UVec4>,
    }
}

const START: f64 = 4.0;
const STEP: f64 = 0.1;
/// Along the boat's track, from x = −10 m, 5 cm apart.
const SAMPLES: usize = 200;

/// A boat that runs along +X through a calm sea, and is 3 m past the origin at the start.
fn boat(time: f64, sources: &mut Sources) {
    let (position, velocity) = (DVec2::X * (3.0 + 3.0 * (time - START)), Vec2::X * 3.0);
    sources.hulls.push(Hull { position, velocity, size: Vec2::new(3.0, 1.5), ..Hull::default() });
}

fn advance(
    recorder: &mut Recorder<'_>,
    sea: &Sea,
    waves: &mut Waves,
    ripples: &mut Ripples,
    time: f64,
) -> tidewater::Result<()> {
    let mut sources = Sources::default();
    boat(time, &mut sources);
    waves.record(recorder, sea, time)?;
    ripples.record(recorder, (sea, waves), time, &sources)
}

fn rms(values: impl IntoIterator<Item = f32>) -> f32 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

#[test]
fn heights_normals_velocities_and_motion_vectors_follow_a_wake() {
    with_host(|host| {
        let mut rig = Rig::new(host, &wind(0.0));
        let (sea, options) = (Sea::new(&wind(0.0)).unwrap(), WaveOptions { motion: true, ..Default::default() });
        let mut waves = Waves::with_options(host.gpu(), Resolution::R128, options).unwrap();
        let settings = RippleSettings { resolution: Resolution::R128, width: 40.0, ..Default::default() };
        let mut ripples = Ripples::new(host.gpu(), &settings).unwrap();
        frame(host, |recorder| {
            waves.record(recorder, &sea, START)?;
            ripples.record_history(recorder, (&sea, &waves), START, START as f32, boat)
        });
        let drawn = |host: &mut _, rig: &mut Rig, shot: &Shot, ripples: &Ripples| -> Vec<DVec3> {
            let offsets = rig.draw_with(host, shot, EMPTY, |recorder, water, settings, frame| {
                water.record(
                    recorder,
                    settings,
                    &WaterFrame { ripples: Some(ripples), show: WaterShow::Position, ..frame },
                )
            });
            offsets.unwrap().into_iter().map(|offset| shot.view.origin + offset.xyz().as_dvec3()).collect()
        };
        let track = Shot::from_above([SAMPLES as u32, 1], DVec3::new(-5.0, 5.0, 0.0), 10.0);
        let before = drawn(host, &mut rig, &track, &ripples);

        let found = answers(host, 3 * SAMPLES, |recorder, answers| {
            advance(recorder, &sea, &mut waves, &mut ripples, START + STEP)?;
            let surface = Surface { ripples: Some(&ripples), ..Surface::new(&sea, &waves) };
            let (earlier, interval) = surface.earlier(DVec3::ZERO, recorder.frame())?;
            let points: Vec<_> = before.iter().map(|point| point.xz().as_vec2().extend(interval).extend(0.0)).collect();
            let bindings = AskBindings {
                surface: recorder.uniform(&surface.data(DVec3::ZERO)?)?,
                earlier: recorder.uniform(&earlier)?,
                maps: surface.maps(),
                points: recorder.storage(&points)?,
                answers,
                zone_words: recorder.storage(&[])?,
            };
            ComputePipeline::new(recorder.gpu(), &ASK, &[])?.dispatch(
                recorder,
                &bindings,
                UVec3::new(SAMPLES as u32, 1, 1),
            )
        });
        let now = drawn(host, &mut rig, &track, &ripples);
        let inner = || 3..SAMPLES - 3;
        let expected = |index: usize| {
            let slope = (now[index + 3].y - now[index - 3].y) / 0.3;
            [now[index].y, slope, (now[index].y - before[index].y) / STEP].map(|value| value as f32)
        };
        let measured = |index: usize| {
            [found[3 * index].x, -found[3 * index + 1].x / found[3 * index + 1].y, found[3 * index + 2].y]
        };
        for (which, (least, share)) in [(0.02, 0.03), (0.02, 0.15), (0.05, 0.05)].into_iter().enumerate() {
            let size = rms(inner().map(|index| expected(index)[which]));
            let error = rms(inner().map(|index| measured(index)[which] - expected(index)[which]));
            assert!(size > least && error < share * size, "answer {which} is {error} off, in {size}");
        }

        // One column of pixels along the track. The wake only lifts the water, so it was straight below or above.
        let along = Shot::perspective([1, 400], DVec3::new(-13.0, 5.0, 0.0), Vec3::new(8.0, -5.0, 0.0), 16.0);
        let mut motion = None;
        let recorded = rig.draw_with(host, &along, EMPTY, |recorder, water, settings, mut frame| {
            advance(recorder, &sea, &mut waves, &mut ripples, START + 2.0 * STEP)?;
            let image = motion.insert(upload(recorder, along.size, &[Vec4::ZERO; 400])?);
            frame.targets.output_motion = Some(image.as_host(Access::COMPUTE_READ, Access::COMPUTE_READ));
            water.record(recorder, settings, &WaterFrame { sea: &sea, waves: &waves, ripples: Some(&ripples), ..frame })
        });
        recorded.unwrap();
        let motion = colours(host, &motion.unwrap(), Access::COMPUTE_READ);
        let row_of = |point: DVec3| {
            200.0
                * (along.view.clip_from_view * along.view.view_from_world)
                    .project_point3((point - along.view.origin).as_vec3())
                    .y
        };
        let expected: Vec<_> = (drawn(host, &mut rig, &along, &ripples).into_iter())
            .map(|point| {
                let place = (point.x - now[0].x) / 0.05;
                row_of(point.with_y(now[place as usize].lerp(now[place as usize + 1], place.fract()).y)) - row_of(point)
            })
            .collect();
        let (size, error) = (
            rms(expected.iter().copied()),
            rms(expected.iter().zip(motion).map(|(expected, motion)| motion.y - expected)),
        );
        assert!(size > 1.0 && error < 0.1 * size, "the vectors are {error} pixels off, in {size}");
    });
}
