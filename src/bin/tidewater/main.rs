//! The `tidewater` command.

mod options;
mod output;
mod render;
mod report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Water and surface effects for Vulkan: view, render and benchmark the sample scenes.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a scene into a PNG or EXR file
    Render(render::Render),
}

fn main() -> ExitCode {
    report::print_warnings();
    match Arguments::try_parse() {
        Ok(arguments) => report::outcome(run(arguments)),
        Err(error) => report::usage(&error),
    }
}

fn run(Arguments { command, options }: Arguments) -> anyhow::Result<()> {
    match command {
        Command::Render(render) => render.run(&options),
    }
}
