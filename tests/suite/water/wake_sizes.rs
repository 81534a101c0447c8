//! Wakes that outgrow the finest window, and what the CPU is sent of them.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};
use tidewater::{
    effects::{
        ripples::{Hull, RippleSettings, Ripples, Sources, Splash},
        water::{WaterFrame, WaterShow},
    },
    sample::device::Host,
    sea::{Resolution, Wakes},
};

use super::{
    contract::ALLOCATIONS,
    rig::{EMPTY, Rig, Shot, assert_near, mean, wind},
};
use crate::harness::{frame, with_host};

const GRAVITY: f64 = 9.81;

/// A glassy sea whose ripples are read back.
struct Basin {
    rig: Rig,
    ripples: Ripples,
    wakes: Wakes,
}

impl Basin {
    fn new(host: &mut Host, settings: RippleSettings) -> Self {
        let ripples = Ripples::new(host.gpu(), &RippleSettings { read_back: true, ..settings }).unwrap();
        Self { rig: Rig::new(host, &wind(0.0)), ripples, wakes: Wakes::default() }
    }

    fn small(host: &mut Host, width: f32) -> Self {
        Self::new(host, RippleSettings { resolution: Resolution::R128, width, ..Default::default() })
    }

    /// Returns how often the library allocated.
    fn record(&mut self, host: &mut Host, time: f64, sources: &Sources) -> u64 {
        frame(host, |recorder| {
            let before = ALLOCATIONS.get();
            self.ripples.record(recorder, (&self.rig.sea, &self.rig.waves), time, sources)?;
            self.ripples.copy_wakes(&mut self.wakes)?;
            Ok(ALLOCATIONS.get() - before)
        })
    }

    /// Runs a history up to time 0, and stays there until that has been read back.
    fn jump(&mut self, host: &mut Host, seconds: f32, sources_at: impl Fn(f64) -> Sources) {
        let (sea, list) = ((&self.rig.sea, &self.rig.waves), |time, sources: &mut Sources| *sources = sources_at(time));
        frame(host, |recorder| self.ripples.record_history(recorder, sea, 0.0, seconds, list));
        for _ in 0..host.gpu().frames_in_flight() {
            self.record(host, 0.0, &sources_at(0.0));
        }
    }

    /// A line of pixels along +X.
    fn show(&mut self, host: &mut Host, middle: DVec2, width: f32, show: WaterShow) -> Vec<Vec4> {
        let shot = Shot::from_above([200, 1], DVec3::new(middle.x, 5.0, middle.y), width);
        let drawn = self.rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, frame| {
            water.record(recorder, settings, &WaterFrame { ripples: Some(&self.ripples), show, ..frame })
        });
        drawn.unwrap()
    }

    /// The x and z of each of those pixels, and the height that is drawn there.
    fn drawn(&mut self, host: &mut Host, middle: DVec2, width: f32) -> Vec<(DVec2, f32)> {
        let offsets = self.show(host, middle, width, WaterShow::Position);
        offsets.into_iter().map(|offset| (middle + offset.xyz().xz().as_dvec2(), offset.y + 5.0)).collect()
    }
}

fn rms(values: impl IntoIterator<Item = f32>) -> f32 {
    mean(values.into_iter().map(|value| value * value)).sqrt()
}

/// Checks that the first of each pair is within a share of the second, which is at least so large.
#[track_caller]
fn assert_agree(pairs: impl Iterator<Item = (f32, f32)> + Clone, least: f32, share: f32) {
    let (size, error) = (rms(pairs.clone().map(|pair| pair.1)), rms(pairs.map(|pair| pair.0 - pair.1)));
    assert!(size > least && error < share * size, "{error} off, in {size}");
}

