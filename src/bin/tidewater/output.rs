//! Output files that appear whole or not at all.

use std::{
    cell::LazyCell,
    collections::HashSet,
    fmt::Display,
    fs,
    io::{self, Read},
    path::{self, Component, Path, PathBuf},
};

use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;
use tidewater::assets;

use crate::interrupt;

/// A file that is known to be writable, and is not one of the inputs. Its folder is made when it is written.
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
            let target = resolved(&name).map_err(|error| anyhow!("cannot write {}: {error}", name.display()))?;
            let names_a_folder = name.to_string_lossy().ends_with(path::is_separator);
            ensure!(!names_a_folder, "cannot write {}: it names a folder, and not a file", name.display());
            let exists = target.exists();
            ensure!(
                !exists || !protected.contains(&target),
                "cannot write {}: it is one of the inputs",
                name.display()
            );
            let output = Self { name, target };
            // One new file shows that the folder takes them.
            if index == 0 || exists {
                output.with_temporary(drop).map_err(|error| output.explain(error))?;
            }
            Ok(output)
        };
        names.into_iter().enumerate().map(check).collect()
    }

    /// Whether both are one file, by whatever names.
    pub fn is_also(&self, other: &Self) -> bool {
        self.target == other.target
    }

    /// Replaces the file.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.copy_from(bytes)
    }

    /// Replaces the file with all that `source` holds.
    pub fn copy_from(&self, mut source: impl Read) -> Result<()> {
        self.fill(|file| io::copy(&mut source, file.as_file_mut()).map(drop))
    }

    /// Replaces the file with a temporary one, once `fill` has written that.
    pub fn fill(&self, fill: impl FnOnce(&mut NamedTempFile) -> io::Result<()>) -> Result<()> {
        let write = |mut file: NamedTempFile| {
            fill(&mut file)?;
            file.as_file().sync_all()?;
            self.target.parent().map_or(Ok(()), fs::create_dir_all)?;
            file.persist(&self.target).map(drop).map_err(|failure| failure.error)
        };
        self.with_temporary(write).flatten().map_err(|error| self.explain(error))
    }

    /// A nameless file on the same disk, for contents that take long to make. It goes however the program ends.
    pub fn scratch(&self) -> Result<fs::File> {
        interrupt::held_back(|| tempfile::tempfile_in(self.nearest_folder())).map_err(|error| self.explain(error))
    }

    /// The target's own, or the one that it will be made in.
    fn nearest_folder(&self) -> &Path {
        self.target.ancestors().skip(1).find(|folder| folder.symlink_metadata().is_ok()).unwrap_or(&self.target)
    }

    /// On the target's disk, with its permissions or those of any new file.
    fn with_temporary<T>(&self, work: impl FnOnce(NamedTempFile) -> T) -> io::Result<T> {
        let existing = fs::metadata(&self.target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        with_temporary_in(self.nearest_folder(), |file| {
            if let Some(existing) = existing {
                file.as_file().set_permissions(existing.permissions())?;
            }
            Ok(work(file))
        })
    }

    pub fn explain(&self, error: impl Display) -> anyhow::Error {
        anyhow!("cannot write {}: {error}", self.name.display())
    }
}

/// Gives `work` a file with the permissions of any new one. A signal waits until that is renamed or removed.
pub fn with_temporary_in<T>(folder: &Path, work: impl FnOnce(NamedTempFile) -> io::Result<T>) -> io::Result<T> {
    interrupt::held_back(|| {
        work(tempfile::Builder::new().prefix(".tidewater-").make_in(folder, |path| fs::File::create_new(path))?)
    })
}

/// Absolute and with links followed, though the end of it need not exist yet.
pub fn resolved(name: &Path) -> io::Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in path::absolute(name)?.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            Component::Normal(part) => {
                place.push(part);
                place = fs::canonicalize(&place).unwrap_or(place);
            }
            root => place.push(root),
        }
    }
    Ok(place)
}
