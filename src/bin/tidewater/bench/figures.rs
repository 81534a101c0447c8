//! Sums up the samples of a lap.

use std::time::Duration;

use tidewater::gpu::{self, PassTime};

use super::{
    results::{Memory, MemoryUse, Part, Pass, Work},
    session::{Lap, Sample},
    statistics::Statistics,
};

pub fn milliseconds(time: Duration) -> f64 {
    1e3 * time.as_secs_f64()
}

pub fn part(name: &str, time: Duration) -> Part {
    Part { name: name.into(), ms: milliseconds(time) }
}

pub fn over(lap: &Lap, figure: impl Fn(&Sample) -> f64) -> Statistics {
    Statistics::of(&lap.samples.iter().map(figure).collect::<Vec<_>>())
}

pub fn total<'a>(passes: impl Iterator<Item = &'a PassTime>) -> f64 {
    passes.fold(0.0, |total, pass| total + pass.milliseconds)
}

pub fn frame(lap: &Lap) -> Statistics {
    over(lap, |sample| total(sample.whole.iter()))
}

pub fn calls(lap: &Lap) -> Vec<Part> {
    let call = |name: &str| {
        let in_frame = |sample: &Sample| sample.calls.iter().filter(|call| call.0 == name).map(|call| call.1).sum();
        Part { name: name.into(), ms: over(lap, |sample| milliseconds(in_frame(sample))).typical }
    };
    distinct(lap.samples.iter().flat_map(|sample| &sample.calls).map(|call| call.0)).into_iter().map(call).collect()
}

/// A pass that runs several times in a frame counts once, with their sum.
pub fn passes(timed: &Lap, counted: &Lap) -> Vec<Pass> {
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

pub fn frame_work(counted: &Lap) -> Work {
    work(counted, |sample| sample.beside.iter().filter(|pass| pass.depth == 0).chain(&sample.whole).collect())
}

pub fn water_work(counted: &Lap) -> Work {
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

/// In the order that they first come.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut known, item| {
        if !known.contains(&item) {
            known.push(item);
        }
        known
    })
}
