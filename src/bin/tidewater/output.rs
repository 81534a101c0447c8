//! Output files that appear whole or not at all.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;

/// A file that is known to be writable, and is not one of the inputs.
pub struct Output {
    name: PathBuf,
    /// With links followed, so that a link is written through and not replaced.
    target: PathBuf,
}

impl Output {
    /// Call it before the work. It leaves nothing on the disk, so nor does an interrupted run.
    pub fn new(name: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self { name: name.to_owned(), target: fs::canonicalize(name).unwrap_or_else(|_| name.to_owned()) };
        // An input may be a folder of cube faces.
        let holds_target = |input: PathBuf| input == output.target || Some(&*input) == output.target.parent();
        let is_input = output.target.exists() && inputs.iter().flat_map(fs::canonicalize).any(holds_target);
        ensure!(!is_input, "cannot write {}: it is one of the inputs", name.display());
        output.temporary().map_err(|error| output.explain(&error))?;
        Ok(output)
    }

    /// Replaces the file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut file = self.temporary()?;
            file.as_file_mut().write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(&self.target).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| self.explain(&error))
    }

    /// Beside the target, with its permissions or those of any new file.
    fn temporary(&self) -> io::Result<NamedTempFile> {
        let existing = fs::metadata(&self.target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let folder = self.target.parent().unwrap_or(&self.target);
        let file = tempfile::Builder::new().prefix(".tidewater-").make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file)
    }

    fn explain(&self, error: &io::Error) -> anyhow::Error {
        anyhow!("cannot write {}: {error}", self.name.display())
    }
}
