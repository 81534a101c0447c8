//! Meshes: glTF, GLB and OBJ.

mod geometry;
mod gltf;
mod mtl;
mod obj;
mod polygons;
mod textures;

use std::io::BufRead;
use std::path::Path;

use super::error::{Attempt, Result, reading, refuse};
use super::{MAX_TRIANGLES, Mesh, file};

/// Reads a glTF, GLB or OBJ file, with its materials and textures, as one static mesh.
///
/// Textures and material libraries that cannot be read are left out, and named in one `log::warn!`.
pub fn load_mesh(path: &Path) -> Result<Mesh> {
    reading(path, || {
        let mut reader = file::open(path)?;
        let start = file::text(reader.fill_buf()?);
        let (mesh, left_out) = if start.starts_with("glTF") || start.trim_start().starts_with('{') {
            gltf::read(path, reader)?
        } else if start.trim_end_matches('\0').contains('\0') {
            refuse!("it is not a glTF, GLB or OBJ mesh; export it as one of those");
        } else {
            obj::read(path, reader)?
        };
        if mesh.indices.is_empty() {
            refuse!("it has no triangles");
        }
        left_out.warn(path);
        Ok(mesh)
    })
}

fn check_triangle_count(count: usize) -> Attempt<()> {
    if count > MAX_TRIANGLES {
        refuse!("it has more than the limit of {} million triangles; simplify it", MAX_TRIANGLES / 1_000_000);
    }
    Ok(())
}
