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
use glam::Vec3;
use tidewater::{
    sample::content::Waters,
    sea::{Detail, Queries, SurfacePoint},
};

use self::{lines::Lines, numbers::DecimalMark, table::Table};
use crate::options::Options;

const DRY_LAND: SurfacePoint = SurfacePoint { height: f64::NAN, normal: Vec3::NAN, velocity: Vec3::NAN };

#[derive(Args)]
pub struct Probe {
    /// A built-in scene's name, or a scene file
    scene: PathBuf,
    /// Print "height nx ny nz vx vy vz": the normal and the water's velocity too
    #[arg(long)]
    full: bool,
    /// The decimal mark, for input in which 1,234 or 1.234 could mean either [default: as the numbers show]
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
}

impl Probe {
    pub fn run(&self, options: &Options) -> Result<()> {
        let waters = Waters::as_at(&options.scene(&self.scene)?, options.time)?;
        let mut queries = Queries::new(Detail::Ripples);
        let mut surface = waters.surface(&mut queries, options.time)?;

        let (mut lines, mut out) = (Lines::new(io::stdin()), BufWriter::new(io::stdout().lock()));
        let mut table = Table::new(self.decimal);
        // Whoever writes the next line may be waiting for the last answer.
        while let Some((number, line)) = lines.next(|| out.flush().map_err(Into::into).and(table.require_no_doubt()))? {
            table.add(number, &line)?;
            while let Some(point) = table.take_point() {
                let SurfacePoint { height, normal: n, velocity: v } = surface(point).unwrap_or(DRY_LAND);
                if self.full {
                    writeln!(out, "{height:.4} {:.4} {:.4} {:.4} {:.4} {:.4} {:.4}", n.x, n.y, n.z, v.x, v.y, v.z)?;
                } else {
                    writeln!(out, "{height:.4}")?;
                }
            }
        }
        out.flush()?;
        table.finish()
    }
}
