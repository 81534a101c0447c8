//! The results as tables, which both the terminal and the page show.

use super::{
    results::{Part, Results, Run, Work},
    statistics::Statistics,
};

pub struct Table {
    pub head: Vec<String>,
    /// Each with its indent. A row may be shorter than the head.
    pub rows: Vec<(u8, Vec<String>)>,
}

impl Table {
    pub fn new(head: &[&str]) -> Self {
        Self { head: head.iter().map(|&title| title.into()).collect(), rows: Vec::new() }
    }

    pub fn add(&mut self, indent: u8, name: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push((indent, [name.into()].into_iter().chain(cells).collect()));
    }

    fn add_parts(&mut self, parts: &[Part], decimals: usize) {
        parts.iter().for_each(|part| self.add(1, &part.name, [format!("{:.decimals$}", part.ms)]));
    }
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1}", 1e-6 * bytes as f64)
}

fn time(milliseconds: f64) -> String {
    format!("{milliseconds:.3}")
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// What the results were taken on and with.
pub fn heading(results: &Results) -> Vec<String> {
    let Results { conditions, ceilings, tidewater, commit, .. } = results;
    let mut lines = vec![
        format!("{} ({})", conditions.device, conditions.driver),
        format!("Tidewater {tidewater}, commit {commit} {}", conditions.options.join(" ")).trim_end().into(),
        format!(
            "Ceilings: {:.1} GB/s, and {:.2} µs for a dependent dispatch",
            ceilings.gigabytes_a_second,
            1e3 * ceilings.dependent_dispatch_ms
        ),
    ];
    let cache = if results.pipeline_cache_was_warm { "warm" } else { "cold" };
    let start = |run: &Run| {
        format!("First frame: {:.0} ms after the device was made, with a {cache} pipeline cache", run.start.total_ms)
    };
    lines.extend(results.runs.first().map(start));
    lines
}

pub fn score(results: &Results) -> Option<String> {
    results
        .score
        .as_ref()
        .map(|score| format!("Score: {:.2} frames a second (set {})", score.frames_a_second, score.set))
}

pub fn summary(runs: &[Run]) -> Table {
    let head = ["Typical ms", "frames", "frame", "±", "wall", "water", "adds", "record", "of water", "water MB"];
    let mut table = Table::new(&head);
    for run in runs {
        let cells = [
            run.frames.to_string(),
            time(run.frame_ms.typical),
            time(run.frame_ms.noise()),
            time(run.wall_ms),
            time(run.water_ms.typical),
            run.water_by_difference().map(|(added, _)| time(added)).unwrap_or_default(),
            time(run.record_ms.typical),
            time(run.water_record_ms.typical),
            run.memory.water_bytes.map(megabytes).unwrap_or_default(),
        ];
        table.add(0, &run.setup.to_string(), cells);
    }
    table
}

/// A figure of a run, or one of its passes.
pub struct Line<'a> {
    pub indent: u8,
    pub name: &'a str,
    pub times: &'a Statistics,
    pub work: Option<&'a Work>,
    /// Of the ceilings for bandwidth and for dispatches.
    pub shares: [Option<f64>; 2],
}

pub fn lines(run: &Run) -> Vec<Line<'_>> {
    let figure = |name, times, work| Line { indent: 0, name, times, work, shares: [None; 2] };
    let mut lines = vec![figure("frame (GPU)", &run.frame_ms, Some(&run.work))];
    lines.extend(run.passes.iter().map(|pass| Line {
        indent: pass.depth.saturating_add(1),
        shares: [pass.bandwidth_share, pass.dispatch_share],
        ..figure(&pass.name, &pass.times, Some(&pass.work))
    }));
    lines.extend(run.dry_frame_ms.iter().map(|times| figure("frame without water (GPU)", times, None)));
    lines.push(figure("water (GPU)", &run.water_ms, Some(&run.water_work)));
    lines.push(figure("recording (CPU)", &run.record_ms, None));
    lines.push(figure("recording the water (CPU)", &run.water_record_ms, None));
    lines
}

pub fn details(run: &Run) -> [Table; 3] {
    [times(run), memory(run), start(run)]
}

fn times(run: &Run) -> Table {
    let head =
        ["ms", "typical", "median", "p95", "p99", "spread", "dispatches", "barriers", "MB", "bandwidth", "latency"];
    let mut table = Table::new(&head);
    for Line { indent, name, times, work, shares } in lines(run) {
        let mut cells = [times.typical, times.median, times.p95, times.p99].map(time).to_vec();
        cells.push(percent(times.spread));
        if let Some(work) = work {
            cells.extend([work.dispatches.to_string(), work.barriers.to_string(), megabytes(work.bytes as u64)]);
            cells.extend(shares.map(|share| share.map(percent).unwrap_or_default()));
        }
        table.add(indent, name, cells);
    }
    table.add_parts(&run.water_calls, 3);
    table
}

fn memory(run: &Run) -> Table {
    let mut table = Table::new(&["GPU memory", "MB"]);
    table.add(0, "all", [megabytes(run.memory.total_bytes)]);
    if let Some(bytes) = run.memory.water_bytes {
        table.add(0, "water", [megabytes(bytes)]);
    }
    let water = run.memory.uses.iter().filter(|line| line.water_bytes >= 50_000);
    water.for_each(|line| table.add(1, &line.name, [megabytes(line.water_bytes)]));
    table
}

fn start(run: &Run) -> Table {
    let mut table = Table::new(&["Start", "ms"]);
    table.add(0, "to the first frame", [format!("{:.1}", run.start.total_ms)]);
    table.add_parts(&run.start.parts, 1);
    table.add(0, "making pipelines, within those", [format!("{:.1}", run.start.pipelines_ms)]);
    table
}
