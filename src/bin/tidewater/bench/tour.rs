//! The presets, and the tour that they play. `tour.toml` holds both.

use std::{collections::HashMap, path::PathBuf, sync::LazyLock};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use tidewater::scene::{Keyframe, file};

use super::sweep::{self, Point};
use crate::options::Options;

const TEXT: &str = include_str!("tour.toml");
static PLAN: LazyLock<Plan> = LazyLock::new(|| toml::from_str(TEXT).expect("a test reads the tour"));

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Preset {
    /// A handheld's load: 1280x800 at low quality
    Light,
    /// 1920x1080 at high quality
    Standard,
    /// 3840x2160 at ultra quality, with a large flow
    Extreme,
}

#[derive(Deserialize)]
struct Plan {
    frames: u32,
    set: Vec<String>,
    presets: HashMap<String, Load>,
    shots: Vec<Shot>,
}

#[derive(Deserialize)]
struct Load {
    size: [u32; 2],
    set: Vec<String>,
}

#[derive(Deserialize)]
struct Shot {
    scene: String,
    start: f64,
    camera: Vec<Pose>,
}

#[derive(Deserialize)]
struct Pose {
    time: f64,
    #[serde(flatten)]
    keys: HashMap<String, Vec<f64>>,
}

/// In each shot.
pub fn frames() -> u32 {
    PLAN.frames
}

pub fn scenes() -> impl Iterator<Item = &'static str> {
    PLAN.shots.iter().map(|shot| shot.scene.as_str())
}

impl Preset {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn size(self) -> [u32; 2] {
        self.load().size
    }

    fn load(self) -> &'static Load {
        &PLAN.presets[&self.name()]
    }

    /// The shots of these scenes, or of all. The options overrule the preset.
    pub fn points(self, names: &[PathBuf], options: &Options) -> Result<Vec<Point>> {
        ensure!(options.time == 0.0, "--time has no use in a preset, whose shots have their own times");
        let find = |name: &PathBuf| {
            let all = || scenes().collect::<Vec<_>>().join(", ");
            let shot = PLAN.shots.iter().find(|shot| name.as_os_str() == shot.scene.as_str());
            shot.ok_or_else(|| anyhow!("{} is not in the tour, which has {}", name.display(), all()))
        };
        let shots: Vec<_> = if names.is_empty() {
            PLAN.shots.iter().collect()
        } else {
            names.iter().map(find).collect::<Result<_>>()?
        };
        let names: Vec<_> = shots.iter().map(|shot| PathBuf::from(&shot.scene)).collect();
        let mut points = sweep::points(&names, &[], options)?;
        for (point, shot) in points.iter_mut().zip(shots) {
            point.scene.keyframes.extend(shot.camera.iter().map(Pose::keyframe));
            for assignment in PLAN.set.iter().chain(&self.load().set).chain(&options.set) {
                file::set(&mut point.scene, assignment)?;
            }
            point.scene.check()?;
            point.start = shot.start;
            point.setup.preset = Some(self.name());
            point.setup.size = options.size.map_or(self.size(), Into::into);
            let mut files = crc32fast::Hasher::new_with_initial(point.checksum);
            files.update(TEXT.replace('\r', "").as_bytes());
            point.checksum = files.finalize();
        }
        Ok(points)
    }
}

impl Pose {
    fn keyframe(&self) -> Keyframe {
        let values = self.keys.iter().map(|(key, numbers)| (format!("camera.{key}"), numbers.clone()));
        Keyframe { time: self.time, values: values.collect() }
    }
}
