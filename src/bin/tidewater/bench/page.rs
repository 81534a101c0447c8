//! The results as one HTML page that needs no other file and no script.

use anyhow::Result;
use html_escape::encode_text;

use super::{
    plots,
    results::{Results, Run},
    tables::{self, Table},
};

pub fn html(results: &Results) -> Result<String> {
    let runs: String = results.runs.iter().map(|run| section(run, results.runs.len() == 1)).collect();
    Ok(format!(
        "<!DOCTYPE html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width\">
<title>Tidewater on {device}</title>
<style>{style}</style>
<h1>Tidewater benchmark</h1>
{heading}{score}{warnings}
<h2>All runs</h2>
{frames}{summary}
<h2>Each run</h2>
{runs}</html>
",
        device = encode_text(&results.conditions.device),
        style = include_str!("page.css"),
        heading = paragraphs("fact", tables::heading(results)),
        score = paragraphs("score", tables::score(results)),
        warnings = paragraphs("warning", results.warnings.clone()),
        frames = plots::frames(&results.runs),
        summary = table(&tables::summary(&results.runs)),
    ))
}

fn section(run: &Run, is_open: bool) -> String {
    let [times, memory, start] = tables::details(run).each_ref().map(table);
    format!(
        "<details{}><summary>{}</summary>\n{}{times}<div class=\"beside\">{}{memory}{start}</div></details>\n",
        if is_open { " open" } else { "" },
        encode_text(&run.setup.to_string()),
        plots::passes(run),
        plots::along_the_path(run),
    )
}

fn paragraphs(class: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("<p class=\"{class}\">{}</p>\n", encode_text(&line))).collect()
}

fn table(table: &Table) -> String {
    let row = |tag: &str, indent: u8, cells: &[String]| {
        let cells: String = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
        format!("<tr style=\"--indent:{indent}\">{cells}</tr>\n")
    };
    let rows: String = table.rows.iter().map(|(indent, cells)| row("td", *indent, cells)).collect();
    format!("<table>\n{}{rows}</table>\n", row("th", 0, &table.head))
}
