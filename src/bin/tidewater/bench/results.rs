//! What a benchmark found, as the JSON holds it. docs/benchmark.md describes the fields.

use std::{fmt, fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::{
    lap::{is_scenery, is_shading},
    machine::Machine,
    pace::Pace,
    sensors::Readings,
    statistics::{Statistics, mean},
};

/// Rises when a field goes or changes its meaning. A field that is added needs a default, so that old files are read.
pub const FORMAT_VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Deserialize, Serialize)]
pub struct Results {
    pub format_version: u32,
    pub tidewater: String,
    pub commit: String,
    pub date: Option<String>,
    pub machine: Option<Machine>,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub pipeline_cache_was_warm: bool,
    pub ceilings: Ceilings,
    pub score: Option<Score>,
    pub tour: Option<Tour>,
    pub warnings: Vec<String>,
    pub runs: Vec<Run>,
}

/// What must be the same in two sets of results for one to be judged by the other.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Conditions {
    pub device: String,
    pub driver: String,
    pub software: bool,
    pub debug_build: bool,
    pub validate: bool,
    /// The options that change what is drawn.
    pub options: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Ceilings {
    pub gigabytes_a_second: f64,
    pub dependent_dispatch_ms: f64,
}

/// What tells one run from another.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Setup {
    pub scene: String,
    pub size: [u32; 2],
    pub frames_in_flight: u32,
    pub sync: Synchronization,
    pub set: Vec<String>,
    /// For a shot of a tour.
    pub preset: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Synchronization {
    Tuned,
    Full,
    Async,
    Split,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Run {
    #[serde(flatten)]
    pub setup: Setup,
    pub scene_checksum: u32,
    pub frames: u32,
    pub frame_ms: Statistics,
    pub water_ms: Statistics,
    pub record_ms: Statistics,
    pub water_record_ms: Statistics,
    pub water_calls: Vec<Part>,
    pub dry_frame_ms: Option<Statistics>,
    pub wall_ms: f64,
    pub work: Work,
    pub water_work: Work,
    pub memory: Memory,
    pub start: Start,
    pub passes: Vec<Pass>,
    pub pace: Option<Pace>,
    #[serde(default)]
    pub sensors: Readings,
    /// How often it was measured, of which this is one.
    pub attempts: Option<u32>,
    /// A small JPEG file, in Base64.
    pub picture: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Pass {
    pub name: String,
    pub depth: u8,
    #[serde(flatten)]
    pub times: Statistics,
    pub work: Work,
    pub bandwidth_share: Option<f64>,
    pub dispatch_share: Option<f64>,
}

/// The mean of two frames in a row.
#[derive(Clone, Deserialize, Serialize)]
pub struct Work {
    pub dispatches: f64,
    pub dependent_dispatches: f64,
    pub draws: f64,
    pub barriers: f64,
    pub bytes: f64,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Memory {
    pub total_bytes: u64,
    pub water_bytes: Option<u64>,
    pub uses: Vec<MemoryUse>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct MemoryUse {
    pub name: String,
    pub bytes: u64,
    pub water_bytes: u64,
}

/// Until the first frame had been drawn.
#[derive(Clone, Deserialize, Serialize)]
pub struct Start {
    pub total_ms: f64,
    pub pipelines_ms: f64,
    pub pipelines_were_cached: Option<bool>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Part {
    pub name: String,
    pub ms: f64,
}

impl Results {
    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn read(file: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format_version: u32,
        }
        let read = || {
            let mut bytes = Vec::new();
            File::open(file)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over {} MB", MOST_BYTES >> 20);
            // This honours a byte order mark, which PowerShell's redirection writes.
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            let Version { format_version } = serde_json::from_str(&text)?;
            ensure!(format_version == FORMAT_VERSION, "its format is {format_version}, and not {FORMAT_VERSION}");
            Ok(serde_json::from_str(&text)?)
        };
        read().map_err(|error| anyhow!("cannot read {} as a benchmark's JSON: {error}", file.display()))
    }

    /// The mean of a figure over the runs.
    pub fn mean(&self, figure: impl Fn(&Run) -> f64) -> f64 {
        mean(self.runs.iter().map(figure))
    }

    pub fn run(&self, setup: &Setup) -> Option<&Run> {
        self.runs.iter().find(|run| run.setup == *setup)
    }
}

impl Setup {
    /// With no option and no sweep.
    pub fn standard(scene: &str) -> Self {
        let (size, sync) = ([1920, 1080], Synchronization::Tuned);
        Self { scene: scene.into(), size, frames_in_flight: 2, sync, set: Vec::new(), preset: None }
    }
}

/// The scene, and whatever is not standard.
impl fmt::Display for Setup {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { scene, size: [width, height], frames_in_flight, sync, set, preset }, standard) =
            (self, Self::standard(""));
        let mut words = vec![scene.clone()];
        words.extend(preset.clone());
        words.extend((self.size != standard.size).then(|| format!("{width}x{height}")));
        words.extend((*frames_in_flight != standard.frames_in_flight).then(|| format!("{frames_in_flight} in flight")));
        words.extend((*sync != standard.sync).then(|| sync.name()));
        words.extend_from_slice(set);
        out.write_str(&words.join(", ").replace(char::is_control, " "))
    }
}

impl Synchronization {
    /// Whether the waves are a submission of their own.
    pub fn overlaps(self) -> bool {
        matches!(self, Self::Async | Self::Split)
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Run {
    /// Frames a second, and their 1% low.
    pub fn rates(&self) -> [f64; 2] {
        [self.frame_ms.typical, self.frame_ms.p99.max(self.frame_ms.typical)].map(|time| 1e3 / time)
    }

    /// The water's time that went into simulating it, and that which went into drawing it.
    pub fn simulation_and_shading(&self) -> [f64; 2] {
        let water = || self.passes.iter().filter(|pass| pass.depth == 0 && !is_scenery(pass.name.as_bytes()));
        [false, true].map(|shading| {
            let passes = water().filter(|pass| is_shading(pass.name.as_bytes()) == shading);
            passes.fold(0.0, |total, pass| total + pass.times.typical)
        })
    }

    /// What the water adds to the frame, and the noise in that. The falling rain goes with the water, but is not its.
    pub fn water_by_difference(&self) -> Option<(f64, f64)> {
        let dry = self.dry_frame_ms.as_ref()?;
        let rain = self.passes.iter().find(|pass| pass.name == "scene/rain").map_or(0.0, |pass| pass.times.typical);
        Some((self.frame_ms.typical - dry.typical - rain, self.frame_ms.noise() + dry.noise()))
    }
}

impl Pass {
    /// Neither ceiling is a rasteriser's, so a pass that draws has no shares.
    pub fn hold_against(&mut self, ceilings: &Ceilings) {
        let share =
            |floor: f64| (self.work.draws == 0.0 && self.times.typical > 0.0).then(|| floor / self.times.typical);
        let shares = [
            share(1e-6 * self.work.bytes / ceilings.gigabytes_a_second),
            share(self.work.dependent_dispatches * ceilings.dependent_dispatch_ms),
        ];
        [self.bandwidth_share, self.dispatch_share] = shares;
    }
}

/// Of whole frames, with no preset.
#[derive(Clone, Deserialize, Serialize)]
pub struct Score {
    /// It ends in a checksum of the work. Only scores of one set can be compared.
    pub set: String,
    pub frames_a_second: f64,
}

/// A preset's tour, whose shots are the runs.
#[derive(Clone, Deserialize, Serialize)]
pub struct Tour {
    pub preset: String,
    /// In a whole shot. A run may have drawn fewer.
    pub frames: u32,
    pub score: Option<TourScore>,
    pub one_percent_low: Option<f64>,
    pub loops: Vec<Loop>,
}

/// Of the water alone.
#[derive(Clone, Deserialize, Serialize)]
pub struct TourScore {
    pub set: String,
    pub points: f64,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Loop {
    /// Of playing, by its end.
    pub seconds: f64,
    pub score: f64,
    pub simulation_ms: f64,
    pub shading_ms: f64,
    pub frames_a_second: f64,
    pub sensors: Readings,
}

impl Tour {
    /// The worst loop's score over the best's, if there were several.
    pub fn stability(&self) -> Option<f64> {
        let scores = || self.loops.iter().map(|it| it.score);
        Some(scores().reduce(f64::min)? / scores().reduce(f64::max)?).filter(|_| self.loops.len() > 1)
    }
}
