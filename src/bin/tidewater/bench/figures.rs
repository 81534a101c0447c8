//! Sums up the samples of a lap.

use std::time::Duration;

use anyhow::{Result, ensure};
use tidewater::gpu::{self, PassTime};

use super::{
    lap::{Lap, Sample},
    results::{Memory, MemoryUse, Part, Pass, Run, Start, Work},
    statistics::{Statistics, milliseconds},
    sweep::Point,
};

/// The lap that each kind of figure is taken from.
pub struct Laps<'a> {
    pub frames: u32,
    pub counted: &'a Lap,
    pub whole: &'a Lap,
    pub water: &'a Lap,
    pub passes: &'a Lap,
}

impl Laps<'_> {
    pub fn run(&self, point: &Point, start: Start, memory: Memory) -> Result<Run> {
        let &Self { frames, counted, whole, water, .. } = self;
        let frame_ms = frame(whole);
        ensure!(frame_ms.low > 0.0, "the device's timestamps do not advance");
        Ok(Run {
            setup: point.setup.clone(),
            scene_checksum: point.checksum,
            frames,
            frame_ms,
            water_ms: over(water, |sample| total(sample.water())),
            record_ms: over(whole, |sample| milliseconds(sample.recording)),
            water_record_ms: over(whole, |sample| milliseconds(sample.calls.iter().map(|call| call.1).sum())),
            water_calls: calls(whole),
            dry_frame_ms: None,
            wall_ms: milliseconds(whole.took) / f64::from(frames) / whole.loops.len().max(1) as f64,
            work: frame_work(counted),
            water_work: water_work(counted),
            memory,
            start,
            passes: passes(self.passes, counted),
            pace: None,
            sensors: Default::default(),
            attempts: None,
            picture: None,
        })
    }
}

pub fn part(name: &str, time: Duration) -> Part {
    Part { name: name.into(), ms: milliseconds(time) }
}

/// A shot's work changes along it, so its legs are whole loops.
fn over(lap: &Lap, figure: impl Fn(&Sample) -> f64) -> Statistics {
    let of = |samples: &[Sample]| Statistics::of(&samples.iter().map(&figure).collect::<Vec<_>>());
    let frames @ Statistics { median, p95, p99, spread, .. } = of(&lap.samples);
    if lap.loops.is_empty() { frames } else { Statistics { median, p95, p99, spread, ..of(&lap.loops) } }
}

pub fn total<'a>(passes: impl Iterator<Item = &'a PassTime>) -> f64 {
    passes.fold(0.0, |total, pass| total + pass.milliseconds)
}

pub fn frame(lap: &Lap) -> Statistics {
    over(lap, |sample| total(sample.whole.iter()))
}

fn calls(lap: &Lap) -> Vec<Part> {
    let call = |name: &str| {
        let in_frame = |sample: &Sample| sample.calls.iter().filter(|call| call.0 == name).map(|call| call.1).sum();
        Part { name: name.into(), ms: over(lap, |sample| milliseconds(in_frame(sample))).typical }
    };
    distinct(lap.samples.iter().flat_map(|sample| &sample.calls).map(|call| call.0)).into_iter().map(call).collect()
}

/// A pass that runs several times in a frame counts once, with their sum.
fn passes(timed: &Lap, counted: &Lap) -> Vec<Pass> {
    let key = |pass: &PassTime| (pass.name, pass.depth);
    let pass = |wanted @ (name, depth): (&std::ffi::CStr, u32)| Pass {
        name: name.to_string_lossy().into_owned(),
        depth: depth as u8,
        times: over(timed, |sample| total(sample.passes().filter(|pass| key(pass) == wanted))),
        work: work(counted, |sample| sample.passes().filter(|pass| key(pass) == wanted).collect()),
        bandwidth_share: None,
        dispatch_share: None,
    };
    distinct(timed.samples.iter().flat_map(Sample::passes).map(key)).into_iter().map(pass).collect()
}

fn frame_work(counted: &Lap) -> Work {
    work(counted, |sample| sample.beside.iter().filter(|pass| pass.depth == 0).chain(&sample.whole).collect())
}

fn water_work(counted: &Lap) -> Work {
    work(counted, |sample| sample.water().collect())
}

fn work(counted: &Lap, passes: impl Fn(&Sample) -> Vec<&PassTime>) -> Work {
    let mean = |count: fn(&gpu::Work) -> u64| {
        let sum: u64 = counted.samples.iter().flat_map(&passes).map(|pass| count(&pass.work)).sum();
        sum as f64 / counted.samples.len() as f64
    };
    Work {
        dispatches: mean(|work| work.dispatches.into()),
        dependent_dispatches: mean(|work| work.dependent_dispatches.into()),
        draws: mean(|work| work.draws.into()),
        barriers: mean(|work| work.barriers.into()),
        bytes: mean(|work| work.bytes),
    }
}

/// The water's memory is what came back when it was taken out of the scene.
pub fn memory(wet: &[gpu::MemoryUse], dry: Option<&[gpu::MemoryUse]>) -> Memory {
    let memory_use = |&gpu::MemoryUse { name, bytes }| {
        let left = dry.map_or(bytes, |dry| dry.iter().find(|left| left.name == name).map_or(0, |left| left.bytes));
        MemoryUse { name: name.into(), bytes, water_bytes: bytes.saturating_sub(left) }
    };
    let uses: Vec<_> = wet.iter().map(memory_use).collect();
    Memory {
        total_bytes: uses.iter().map(|line| line.bytes).sum(),
        water_bytes: dry.map(|_| uses.iter().map(|line| line.water_bytes).sum()),
        uses,
    }
}

/// What has been taken since, with no part of it told apart as the water's.
pub fn memory_since(before: &[gpu::MemoryUse], now: &[gpu::MemoryUse]) -> Memory {
    let added = memory(now, Some(before)).uses.into_iter().filter(|line| line.water_bytes > 0);
    let uses: Vec<_> = added.map(|line| MemoryUse { bytes: line.water_bytes, water_bytes: 0, ..line }).collect();
    Memory { total_bytes: uses.iter().map(|line| line.bytes).sum(), water_bytes: None, uses }
}

/// In the order that they first come.
pub fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut known, item| {
        if !known.contains(&item) {
            known.push(item);
        }
        known
    })
}
