//! The ripple simulation, measured from its maps.

use std::f32::consts::TAU;

use glam::{DVec2, UVec2, Vec2, Vec4};
use tidewater::{
    effects::{
        ripples::{Hull, RippleSettings, Ripples, Sources, Splash},
        waves::Waves,
    },
    sample::device::Host,
    scene,
    sea::{DepthMap, Resolution, Sea, Surf},
};

use crate::{
    harness::{colours, frame, try_frame, with_host},
    water::rig::{assert_near, mean, wind},
};

const SIDE: usize = 128;

struct Pond {
    sea: Sea,
    waves: Waves,
    ripples: Ripples,
}

/// Height, fresh foam and churned trail, and then the slopes.
struct Maps {
    texels: Vec<Vec4>,
    width: f64,
}

impl Pond {
    fn new(host: &mut Host, width: f32, ground: Option<&DepthMap>) -> Self {
        let settings = RippleSettings {
            resolution: Resolution::R128,
            width,
            wave_life: 1000.0,
            highest: 5.0,
            foam_life: 20.0,
            trail_life: 30.0,
            read_back: false,
        };
        frame(host, |recorder| {
            let (mut sea, mut waves) = (Sea::new(&wind(0.0))?, Waves::new(recorder.gpu(), Resolution::R128)?);
            sea.set_shore(ground, &Surf { resolution: 128, ..Default::default() })?;
            waves.record(recorder, &sea, 0.0)?;
            Ok(Self { sea, waves, ripples: Ripples::new(recorder.gpu(), &settings)? })
        })
    }

    fn record(&mut self, host: &mut Host, time: f64, sources: &Sources) -> scene::Result<()> {
        try_frame(host, |recorder| self.ripples.record(recorder, (&self.sea, &self.waves), time, sources))
    }

    /// Frames from time 0 to `seconds`.
    fn play(&mut self, host: &mut Host, seconds: u32, rate: u32, sources_at: impl Fn(f64) -> Sources) -> Maps {
        for time in (0..=seconds * rate).map(|frame| f64::from(frame) / f64::from(rate)) {
            self.record(host, time, &sources_at(time)).unwrap();
        }
        self.maps(host)
    }

    fn jump(&mut self, host: &mut Host, seconds: f32, sources_at: impl Fn(f64) -> Sources) -> Maps {
        let (sea, list) = ((&self.sea, &self.waves), |time, sources: &mut Sources| *sources = sources_at(time));
        frame(host, |recorder| self.ripples.record_history(recorder, sea, seconds.into(), seconds, list));
        self.maps(host)
    }

    fn maps(&self, host: &mut Host) -> Maps {
        let texels = colours(host, self.ripples.maps(), Ripples::READY);
        assert!(texels.iter().all(|texel| texel.is_finite()));
        Maps { texels, width: self.ripples.settings().width.into() }
    }
}

impl Maps {
    fn at(&self, point: DVec2) -> Vec4 {
        let texel = ((point / self.width).rem_euclid(DVec2::ONE) * SIDE as f64).as_uvec2() % SIDE as u32;
        self.texels[texel.y as usize * SIDE + texel.x as usize]
    }

    fn heights(&self) -> impl Iterator<Item = f32> {
        self.texels[..SIDE * SIDE].iter().map(|texel| texel.x)
    }

    /// How far another's heights differ, as a share of these.
    fn unlike(&self, other: &Self) -> f32 {
        assert!(rms(self.heights()) > 1e-4);
        rms(self.heights().zip(other.heights()).map(|(first, second)| first - second)) / rms(self.heights())
    }
}

fn rms(values: impl Iterator<Item = f32>) -> f32 {
    mean(values.map(|value| value * value)).sqrt()
}

/// A boat that leaves `start` along +X at 3 m/s, with the window's middle `astern` of it.
fn boat(start: DVec2, astern: f64) -> impl Fn(f64) -> Sources {
    move |time| {
        let position = start + DVec2::X * 3.0 * time;
        let hull =
            Hull { position, velocity: 3.0 * Vec2::X, size: Vec2::new(3.0, 2.4), churn: 1.0, ..Default::default() };
        Sources { centre: position - DVec2::X * astern, hulls: vec![hull], splashes: Vec::new() }
    }
}

/// One splash at the origin, in the first frame.
fn splash(radius: f32) -> impl Fn(f64) -> Sources {
    let pending = std::cell::Cell::new(Some(Splash { radius, ..Default::default() }));
    move |_| Sources { splashes: pending.take().into_iter().collect(), ..Default::default() }
}

