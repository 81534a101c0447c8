//! The judgements, on made-up samples.

use clap::{Parser, ValueEnum};

use super::{
    compare::Comparison,
    legend,
    pace::{Pace, Tries},
    ranking::{self, Entry},
    results::{Loop, Results, Run, Setup, Tour},
    retry::Attempts,
    score::{self, SCENES},
    statistics::Statistics,
    tables,
    tour::{self, Preset},
    warnings,
};

type Change = fn(&mut Results);

/// A GPU's steady run of the island: 1 ms with water, and 0.75 without.
fn steady() -> Results {
    let mut results: Results =
        serde_json::from_str(include_str!("../../../../tests/fixtures/bench-format-1.json")).unwrap();
    (results.conditions.software, results.conditions.debug_build) = (false, false);
    results.conditions.options.clear();
    results.runs.truncate(1);
    let [frame_ms, water_ms, dry, water_record_ms] = [1.0, 0.25, 0.75, 0.04].map(|time| Statistics::of(&[time; 64]));
    let setup = Setup::standard("island");
    results.runs[0] =
        Run { setup, frame_ms, water_ms, dry_frame_ms: Some(dry), water_record_ms, ..results.runs[0].clone() };
    results
}

/// Jitter in each frame, a drift that lasts for many, rare stalls, and a bias over the whole run.
fn noisy(seed: u64, time: f64, roughness: f64) -> Statistics {
    let mut random = fastrand::Rng::with_seed(seed);
    let (bias, mut drift) = (0.03 * random.f64(), 0.0);
    let frame = |_| {
        drift = 0.9 * drift + 0.3 * roughness * (random.f64() - 0.5);
        let stall = if random.u32(..100) == 0 { 10.0 } else { 0.0 };
        time * (1.0 + bias + drift + roughness * random.f64() + stall)
    };
    Statistics::of(&(0..256).map(frame).collect::<Vec<_>>())
}

fn with_water(water_ms: Statistics) -> Results {
    let mut results = steady();
    results.runs[0].water_ms = water_ms;
    results
}

fn regressions(old: &Results, new: &Results) -> Vec<String> {
    Comparison::of(old, new).regressions
}

#[test]
fn noise_is_no_regression_and_a_real_one_shows_through_it() {
    let mut found = 0;
    for seed in 0..100 {
        for roughness in [0.02, 0.1, 0.5] {
            let [old, new] = [seed, seed + 1000].map(|seed| with_water(noisy(seed, 0.25, roughness)));
            assert!(regressions(&old, &new).is_empty(), "seed {seed}, roughness {roughness}");
        }
        let [old, new] = [(seed, 0.25), (seed + 1000, 0.29)].map(|(seed, time)| with_water(noisy(seed, time, 0.05)));
        found += usize::from(regressions(&old, &new) == ["island: water (GPU)"]);
        assert!(regressions(&new, &old).is_empty());
    }
    assert!(found >= 95, "{found} in 100");
}

#[test]
fn unlike_runs_are_not_judged() {
    let (old, slower) = (steady(), with_water(Statistics::of(&[0.5; 64])));
    assert_eq!(regressions(&old, &slower).len(), 1);
    let changes: [Change; 9] = [
        |new| new.conditions.device.push('2'),
        |new| new.conditions.driver.push('2'),
        |new| new.conditions.validate = true,
        |new| new.conditions.debug_build = true,
        |new| new.conditions.options.push("--set sea.wind_speed=20".into()),
        |new| new.runs[0].setup.size = [3840, 2160],
        |new| new.runs[0].setup.set.push("sea.resolution=1024".into()),
        |new| new.runs[0].scene_checksum ^= 1,
        |new| new.runs[0].water_ms = Statistics::of(&[0.5; 3]),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut new = slower.clone();
        change(&mut new);
        let Comparison { regressions, notes, .. } = Comparison::of(&old, &new);
        assert!(regressions.is_empty() && notes.len() == 1, "{index}: {regressions:?}, {notes:?}");
    }
}

#[test]
fn recording_and_memory_can_regress_too() {
    let (old, mut new) = (steady(), steady());
    new.runs[0].water_record_ms = Statistics::of(&[0.048; 64]);
    assert!(regressions(&old, &new).is_empty());
    new.runs[0].water_record_ms = Statistics::of(&[0.07; 64]);
    new.runs[0].memory.water_bytes = old.runs[0].memory.water_bytes.map(|bytes| bytes + bytes / 10);
    assert_eq!(regressions(&old, &new), ["island: recording the water (CPU)", "island: water's memory (MB)"]);
}

