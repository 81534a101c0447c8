//! The meshes of the built-in scenes, which any scene file may name.

use std::path::Path;

const MESHES: [(&str, &[u8]); 1] = [("built-in:pool", include_bytes!("../../../scenes/pool.glb"))];

/// The name and the GLB file of the mesh that a path stands for, if it is one of them.
pub(crate) fn embedded_mesh(path: &Path) -> Option<(&'static str, &'static [u8])> {
    MESHES.into_iter().find(|(name, _)| path == Path::new(name))
}
