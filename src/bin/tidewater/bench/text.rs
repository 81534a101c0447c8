//! The results for a terminal.

use super::{
    compare::Comparison,
    results::Results,
    tables::{self, Table},
};

pub fn report(results: &Results, with_details: bool, comparison: Option<&Comparison>) -> String {
    let mut paragraphs = vec![tables::heading(results)];
    for run in results.runs.iter().filter(|_| with_details) {
        paragraphs.push(vec![format!("== {} ==", run.setup)]);
        paragraphs.extend(tables::details(run).iter().map(aligned));
    }
    paragraphs.push(aligned(&tables::summary(&results.runs)));
    paragraphs.push(results.warnings.clone());
    paragraphs.push(tables::score(results).into_iter().collect());
    if let Some(comparison) = comparison {
        paragraphs.extend([aligned(&comparison.table), comparison.notes.clone()]);
    }
    paragraphs.retain(|lines| !lines.is_empty());
    let paragraph = |lines: &Vec<String>| lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect();
    paragraphs.iter().map(paragraph).collect::<Vec<String>>().join("\n")
}

fn aligned(table: &Table) -> Vec<String> {
    let mut rows = vec![table.head.clone()];
    for (indent, cells) in &table.rows {
        let mut cells = cells.clone();
        cells[0].insert_str(0, &"  ".repeat((*indent).into()));
        rows.push(cells);
    }
    let width =
        |column| rows.iter().filter_map(|cells| cells.get(column)).map(|cell: &String| cell.chars().count()).max();
    // A cell that is longer still only pushes its row along.
    let widths: Vec<_> = (0..table.head.len()).map(|column| width(column).unwrap_or(0).min(80)).collect();
    let line = |cells: &Vec<String>| {
        let numbers = cells.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("{:width$}{}", cells[0], numbers.collect::<String>(), width = widths[0]).trim_end().into()
    };
    rows.iter().map(line).collect()
}
