//! `tidewater scenes`: what is built in.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clap::Args;
use tidewater::scene::file::{self, BuiltIn};

#[derive(Args)]
pub struct Scenes {
    /// The scene whose file to print
    name: Option<String>,
    /// Print every key of a scene file, with its default, range and meaning
    #[arg(long, conflicts_with = "name")]
    parameters: bool,
}

impl Scenes {
    pub fn run(&self) -> Result<()> {
        let mut out = io::stdout().lock();
        if self.parameters {
            return Ok(out.write_all(file::reference()?.as_bytes())?);
        }
        if let Some(name) = &self.name {
            let unknown = || anyhow!("{name}: no such scene; the built-in ones are {}", BuiltIn::names());
            return Ok(out.write_all(BuiltIn::find(name).ok_or_else(unknown)?.text.as_bytes())?);
        }
        let width = BuiltIn::ALL.iter().map(|scene| scene.name.len()).max().unwrap_or_default();
        for scene in BuiltIn::ALL {
            writeln!(out, "{:width$}  {}", scene.name, scene.summary())?;
        }
        Ok(())
    }
}