#[test]
fn noise_and_a_water_time_that_does_not_add_up_are_warned_of() {
    let warned = |results: Results| warnings::of(&results.conditions, &results.runs).concat();
    assert_eq!(warned(steady()), "");
    assert!(warned(with_water(Statistics::of(&[0.15; 64]))).starts_with("The water's time is not what it adds"));
    let mut results = steady();
    results.runs[0].frame_ms = Statistics::of(&[[0.8; 32], [1.2; 32]].concat());
    assert!(warned(results).starts_with("Noisy"));
}

#[test]
fn the_score_is_a_geometric_mean_of_the_whole_standard_set() {
    let mut results = steady();
    let run = |(scene, time)| Run {
        setup: Setup::standard(scene),
        frame_ms: Statistics::of(&[time]),
        ..results.runs[0].clone()
    };
    results.runs = SCENES.into_iter().zip([1.0, 4.0].into_iter().cycle()).map(run).collect();
    let (set, score) = scored(&results).unwrap();
    assert!((score - 500.0).abs() < 1e-9);
    let changes: [(Change, _); 4] = [
        (|results| results.runs.truncate(11), "sprites was not run"),
        (|results| results.runs[3].setup.size = [960, 540], "it takes 1920x1080"),
        (|results| results.conditions.validate = true, "validation"),
        (|results| results.conditions.options.push("--time 3".into()), "--time 3"),
    ];
    for (change, reason) in changes {
        let mut changed = results.clone();
        change(&mut changed);
        assert!(scored(&changed).unwrap_err().contains(reason), "{reason}");
    }
    results.runs[5].scene_checksum ^= 1;
    assert_ne!(scored(&results).unwrap().0, set);
    assert!(SCENES.iter().all(|name| tidewater::scene::file::BuiltIn::find(name).is_some()));
}

fn scored(results: &Results) -> Result<(String, f64), String> {
    let mut results = results.clone();
    score::award(&mut results);
    results.scored().map(|(set, score)| (set.into(), score))
}

/// The water's time, while the fixed work takes 1 ms on an idle machine, and these at its quickest and on average.
fn paced(water_ms: f64, (quick_ms, mean_ms): (f64, f64)) -> Results {
    let mut results = with_water(Statistics::of(&[water_ms; 64]));
    results.runs[0].pace = Some(Pace { gpu: Tries { quick_ms, mean_ms }, cpu: Tries { quick_ms: 1.0, mean_ms: 1.0 } });
    results
}

const IDLE: (f64, f64) = (1.0, 1.0);
const SHARED: (f64, f64) = (1.0, 1.5);
const THROTTLED: (f64, f64) = (1.5, 1.5);

#[test]
fn a_machine_that_was_busy_or_slower_makes_a_comparison_inconclusive() {
    let mut narrower = with_water(Statistics::of(&[0.5; 64]));
    narrower.ceilings.gigabytes_a_second /= 2.0;
    for (old, new, conclusion) in [
        (paced(0.25, IDLE), paced(0.25 * 1.15, IDLE), "Failed"),
        (paced(0.25, IDLE), paced(0.38, SHARED), "Inconclusive"),
        (paced(0.25, IDLE), paced(0.38, THROTTLED), "Inconclusive"),
        (paced(0.25, IDLE), paced(0.25, SHARED), "No regression"),
        // Neither the rise nor the machine's slowing is much by itself.
        (paced(0.25, IDLE), paced(0.25 * 1.07, (1.0, 1.03)), "Inconclusive"),
        // A slow machine then may hide slow code now.
        (paced(0.38, SHARED), paced(0.38, IDLE), "Inconclusive"),
        (paced(0.002, IDLE), paced(0.011, IDLE), "No regression"),
        (steady(), narrower, "Inconclusive"),
    ] {
        let comparison = Comparison::of(&old, &new);
        assert!(comparison.conclusion().starts_with(conclusion), "{conclusion}: {}", comparison.conclusion());
        assert_eq!(comparison.verdict().is_err(), conclusion == "Failed");
    }
    let notes = Comparison::of(&paced(0.25, IDLE), &paced(0.38, SHARED)).notes;
    assert_eq!(notes, ["The device was busy or slowed, by 50%, in the new run of island."]);
}

#[test]
fn a_run_that_was_slowed_beside_the_others_is_warned_of() {
    let mut results = paced(0.25, IDLE);
    results.runs.push(Run { setup: Setup::standard("storm"), ..paced(0.25, THROTTLED).runs.remove(0) });
    let expected = "The device was busy with other work, or changed its speed: storm.";
    assert_eq!(warnings::of(&results.conditions, &results.runs), [expected]);
}

