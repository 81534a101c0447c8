//! Several results side by side.

use std::path::PathBuf;

use super::{
    compare::Comparison,
    figures::distinct,
    results::{Results, Run, Setup},
    sensors::Readings,
    statistics::middle,
    table::{Table, rounded, time, whole},
};

/// One device's results in a report.
pub struct Entry {
    /// The device, and the file too if that does not tell it from the others.
    pub name: String,
    pub results: Results,
    pub comparison: Option<Comparison>,
}

impl Entry {
    /// Set by set from the highest score down, and then those with none.
    pub fn ranked(all: Vec<(PathBuf, Results)>, old: Option<&Results>) -> Vec<Self> {
        let devices: Vec<_> = all.iter().map(|(_, results)| results.conditions.device.clone()).collect();
        let entry = |(file, results): (PathBuf, Results)| {
            let device = &results.conditions.device;
            let is_unique = devices.iter().filter(|other| *other == device).count() == 1;
            let name = if is_unique { device.clone() } else { format!("{device} ({})", file.display()) };
            Self { name, comparison: old.map(|old| Comparison::of(old, &results)), results }
        };
        let mut entries: Vec<_> = all.into_iter().map(entry).collect();
        entries.sort_by(|one, other| match (one.results.scored(), other.results.scored()) {
            (Ok((one_set, one)), Ok((other_set, other))) => one_set.cmp(other_set).then(other.total_cmp(&one)),
            (one, other) => one.is_err().cmp(&other.is_err()),
        });
        entries
    }

    fn set(&self) -> Option<&str> {
        self.results.scored().ok().map(|(set, _)| set)
    }
}

/// The results of one set, which alone can be ranked against each other.
pub struct League<'a> {
    pub entries: &'a [Entry],
    pub scores: Vec<f64>,
    pub table: Table,
}

/// Of entries that have been ranked.
pub fn leagues(entries: &[Entry]) -> Vec<League<'_>> {
    let league = |entries| {
        let set = <[Entry]>::first(entries)?.set()?;
        let head = ["score", "simulation", "shading", "fps", "1% low", "stability", "MHz", "°C", "W"];
        let mut table = Table::new(&[&[&*format!("Set {set}")], &head[..]].concat());
        let scores: Vec<_> = entries.iter().flat_map(|entry| entry.results.scored()).map(|(_, score)| score).collect();
        for (entry, &score) in entries.iter().zip(&scores) {
            table.add(0, &entry.name, [rounded(score)].into_iter().chain(overall(&entry.results)));
        }
        Some(League { entries, scores, table: table.trimmed() })
    };
    entries.chunk_by(|one, other| one.set() == other.set()).filter_map(league).collect()
}

fn overall(results: &Results) -> Vec<String> {
    let Some(tour) = results.tour.as_ref().filter(|tour| !tour.loops.is_empty()) else { return Vec::new() };
    let Readings { megahertz, celsius, watts } = Readings::mean(tour.loops.iter().map(|it| it.sensors));
    vec![
        time(results.mean(|run| run.simulation_and_shading()[0])),
        time(results.mean(|run| run.simulation_and_shading()[1])),
        rounded(middle(&tour.loops.iter().map(|it| it.frames_a_second).collect::<Vec<_>>())),
        tour.one_percent_low.map(rounded).unwrap_or_default(),
        tour.stability().map(|share| format!("{:.1}%", 100.0 * share)).unwrap_or_default(),
        whole(megahertz),
        whole(celsius),
        whole(watts),
    ]
}

/// What a reader of the ranking must know.
pub fn notes(entries: &[Entry]) -> Vec<String> {
    let has_several_sets = distinct(entries.iter().filter_map(Entry::set)).len() > 1;
    let sets = has_several_sets.then(|| "Sets differ in their work, so each is ranked by itself.".into());
    let of = |Entry { results, .. }: &Entry| {
        let no_score = results.scored().err().map(|why| format!("No score, as {why}."));
        no_score.into_iter().chain(estimate(results)).chain(results.warnings.iter().cloned()).collect::<Vec<_>>()
    };
    let each: Vec<_> = entries.iter().map(of).collect();
    let named = entries.iter().zip(&each).flat_map(|(entry, notes)| notes.iter().map(|note| (&entry.name, note)));
    let is_common = |note: &String| each.iter().all(|notes| notes.contains(note));
    let notes = named.map(|(name, note)| if is_common(note) { note.clone() } else { format!("{name}: {note}") });
    distinct(sets.into_iter().chain(notes))
}

fn estimate(results: &Results) -> Option<String> {
    let (all, drawn) = (results.tour.as_ref()?.frames, results.runs.first()?.frames);
    (drawn < all).then(|| format!("These are estimates, from {drawn} of each shot's {all} frames."))
}

/// Each thing that any of them ran, with the entries that ran it.
pub fn by_run(entries: &[Entry]) -> Vec<(&Setup, Vec<(&Entry, &Run)>)> {
    let setups = distinct(entries.iter().flat_map(|entry| &entry.results.runs).map(|run| &run.setup));
    let ran = |setup| entries.iter().filter_map(|entry| Some((entry, entry.results.run(setup)?))).collect();
    setups.into_iter().map(|setup| (setup, ran(setup))).collect()
}

pub fn scenes(entries: &[Entry]) -> Table {
    let mut table = Table::new(&["Typical ms", "water", "simulation", "shading", "frame", "fps", "1% low"]);
    for (setup, runs) in by_run(entries) {
        table.add(0, &setup.to_string(), []);
        for (entry, run) in runs {
            let [simulation, shading] = run.simulation_and_shading();
            let times = [run.water_ms.typical, simulation, shading, run.frame_ms.typical].map(time);
            table.add(1, &entry.name, times.into_iter().chain(run.rates().map(rounded)));
        }
    }
    table
}