/// The wavelength along x that is strongest in a line of heights, within a factor of two of a guess.
fn wavelength(line: &[(DVec2, f32)], guess: f64) -> f32 {
    // The changes from point to point, less their mean, have next to nothing of far longer waves.
    let trend = (line[line.len() - 1].1 - line[0].1) / (line.len() - 1) as f32;
    let response = |length: &f64| {
        let turned = |pair: &[(DVec2, f32)]| {
            f64::from(pair[1].1 - pair[0].1 - trend) * DVec2::from_angle(TAU * pair[0].0.x / length)
        };
        line.windows(2).map(turned).sum::<DVec2>().length()
    };
    let lengths = (-200..=200).map(|step| guess * (f64::from(step) / 200.0).exp2());
    lengths.max_by(|first, second| response(first).total_cmp(&response(second))).unwrap() as f32
}

/// A hull that runs along +X, and is at the origin at time 0.
fn under_way(size: Vec2, draught: f32, speed: f64, time: f64) -> Hull {
    let (position, velocity) = (DVec2::X * speed * time, Vec2::X * speed as f32);
    Hull { position, velocity, size, draught, churn: 1.0, ..Default::default() }
}

#[test]
fn a_ship_leaves_two_kilometres_of_wake_while_a_swimmer_leaves_rings() {
    const SPEED: f64 = 15.0;
    /// In radians a second.
    const STROKES: f64 = 4.5;
    const SWIMMER: DVec2 = DVec2::new(60.0, 270.0);
    let sources = |time: f64| {
        let sinking = 0.4 * (STROKES * time).cos() as f32;
        let swimmer = Hull { position: SWIMMER, size: Vec2::splat(0.6), sinking, ..Default::default() };
        let ship = under_way(Vec2::new(300.0, 45.0), 10.0, SPEED, time);
        Sources { centre: SWIMMER + 3.0, hulls: vec![ship, swimmer], splashes: Vec::new() }
    };
    with_host(|host| {
        let mut basin = Basin::new(host, RippleSettings { resolution: Resolution::R256, ..Default::default() });
        basin.jump(host, 14.0, sources);

        // The swimmer's rings are 2πg/ω² long.
        let rings = basin.drawn(host, SWIMMER + 7.0 * DVec2::X, 10.0);
        assert_near(wavelength(&rings, 3.0), (TAU * GRAVITY / (STROKES * STROKES)) as f32, 0.05);
        assert_agree(rings.iter().map(|&(at, height)| (basin.wakes.at(at).height, height)), 1e-3, 0.15);

        // The waves on the ship's track keep pace with it, and are still there 2 km astern, under its trail.
        let track = basin.drawn(host, DVec2::X * -1750.0, 600.0);
        assert_near(wavelength(&track, 140.0), (TAU * SPEED * SPEED / GRAVITY) as f32, 0.04);
        assert_agree(track.iter().map(|&(at, height)| (basin.wakes.at(at).height, height)), 0.02, 0.1);
        let mut foam = |z: f64| {
            mean(basin.show(host, DVec2::new(-2000.0, z), 100.0, WaterShow::Foam).into_iter().map(|foam| foam.x))
        };
        let (on_track, beside) = (foam(0.0), foam(200.0));
        assert!(on_track > 0.0 && beside == 0.0, "{on_track} and {beside}");
        // The ship is 12.5 times a quarter of the window long, so its trail lasts as many times longer, less what spreads.
        let trail = (-20..20).map(|z| basin.wakes.at(DVec2::new(-2000.0, 2.0 * f64::from(z))).foam).fold(0.0, f32::max);
        assert_near(trail, (-1850.0 / SPEED / (12.5 * 12.0)).exp() as f32, 0.2);

        // The bow's waves end at Kelvin's angle, where Airy's function has 0.663 of its peak. The stern's lie inside.
        let height = |degrees: f64, distance: f64| {
            let at = |distance: f64| DVec2::X * 150.0 - distance * DVec2::from_angle(degrees.to_radians());
            rms((-40..40).map(|step| basin.wakes.at(at(distance + 3.0 * f64::from(step))).height))
        };
        for side in [-1.0, 1.0] {
            let angles = (175..300).map(|tenths| side * 0.1 * f64::from(tenths));
            let peak = angles.clone().map(|angle| height(angle, 1500.0)).fold(0.0, f32::max);
            let edge = angles.rev().find(|&angle| height(angle, 1500.0) > 0.663 * peak).unwrap();
            assert!(peak > 0.1 && (side * edge - 19.47).abs() < 1.5, "{peak} m high, to {edge} degrees");
            assert!(height(side * 30.0, 1500.0) < 0.15 * peak, "the water outside is calm");
        }
    });
}