#[test]
fn a_hull_makes_a_kelvin_wake() {
    let maps = with_host(|host| Pond::new(host, 96.0, None).jump(host, 40.0, boat(DVec2::ZERO, 33.0)));
    let behind =
        |degrees: f64, distance: f64| maps.at(DVec2::X * 120.0 - distance * DVec2::from_angle(degrees.to_radians()));
    let height =
        |degrees, distance: f64| rms((-40..40).map(|step| behind(degrees, distance + 0.25 * f64::from(step)).x));
    for side in [-1.0, 1.0] {
        let [near, far] = [24.0, 62.0].map(|distance| {
            let angles = (100..300).map(|tenths| side * 0.1 * f64::from(tenths));
            let peak = angles.clone().map(|angle| height(angle, distance)).fold(0.0, f32::max);
            assert!(height(side * 32.0, distance) < 0.15 * peak, "the water outside is calm");
            // Across the wake's edge the waves follow Airy's function, which there has 0.663 of its peak.
            let edge = angles.rev().find(|&angle| height(angle, distance) > 0.663 * peak).unwrap();
            distance * DVec2::from_angle(edge.to_radians())
        });
        // The line through both, since the hull is not a point.
        let degrees = side * (far - near).to_angle().to_degrees();
        assert!((degrees - 19.47).abs() < 0.8, "{degrees} degrees");
    }
    // The waves on the track keep pace with the hull, so they are 2πU²/g long.
    let response = |length: f32| {
        let at = |distance: f32| behind(0.0, distance.into()).x * Vec2::from_angle(TAU * distance / length);
        (40..260).map(|quarters| at(0.25 * quarters as f32)).sum::<Vec2>().length()
    };
    let length = (300..1000).map(|cm| 0.01 * cm as f32).max_by(|&a, &b| response(a).total_cmp(&response(b))).unwrap();
    assert_near(length, TAU * 9.0 / 9.81, 0.02);
    assert!(behind(0.0, 20.0).z > 0.1 && behind(20.0, 20.0).z < 1e-3, "the trail lies along the track");
    assert!(behind(180.0, 0.8).y > 0.3 && behind(180.0, 4.0).y < 0.01, "the foam starts at the bow");
}

#[test]
fn a_trail_is_unbroken_at_any_speed_and_frame_rate() {
    with_host(|host| {
        let mut pond = Pond::new(host, 96.0, None);
        for (speed, length, way) in [(25.0, 8.0, Vec2::X), (60.0, 3.0, Vec2::NEG_Y), (200.0, 2.0, Vec2::X)] {
            // It crosses the window in the last second or so, along the middles of a line of cells.
            let on_track = |along: f64| way.as_dvec2() * along + 0.375;
            let sources = |time: f64| {
                let hull = Hull {
                    position: on_track(36.0 + f64::from(speed) * (time - 3.0)),
                    velocity: speed * way,
                    heading: way.to_angle().to_degrees(),
                    size: Vec2::new(length, 2.4),
                    churn: 1.0,
                    ..Default::default()
                };
                Sources { hulls: vec![hull], ..Default::default() }
            };
            let runs = [pond.jump(host, 3.0, sources), pond.play(host, 3, 30, sources), pond.play(host, 3, 1, sources)];
            for (run, maps) in runs.iter().enumerate() {
                let track: Vec<_> = (-20..28).map(|cell| maps.at(on_track(0.75 * f64::from(cell)))).collect();
                for channel in [1, 2] {
                    let least = track.iter().map(|texel| texel[channel]).fold(1.0, f32::min);
                    assert!(least > 0.7, "{speed} m/s, run {run}, channel {channel}: {least}");
                }
                // A hull that went in hops would leave a ridge at each.
                let bumps = rms(track.windows(3).map(|three| three[0].x - 2.0 * three[1].x + three[2].x));
                assert!(bumps < 0.3 * rms(track.iter().map(|texel| texel.x)), "{speed} m/s, run {run}: {bumps}");
            }
        }
    });
}

#[test]
fn foam_and_trail_last_their_lives_at_any_frame_rate() {
    // Its stern lies over the window's middle for the first frame, so nothing drifts or spreads away.
    let barge = Hull { position: DVec2::X * 500.0, size: Vec2::splat(1000.0), churn: 0.7, ..Default::default() };
    let sources = |time| Sources { hulls: vec![barge; usize::from(time == 0.0)], ..Default::default() };
    with_host(|host| {
        let mut pond = Pond::new(host, 4000.0, None);
        for frames in [1, 8, 40] {
            pond.record(host, 0.0, &sources(0.0)).unwrap();
            for time in (1..=frames).map(|frame| 8.0 * f64::from(frame) / f64::from(frames)) {
                pond.record(host, time, &sources(time)).unwrap();
            }
            // The maps show a step one step late.
            let (left, age) = (pond.maps(host).at(DVec2::ZERO) / 0.7, 8.0 - 1.0 / 30.0);
            assert_near(-age / left.y.ln(), 20.0, 0.01);
            assert_near(-age / left.z.ln(), 30.0, 0.01);
        }
    });
}

#[test]
fn the_frame_rate_does_not_matter() {
    let sources = |time: f64| {
        let splashes = (time == 0.5).then(|| Splash { position: DVec2::Y * 4.0, radius: 1.5, ..Default::default() });
        Sources { splashes: splashes.into_iter().collect(), ..boat(DVec2::ZERO, 0.0)(time) }
    };
    with_host(|host| {
        let mut pond = Pond::new(host, 32.0, None);
        let [slow, usual, fast] = [10, 30, 240].map(|rate| pond.play(host, 1, rate, sources));
        assert!(usual.unlike(&fast) < 1e-3 && usual.unlike(&slow) < 1e-3);

        // Between steps the water still moves in every frame.
        pond.record(host, 1.0 + 1.0 / 240.0, &sources(1.0 + 1.0 / 240.0)).unwrap();
        assert!((0.003..0.05).contains(&fast.unlike(&pond.maps(host))));
    });
}

