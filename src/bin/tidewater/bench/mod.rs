//! `tidewater bench`: how long scenes take on the GPU.

mod measure;
mod results;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use glam::UVec2;
use results::{FORMAT_VERSION, Results};
use tidewater::scene::file::BuiltIn;

use crate::{
    options::{self, Options},
    output::Output,
};

const SIZE: UVec2 = UVec2::new(1920, 1080);

#[derive(Args)]
pub struct Bench {
    /// Built-in scenes or TOML files [default: every built-in scene]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// How many frames each figure is taken from [default: what the device draws in a few seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Also write the results as JSON; - is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

impl Bench {
    pub fn run(mut self, options: &Options) -> Result<()> {
        if self.scenes.is_empty() {
            self.scenes.extend(BuiltIn::ALL.iter().map(|scene| scene.name.into()));
        }
        let (mut scenes, mut inputs) = (Vec::new(), Vec::new());
        for (name, mut scene) in self.scenes.iter().zip(options.scenes(&self.scenes)?) {
            inputs.extend(options::inputs(name, &mut scene));
            scenes.push((name.display().to_string(), scene));
        }
        let json_is_printed = self.json.as_deref() == Some(Path::new("-"));
        let file = self.json.filter(|_| !json_is_printed).map(|name| Output::new(&name, &inputs)).transpose()?;

        let first = options.frame(SIZE);
        let mut host = options.host(first.size, Vec::new())?;
        host.start_profiling()?;
        let runs = scenes.iter().map(|(name, scene)| measure::measure(&mut host, name, scene, first, self.frames));
        let results = Results {
            runs: runs.collect::<Result<_>>()?,
            format_version: FORMAT_VERSION,
            tidewater: env!("CARGO_PKG_VERSION"),
            device: host.device().name.clone(),
            driver: host.device().driver.clone(),
            validate: options.validate,
            barriers: options.barriers,
            set: options.set.clone(),
        };
        host.close()?;

        let json = serde_json::to_string_pretty(&results)? + "\n";
        if let Some(file) = file {
            file.write(json.as_bytes())?;
        }
        if json_is_printed {
            io::stdout().write_all(json.as_bytes())?;
            return Ok(write!(io::stderr(), "{results}")?);
        }
        Ok(write!(io::stdout(), "{results}")?)
    }
}
