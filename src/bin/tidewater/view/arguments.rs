//! The viewer's own arguments.

use std::path::PathBuf;

use clap::Args;

use crate::bench::Preset;

#[derive(Args, Default)]
#[command(after_help = "In the window, F1 lists the keys.")]
pub struct View {
    /// A built-in scene or a TOML file
    #[arg(default_value = "island")]
    pub scene: PathBuf,
    /// Start with the clock stopped
    #[arg(long)]
    pub paused: bool,
    /// Start with the panel hidden; H shows it
    #[arg(long)]
    pub no_panel: bool,
    /// Start without waiting for the display between frames
    #[arg(long)]
    pub no_vsync: bool,
    /// Play the benchmark's tour once, and print its results
    #[arg(long, value_name = "PRESET", num_args = 0..=1, default_missing_value = "standard")]
    #[arg(conflicts_with_all = ["scene", "paused", "no_panel"])]
    pub benchmark: Option<Preset>,
    /// The GLSL to recompile as it is saved [default: the folder that this program was built from]
    #[cfg(feature = "shaderc")]
    #[arg(long, value_name = "FOLDER")]
    pub shaders: Option<PathBuf>,
}
