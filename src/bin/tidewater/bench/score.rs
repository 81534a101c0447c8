//! One number for a device, or the reason that there is none.

use clap::ValueEnum;

use super::{
    results::{Results, Run, Score, Setup, TourScore},
    statistics::mean,
    tour::{self, Preset},
};

/// A checksum of the shaders, and of the source of the library and the sample engine. See work.rs.
const WORK: &str = env!("TIDEWATER_WORK");

/// The set that is scored with no preset. Its name rises when the list, [`Setup::standard`] or the method changes.
const SCENES_SET: &str = "1";
pub const SCENES: [&str; 12] = [
    "harbour",
    "island",
    "open-sea",
    "river",
    "classic-sea",
    "metal",
    "storm",
    "surf",
    "underwater",
    "reef",
    "wave-line",
    "sprites",
];

/// The geometric mean of how often each of these times fits into a second.
pub fn rate(milliseconds: impl Iterator<Item = f64>) -> f64 {
    mean(milliseconds.map(|time| (1e3 / time).ln())).exp()
}

/// Gives new results their score, if they have earned one.
pub fn award(results: &mut Results) {
    let Ok(runs) = scored_runs(results) else { return };
    let (water, frames) =
        (rate(runs.iter().map(|run| run.water_ms.typical)), rate(runs.iter().map(|run| run.frame_ms.typical)));
    let checksum = checksum(WORK, &runs);
    match &mut results.tour {
        Some(tour) => tour.score = Some(TourScore { set: format!("{}-{checksum:08x}", tour.preset), points: water }),
        None => results.score = Some(Score { set: format!("{SCENES_SET}-{checksum:08x}"), frames_a_second: frames }),
    }
}

fn checksum(work: &str, runs: &[&Run]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(work.as_bytes());
    runs.iter().for_each(|run| hasher.update(&run.scene_checksum.to_le_bytes()));
    hasher.finalize()
}

/// Every run of the set as it stands, or what is wrong.
fn scored_runs(results: &Results) -> Result<Vec<&Run>, String> {
    if results.conditions.validate {
        return Err("validation was on".into());
    }
    if !results.conditions.options.is_empty() {
        return Err(format!("these options change the work: {}", results.conditions.options.join(" ")));
    }
    let (wanted, remedy): (Vec<_>, _) = match &results.tour {
        Some(tour) => {
            let size = Preset::from_str(&tour.preset, false)?.size();
            let shot = |scene| Setup { size, preset: Some(tour.preset.clone()), ..Setup::standard(scene) };
            (tour::scenes().map(shot).collect(), "it takes the whole tour")
        }
        None => (SCENES.map(Setup::standard).into(), "it takes a --preset, or all the twelve scenes of set 1"),
    };
    let find = |setup: &Setup| {
        results.run(setup).ok_or_else(|| match results.runs.iter().find(|run| run.setup.scene == setup.scene) {
            Some(_) => format!("it takes {}x{}, tuned barriers and no sweep", setup.size[0], setup.size[1]),
            None => format!("{remedy}, and {} was not run", setup.scene),
        })
    };
    wanted.iter().map(find).collect()
}

impl Results {
    /// The name of the set and the score, or why there is none.
    pub fn scored(&self) -> Result<(&str, f64), String> {
        let of_tour = self.tour.as_ref().and_then(|tour| tour.score.as_ref()).map(|it| (&*it.set, it.points));
        let score = of_tour.or(self.score.as_ref().map(|it| (&*it.set, it.frames_a_second)));
        score.ok_or_else(|| scored_runs(self).err().unwrap_or_else(|| "the file holds none".into()))
    }
}
