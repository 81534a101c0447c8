//! Warms an engine up, and times its frames.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use image::RgbImage;

use crate::{engine::Engine, stopwatch};

/// About how long frames are timed for, when their number is not given.
const BUDGET: Duration = Duration::from_secs(1);
const FEWEST_FRAMES: u32 = 15;
const MOST_FRAMES: u32 = 500;
/// A compiled pipeline can lead to another being asked for, a frame or two later, and so can an asset that loads.
const STEADY_FRAMES: u32 = 5;
const STEADY_TIME: Duration = Duration::from_millis(250);
const LONGEST_COMPILE: Duration = Duration::from_secs(180);

pub struct Measured {
    /// From before the warm-up.
    pub earlier: RgbImage,
    /// The last frame that was timed.
    pub picture: RgbImage,
    /// A frame's median milliseconds by the GPU's timestamps.
    pub gpu: f64,
    /// The same by the CPU's clock.
    pub wall: f64,
}

pub fn measure(mut engine: Engine, frames: Option<u32>) -> Result<Measured> {
    stopwatch::install(&mut engine)?;
    let pipelines = compile(&mut engine)?;
    let earlier = engine.picture()?;
    let pace = median(draw(&mut engine, STEADY_FRAMES)?);
    let frames = frames.unwrap_or(((BUDGET.as_millis() as f64 / pace) as u32).clamp(FEWEST_FRAMES, MOST_FRAMES));
    draw(&mut engine, frames / 2)?;

    stopwatch::start(&mut engine, frames);
    let wall = median(draw(&mut engine, frames)?);
    let gpu = stopwatch::stop(&mut engine)?;
    ensure!(gpu.len() == frames as usize, "Bevy drew {} frames of {frames}", gpu.len());
    ensure!(engine.compiled_pipelines()? == Some(pipelines), "a pipeline was compiled while frames were timed");
    Ok(Measured { earlier, picture: engine.picture()?, gpu: median(gpu), wall })
}

/// Draws until no more pipelines are asked for, and returns their number.
fn compile(engine: &mut Engine) -> Result<usize> {
    let start = Instant::now();
    let (mut last, mut steady, mut since) = (None, 0, start);
    loop {
        engine.draw()?;
        let now = engine.compiled_pipelines()?;
        steady += 1;
        if now != last {
            (last, steady, since) = (now, 0, Instant::now());
        }
        if let Some(pipelines) = now.filter(|_| steady >= STEADY_FRAMES && since.elapsed() >= STEADY_TIME) {
            return Ok(pipelines);
        }
        ensure!(start.elapsed() < LONGEST_COMPILE, "its pipelines never became ready");
    }
}

/// Each frame's milliseconds by the CPU's clock.
fn draw(engine: &mut Engine, frames: u32) -> Result<Vec<f64>> {
    let time = |_| {
        let start = Instant::now();
        engine.draw().map(|()| start.elapsed().as_secs_f64() * 1e3)
    };
    (0..frames).map(time).collect()
}

/// By nearest rank, as in `tidewater bench`.
fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) / 2]
}
