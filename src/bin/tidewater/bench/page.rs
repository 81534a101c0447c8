//! The results as one HTML page that needs no other file and no script.

use anyhow::Result;
use html_escape::{encode_double_quoted_attribute, encode_text};

use super::{
    legend, plots,
    ranking::{self, Entry},
    results::{Run, Setup},
    table::{Table, rounded},
    tables,
};

#[derive(Default)]
struct Page {
    html: String,
    /// The heads of the tables that it has shown.
    heads: Vec<Table>,
}

pub fn html(entries: &[Entry]) -> Result<String> {
    let mut page = Page::default();
    page.ranking(entries);
    page.comparisons(entries);
    page.scenes(entries);
    entries.iter().for_each(|entry| page.device(entry));
    page.legend();
    let names: Vec<_> = entries.iter().map(|entry| &*entry.name).collect();
    Ok(format!(
        "<!DOCTYPE html>
<html lang=\"en\">
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width\">
<title>Tidewater on {}</title>
<style>{}</style>
<h1>Tidewater benchmark</h1>
{}</html>
",
        encode_text(&names.join(", ")),
        include_str!("page.css"),
        page.html,
    ))
}

impl Page {
    fn ranking(&mut self, entries: &[Entry]) {
        for league in ranking::leagues(entries) {
            self.element("p", "fact", &tables::work(&league.entries[0].results));
            self.html += &plots::scores(&league, entries);
            self.table(&league.table);
        }
        ranking::notes(entries).iter().for_each(|note| self.element("p", "warning", note));
    }

    fn comparisons(&mut self, entries: &[Entry]) {
        for (entry, comparison) in entries.iter().filter_map(|entry| Some((entry, entry.comparison.as_ref()?))) {
            self.element("h2", "", &format!("Changes on {}", entry.name));
            self.element("p", "conclusion", &comparison.conclusion());
            self.table(&comparison.table);
            comparison.notes.iter().for_each(|note| self.element("p", "warning", note));
        }
    }

    /// One device's sweep has a card for each scene, and its runs further down.
    fn scenes(&mut self, entries: &[Entry]) {
        self.element("h2", "", "Scenes and passes");
        self.html += &format!("<p>{}</p>\n", plots::key(entries));
        if entries.len() > 1 {
            self.element("p", "fact", "A longer bar is faster. Each group is scaled to its fastest device.");
        }
        self.html += "<div class=\"cards\">\n";
        let mut all = ranking::by_run(entries);
        all.dedup_by(|(next, _), (first, _)| entries.len() == 1 && next.scene == first.scene);
        for (setup, runs) in all {
            self.html += "<section>";
            self.html += &picture(entries, setup).unwrap_or_default();
            self.element("h3", "", &setup.to_string());
            match runs[..] {
                [(_, run)] if entries.len() == 1 => {
                    let ([rate, low], water) = (run.rates().map(rounded), rounded(run.water_ms.typical));
                    self.element("p", "fact", &format!("{rate} fps, 1% low {low}; water {water} ms"));
                }
                _ => self.html += &plots::speeds(&runs, entries),
            }
            self.html += "</section>\n";
        }
        self.html += "</div>\n";
    }

    fn device(&mut self, Entry { name, results, .. }: &Entry) {
        self.element("h2", "", name);
        tables::heading(results).iter().for_each(|fact| self.element("p", "fact", fact));
        if let Some(tour) = results.tour.as_ref().filter(|tour| !tour.loops.is_empty()) {
            self.html += &format!("<div class=\"beside\">{}</div>", plots::sustained(tour));
            self.folded("Each loop", false, |page| page.table(&tables::loops(tour)));
        }
        self.html += &plots::frames(&results.runs);
        self.table(&tables::summary(&results.runs));
        for run in &results.runs {
            self.folded(&run.setup.to_string(), results.runs.len() == 1, |page| page.run(run));
        }
    }

    fn run(&mut self, run: &Run) {
        let [times, memory, start] = tables::details(run);
        self.html += &plots::passes(run);
        self.table(&times);
        self.html += &format!("<div class=\"beside\">{}", plots::legs(run));
        self.table(&memory);
        self.table(&start);
        self.html += "</div>";
    }

    fn legend(&mut self) {
        self.element("h2", "", "What the columns mean");
        self.html += "<dl>\n";
        for (name, meaning) in legend::of(&self.heads) {
            self.element("dt", "", name);
            self.element("dd", "", meaning);
        }
        self.html += "</dl>\n";
    }

    fn folded(&mut self, summary: &str, is_open: bool, body: impl FnOnce(&mut Self)) {
        self.html += if is_open { "<details open>" } else { "<details>" };
        self.element("summary", "", summary);
        body(self);
        self.html += "</details>\n";
    }

    fn element(&mut self, tag: &str, class: &str, text: &str) {
        let class = if class.is_empty() { String::new() } else { format!(" class=\"{class}\"") };
        self.html += &format!("<{tag}{class}>{}</{tag}>\n", encode_text(text));
    }

    fn table(&mut self, table: &Table) {
        let meanings = legend::of([table]);
        let title = |column: &String| {
            let meaning = meanings.iter().find(|(name, _)| name == column).map_or("", |(_, meaning)| meaning);
            format!("<th title=\"{}\">{}</th>", encode_double_quoted_attribute(meaning), encode_text(column))
        };
        let row = |(indent, cells): &(u8, Vec<String>)| {
            let cells: String = cells.iter().map(|cell| format!("<td>{}</td>", encode_text(cell))).collect();
            format!("<tr style=\"--indent:{indent}\">{cells}</tr>\n")
        };
        let (head, rows): (String, String) =
            (table.head.iter().map(title).collect(), table.rows.iter().map(row).collect());
        self.html += &format!("<div class=\"wide\"><table>\n<tr>{head}</tr>\n{rows}</table></div>\n");
        self.heads.push(Table { head: table.head.clone(), rows: Vec::new() });
    }
}

fn picture(entries: &[Entry], setup: &Setup) -> Option<String> {
    let runs = entries.iter().flat_map(|entry| &entry.results.runs);
    let mut alike = runs.filter(|run| (&run.setup.scene, &run.setup.preset) == (&setup.scene, &setup.preset));
    let file = encode_double_quoted_attribute(alike.find_map(|run| run.picture.as_ref())?);
    Some(format!("<img alt=\"\" src=\"data:image/jpeg;base64,{file}\">"))
}
