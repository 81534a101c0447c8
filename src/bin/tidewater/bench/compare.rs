//! Tells real changes since older results from noise, and from a machine that was busy or had changed its speed.

use anyhow::{Result, ensure};

use super::{
    matching::meaning,
    results::{Conditions, Results, Run},
    statistics::{FEWEST_LEGS, Statistics},
    table::{Table, megabytes},
};

/// What a figure may differ by from one process to the next, which no single run can show.
#[derive(Clone, Copy)]
struct Tolerance {
    share: f64,
    milliseconds: f64,
}

const GPU: Tolerance = Tolerance { share: 0.05, milliseconds: 0.01 };
const SOFTWARE: Tolerance = Tolerance { share: 0.1, milliseconds: 0.1 };
const CPU: Tolerance = Tolerance { share: 0.3, milliseconds: 0.02 };
const MEMORY_SHARE: f64 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Same,
    Better,
    Worse,
    /// It rose, but the machine was slower too.
    Suspect,
    /// It did not rise, but the machine had been slower before, which may hide a rise.
    Masked,
    Unjudged,
}

/// Judges the times of one processor in two runs.
#[derive(Clone, Copy)]
struct Judge {
    /// With none, the changes are only shown.
    tolerance: Option<Tolerance>,
    /// The share by which the machine ran slower than it can, in the old run and in the new.
    handicaps: [Option<f64>; 2],
    /// That share in the new run, however small.
    slowdown: f64,
}

impl Judge {
    /// For the GPU and the CPU. `slowed` is how the device's bandwidth fell, which is all that runs with no pace show.
    fn both(old: &Run, new: &Run, is_software: bool, slowed: f64) -> [Self; 2] {
        let handicaps = |own: &Run, other: &Run| {
            own.pace.map(|pace| pace.handicaps(&other.pace.unwrap_or(pace), is_software)).unwrap_or_default()
        };
        let (before, mut after) = (handicaps(old, new), handicaps(new, old));
        let has_paces = old.pace.is_some() && new.pace.is_some();
        if !has_paces {
            after[0] = after[0].or(Some(slowed).filter(|&slowed| slowed > GPU.share));
        }
        let gpu = match (is_software, has_paces) {
            (false, _) => GPU,
            (true, true) => SOFTWARE,
            (true, false) => Tolerance { share: CPU.share, ..SOFTWARE },
        };
        let slowdowns = new.pace.zip(old.pace).map(|(new, old)| new.slowdowns(&old)).unwrap_or_default();
        let is_judged = unfit(old, new).is_none();
        [(gpu, 0), (CPU, 1)].map(|(tolerance, part)| {
            // A software device runs on the CPU, so what slows one slows the other.
            let of = |both: [Option<f64>; 2]| both[part].or(both[1 - part].filter(|_| is_software));
            Self {
                tolerance: is_judged.then_some(tolerance),
                handicaps: [of(before), of(after)],
                slowdown: slowdowns[part],
            }
        })
    }

    /// A change is real if the two intervals do not meet, it is beyond the tolerance, and the machine did not cause it.
    fn judge(&self, old: &Statistics, new: &Statistics) -> Verdict {
        let Some(tolerance) = self.tolerance.filter(|_| old.legs.len().min(new.legs.len()) >= FEWEST_LEGS) else {
            return Verdict::Unjudged;
        };
        let rose = new.typical > old.typical;
        let (less, more) = if rose { (old, new) } else { (new, old) };
        let is_large = more.typical - less.typical > (tolerance.share * less.typical).max(tolerance.milliseconds);
        let is_distinct = more.low > less.high;
        let is_unexplained = new.typical > old.typical * (1.0 + tolerance.share + self.slowdown);
        match self.handicaps {
            [_, None] if is_unexplained && is_large && is_distinct => Verdict::Worse,
            _ if rose && is_large => Verdict::Suspect,
            [Some(slower), _] if slower > tolerance.share => Verdict::Masked,
            _ => Verdict::of(is_large && is_distinct, rose),
        }
    }
}

