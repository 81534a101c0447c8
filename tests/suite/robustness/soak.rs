//! Frames with random resizes, changes of quality and switches of scene, over which memory stays flat.

use std::time::Instant;

use fastrand::Rng;
use glam::UVec2;
use tidewater::{
    sample::device::{Host, HostOptions},
    sea::{Resolution, Sea},
};

use super::{
    device::{Watched, with_watched},
    game::{Game, SCENES, camera},
    ocean,
};
use crate::{harness::with_host, water::contract::HEAP_BYTES};

const LARGEST: UVec2 = UVec2::new(23, 15);

/// What is held at the end of a round.
#[derive(Clone, Copy, Debug)]
struct Held {
    gpu_bytes: u64,
    objects: i64,
    blocks: i64,
    heap_bytes: i64,
    /// Of the whole process, with the driver. Zero where the system does not say.
    resident_kib: i64,
}

struct Soak {
    game: Game,
    /// The sea of the other resolution.
    spare_sea: Sea,
    scene: usize,
    random: Rng,
}

impl Soak {
    /// No side becomes a power of two, for which lavapipe would compile each shader again.
    fn change_something(&mut self) {
        let (Game { ocean, ground, size, .. }, random) = (&mut self.game, &mut self.random);
        match random.u32(..10) {
            0..3 => *size = LARGEST.map(|side| random.u32(3..=side) | 1),
            3 => ocean.settings.grid_resolution = [96, 160][random.usize(..2)],
            4 => ocean.settings.caustics_resolution = random.u32(40..=56),
            5 => self.swap_seas(),
            6 => (ocean.sky, ocean.sky_is_cube) = (None, random.bool()),
            7 => (ocean.ripples, ground.bake) = (None, None),
            8 => ocean.river.map = ocean::stream(2.0),
            _ => self.game.time -= 10.0,
        }
    }

    fn swap_seas(&mut self) {
        std::mem::swap(&mut self.game.ocean.sea, &mut self.spare_sea);
        self.game.ocean.waves = None;
    }

    /// One kind of effect in each round, so that each also lives through several.
    fn drop_an_effect(&mut self, round: u64) {
        let Game { ocean, ground, flat, .. } = &mut self.game;
        match round % 3 {
            0 => (ocean.water, ocean.composite) = (None, None),
            1 => flat.effects = Default::default(),
            _ => (ground.classic_sea, ground.flood) = (None, None),
        }
    }

    fn frame(&mut self, device: &mut Watched<'_>) {
        let game = &mut self.game;
        game.time += 1.0 / 60.0;
        game.view = camera(game.size, 20.0 * game.time.sin().abs());
        game.draw(device, SCENES[self.scene].1).unwrap();
    }

    /// Draws every scene at one size and quality, so that the same things should be held each time.
    fn measure(&mut self, device: &mut Watched<'_>) -> Held {
        if self.game.ocean.sea.state().resolution != Resolution::R128 {
            self.swap_seas();
        }
        (self.game.size, self.scene) = (LARGEST, 0);
        // The water keeps what it made for other qualities, so each is drawn.
        for quality in [(160, 56), (96, 48), (96, 40)] {
            (self.game.ocean.settings.grid_resolution, self.game.ocean.settings.caustics_resolution) = quality;
            self.frame(device);
        }
        for scene in 0..SCENES.len() {
            self.scene = scene;
            (0..device.gpu.frames_in_flight()).for_each(|_| self.frame(device));
        }
        let alive = device.settle();
        Held {
            gpu_bytes: device.gpu.memory_in_use(),
            objects: alive.objects - alive.blocks,
            blocks: alive.blocks,
            heap_bytes: HEAP_BYTES.get(),
            resident_kib: resident_kib().unwrap_or(0),
        }
    }
}

fn resident_kib() -> Option<i64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

/// Returns what was held before the first round, and after each.
fn soak(host: &mut Host, frames: u64, rounds: u64) -> Vec<Held> {
    let mut held = Vec::with_capacity(1 + rounds as usize);
    with_watched(host, |device| {
        let (game, spare_sea) = (Game::new(LARGEST), ocean::sea(Resolution::R256));
        let mut soak = Soak { game, spare_sea, scene: 0, random: Rng::with_seed(1) };
        held.push(soak.measure(device));
        let (start, frames_between) = (Instant::now(), (frames / 5000).max(2));
        let (mut changes, mut switches) = (0, 0);
        for round in 0..rounds {
            soak.drop_an_effect(round);
            for _ in 0..frames.div_ceil(rounds) {
                if soak.random.u64(..frames_between) == 0 {
                    soak.change_something();
                    changes += 1;
                }
                if soak.random.u64(..frames_between.isqrt()) == 0 {
                    soak.scene = soak.random.usize(..SCENES.len());
                    switches += 1;
                }
                soak.frame(device);
            }
            held.push(soak.measure(device));
            let (done, seconds) = ((round + 1) * frames.div_ceil(rounds), start.elapsed().as_secs_f32());
            println!(
                "{done} frames, {changes} changes, {switches} switches, {seconds:.1} s: {:?}",
                held[held.len() - 1]
            );
        }
    });
    for later in &held {
        assert_eq!((later.gpu_bytes, later.objects), (held[0].gpu_bytes, held[0].objects), "{held:#?}");
        // Where an allocator's pieces fall may cost it a block, and its lists keep their greatest length.
        assert!(later.blocks <= held[0].blocks + 2 && later.heap_bytes <= held[0].heap_bytes + (64 << 10), "{held:#?}");
    }
    held
}

#[test]
#[ignore = "Mesa 22 compiles the water again for each view; run it on a GPU or under scripts/recent-lavapipe"]
fn a_short_run_is_flat_and_valid() {
    with_host(|host| soak(host, 120, 3));
}

#[test]
#[ignore = "it needs a GPU, and a process of its own"]
fn a_long_run_is_flat() {
    let frames = std::env::var("TIDEWATER_SOAK_FRAMES").map_or(1_000_000, |frames| frames.parse().unwrap());
    let mut host = Host::new(&HostOptions { frames_in_flight: 4, ..Default::default() }).unwrap();
    println!("{}, {}", host.device().name, host.device().driver);
    let held = soak(&mut host, frames, 10);
    // The driver's own pools take the first rounds to fill.
    assert!(held[10].resident_kib <= held[4].resident_kib + (8 << 10), "{held:#?}");
}
