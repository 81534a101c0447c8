//! The page's plots: bars in HTML, and lines in SVG.

use html_escape::encode_text;

use super::{
    figures::distinct,
    lap::is_scenery,
    ranking::{Entry, League},
    results::{Loop, Run, Tour},
    table::rounded,
};

/// As many as the style sheet has.
const COLOURS: usize = 6;

struct Bar<'a> {
    label: &'a str,
    indent: u8,
    class: String,
    length: f64,
    /// Drawn over the start of the whole.
    part: f64,
    caption: String,
}

fn bars(bars: &[Bar<'_>]) -> String {
    let longest = bars.iter().map(|bar| bar.length).fold(f64::MIN_POSITIVE, f64::max);
    let row = |Bar { label, indent, class, length, part, caption }: &Bar<'_>| {
        let bar = |class: &str, length: f64| match length > 0.0 {
            true => format!("<i class=\"{class}\" style=\"width:{:.2}%\"></i>", 100.0 * length / longest),
            false => String::new(),
        };
        let (label, both) = (encode_text(label), bar(class, *length) + &bar("part", *part));
        format!("<span style=\"--indent:{indent}\">{label}</span><div>{both}</div><b>{caption}</b>\n")
    };
    bars.iter().map(row).collect()
}

fn grid(rows: &str) -> String {
    format!("<div class=\"bars\">\n{rows}</div>")
}

/// An entry has one colour all through the page.
fn colour(entry: &Entry, all: &[Entry]) -> String {
    format!("entry-{}", all.iter().position(|other| std::ptr::eq(other, entry)).unwrap_or(0) % COLOURS)
}

pub fn scores(league: &League<'_>, all: &[Entry]) -> String {
    let each = league.entries.iter().zip(&league.scores).map(|(entry, &score)| Bar {
        label: &entry.name,
        indent: 0,
        class: colour(entry, all),
        length: score,
        part: 0.0,
        caption: rounded(score),
    });
    format!("<div class=\"scores\">{}</div>\n", grid(&bars(&each.collect::<Vec<_>>())))
}

/// One scene on several devices: the water, the frame, and each of the water's passes. A bar is a speed, since on a
/// scale of time a slow device would leave nothing to see of the others.
pub fn speeds(runs: &[(&Entry, &Run)], all: &[Entry]) -> String {
    let group = |label: &str, indent: u8, time_of: &dyn Fn(&Run) -> Option<f64>| {
        let times = runs.iter().filter_map(|(entry, run)| Some((entry, time_of(run)?)));
        let each = times.enumerate().map(|(index, (entry, time))| Bar {
            label: if index == 0 { label } else { "" },
            indent,
            class: colour(entry, all),
            length: if time > 0.0 { time.recip() } else { 0.0 },
            part: 0.0,
            caption: format!("{} ms", rounded(time)),
        });
        bars(&each.collect::<Vec<_>>()) + "<hr>"
    };
    let passes = runs.iter().flat_map(|(_, run)| &run.passes).filter(|pass| !is_scenery(pass.name.as_bytes()));
    let pass = |key @ (name, depth): (&String, u8)| {
        let time_of = |run: &Run| Some(run.passes.iter().find(|pass| (&pass.name, pass.depth) == key)?.times.typical);
        group(name, depth.saturating_add(1), &time_of)
    };
    let passes: String = distinct(passes.map(|pass| (&pass.name, pass.depth))).into_iter().map(pass).collect();
    let frame = group("whole frame", 0, &|run| Some(run.frame_ms.typical));
    grid(&(frame + &group("all the water", 0, &|run| Some(run.water_ms.typical)) + &passes))
}

/// Which colour is whose.
pub fn key(entries: &[Entry]) -> String {
    entries.iter().map(|entry| swatch(&colour(entry, entries), &entry.name)).collect()
}

fn swatch(class: &str, name: &str) -> String {
    format!("<span class=\"key\"><i class=\"{class}\"></i>{}</span>", encode_text(name))
}

fn timed<'a>(label: &'a str, indent: u8, whole: f64, part: f64) -> Bar<'a> {
    Bar { label, indent, class: "whole".into(), length: whole, part, caption: format!("{whole:.3} ms") }
}