#[test]
fn waves_stay_put_as_the_window_moves_and_far_from_the_origin() {
    with_host(|host| {
        let mut pond = Pond::new(host, 32.0, None);
        let still = pond.play(host, 2, 5, |time| Sources { centre: DVec2::X * 3.0, ..boat(DVec2::ZERO, 0.0)(time) });
        assert!(still.unlike(&pond.play(host, 2, 5, boat(DVec2::ZERO, 0.0))) < 0.03);
        assert!(still.unlike(&pond.play(host, 2, 5, boat(DVec2::splat(32.0 * 31_250.0), 0.0))) < 0.03);
        assert!(still.unlike(&pond.jump(host, 2.0, boat(DVec2::ZERO, 0.0))) < 0.35, "a history is much the same");

        pond.record(host, 2.1, &Sources { centre: DVec2::splat(500.0), ..Default::default() }).unwrap();
        assert!(pond.maps(host).texels.iter().all(|&texel| texel == Vec4::ZERO), "no waves come along on a leap");
    });
}

#[test]
fn the_rim_absorbs_and_a_shore_reflects() {
    let square = [DVec2::splat(-16.0), DVec2::splat(16.0)];
    let basin = DepthMap::from_heights(UVec2::splat(128), square, 2.0, -10.0, |point| 4.0 * (point.length() - 6.0));
    with_host(|host| {
        let [open, walled] = [None, Some(&basin)].map(|ground| {
            let mut pond = Pond::new(host, 32.0, ground);
            let early = rms(pond.play(host, 2, 4, splash(2.0)).heights());
            for quarter in 9..100 {
                pond.record(host, 0.25 * f64::from(quarter), &Sources::default()).unwrap();
            }
            let late = pond.maps(host);
            assert!(ground.is_none() || late.at(DVec2::X * 7.0).x == 0.0, "no waves are on land");
            rms(late.heights()) / early
        });
        // In 25 s those waves go about 25 m: out of the window, or twice across the basin.
        assert!(open < 0.15 && walled > 0.45, "{open} and {walled} of the waves are left");
    });
}

#[test]
fn a_hitch_is_harmless() {
    with_host(|host| {
        let (mut pond, boat) = (Pond::new(host, 96.0, None), boat(DVec2::ZERO, 0.0));
        let tallest = |maps: Maps| maps.heights().map(f32::abs).fold(0.0, f32::max);
        let before = tallest(pond.play(host, 3, 5, &boat));
        for time in [8.0, 8.1, 8.2] {
            pond.record(host, time, &boat(time)).unwrap();
            assert!((0.3 * before..1.5 * before).contains(&tallest(pond.maps(host))));
        }
    });
}

#[test]
fn thousands_of_wild_sources_cannot_blow_it_up() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut up_to = |most: f32| most * random.f32().powi(8);
    let hulls = (0..1000).map(|index| Hull {
        position: DVec2::from_angle(index.into()) * f64::from(up_to(30.0)),
        velocity: Vec2::from_angle(index as f32) * up_to(200.0),
        heading: up_to(720.0),
        turning: up_to(3600.0),
        size: Vec2::new(up_to(100.0), up_to(100.0)),
        draught: up_to(50.0),
        sinking: up_to(100.0),
        churn: 1.0,
    });
    let splashes = vec![Splash { radius: 0.0, depth: 50.0, ..Default::default() }; 1000];
    let sources = Sources { centre: DVec2::ZERO, hulls: hulls.collect(), splashes };
    let maps = with_host(|host| Pond::new(host, 32.0, None).jump(host, 0.5, |_| sources.clone()));
    assert!(maps.heights().all(|height| height.abs() <= 5.0) && rms(maps.heights()) > 0.5);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    with_host(|host| {
        let (mut pond, good) = (Pond::new(host, 32.0, None), boat(DVec2::ZERO, 0.0));
        let expected = pond.play(host, 1, 4, &good);
        let hull = Hull { velocity: Vec2::NAN, ..Default::default() };
        let splash = Splash { depth: f32::INFINITY, ..Default::default() };
        for (time, sources, cause) in [
            (f64::NAN, good(0.0), "time"),
            (2.0, Sources { centre: DVec2::NAN, ..good(0.0) }, "centre"),
            (2.0, Sources { hulls: vec![hull], ..good(0.0) }, "velocity"),
            (0.0, Sources { splashes: vec![splash], ..good(0.0) }, "depth"),
            (2.0, Sources { hulls: vec![Hull::default(); Sources::MOST + 1], ..good(0.0) }, "4096"),
        ] {
            let message = pond.record(host, time, &sources).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
        pond.record(host, 1.0, &good(1.0)).unwrap();
        assert_eq!(expected.unlike(&pond.maps(host)), 0.0);
    });
}
