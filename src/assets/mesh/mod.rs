//! Meshes: glTF, GLB and OBJ.

mod geometry;
mod gltf;
mod locate;
mod obj;
mod textures;

use std::{
    io::BufRead,
    path::{Path, PathBuf},
};

use glam::DVec3;

use self::{geometry::Builder, textures::LeftOut};
use super::{
    Mesh,
    error::{Attempt, Result, reading, refuse},
    file,
};

/// Reads a glTF, GLB or OBJ file, with its materials and textures, as one static mesh.
///
/// Textures and material libraries that cannot be read are left out, and named in one `log::warn!`.
pub fn load_mesh(path: &Path) -> Result<Mesh> {
    read(path, Builder::about(DVec3::ZERO)).map(|(mesh, _)| mesh)
}

/// As [`load_mesh`], but positions are measured from the point that comes with the mesh. That point is near the mesh,
/// so a survey in a map's coordinates keeps the detail that f32 would lose there.
pub fn load_mesh_with_origin(path: &Path) -> Result<(Mesh, DVec3)> {
    read(path, Builder::default())
}

/// The same for a GLB file that is in memory.
#[cfg(feature = "scene")]
pub(crate) fn load_glb(name: &Path, bytes: &[u8]) -> Result<(Mesh, DVec3)> {
    build(name, Builder::default(), |builder| gltf::read_glb(name, bytes, builder))
}

fn read(path: &Path, builder: Builder) -> Result<(Mesh, DVec3)> {
    build(path, builder, |builder| {
        let mut reader = file::open(path)?;
        match format_of(&mut reader)? {
            Format::Gltf => gltf::read(path, reader, builder),
            Format::Obj => obj::read(path, reader, builder),
        }
    })
}

fn build(
    path: &Path,
    mut builder: Builder,
    fill: impl FnOnce(&mut Builder) -> Attempt<LeftOut>,
) -> Result<(Mesh, DVec3)> {
    reading(path, || {
        let left_out = fill(&mut builder)?;
        let Builder { mesh, origin } = builder;
        let Some(origin) = origin.filter(|_| mesh.vertices.array_windows().any(|[a, b]| a.position != b.position))
        else {
            refuse!("it has no triangles");
        };
        left_out.warn(path);
        Ok((mesh, origin))
    })
}

/// The buffers, material libraries and textures that a mesh names, drawn or not.
pub(super) fn files_named_by(path: &Path) -> Attempt<Vec<PathBuf>> {
    let mut reader = file::open(path)?;
    match format_of(&mut reader)? {
        Format::Gltf => gltf::files_named_by(path, reader),
        Format::Obj => obj::files_named_by(path, reader),
    }
}

enum Format {
    Gltf,
    Obj,
}

fn format_of(reader: &mut impl BufRead) -> Attempt<Format> {
    let start = file::text(reader.fill_buf()?);
    if start.starts_with("glTF") || start.trim_start().starts_with('{') {
        Ok(Format::Gltf)
    } else if start.trim_end_matches('\0').contains('\0') {
        refuse!("it is not a glTF, GLB or OBJ mesh; export it as one of those")
    } else {
        Ok(Format::Obj)
    }
}
