//! The results as CSV: a row for each figure and pass of each run.

use anyhow::Result;

use super::{
    ranking::Entry,
    results::{Results, Run},
    tables::{self, Line},
};

pub fn csv(entries: &[Entry]) -> Result<String> {
    let mut lines = Vec::new();
    for (results, run) in entries.iter().flat_map(|it| it.results.runs.iter().map(|run| (&it.results, run))) {
        for line in tables::lines(run) {
            let (head, cells): (Vec<_>, Vec<_>) = row(results, run, &line).into_iter().unzip();
            lines.extend(lines.is_empty().then(|| head.join(",")));
            lines.push(cells.join(","));
        }
    }
    Ok(lines.join("\r\n") + "\r\n")
}

fn row(results: &Results, run: &Run, line: &Line<'_>) -> Vec<(&'static str, String)> {
    let (Run { setup, memory, .. }, Line { times, work, shares, .. }) = (run, line);
    let (score, machine) = (results.scored().ok(), results.machine.as_ref());
    vec![
        ("scene", text(&setup.scene)),
        ("width", setup.size[0].to_string()),
        ("height", setup.size[1].to_string()),
        ("frames_in_flight", setup.frames_in_flight.to_string()),
        ("sync", setup.sync.name()),
        ("set", text(&setup.set.join(" "))),
        ("frames", run.frames.to_string()),
        ("figure", text(line.name)),
        ("depth", line.indent.to_string()),
        ("typical_ms", times.typical.to_string()),
        ("noise_ms", times.noise().to_string()),
        ("median_ms", times.median.to_string()),
        ("p95_ms", times.p95.to_string()),
        ("p99_ms", times.p99.to_string()),
        ("spread", times.spread.to_string()),
        ("dispatches", or_blank(work.map(|work| work.dispatches))),
        ("barriers", or_blank(work.map(|work| work.barriers))),
        ("bound_bytes", or_blank(work.map(|work| work.bytes))),
        ("bandwidth_share", or_blank(shares[0])),
        ("dispatch_share", or_blank(shares[1])),
        ("memory_bytes", memory.total_bytes.to_string()),
        ("water_memory_bytes", or_blank(memory.water_bytes)),
        ("device", text(&results.conditions.device)),
        ("driver", text(&results.conditions.driver)),
        ("commit", text(&results.commit)),
        ("options", text(&results.conditions.options.join(" "))),
        ("preset", or_blank(setup.preset.as_deref().map(text))),
        ("score", or_blank(score.map(|(_, score)| score))),
        ("score_set", or_blank(score.map(|(set, _)| text(set)))),
        ("megahertz", or_blank(run.sensors.megahertz)),
        ("celsius", or_blank(run.sensors.celsius)),
        ("watts", or_blank(run.sensors.watts)),
        ("cpu", or_blank(machine.map(|machine| text(&machine.cpu)))),
        ("system", or_blank(machine.map(|machine| text(&machine.system)))),
        ("date", or_blank(results.date.as_deref().map(text))),
    ]
}

fn or_blank(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// Quoted or not, a cell is taken for a formula, a number or a date by its start, unless that is an apostrophe.
fn text(cell: &str) -> String {
    let is_plain = cell.chars().next().is_none_or(|first| first.is_alphabetic() || "./".contains(first));
    let guard = if is_plain && cell.parse::<f64>().is_err() { "" } else { "'" };
    format!("\"{guard}{}\"", cell.replace('"', "\"\""))
}
