//! Times other engines' water on Tidewater's `peer-island`. `run` starts it; README.md has the method.

mod engine;
mod island;
mod measure;
mod picture;
mod report;
mod sheet;
mod stopwatch;
mod tidewater;
mod water;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
};
use clap::Parser;

use crate::{engine::Engine, report::Row, water::Water};

/// Draws the island with each peer, on the device and at the size that Tidewater drew it
#[derive(Parser)]
struct Arguments {
    /// Holds Tidewater's results and pictures, and takes the peers' pictures
    folder: PathBuf,
    /// How many frames each median is taken from [default: what the device draws in a second or so]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=stopwatch::MOST_FRAMES.into()))]
    frames: Option<u32>,
}

fn main() -> Result<()> {
    let Arguments { folder, frames } = Arguments::parse();
    // A process has one logger, and this one makes several apps.
    App::new().add_plugins(LogPlugin { level: Level::ERROR, ..default() });

    let [high, low] = ["tidewater", "tidewater-low"].map(|name| tidewater::Run::read(&folder, name));
    let tidewater::Run { device, size, row } = high?;
    let mut rows = vec![row, low?.row];

    let mut dry = None;
    for water in Water::ALL {
        let name = water.name();
        eprintln!("Drawing {name}");
        let measured = Engine::new(&device, size, water).and_then(|engine| measure::measure(engine, frames));
        let measure::Measured { earlier, picture, gpu, wall } = measured.with_context(|| format!("{name} failed"))?;
        picture.save(folder.join(format!("{name}.png")))?;
        ensure!(picture::shows_island(&picture), "{name} drew no island");
        match dry {
            None => ensure!(!picture::shows_water(&earlier, &picture), "the island changes with no water on it"),
            Some(_) => ensure!(picture::shows_water(&earlier, &picture), "{name} drew no water"),
        }
        let (gpu_cost, wall_cost) = dry.map(|(dry_gpu, dry_wall)| (gpu - dry_gpu, wall - dry_wall)).unzip();
        ensure!(gpu_cost.is_none_or(|cost| cost > 0.0), "{name} was faster than no water; is the device busy?");
        rows.push(Row { name, picture, gpu, gpu_cost, wall: Some(wall), wall_cost });
        dry.get_or_insert((gpu, wall));
    }

    let heading = [device, format!("peer-island at {}x{}", size.x, size.y)];
    sheet::side_by_side(&heading, &rows).save(folder.join("side-by-side.png"))?;
    println!("{}\n{}\n{}", heading.join(", "), report::table(&rows), report::json(&rows));
    Ok(())
}
