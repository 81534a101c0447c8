//! The results for a terminal.

use super::{
    legend,
    ranking::{self, Entry},
    table::Table,
    tables,
};

/// With more runs than this, only their summary is printed unless more is asked for.
const MOST_DETAILED: usize = 3;

#[derive(Default)]
struct Report {
    paragraphs: Vec<Vec<String>>,
    tables: Vec<Table>,
}

impl Report {
    fn say(&mut self, lines: impl IntoIterator<Item = String>) {
        self.paragraphs.push(lines.into_iter().collect());
    }

    fn show(&mut self, table: Table) {
        self.say(aligned(&table).into_iter().filter(|_| !table.rows.is_empty()));
        self.tables.push(table);
    }
}

pub fn report(entries: &[Entry], with_details: bool) -> String {
    let mut report = Report::default();
    for Entry { results, .. } in entries {
        report.say(tables::heading(results));
        let is_short = entries.len() == 1 && results.runs.len() <= MOST_DETAILED;
        for run in results.runs.iter().filter(|_| with_details || is_short) {
            report.say([format!("== {} ==", run.setup)]);
            tables::details(run).into_iter().for_each(|table| report.show(table));
        }
        if entries.len() == 1 || with_details {
            results.tour.iter().for_each(|tour| report.show(tables::loops(tour)));
            report.show(tables::summary(&results.runs));
        }
    }
    if entries.len() > 1 {
        report.show(ranking::scenes(entries));
    }
    for league in ranking::leagues(entries) {
        report.say([tables::work(&league.entries[0].results)]);
        report.show(league.table);
    }
    report.say(ranking::notes(entries));
    let compared = || entries.iter().filter_map(|entry| Some((&entry.name, entry.comparison.as_ref()?)));
    for (name, comparison) in compared() {
        report.say((entries.len() > 1).then(|| format!("== {name} ==")));
        report.say(aligned(&comparison.table));
        report.say(comparison.notes.iter().cloned().chain([comparison.conclusion()]));
    }

    // It goes first, so that the results are what stays on the screen.
    let legend = legend::of(report.tables.iter().chain(compared().map(|(_, comparison)| &comparison.table)));
    report.paragraphs.insert(0, legend.iter().map(|(name, meaning)| format!("{name:>10}  {meaning}")).collect());
    report.paragraphs.retain(|lines| !lines.is_empty());
    let paragraph = |lines: &Vec<String>| lines.iter().map(|line| line.replace(char::is_control, " ") + "\n").collect();
    report.paragraphs.iter().map(paragraph).collect::<Vec<String>>().join("\n")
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
