//! Output files that appear whole or not at all.

use std::{
    cell::LazyCell,
    collections::HashSet,
    fmt::Display,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;
use tidewater::assets;

/// A file that is known to be writable, and is not one of the inputs.
pub struct Output {
    name: PathBuf,
    /// With links followed, so that a link is written through and not replaced.
    target: PathBuf,
}

impl Output {
    /// Call it before the work. It leaves nothing on the disk, so nor does an interrupted run.
    pub fn new(name: &Path, inputs: &[PathBuf]) -> Result<Self> {
        Ok(Self::all(vec![name.to_owned()], inputs)?.remove(0))
    }

    /// The same for several files in one folder.
    pub fn all(names: Vec<PathBuf>, inputs: &[PathBuf]) -> Result<Vec<Self>> {
        // Only a file that is already there can be lost, so most runs never look inside their inputs.
        let protected = LazyCell::new(|| {
            let named_in_turn = inputs.iter().flat_map(|input| assets::files_named_by(input));
            inputs.iter().cloned().chain(named_in_turn).flat_map(fs::canonicalize).collect::<HashSet<_>>()
        });
        let check = |(index, name): (usize, PathBuf)| {
            let existing = fs::canonicalize(&name).ok();
            let is_input = existing.as_ref().is_some_and(|target| protected.contains(target));
            ensure!(!is_input, "cannot write {}: it is one of the inputs", name.display());
            // One new file shows that the folder takes them.
            let is_in_doubt = index == 0 || existing.is_some();
            let output = Self { target: existing.unwrap_or_else(|| name.clone()), name };
            if is_in_doubt {
                output.temporary().map_err(|error| output.explain(error))?;
            }
            Ok(output)
        };
        names.into_iter().enumerate().map(check).collect()
    }

    /// Replaces the file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.copy_from(bytes)
    }

    /// Replaces the file with all that `source` holds.
    pub fn copy_from(&self, mut source: impl Read) -> Result<()> {
        let mut write = || {
            let mut file = self.temporary()?;
            io::copy(&mut source, file.as_file_mut())?;
            file.as_file().sync_all()?;
            file.persist(&self.target).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| self.explain(error))
    }

    /// A nameless file on the same disk, for contents that take long to make. It goes however the program ends.
    pub fn scratch(&self) -> Result<fs::File> {
        let folder = self.target.parent().filter(|folder| !folder.as_os_str().is_empty());
        tempfile::tempfile_in(folder.unwrap_or(Path::new("."))).map_err(|error| self.explain(error))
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
        let file = temporary_in(self.target.parent().unwrap_or(&self.target))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file)
    }

    pub fn explain(&self, error: impl Display) -> anyhow::Error {
        anyhow!("cannot write {}: {error}", self.name.display())
    }
}

/// With the permissions of any new file.
pub fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".tidewater-").make_in(folder, |path| fs::File::create_new(path))
}
