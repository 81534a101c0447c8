//! The real program, at tiny sizes and under validation.

mod afar;
mod appearance;
mod bench;
mod bench_files;
mod errors;
mod level;
mod lighting;
mod maps;
mod output;
mod probe;
mod recipes;
mod render;
mod runs;
mod shallow_water;
mod shot;
mod wakes;
#[cfg(target_os = "linux")]
mod window;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;
use tidewater::scene::file::{self, BuiltIn};

/// `--set` values that make any scene quick to set up and draw.
pub const CHEAP: &[&str] = &[
    "sky.resolution=128",
    "terrain.resolution=64",
    "terrain.scatter=0",
    "sea.resolution=128",
    "sea.foam_life=0.2",
    "water.grid_resolution=64",
    "water.caustics_resolution=32",
    "surf.resolution=32",
    "depth_map.resolution=64",
    "school.count=2000",
    "ripples.window.resolution=128",
    "ripples.history=1",
    "shallow_water.resolution=48",
    "shallow_water.period=4",
    "shallow_water.head_start=0",
];

/// The argument that turns validation on.
pub fn validation() -> Option<&'static str> {
    crate::harness::can_validate().then_some("--validate")
}

/// An empty folder to run the program in, with no display.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// What it holds, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with these arguments, split at spaces, and no others.
    pub fn plain(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tidewater"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RUST_LOG"] {
            command.env_remove(variable);
        }
        // Mesa's device-selection layer complains on standard error where this is not set.
        command.env("XDG_RUNTIME_DIR", self.0.path());
        command.env("TIDEWATER_CACHE", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    /// The same, validated and cheap, and 64x36 unless the arguments give a size.
    pub fn cheap(&self, arguments: &str) -> Command {
        let mut command = self.plain(arguments);
        let open = |word: &str| {
            if word.ends_with(".toml") { file::open(&self.path(word)).ok() } else { BuiltIn::find(word)?.scene().ok() }
        };
        let kind = arguments.split_whitespace().find_map(open).unwrap_or_default().kind;
        let used = CHEAP.iter().filter(|assignment| kind.uses(assignment));
        command.args(validation()).args(used.flat_map(|assignment| ["--set", assignment]));
        if !arguments.contains("--size") {
            command.args(["--size", "64x36"]);
        }
        command
    }

    /// The file that a cheap `render` writes.
    pub fn render(&self, arguments: &str, out: &str) -> Vec<u8> {
        succeed(&mut self.cheap(&format!("render {arguments} --out {out}")));
        self.read(out)
    }
}

/// Standard output and standard error of a run that succeeds.
#[track_caller]
pub fn succeed(command: &mut Command) -> (String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{command:?}: {status}: {stderr}");
    (String::from_utf8(stdout).unwrap(), stderr)
}

/// The run ends with an error status and one line, which holds `cause`.
#[track_caller]
pub fn fail(command: &mut Command, cause: &str) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(matches!(status.code(), Some(1 | 2)) && stdout.is_empty(), "{command:?}: {status}: {stderr}");
    assert!(stderr.starts_with("error: ") && stderr.lines().count() == 1, "{command:?}: {stderr}");
    assert!(stderr.contains(cause), "{command:?}: no `{cause}` in {stderr}");
}
