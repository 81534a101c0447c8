//! How fast the machine itself was running, from fixed work that no change to the library can slow.

use std::{hint::black_box, time::Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tidewater::sample::device::{Host, Yardstick};

use super::statistics::{mean, middle, milliseconds};

/// Milliseconds of tries: several of the turns that a GPU gives to each program.
const SPAN: f64 = 16.0;
const FEWEST_TRIES: usize = 4;
/// A profiler times no more passes in a frame.
const MOST_TRIES: usize = 64;
const CPU_TRIES: usize = 24;
const SORTED: u32 = 4096;

/// How much slower than at its best a machine may run before times on it are in doubt.
const GPU_LEEWAY: f64 = 0.04;
const SOFTWARE_LEEWAY: f64 = 0.08;
const CPU_LEEWAY: f64 = 0.2;

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Pace {
    pub gpu: Tries,
    pub cpu: Tries,
}

/// Of the same work.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Tries {
    /// Their lower quartile, which other work seldom reaches.
    pub quick_ms: f64,
    pub mean_ms: f64,
}

impl Pace {
    pub fn measure(host: &mut Host, yardstick: &Yardstick) -> Result<Self> {
        let first = yardstick.time(host, 2)?.into_iter().fold(f64::INFINITY, f64::min);
        let gpu = yardstick.time(host, ((SPAN / first) as usize).clamp(FEWEST_TRIES, MOST_TRIES))?;
        ensure!(gpu.iter().any(|&time| time > 0.0), "the device's timestamps do not advance");
        Ok(Self { gpu: Tries::of(gpu), cpu: Tries::of((0..CPU_TRIES).map(|_| time_the_cpu()).collect()) })
    }

    /// Of several that were taken about one lap: the quickest that the machine ran, and the slowest.
    pub fn extremes(paces: &[Self]) -> Self {
        let least = |times: &[f64]| times.iter().copied().fold(f64::INFINITY, f64::min);
        Self::combined(paces, least, |times| times.iter().copied().fold(0.0, f64::max))
    }

    /// Of one for each loop of a tour, whose times are likewise those of the median loop.
    pub fn median(paces: &[Self]) -> Self {
        Self::combined(paces, middle, middle)
    }

    fn combined(paces: &[Self], quick: fn(&[f64]) -> f64, mean: fn(&[f64]) -> f64) -> Self {
        let tries = |part: fn(&Self) -> Tries| {
            let (quicks, means): (Vec<_>, Vec<_>) = paces.iter().map(part).map(|it| (it.quick_ms, it.mean_ms)).unzip();
            Tries { quick_ms: quick(&quicks), mean_ms: mean(&means) }
        };
        Self { gpu: tries(|pace| pace.gpu), cpu: tries(|pace| pace.cpu) }
    }

    /// The share by which the GPU and the CPU each ran slower than they can, as this pace or the `other` shows. Being
    /// shared and having a lower clock both count.
    pub fn slowdowns(&self, other: &Self) -> [f64; 2] {
        [(self.gpu, other.gpu), (self.cpu, other.cpu)]
            .map(|(own, other)| own.mean_ms / own.quick_ms.min(other.quick_ms) - 1.0)
    }

    /// Those that are enough to put any time in doubt.
    pub fn handicaps(&self, other: &Self, is_software: bool) -> [Option<f64>; 2] {
        let ([gpu, cpu], gpu_leeway) = (self.slowdowns(other), if is_software { SOFTWARE_LEEWAY } else { GPU_LEEWAY });
        [(gpu > gpu_leeway).then_some(gpu), (cpu > CPU_LEEWAY).then_some(cpu)]
    }
}

impl Tries {
    fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        Self { quick_ms: times[times.len() / 4], mean_ms: mean(times) }
    }
}

/// Sorting branches and moves memory, as recording does.
fn time_the_cpu() -> f64 {
    const SCATTER: u32 = 0x9e37_79b1;
    let start = Instant::now();
    let mut numbers: Vec<_> = (0..black_box(SORTED)).map(|index| (index * index).wrapping_mul(SCATTER)).collect();
    numbers.sort_unstable();
    black_box(numbers);
    milliseconds(start.elapsed())
}
