//! The results as tables, which both the terminal and the page show.

use super::{
    results::{Part, Results, Run, Tour, Work},
    sensors::Readings,
    statistics::Statistics,
    table::{Table, megabytes, percent, rounded, time, whole},
};

/// What the results were taken on and with.
pub fn heading(results: &Results) -> Vec<String> {
    let Results { conditions, ceilings, tidewater, commit, .. } = results;
    let mut lines = vec![format!("{} ({})", conditions.device, conditions.driver)];
    let Readings { megahertz, celsius, watts } = Readings::mean(results.runs.iter().map(|run| run.sensors));
    let readings = [(megahertz, "MHz"), (celsius, "°C"), (watts, "W")];
    let readings: Vec<_> = readings.iter().filter_map(|&(value, unit)| Some(format!("{:.0} {unit}", value?))).collect();
    lines.extend((!readings.is_empty()).then(|| format!("Under load: {}", readings.join(", "))));
    if let Some(machine) = &results.machine {
        let gibibytes = machine.memory_bytes as f64 / f64::from(1 << 30);
        lines.push(format!("{}, {} threads, {gibibytes:.0} GiB", machine.cpu, machine.threads));
        lines.push(machine.system.clone());
    }
    lines.push(format!("Tidewater {tidewater}, commit {commit} {}", conditions.options.join(" ")).trim_end().into());
    lines.extend(results.date.as_ref().map(|date| format!("Measured at {date}")));
    lines.push(format!(
        "Ceilings: {:.1} GB/s, and {:.2} µs for a dependent dispatch",
        ceilings.gigabytes_a_second,
        1e3 * ceilings.dependent_dispatch_ms
    ));
    lines.extend(results.runs.first().map(|Run { start, .. }| {
        let cache = match start.pipelines_were_cached {
            Some(true) => ", with all its pipelines in the cache",
            Some(false) => ", with pipelines that were not in the cache",
            None => "",
        };
        format!("First frame: {:.0} ms after the device was made{cache}", start.total_ms)
    }));
    lines
}

/// What a score is of.
pub fn work(results: &Results) -> String {
    let Some((tour, run)) = results.tour.as_ref().zip(results.runs.first()) else {
        return "With no preset, the score is of whole frames in a second, over twelve scenes.".into();
    };
    let ([width, height], shots) = (run.setup.size, results.runs.len());
    format!(
        "The {} tour: {shots} shots of {} frames at {width}×{height}, scored by the water alone.",
        tour.preset, tour.frames
    )
}

pub fn summary(runs: &[Run]) -> Table {
    let head = ["frames", "frame", "±", "wall", "water", "adds", "record", "of water", "water MB"];
    let mut table = Table::new(&[&["Typical ms"], &head[..], &["simulation", "shading", "fps", "1% low"]].concat());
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
        let cells = cells.into_iter().chain(run.simulation_and_shading().map(time)).chain(run.rates().map(rounded));
        table.add(0, &run.setup.to_string(), cells);
    }
    table.trimmed()
}

pub fn loops(tour: &Tour) -> Table {
    let mut table = Table::new(&["Loop", "seconds", "score", "simulation", "shading", "fps", "MHz", "°C", "W"]);
    for (index, it) in tour.loops.iter().enumerate() {
        let figures = [
            whole(Some(it.seconds)),
            rounded(it.score),
            time(it.simulation_ms),
            time(it.shading_ms),
            rounded(it.frames_a_second),
        ];
        let readings = [it.sensors.megahertz, it.sensors.celsius, it.sensors.watts].map(whole);
        table.add(0, &(index + 1).to_string(), figures.into_iter().chain(readings));
    }
    table.trimmed()
}

fn add_parts(table: &mut Table, parts: &[Part], decimals: usize) {
    parts.iter().for_each(|part| table.add(1, &part.name, [format!("{:.decimals$}", part.ms)]));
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
    add_parts(&mut table, &run.water_calls, 3);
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
    add_parts(&mut table, &run.start.parts, 1);
    table.add(0, "making pipelines, within those", [format!("{:.1}", run.start.pipelines_ms)]);
    table
}