/// Why one run cannot be judged by another.
fn unfit(old: &Run, new: &Run) -> Option<&'static str> {
    let is_shot = new.setup.preset.is_some();
    let reasons = [
        (old.scene_checksum != new.scene_checksum, "its file has changed"),
        (is_shot && old.frames != new.frames, "it drew other frames of its shot"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

/// The figures that can fail a run, each with its processor.
fn times(run: &Run) -> [(&'static str, &Statistics, usize); 3] {
    [
        ("frame (GPU)", &run.frame_ms, 0),
        ("water (GPU)", &run.water_ms, 0),
        ("recording the water (CPU)", &run.water_record_ms, 1),
    ]
}

/// What measuring a run again could change.
#[derive(Default)]
pub struct Standing {
    pub worse: Vec<&'static str>,
    is_suspect: bool,
}

impl Standing {
    pub fn of(old: &Run, new: &Run, is_software: bool) -> Self {
        let (judges, mut standing) = (Judge::both(old, new, is_software, 0.0), Self::default());
        for ((name, old, part), (_, new, _)) in times(old).into_iter().zip(times(new)) {
            let verdict = judges[part].judge(old, new);
            standing.worse.extend((verdict == Verdict::Worse).then_some(name));
            standing.is_suspect |= verdict == Verdict::Suspect;
        }
        standing
    }

    pub fn is_clear(&self) -> bool {
        self.worse.is_empty() && !self.is_suspect
    }
}

pub struct Comparison {
    pub table: Table,
    /// What was left out, not judged or in doubt, and why.
    pub notes: Vec<String>,
    pub regressions: Vec<String>,
    pub doubts: Vec<String>,
    has_a_match: bool,
    has_unjudged: bool,
}

impl Comparison {
    pub fn of(old: &Results, new: &Results) -> Self {
        let table = Table::new(&[&format!("Since {}", old.commit), "old", "new", "change", "noise", "verdict"]);
        let (notes, regressions, doubts) = Default::default();
        let mut comparison = Self { table, notes, regressions, doubts, has_a_match: false, has_unjudged: false };
        let unlike = differences(&old.conditions, &new.conditions);
        if !unlike.is_empty() {
            comparison.notes.push(format!("Nothing is judged, as these differ: {}.", unlike.join(", ")));
        }
        let slowed = old.ceilings.gigabytes_a_second / new.ceilings.gigabytes_a_second - 1.0;
        for run in &new.runs {
            let Some(before) = old.counterpart(&run.setup, run.scene_checksum) else {
                comparison.notes.push(format!("Not compared, as the old results lack it: {}.", run.setup));
                continue;
            };
            comparison.has_a_match = true;
            comparison.notes.extend(unfit(before, run).map(|why| format!("Not judged, as {why}: {}.", run.setup)));
            if before.water_ms.legs.len().min(run.water_ms.legs.len()) < FEWEST_LEGS {
                let what = if run.setup.preset.is_some() { "loops" } else { "frames" };
                comparison.notes.push(format!("Times not judged, as that takes {FEWEST_LEGS} {what}: {}.", run.setup));
            }
            let judges = Judge::both(before, run, new.conditions.software, slowed)
                .map(|judge| Judge { tolerance: judge.tolerance.filter(|_| unlike.is_empty()), ..judge });
            comparison.add(before, run, judges);
        }
        comparison
    }

    /// Fails on a regression, and where nothing was held against anything, which would pass for none.
    pub fn verdict(&self) -> Result<()> {
        let setup = "scene, size, frames in flight, sync, preset and swept values";
        ensure!(self.has_a_match, "nothing was compared, as no run in --compare has the same {setup}");
        ensure!(self.regressions.is_empty(), "regression in {}", self.regressions.join("; "));
        Ok(())
    }

    /// It all, in a line.
    pub fn conclusion(&self) -> String {
        match self.verdict() {
            Err(error) => format!("Failed: {error}."),
            Ok(()) if !self.doubts.is_empty() => {
                format!("Inconclusive for {}. Measure again on an idle machine.", self.doubts.join("; "))
            }
            Ok(()) if self.has_unjudged => "Inconclusive, as some figures could not be judged.".into(),
            Ok(()) => "No regression.".into(),
        }
    }

    fn add(&mut self, old: &Run, new: &Run, judges: [Judge; 2]) {
        self.table.add(0, &new.setup.to_string(), []);
        let mut verdicts = Vec::new();
        for ((name, old, part), (_, new, _)) in times(old).into_iter().zip(times(new)) {
            verdicts.push((name, self.add_time(1, name, [old, new], &judges[part])));
        }
        if let (Some(old), Some(new)) = (old.memory.water_bytes, new.memory.water_bytes) {
            let (name, ratio) = ("water's memory (MB)", new as f64 / old as f64);
            let is_real = (ratio - 1.0).abs() > MEMORY_SHARE;
            let verdict = judges[0].tolerance.map_or(Verdict::Unjudged, |_| Verdict::of(is_real, new > old));
            self.table.add(1, name, [megabytes(old), megabytes(new), change(ratio), String::new(), verdict.word()]);
            verdicts.push((name, verdict));
        }
        for (name, verdict) in verdicts {
            match verdict {
                Verdict::Worse => self.regressions.push(format!("{}: {name}", new.setup)),
                Verdict::Suspect | Verdict::Masked => self.doubts.push(format!("{}: {name}", new.setup)),
                _ => self.has_unjudged |= verdict == Verdict::Unjudged,
            }
        }
        // Work may move from one pass to another, so these only explain a change.
        for pass in &new.passes {
            let before = old.passes.iter().find(|before| (&before.name, before.depth) == (&pass.name, pass.depth));
            if let Some(before) = before.filter(|before| judges[0].judge(&before.times, &pass.times).is_a_change()) {
                self.add_time(2, &pass.name, [&before.times, &pass.times], &judges[0]);
            }
        }
        self.note_the_machine(new, judges);
    }

    fn note_the_machine(&mut self, new: &Run, judges: [Judge; 2]) {
        let judged = ["device", "CPU"].into_iter().zip(judges).filter(|(_, judge)| judge.tolerance.is_some());
        for (part, judge) in judged {
            for (when, handicap) in ["old", "new"].into_iter().zip(judge.handicaps) {
                self.notes.extend(handicap.map(|slower| {
                    let percent = 100.0 * slower;
                    format!("The {part} was busy or slowed, by {percent:.0}%, in the {when} run of {}.", new.setup)
                }));
            }
        }
        let attempts = new.attempts.filter(|&attempts| attempts > 1);
        self.notes.extend(attempts.map(|attempts| format!("Measured {attempts} times: {}.", new.setup)));
    }

    fn add_time(&mut self, indent: u8, name: &str, [old, new]: [&Statistics; 2], judge: &Judge) -> Verdict {
        let verdict = judge.judge(old, new);
        let [before, after] = [old, new].map(|times| format!("{:.3}", times.typical));
        let noise = change(1.0 + (old.noise() + new.noise()) / old.typical).replace('+', "±");
        self.table.add(indent, name, [before, after, change(new.typical / old.typical), noise, verdict.word()]);
        verdict
    }
}

impl Verdict {
    fn of(is_real: bool, rose: bool) -> Self {
        match (is_real, rose) {
            (false, _) => Self::Same,
            (true, true) => Self::Worse,
            (true, false) => Self::Better,
        }
    }

    fn is_a_change(self) -> bool {
        matches!(self, Self::Better | Self::Worse)
    }

    fn word(self) -> String {
        let word = match self {
            Self::Same => "",
            Self::Better => "better",
            Self::Worse => "WORSE",
            Self::Suspect | Self::Masked => "inconclusive",
            Self::Unjudged => "not judged",
        };
        word.into()
    }
}

fn change(ratio: f64) -> String {
    if ratio.is_finite() { format!("{:+.1}%", 100.0 * (ratio - 1.0)) } else { String::new() }
}

pub fn differences(old: &Conditions, new: &Conditions) -> Vec<&'static str> {
    let all = [
        ("the device", old.device != new.device),
        ("the driver", old.driver != new.driver),
        ("the kind of build", old.debug_build != new.debug_build),
        ("validation", old.validate != new.validate),
        ("the options", meaning(&old.options) != meaning(&new.options)),
    ];
    all.into_iter().filter_map(|(what, differs)| differs.then_some(what)).collect()
}
