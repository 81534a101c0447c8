//! What is kept of one figure's samples.

use std::time::Duration;

use serde::{Deserialize, Serialize};

const MOST_LEGS: usize = 16;
/// With fewer, two like runs would too often have intervals that do not meet.
pub const FEWEST_LEGS: usize = 4;

/// In milliseconds, but for `spread`.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Statistics {
    pub median: f64,
    pub p95: f64,
    pub p99: f64,
    /// The range between the quartiles, over the median.
    pub spread: f64,
    /// The median of `legs`. Unlike that of the frames, it counts work that is done in every other frame.
    pub typical: f64,
    /// A confidence interval for `typical` that assumes no distribution.
    pub low: f64,
    pub high: f64,
    /// The median of each stretch. Neighbouring frames are not independent, but stretches nearly are.
    pub legs: Vec<f64>,
}

impl Statistics {
    /// Of at least one time, in the order of their frames. Percentiles are by nearest rank.
    pub fn of(times: &[f64]) -> Self {
        // Frames go in pairs, since ripples step in every other one.
        let together = if times.len() < 2 * FEWEST_LEGS { 1 } else { 2 };
        let means: Vec<_> =
            times.chunks_exact(together).map(|pair| pair.iter().sum::<f64>() / together as f64).collect();
        let legs: Vec<_> = means.chunks_exact(means.len().div_ceil(MOST_LEGS)).map(middle).collect();
        let (times, ranked) = (sorted(times), sorted(&legs));
        let [quarter, median, three_quarters, p95, p99] =
            [25, 50, 75, 95, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        let last = ranked.len() - 1;
        Self {
            median,
            p95,
            p99,
            spread: if median > 0.0 { (three_quarters - quarter) / median } else { 0.0 },
            typical: middle(&legs),
            low: ranked[last / 4],
            high: ranked[last - last / 4],
            legs,
        }
    }

    /// Half the width of the interval.
    pub fn noise(&self) -> f64 {
        0.5 * (self.high - self.low)
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    1e3 * time.as_secs_f64()
}

/// Not a number if there are none.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn middle(values: &[f64]) -> f64 {
    let values = sorted(values);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::Statistics;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let percentiles = |times: &[f64]| {
            let Statistics { median, p95, p99, spread, .. } = Statistics::of(times);
            [median, p95, p99, spread]
        };
        let falling: Vec<_> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(percentiles(&falling), [100.0, 190.0, 198.0, 1.0]);
        assert_eq!(percentiles(&[9.0, 1.0, 2.0]), [2.0, 9.0, 9.0, 4.0]);
        assert_eq!(percentiles(&[0.0]), [0.0; 4]);
    }

    #[test]
    fn the_typical_time_counts_alternating_work_and_not_a_hiccup() {
        let mut times = [1.0, 3.0].repeat(50);
        times[40] = 500.0;
        let Statistics { typical, low, high, .. } = Statistics::of(&times);
        assert_eq!([typical, low, high], [2.0; 3]);
    }
}
