//! Recompiles the GLSL as it is saved.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use tidewater::{
    gpu::Gpu,
    shader_sources::{compile, manifest_line, shader_names},
};
use winit::event_loop::EventLoopProxy;

use super::watch::Watch;

/// The manifest of the SPIR-V that is built in.
const BUILT_IN: &str = include_str!("../../../../shaders/spv/sources.txt");

struct Compiled {
    name: String,
    code: Vec<u32>,
}

/// Every shader's manifest line, and the code of those that have changed.
type Outcome = io::Result<(HashSet<String>, Vec<Compiled>)>;

pub struct Shaders {
    root: PathBuf,
    watch: Watch,
    /// The manifest lines of the shaders in use.
    current: HashSet<String>,
    job: Option<JoinHandle<Outcome>>,
}

impl Shaders {
    pub fn new(root: Option<&Path>, waker: EventLoopProxy<()>) -> Self {
        let root = root.map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"), Path::to_owned);
        let mut watch = Watch::new(notify::RecursiveMode::Recursive, waker);
        watch.follow(vec![root.clone()]);
        Self { root, watch, current: BUILT_IN.lines().map(String::from).collect(), job: None }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.watch.is_busy()
    }

    /// Says when a save has been dealt with. If any shader fails, none is replaced.
    pub fn update(&mut self, gpu: &Gpu) -> Option<io::Result<()>> {
        if self.job.is_none() && !self.watch.changes().is_empty() {
            let (root, current) = (self.root.clone(), self.current.clone());
            self.job = Some(thread::spawn(move || compile_changed(&root, &current)));
        }
        let outcome = self.job.take_if(|job| job.is_finished())?.join();
        Some(outcome.unwrap_or_else(|_| Err(io::Error::other("the shader compiler failed"))).map(
            |(lines, compiled)| {
                self.current = lines;
                for Compiled { name, code } in compiled {
                    // SAFETY: shaderc makes valid SPIR-V. The GLSL is this program's own source, and whoever builds it
                    // with this feature answers for an edit as for one that is committed.
                    unsafe { gpu.replace_shader(&name, code) };
                }
            },
        ))
    }
}

fn compile_changed(root: &Path, current: &HashSet<String>) -> Outcome {
    let (mut lines, mut compiled) = (HashSet::new(), Vec::new());
    for name in shader_names(root)? {
        let line = manifest_line(root, &name)?;
        if !current.contains(&line) {
            compiled.push(Compiled { code: compile(root, &name)?, name });
        }
        lines.insert(line);
    }
    Ok((lines, compiled))
}
