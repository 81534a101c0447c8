//! glTF and GLB. The `gltf` crate parses the JSON. Its checked wrappers are not used: they refuse quantised
//! meshes, and panic on indices and offsets that are out of range.

mod accessor;
mod document;
mod draco;
mod embedded;
mod glb;
mod json;
mod material;
mod meshopt;
mod nodes;

use std::{
    collections::hash_map::{Entry, HashMap},
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use bytemuck::cast_slice;
use document::Document;
use draco::Draco;
use glam::{DMat4, Vec3};
use gltf::json::{
    Accessor, Index,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{
    geometry::{Builder, Geometry},
    textures::{self, LeftOut},
};
use crate::assets::{
    error::{Attempt, refuse},
    mesh::geometry::check_triangle_count,
};

pub fn read(path: &Path, reader: BufReader<File>, builder: &mut Builder) -> Attempt<LeftOut> {
    add_document(Document::parse(path, reader)?, builder)
}

#[cfg(feature = "scene")]
pub fn read_glb(name: &Path, bytes: &[u8], builder: &mut Builder) -> Attempt<LeftOut> {
    add_document(Document::of_glb(name, bytes)?, builder)
}

fn add_document(document: Document<'_>, builder: &mut Builder) -> Attempt<LeftOut> {
    let instances = document.hierarchy.instances(document.root.meshes.len())?;

    // Counted before any buffer is read.
    let mut total = 0_usize;
    for (&mesh, transforms) in &instances {
        for primitive in &document.get(mesh)?.primitives {
            total = total.saturating_add(triangle_count(&document, primitive)?.saturating_mul(transforms.len()));
        }
    }
    check_triangle_count(total)?;

    let mut decoded = Decoded::default();
    for (&source, transforms) in &instances {
        for primitive in &document.get(source)?.primitives {
            if triangle_count(&document, primitive)? > 0 {
                add_primitive(builder, &document, primitive, transforms, &mut decoded)?;
            }
        }
    }
    drop(decoded);
    Ok(textures::attach(
        &mut builder.mesh,
        |image| document.image_name(image),
        |image, content| document.image(image, content),
    ))
}

pub fn files_named_by(path: &Path, reader: BufReader<File>) -> Attempt<Vec<PathBuf>> {
    Ok(Document::parse(path, reader)?.named_files().collect())
}

/// Attributes by their accessor and width. Many primitives may share one.
type Decoded = HashMap<(Index<Accessor>, usize), Vec<f32>>;

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

/// Points, lines and primitives without positions have none.
fn triangle_count(document: &Document, primitive: &Primitive) -> Attempt<usize> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok(0) };
    let corners = usize::try_from(document.get(primitive.indices.unwrap_or(positions))?.count.0)?;
    Ok(match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        Valid(_) => 0,
        _ => refuse!("a primitive has a mode that glTF does not define"),
    })
}

fn add_primitive(
    builder: &mut Builder,
    document: &Document,
    primitive: &Primitive,
    transforms: &[DMat4],
    decoded: &mut Decoded,
) -> Attempt<()> {
    let (material, mapping) = material::convert(document, primitive.material)?;
    let draco = Draco::of(document, primitive)?;
    let mut keys = [None; 3];
    let wanted = [(Semantic::Positions, 3), (Semantic::Normals, 3), (Semantic::TexCoords(mapping.set), 2)];
    for (key, (semantic, width)) in keys.iter_mut().zip(wanted) {
        let Some(index) = attribute(primitive, semantic.clone()) else { continue };
        let entry = decoded.entry(*key.insert((index, width)));
        let compressed = draco.as_ref().map(|draco| draco.floats(&semantic, document.get(index)?, width));
        match (compressed.transpose()?.flatten(), entry) {
            (Some(values), entry) => _ = entry.insert_entry(values),
            (None, Entry::Occupied(_)) => {}
            (None, Entry::Vacant(entry)) => {
                let read = if width == 3 { accessor::floats::<3> } else { accessor::floats::<2> };
                entry.insert(read(document, index)?);
            }
        }
    }
    let [positions, normals, uvs] = keys.map(|key| key.map_or(&[][..], |key| &decoded[&key]));
    let (positions, normals, uvs) = (cast_slice::<_, Vec3>(positions), cast_slice(normals), cast_slice(uvs));
    for (count, what) in [(normals.len(), "normals"), (uvs.len(), "texture coordinates")] {
        if count != 0 && count != positions.len() {
            refuse!("a primitive has {} positions but {count} {what}", positions.len());
        }
    }

    let triangles = draco.map_or_else(|| triangles(document, primitive, positions.len()), |it| Ok(it.triangles()))?;
    // Compressed data may hold more than the accessors said.
    check_triangle_count(builder.mesh.indices.len() / 3 + triangles.len().saturating_mul(transforms.len()))?;
    let geometry = Geometry { positions, normals, uvs, uv_transform: mapping.transform, triangles: &triangles };
    transforms.iter().try_for_each(|&transform| geometry.add_to(builder, transform, material))
}

fn triangles(document: &Document, primitive: &Primitive, vertices: usize) -> Attempt<Vec<[u32; 3]>> {
    let corners = match primitive.indices {
        Some(indices) => accessor::indices(document, indices)?,
        None => (0..vertices as u32).collect(),
    };
    let triples = corners.array_windows();
    Ok(match primitive.mode {
        Valid(Mode::TriangleStrip) => {
            triples.enumerate().map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Valid(Mode::TriangleFan) => triples.map(|&[_, b, c]| [b, c, corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    })
}
