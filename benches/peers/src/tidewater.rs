//! What `run` has left of Tidewater's own runs.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use bevy::math::UVec2;

use crate::{picture, report::Row};

/// The island at one quality level.
pub struct Run {
    pub device: String,
    pub size: UVec2,
    pub row: Row,
}

impl Run {
    /// From NAME.json, NAME.png and NAME-earlier.png.
    pub fn read(folder: &Path, name: &'static str) -> Result<Self> {
        let path = folder.join(format!("{name}.json"));
        let text = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let results: serde_json::Value = serde_json::from_slice(&text)?;
        let (device, run) = (results["device"].as_str().context("the results name no device")?, &results["runs"][0]);
        let median = |key: &str| run[key]["median"].as_f64().with_context(|| format!("the results lack {key}"));
        let open = |file: String| image::open(folder.join(&file)).with_context(|| format!("cannot read {file}"));
        let earlier = open(format!("{name}-earlier.png"))?.into_rgb8();
        let picture = open(format!("{name}.png"))?.into_rgb8();
        ensure!(picture::shows_water(&earlier, &picture), "{name} drew no water");
        let (gpu, gpu_cost) = (median("frame_ms")?, Some(median("water_ms")?));
        Ok(Self {
            device: device.into(),
            size: UVec2::from_array(serde_json::from_value(run["size"].clone())?),
            row: Row { name, picture, gpu, gpu_cost, wall: None, wall_cost: None },
        })
    }
}