/// Every run's frame, and the water within it. With a sweep, this is its plot.
pub fn frames(runs: &[Run]) -> String {
    let names: Vec<_> = runs.iter().map(|run| run.setup.to_string()).collect();
    let each = runs.iter().zip(&names).map(|(run, name)| timed(name, 0, run.frame_ms.typical, run.water_ms.typical));
    figure(&[("whole", "GPU time of the frame"), ("part", "the water")], &grid(&bars(&each.collect::<Vec<_>>())))
}

pub fn passes(run: &Run) -> String {
    let each = run.passes.iter().map(|pass| {
        let share = pass.bandwidth_share.into_iter().chain(pass.dispatch_share).fold(0.0, f64::max);
        timed(&pass.name, pass.depth, pass.times.typical, share.min(1.0) * pass.times.typical)
    });
    let keys = [("whole", "GPU time of the pass"), ("part", "the least that its bytes or its waits could take")];
    figure(&keys, &grid(&bars(&each.collect::<Vec<_>>())))
}

/// Each leg's time.
pub fn legs(run: &Run) -> String {
    let points = |legs: &[f64]| (1..).map(f64::from).zip(legs.iter().copied()).collect();
    let across = if run.setup.preset.is_some() { "stretches of the loops" } else { "stretches of the camera's path" };
    let plot = lines(&[("whole", points(&run.frame_ms.legs)), ("part", points(&run.water_ms.legs))], across);
    figure(&[("whole", "frame, ms"), ("part", "water")], &plot)
}

/// The loops' scores against time, and whatever the sensors read.
pub fn sustained(tour: &Tour) -> String {
    type Figure = fn(&Loop) -> Option<f64>;
    let figures: [(_, Figure); 4] = [
        ("score", |it| Some(it.score)),
        ("clock, MHz", |it| it.sensors.megahertz),
        ("temperature, °C", |it| it.sensors.celsius),
        ("power, W", |it| it.sensors.watts),
    ];
    let plot = |(name, of): (_, Figure)| {
        let points: Vec<_> = tour.loops.iter().filter_map(|it| Some((it.seconds, of(it)?))).collect();
        (points.len() > 1).then(|| figure(&[("part", name)], &lines(&[("part", points)], "seconds")))
    };
    figures.into_iter().filter_map(plot).collect()
}

/// Both axes start at zero.
fn lines(lines: &[(&str, Vec<(f64, f64)>)], across: &str) -> String {
    const LEFT: f64 = 44.0;
    const RIGHT: f64 = 250.0;
    const TOP: f64 = 10.0;
    const BOTTOM: f64 = 120.0;
    let all = || lines.iter().flat_map(|(_, points)| points);
    let most = |of: fn(&(f64, f64)) -> f64| all().map(of).fold(f64::MIN_POSITIVE, f64::max);
    let (last, highest) = (most(|point| point.0), most(|point| point.1));
    let height = |value: f64| BOTTOM - (BOTTOM - TOP) * value / highest;
    let line = |(class, points): &(&str, Vec<(f64, f64)>)| {
        let point = |&(x, y): &(f64, f64)| format!("{:.1},{:.1} ", LEFT + (RIGHT - LEFT) * x / last, height(y));
        format!("<polyline class=\"{class}\" points=\"{}\"/>", points.iter().map(point).collect::<String>())
    };
    let text = |x: f64, y: f64, text: &str| format!("<text x=\"{x}\" y=\"{y:.1}\">{text}</text>");
    let rule = |value: f64| {
        let (y, label) = (height(value), if value == 0.0 { "0".into() } else { rounded(value) });
        format!("<path d=\"M{LEFT} {y:.1}H{RIGHT}\"/>{}", text(LEFT - 6.0, y + 4.0, &label))
    };
    format!(
        "<svg width=\"{RIGHT}\" height=\"{}\" role=\"img\">{}{}{}</svg>",
        BOTTOM + 20.0,
        [0.0, 0.5 * highest, highest].map(rule).concat(),
        lines.iter().map(line).collect::<String>(),
        text(RIGHT, BOTTOM + 16.0, &format!("{last:.0} {across}")),
    )
}

fn figure(keys: &[(&str, &str)], plot: &str) -> String {
    let keys: String = keys.iter().map(|(class, name)| swatch(class, name)).collect();
    format!("<figure><figcaption>{keys}</figcaption>{plot}</figure>\n")
}
