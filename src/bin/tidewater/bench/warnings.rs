//! Reasons not to trust a benchmark's figures.

use super::{
    results::{Conditions, Run},
    statistics::FEWEST_LEGS,
};

/// The noise in a frame's time, as a share of it, that makes a run noisy.
const NOISY: f64 = 0.05;
/// How far, beyond their noise, the two measures of the water may differ: a share, and milliseconds.
const DISAGREEMENT: (f64, f64) = (0.1, 0.01);

type Check<'a> = &'a dyn Fn(&Run) -> bool;

pub fn of(conditions: &Conditions, runs: &[Run]) -> Vec<String> {
    let mut warnings = Vec::new();
    warnings.extend(conditions.validate.then(|| "Validation was on, and slows these times.".into()));
    warnings.extend(conditions.debug_build.then(|| "This is not a release build, so CPU times are long.".into()));
    // Work that shares a device evenly shows only beside a run that had it alone.
    let best =
        runs.iter().filter_map(|run| run.pace).min_by(|one, other| one.gpu.quick_ms.total_cmp(&other.gpu.quick_ms));
    let is_shared = |run: &Run| {
        run.pace.zip(best).is_some_and(|(pace, best)| pace.handicaps(&best, conditions.software)[0].is_some())
    };
    let too_few = |run: &Run| run.frame_ms.legs.len() < FEWEST_LEGS;
    let checks: [(&str, Check<'_>); 5] = [
        ("Too few frames to tell the noise", &|run| too_few(run) && run.setup.preset.is_none()),
        ("Too few loops to tell the noise", &|run| too_few(run) && run.setup.preset.is_some()),
        ("The device was busy with other work, or changed its speed", &is_shared),
        ("Noisy, as when other work shares the machine", &|run| run.frame_ms.noise() > NOISY * run.frame_ms.typical),
        ("The water's time is not what it adds to the frame", &disagrees),
    ];
    for (problem, has_it) in checks {
        let names: Vec<_> = runs.iter().filter(|run| has_it(run)).map(|run| run.setup.to_string()).collect();
        let which = if names.len() == runs.len().max(2) { "every run".into() } else { names.join("; ") };
        warnings.extend((!names.is_empty()).then(|| format!("{problem}: {which}.")));
    }
    warnings
}

/// Waves that overlap the scene are meant to add less than they take.
fn disagrees(run: &Run) -> bool {
    let Some((added, noise)) = run.water_by_difference().filter(|_| !run.setup.sync.overlaps()) else { return false };
    let timed = &run.water_ms;
    (added - timed.typical).abs() > noise + timed.noise() + DISAGREEMENT.0 * timed.typical + DISAGREEMENT.1
}
