use std::fs;
use std::path::{Path, PathBuf};

use super::error::reading;
use super::mesh;

/// The other files that go with one: a folder's faces, or a mesh's buffers, material libraries and textures. A file
/// that cannot be read has none.
pub fn files_named_by(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(_) => reading(path, || mesh::files_named_by(path)).unwrap_or_default(),
    }
}