#[test]
fn a_regression_must_show_twice_and_never_be_contradicted() {
    let old = paced(0.25, IDLE);
    let (same, worse, busy) = ((0.25, IDLE), (0.3, IDLE), (0.4, SHARED));
    for (measurements, needed, conclusion) in [
        ([same, worse, worse], 1, "No regression"),
        ([worse, same, worse], 2, "No regression"),
        ([worse, worse, same], 3, "No regression"),
        ([busy, worse, busy], 3, "Inconclusive"),
        ([worse, busy, worse], 3, "Failed"),
    ] {
        let mut attempts = Attempts::new(old.runs.first(), false);
        for (time, pace) in measurements {
            if !attempts.are_enough() {
                attempts.add(paced(time, pace).runs.remove(0));
            }
        }
        assert!(attempts.are_enough());
        let new = Results { runs: attempts.fairest().into_iter().collect(), ..old.clone() };
        assert_eq!(new.runs[0].attempts, Some(needed));
        assert!(Comparison::of(&old, &new).conclusion().starts_with(conclusion), "{measurements:?}");
    }
}

/// A whole tour, in which the water takes so long in every shot, and its two loops score 100 and 90.
fn toured(device: &str, preset: Preset, water_ms: f64) -> Results {
    let mut results = paced(water_ms, IDLE);
    results.conditions.device = device.into();
    let setup = |scene| Setup { size: preset.size(), preset: Some(preset.name()), ..Setup::standard(scene) };
    let frames = tour::frames();
    results.runs = tour::scenes().map(|scene| Run { setup: setup(scene), frames, ..results.runs[0].clone() }).collect();
    let sensors = serde_json::from_str(r#"{"megahertz": 1800, "celsius": 60, "watts": 200}"#).unwrap();
    let one = |score| Loop { seconds: 1.0, score, simulation_ms: 1.0, shading_ms: 1.0, frames_a_second: 1.0, sensors };
    let loops = vec![one(100.0), one(90.0)];
    results.tour = Some(Tour { preset: preset.name(), frames, score: None, one_percent_low: Some(1.0), loops });
    score::award(&mut results);
    results
}

#[test]
fn devices_are_ranked_by_their_water_within_each_set() {
    let all = [
        steady(),
        toured("slow", Preset::Standard, 4.0),
        toured("handheld", Preset::Light, 0.1),
        toured("fast", Preset::Standard, 0.5),
    ];
    let entries = Entry::ranked(all.map(|results| (Default::default(), results)).into(), None);
    let leagues = ranking::leagues(&entries);
    assert_eq!(leagues.iter().map(|league| league.entries.len()).collect::<Vec<_>>(), [1, 2]);
    let rows = leagues[1].table.rows.iter().map(|(_, cells)| [0, 1, 6].map(|column| cells[column].as_str()));
    assert_eq!(rows.collect::<Vec<_>>(), [["fast", "2000", "90.0%"], ["slow", "250", "90.0%"]]);
    let notes = ranking::notes(&entries);
    assert!(notes[0].starts_with("Sets differ") && notes.iter().any(|note| note.contains(": No score, as it takes")));
}

#[test]
fn every_column_is_explained() {
    let entries = Entry::ranked(vec![(Default::default(), toured("card", Preset::Standard, 1.0))], Some(&steady()));
    let Entry { results, comparison, .. } = &entries[0];
    let mut all = vec![tables::summary(&results.runs), ranking::scenes(&entries)];
    all.extend(tables::details(&results.runs[0]).into_iter().chain(results.tour.iter().map(tables::loops)));
    all.extend(ranking::leagues(&entries).into_iter().map(|league| league.table));
    for table in all.iter().chain(comparison.iter().map(|it| &it.table)) {
        assert_eq!(legend::of([table]).len(), table.head.len() - 1, "{:?}", table.head);
    }
}

#[test]
fn each_preset_plays_the_whole_tour_with_a_moving_camera() {
    let options = crate::Arguments::parse_from(["tidewater"]).options;
    for preset in Preset::value_variants() {
        let points = preset.points(&[], &options).unwrap();
        assert_eq!(points.len(), tour::scenes().count());
        for point in points {
            let eye = |seconds| point.scene.at(point.start + seconds).unwrap().camera.position;
            assert!(eye(0.0).distance(eye(f64::from(tour::frames()) / 60.0)) > 5.0, "{}", point.setup);
        }
    }
}
