//! Measures a run again before it is called a regression.

use super::{compare::Standing, results::Run};

const MOST: usize = 3;

/// The measurements of one run, each with how it stands to an older one.
pub struct Attempts<'a> {
    before: Option<&'a Run>,
    is_software: bool,
    made: Vec<(Run, Standing)>,
}

impl<'a> Attempts<'a> {
    pub fn new(before: Option<&'a Run>, is_software: bool) -> Self {
        Self { before, is_software, made: Vec::new() }
    }

    pub fn add(&mut self, mut run: Run) {
        let standing = self.before.map(|before| Standing::of(before, &run, self.is_software)).unwrap_or_default();
        // Only the first had to load anything.
        if let Some((first, _)) = self.made.first() {
            run.start = first.start.clone();
        }
        self.made.push((run, standing));
    }

    /// Other work can only add time, so one that is no worse settles it.
    pub fn are_enough(&self) -> bool {
        self.made.len() == MOST || self.made.last().is_some_and(|(_, standing)| standing.is_clear())
    }

    /// One that is no worse, or else one whose regression another has shown too, or else one that is in doubt.
    pub fn fairest(mut self) -> Option<Run> {
        let standings = || self.made.iter().map(|(_, standing)| standing);
        let is_repeated = |figure: &&str| standings().filter(|other| other.worse.contains(figure)).count() > 1;
        let rank = |standing: &Standing| {
            let is_confirmed = !standing.worse.is_empty() && standing.worse.iter().all(is_repeated);
            (!standing.is_clear(), !is_confirmed, standing.worse.len())
        };
        let (index, _) = standings().enumerate().min_by_key(|&(_, standing)| rank(standing))?;
        let attempts = Some(self.made.len() as u32);
        Some(Run { attempts, ..self.made.swap_remove(index).0 })
    }
}
