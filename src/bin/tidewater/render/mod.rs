//! `tidewater render`: a picture, or a run of them, into files.

mod files;
mod maps;
mod timeline;
mod video;

use std::{num::NonZeroU32, path::PathBuf, time::Instant};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tidewater::{
    sample::renderer::{Preparation, Renderer},
    scene::Frame,
};

pub use self::files::Pixels;
use self::{files::Files, maps::MapOptions, timeline::RunOptions, video::Container};
use crate::options::{self, Options, PICTURE_SIZE};

/// How many frames a picture averages when `--samples` is not given. A map takes one, as it is filtered.
pub const SAMPLES: u32 = 8;

#[derive(Args, Default)]
pub struct Render {
    /// A built-in scene or a TOML file
    scene: PathBuf,
    /// The file to write: .png as displayed, or .exr in linear light. A run of frames is numbered where the name
    /// has #, as in sea-####.png, and is otherwise one animated PNG. ffmpeg makes a video of .mp4, .webm or .gif
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// How many jittered frames to average [default: 8, or 1 for a map]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4096))]
    samples: Option<u32>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    maps: MapOptions,
}

impl Render {
    /// One picture, with nothing else asked for.
    pub fn still(scene: &str, out: &str) -> Self {
        Self { scene: scene.into(), out: out.into(), ..Self::default() }
    }

    pub fn run(&self, options: &Options) -> Result<()> {
        let mut stopwatch = Instant::now();
        let mut lap = |what: &str| {
            log::info!("{what} in {:.3} s", std::mem::replace(&mut stopwatch, Instant::now()).elapsed().as_secs_f64());
        };
        let mut scene = options.scene(&self.scene)?;
        let timeline = self.run.timeline(options.time, &mut scene, Container::of(&self.out).is_some())?;
        let map = self.maps.request(&scene, options, &self.out)?;
        let first = options.frame(map.map_or(PICTURE_SIZE, |map| map.natural_size(&scene)));
        let mut files = Files::new(&self.out, &options::inputs(&self.scene, &mut scene), &timeline, first.size)?;
        let samples = NonZeroU32::try_from(self.samples.unwrap_or(if map.is_some() { 1 } else { SAMPLES }))?;

        let preparation = map.map_or_else(|| Preparation::start(&scene, first.size), |map| map.prepare(&scene))?;
        lap("read the files");
        let mut host = options.host(first.size, Vec::new())?;
        lap("made the device");
        let mut renderer = Renderer::prepared(&mut host, preparation)?;
        lap("set the scene up");

        let progress = progress_bar(timeline.frames)?;
        for index in 0..timeline.frames {
            timeline.steps_before(index).try_for_each(|time| renderer.advance(&mut host, &scene, time))?;
            let frame = Frame { time: timeline.time(index), ..first };
            let pixels = if files.hold_light() {
                Pixels::Light(renderer.light(&mut host, &scene, &frame, samples)?)
            } else {
                Pixels::Codes(renderer.picture(&mut host, &scene, &frame, samples)?)
            };
            if index == 0 {
                lap("drew the first frame");
            }
            files.add(pixels)?;
            progress.inc(1);
        }
        drop(renderer);
        host.close()?;
        files.finish()
    }
}

/// It shows only on a terminal, and only for a run.
fn progress_bar(frames: u32) -> Result<ProgressBar> {
    let bar = if frames > 1 { ProgressBar::new(frames.into()) } else { ProgressBar::hidden() };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}
