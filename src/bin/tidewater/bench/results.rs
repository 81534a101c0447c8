//! What a benchmark found, as JSON and as a table. docs/command.md describes the fields.

use std::fmt;

use serde::Serialize;

use crate::options::BarrierChoice;

/// Rises when a field goes or changes its meaning, but not when one is added.
pub const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Results {
    pub format_version: u32,
    pub tidewater: &'static str,
    pub device: String,
    pub driver: String,
    pub validate: bool,
    pub barriers: BarrierChoice,
    pub set: Vec<String>,
    pub runs: Vec<Run>,
}

#[derive(Serialize)]
pub struct Run {
    pub scene: String,
    pub size: [u32; 2],
    pub frames: u32,
    pub frame_ms: Statistics,
    pub water_ms: Statistics,
    pub record_ms: Statistics,
    pub passes: Vec<Pass>,
}

#[derive(Serialize)]
pub struct Pass {
    pub name: String,
    pub depth: u32,
    #[serde(flatten)]
    pub times: Statistics,
}

/// In milliseconds.
#[derive(Debug, PartialEq, Serialize)]
pub struct Statistics {
    median: f64,
    p95: f64,
    p99: f64,
}

impl Statistics {
    /// By nearest rank, so each is a time that was measured. There is at least one.
    pub fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        let [median, p95, p99] = [50, 95, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        Self { median, p95, p99 }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} ({})", self.device, self.driver)?;
        if self.validate {
            writeln!(out, "Validation was on, and slows these times.")?;
        }
        self.runs.iter().try_for_each(|run| write!(out, "\n{run}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        writeln!(out, "{}, {width}x{height}, {} frames", self.scene, self.frames)?;
        writeln!(out, "{:32} {:>10} {:>10} {:>10}", "  milliseconds", "median", "p95", "p99")?;
        let totals =
            [("frame (GPU)", &self.frame_ms), ("water (GPU)", &self.water_ms), ("recording (CPU)", &self.record_ms)];
        let totals = totals.into_iter().map(|(name, times)| (1, name, times));
        let passes = self.passes.iter().map(|pass| (2 + pass.depth as usize, &*pass.name, &pass.times));
        for (indent, name, Statistics { median, p95, p99 }) in totals.chain(passes) {
            writeln!(out, "{:32} {median:10.3} {p95:10.3} {p99:10.3}", "  ".repeat(indent) + name)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Statistics;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let falling = (1..=200).rev().map(f64::from).collect();
        assert_eq!(Statistics::of(falling), Statistics { median: 100.0, p95: 190.0, p99: 198.0 });
        assert_eq!(Statistics::of(vec![9.0, 1.0, 2.0]), Statistics { median: 2.0, p95: 9.0, p99: 9.0 });
        assert_eq!(Statistics::of(vec![4.0]), Statistics { median: 4.0, p95: 4.0, p99: 4.0 });
    }
}