#[test]
fn two_windows_add_up_to_the_wake_that_one_would_hold() {
    let boat = |time| Sources {
        centre: DVec2::X * -10.0,
        hulls: vec![under_way(Vec2::new(9.0, 3.0), 0.1, 4.0, time)],
        splashes: Vec::new(),
    };
    with_host(|host| {
        // Both have the same finest cells. The boat is too long for the first.
        let [shared, whole] = [(Resolution::R256, 56.0), (Resolution::R512, 112.0)].map(|(resolution, width)| {
            let mut basin = Basin::new(host, RippleSettings { resolution, width, ..Default::default() });
            basin.jump(host, 4.0, boat);
            basin
        });
        assert_eq!(shared.ripples.windows_in_use(), [true, true, false]);
        assert_eq!(whole.ripples.windows_in_use(), [true, false, false]);
        let points = (0..900).map(|index| DVec2::new(f64::from(index % 30) * -0.7, f64::from(index / 30) * 0.3));
        assert_agree(points.map(|at| (shared.wakes.at(at).height, whole.wakes.at(at).height)), 0.01, 0.2);
    });
}

#[test]
fn a_window_is_used_only_while_it_holds_something_and_waking_it_allocates_nothing() {
    with_host(|host| {
        let brief = RippleSettings { wave_life: 0.1, foam_life: 0.1, trail_life: 0.1, ..Default::default() };
        let mut basin = Basin::new(host, RippleSettings { resolution: Resolution::R128, ..brief });
        let with = |hull: Hull| Sources { hulls: vec![hull], ..Default::default() };
        let moored = Hull { size: Vec2::new(300.0, 45.0), ..Default::default() };
        basin.record(host, 0.0, &with(moored));
        assert_eq!(basin.ripples.windows_in_use(), [false; 3]);

        let far_boat = Hull { position: DVec2::Y * 150.0, ..under_way(Vec2::new(13.6, 4.0), 0.5, 3.0, 0.0) };
        let shell = Splash { position: DVec2::X * 200.0, radius: 30.0, ..Default::default() };
        let mut time = 0.0;
        for (sources, expected) in [
            (with(under_way(Vec2::new(9.0, 3.0), 0.5, 3.0, 0.0)), [true, false, false]),
            (with(far_boat), [false, true, false]),
            (Sources { splashes: vec![shell], ..Default::default() }, [false, true, false]),
            (with(under_way(moored.size, 10.0, 10.0, 0.0)), [true; 3]),
        ] {
            assert_eq!(basin.record(host, time + 1.0 / 30.0, &sources), 0);
            assert_eq!(basin.ripples.windows_in_use(), expected);
            for _ in 0..8 {
                time += 1.0;
                basin.record(host, time, &Sources::default());
            }
            assert_eq!(basin.ripples.windows_in_use(), [false; 3]);
        }
    });
}

