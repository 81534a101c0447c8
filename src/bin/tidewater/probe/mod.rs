//! `tidewater probe`: the surface at points that are read from standard input.

mod cells;
mod lines;
mod numbers;
mod table;

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use glam::UVec2;
use tidewater::{
    sample::{content::Waters, renderer::shallows_at},
    scene::Scene,
    sea::{Detail, Queries, SurfacePoint, WaterBody, WaterPoint},
};

use self::{lines::Lines, numbers::DecimalMark, table::Table};
use crate::options::Options;

#[derive(Args)]
pub struct Probe {
    /// A built-in scene's name, or a scene file
    scene: PathBuf,
    /// Print "height nx ny nz vx vy vz": the normal and the water's velocity too
    #[arg(long)]
    full: bool,
    /// Also print "foam breaking body": two shares from 0 to 1, and sea, shallow_water, lakes.N, rivers.N or none
    #[arg(long)]
    state: bool,
    /// The decimal mark, for input in which 1,234 or 1.234 could mean either [default: as the numbers show]
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
}

impl Probe {
    pub fn run(&self, options: &Options) -> Result<()> {
        let scene = options.scene(&self.scene)?;
        let mut waters = Waters::as_at(&scene, options.time)?;
        if scene.has_shallow_water() {
            let mut host = options.host(UVec2::ONE, Vec::new())?;
            waters.shallows = shallows_at(&mut host, &scene, options.time)?;
            host.close()?;
        }
        let mut queries = Queries::new(Detail::Ripples);

        let (mut lines, mut out) = (Lines::new(io::stdin()), BufWriter::new(io::stdout().lock()));
        let mut table = Table::new(self.decimal);
        // Whoever writes the next line may be waiting for the last answer.
        while let Some((number, line)) = lines.next(|| out.flush().map_err(Into::into).and(table.require_no_doubt()))? {
            table.add(number, &line)?;
            while let Some(point) = table.take_point() {
                waters.cover([point; 2])?;
                let surface = waters.surface(&mut queries, options.time)?;
                let SurfacePoint { height, normal: n, velocity: v } = surface.at(point);
                write!(out, "{height:.4}")?;
                if self.full {
                    write!(out, " {:.4} {:.4} {:.4} {:.4} {:.4} {:.4}", n.x, n.y, n.z, v.x, v.y, v.z)?;
                }
                if self.state {
                    write!(out, " {}", state(&scene, surface.water(point)))?;
                }
                writeln!(out)?;
            }
        }
        out.flush()?;
        table.finish()
    }
}

fn state(scene: &Scene, water: Option<WaterPoint>) -> String {
    let Some(WaterPoint { foam, breaking, body, .. }) = water else { return "0.000 0.000 none".into() };
    let body = match body {
        WaterBody::Sea => "sea".into(),
        WaterBody::Lake(index) => format!("lakes.{index}"),
        WaterBody::River(index) => {
            let mut running = (0..scene.rivers.len()).filter(|&river| !scene.rivers[river].dry);
            format!("rivers.{}", running.nth(index).unwrap_or(index))
        }
        WaterBody::Shallow => "shallow_water".into(),
    };
    format!("{foam:.3} {breaking:.3} {body}")
}
