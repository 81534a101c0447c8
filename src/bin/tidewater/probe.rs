//! `tidewater probe`: the surface at points that are read from standard input.

use std::{
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use glam::DVec2;
use tidewater::{
    scene::maps::bare_sea,
    sea::{Detail, Queries, SurfacePoint},
};

use crate::options::Options;

const LONGEST_LINE: usize = 1024;
const FURTHEST: f64 = 1e9;

#[derive(Args)]
pub struct Probe {
    /// A built-in scene's name, or a scene file
    scene: PathBuf,
    /// Print "height nx ny nz vx vy vz": the normal and the water's velocity too
    #[arg(long)]
    full: bool,
}

impl Probe {
    pub fn run(&self, options: &Options) -> Result<()> {
        let sea = bare_sea(&options.scene(&self.scene)?)?;
        let mut queries = Queries::new(Detail::Ripples);
        let mut surface = queries.surface(&sea, options.time)?;

        let (mut input, mut out) = (BufReader::new(io::stdin()), BufWriter::new(io::stdout().lock()));
        let mut line = Vec::new();
        for number in 1_u64.. {
            // Whoever writes the next line may be waiting for the last answer.
            if !input.buffer().contains(&b'\n') {
                out.flush()?;
            }
            line.clear();
            let read = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
            if read.map_err(|error| anyhow!("standard input: {error}"))? == 0 {
                break;
            }
            match parse(&line).map_err(|problem| anyhow!("line {number}: {problem}"))? {
                Some(point) if self.full => {
                    let SurfacePoint { height, normal: n, velocity: v } = surface.at(point);
                    writeln!(out, "{height:.4} {:.4} {:.4} {:.4} {:.4} {:.4} {:.4}", n.x, n.y, n.z, v.x, v.y, v.z)?;
                }
                Some(point) => writeln!(out, "{:.4}", surface.height(point))?,
                None => {}
            }
        }
        Ok(out.flush()?)
    }
}

/// `None` for a blank line.
fn parse(line: &[u8]) -> Result<Option<DVec2>> {
    ensure!(line.len() <= LONGEST_LINE, "it is longer than {LONGEST_LINE} bytes");
    let text = str::from_utf8(line).map_err(|_| anyhow!("it is not UTF-8 text"))?.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    let metres = |word: &str| word.trim().parse().ok().filter(|metres: &f64| metres.abs() <= FURTHEST);
    let words = text.split_once(',').or_else(|| text.split_once(char::is_whitespace));
    let point = words.and_then(|(x, z)| Some(DVec2::new(metres(x)?, metres(z)?)));
    ensure!(point.is_some(), "{text:?} is not \"x z\", two numbers within ±{FURTHEST:e}");
    Ok(point)
}