#[test]
fn the_cpu_has_the_drawn_wake_in_the_same_frame() {
    const FRAME: f64 = 1.0 / 60.0;
    let boat = |time| Sources { hulls: vec![under_way(Vec2::new(3.0, 1.5), 0.3, 3.0, time)], ..Default::default() };
    let line = DVec2::new(-7.0, 1.0);
    with_host(|host| {
        let mut basin = Basin::small(host, 32.0);
        basin.jump(host, 5.0, boat);
        // Drawing takes frames too, so each picture ends a run of frames that have no others between them.
        for last in [5, 10] {
            (last - 4..=last)
                .for_each(|index| _ = basin.record(host, f64::from(index) * FRAME, &boat(f64::from(index) * FRAME)));
            let (drawn, wakes) = (basin.drawn(host, line, 10.0), &basin.wakes);
            assert_agree(drawn.iter().map(|&(at, height)| (wakes.at(at).height, height)), 0.02, 0.04);
            let slopes = drawn.windows(7).map(|near| (wakes.at(near[3].0).slope.x, (near[6].1 - near[0].1) / 0.3));
            assert_agree(slopes, 0.02, 0.2);
            // A steady wake moves along with its hull.
            let rises = drawn.windows(7).map(|near| (wakes.at(near[3].0).rise, -3.0 * (near[6].1 - near[0].1) / 0.3));
            assert_agree(rises, 0.05, 0.35);
        }
        assert!(basin.wakes.at(DVec2::X * -4.0).foam > 0.3 && basin.wakes.at(DVec2::new(-4.0, 8.0)).foam == 0.0);
        for outside in [DVec2::X * -39.0, DVec2::NAN, DVec2::MAX] {
            assert_eq!(basin.wakes.at(outside), Default::default());
        }

        basin.record(host, -1.0, &Sources::default());
        assert_eq!(basin.wakes.at(line), Default::default(), "time went back, so all is calm");
        let unread = Ripples::new(host.gpu(), &RippleSettings { read_back: false, ..*basin.ripples.settings() });
        assert!(unread.unwrap().copy_wakes(&mut basin.wakes).unwrap_err().to_string().contains("read_back"));
    });
}

#[test]
fn a_splash_arrives_when_the_frames_in_flight_have_passed() {
    with_host(|host| {
        let mut basin = Basin::small(host, 32.0);
        let splashes = vec![Splash { radius: 2.0, depth: 0.1, ..Default::default() }];
        basin.record(host, 0.0, &Sources { splashes, ..Default::default() });
        for _ in 0..host.gpu().frames_in_flight() {
            assert_eq!(basin.wakes.at(DVec2::ZERO).height, 0.0);
            basin.record(host, 0.99 / 30.0, &Sources::default());
        }
        assert_near(basin.wakes.at(DVec2::ZERO).height, -0.1, 0.1);
    });
}

#[test]
fn a_light_hull_that_feels_its_own_waves_comes_to_rest_at_any_frame_rate() {
    const DRAUGHT: f32 = 0.1;
    /// That of `Buoyancy::default()`.
    const DAMPING: f32 = 0.2;
    const SUBSTEPS: u32 = 8;
    with_host(|host| {
        let mut basin = Basin::small(host, 24.0);
        for rate in [10, 20, 30] {
            // A raft of 1 m², which is dropped 2 cm.
            let (mut lift, mut speed, mut fastest) = (0.02, 0.0_f32, [0.0_f32; 4]);
            for index in 0..4 * rate {
                let raft = Hull { draught: DRAUGHT, sinking: -speed.clamp(-9.0, 9.0), ..Default::default() };
                basin.record(
                    host,
                    f64::from(index) / f64::from(rate),
                    &Sources { hulls: vec![raft], ..Default::default() },
                );
                let under =
                    || (0..9).map(|at| basin.wakes.at(DVec2::new(f64::from(at % 3 - 1), f64::from(at / 3 - 1)) / 3.0));
                let (height, rise) = (mean(under().map(|at| at.height)), mean(under().map(|at| at.rise)));
                let (stiffness, step) = (GRAVITY as f32 / DRAUGHT, 1.0 / (rate * SUBSTEPS) as f32);
                for _ in 0..SUBSTEPS {
                    speed += step * (stiffness * (height - lift) + 2.0 * DAMPING * stiffness.sqrt() * (rise - speed));
                    lift += step * speed;
                }
                let second = &mut fastest[(index / rate) as usize];
                *second = second.max(speed.abs());
            }
            assert!(fastest[3] < 0.1 * fastest[0], "{fastest:?} m/s in each second, at {rate} frames a second");
        }
    });
}
