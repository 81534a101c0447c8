//! The page's plots: bars in HTML, and lines in SVG.

use html_escape::encode_text;

use super::{results::Run, statistics::Statistics};

struct Bar {
    label: String,
    indent: u8,
    whole: f64,
    /// Drawn over the start of the whole.
    part: f64,
}

/// Every run's frame, and the water within it. With a sweep, this is its plot.
pub fn frames(runs: &[Run]) -> String {
    let bar = |run: &Run| Bar {
        label: run.setup.to_string(),
        indent: 0,
        whole: run.frame_ms.typical,
        part: run.water_ms.typical,
    };
    bars(["GPU time of the frame", "the water"], &runs.iter().map(bar).collect::<Vec<_>>())
}

pub fn passes(run: &Run) -> String {
    let each = run.passes.iter().map(|pass| {
        let share = pass.bandwidth_share.into_iter().chain(pass.dispatch_share).fold(0.0, f64::max);
        let whole = pass.times.typical;
        Bar { label: pass.name.clone(), indent: pass.depth, whole, part: share.min(1.0) * whole }
    });
    bars(["GPU time of the pass", "its time at the nearer ceiling"], &each.collect::<Vec<_>>())
}

fn bars([whole, part]: [&str; 2], bars: &[Bar]) -> String {
    let longest = bars.iter().map(|bar| bar.whole).fold(f64::MIN_POSITIVE, f64::max);
    let row = |Bar { label, indent, whole, part }: &Bar| {
        let [wide, narrow] = [whole, part].map(|time| 100.0 * time / longest);
        format!(
            "<span style=\"--indent:{indent}\">{}</span><div><i class=\"whole\" style=\"width:{wide:.2}%\"></i>\
             <i class=\"part\" style=\"width:{narrow:.2}%\"></i></div><b>{whole:.3} ms</b>\n",
            encode_text(label),
        )
    };
    figure([whole, part], &format!("<div class=\"bars\">\n{}</div>", bars.iter().map(row).collect::<String>()))
}

/// Each leg's time, from zero up.
pub fn along_the_path(run: &Run) -> String {
    let top = 1.1 * run.frame_ms.legs.iter().chain(&run.water_ms.legs).copied().fold(f64::MIN_POSITIVE, f64::max);
    let height = |time: f64| 160.0 - 150.0 * time / top;
    let line = |class: &str, Statistics { legs, .. }: &Statistics| {
        let point = |(index, &time): (usize, &f64)| {
            format!("{:.1},{:.1} ", 60.0 + 290.0 * (index as f64 + 0.5) / legs.len() as f64, height(time))
        };
        format!("<polyline class=\"{class}\" points=\"{}\"/>", legs.iter().enumerate().map(point).collect::<String>())
    };
    let rule = |time: f64| {
        let y = height(time);
        format!("<path d=\"M60 {y:.1}H350\"/><text x=\"54\" y=\"{:.1}\">{time:.3}</text>", y + 4.0)
    };
    let plot = format!(
        "<svg width=\"360\" height=\"180\" role=\"img\">{}{}{}<text x=\"350\" y=\"176\">ms along the camera's path</text></svg>",
        [0.0, 0.5 * top, top].map(rule).concat(),
        line("whole", &run.frame_ms),
        line("part", &run.water_ms),
    );
    figure(["frame", "water"], &plot)
}

fn figure([whole, part]: [&str; 2], plot: &str) -> String {
    format!(
        "<figure><figcaption><i class=\"whole\"></i>{whole}<i class=\"part\"></i>{part}</figcaption>{plot}</figure>\n"
    )
}
