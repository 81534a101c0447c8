//! glTF and GLB. The `gltf` crate parses the JSON. Its checked wrappers are not used: they refuse quantised
//! meshes, and panic on indices and offsets that are out of range.

mod accessor;
mod document;
mod material;
mod nodes;

use std::path::Path;

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::check_triangle_count;
use super::geometry::Geometry;
use super::textures::{self, LeftOut};
use crate::assets::Mesh;
use crate::assets::error::{Attempt, refuse};
use document::Document;
use material::UvMapping;

pub fn read(path: &Path, bytes: &[u8]) -> Attempt<(Mesh, LeftOut)> {
    let document = Document::parse(path, bytes)?;
    let instances = nodes::instances(&document)?;

    // Counted before any buffer is read.
    let mut drawn = Vec::new();
    let mut total = 0_usize;
    for (mesh, transform) in instances {
        for primitive in &document.get(mesh)?.primitives {
            let count = triangle_count(&document, primitive)?;
            total = total.saturating_add(count);
            check_triangle_count(total)?;
            if count > 0 {
                drawn.push((primitive, transform));
            }
        }
    }

    let mut mesh = Mesh::default();
    for (primitive, transform) in drawn {
        let (material, mapping) = material::convert(&document, primitive.material)?;
        geometry(&document, primitive, mapping)?.add_to(&mut mesh, transform, material)?;
    }
    let left_out = textures::attach(&mut mesh, |image| document.image_name(image), |image| document.image(image));
    Ok((mesh, left_out))
}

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

fn geometry(document: &Document, primitive: &Primitive, mapping: UvMapping) -> Attempt<Geometry> {
    let vectors =
        |semantic| attribute(primitive, semantic).map_or(Ok(Vec::new()), |at| accessor::floats::<3>(document, at));
    let positions: Vec<Vec3> = bytemuck::cast_vec(vectors(Semantic::Positions)?);
    let normals: Vec<Vec3> = bytemuck::cast_vec(vectors(Semantic::Normals)?);
    let uvs = attribute(primitive, Semantic::TexCoords(mapping.set)).map(|at| accessor::floats(document, at));
    let uvs = uvs.transpose()?.unwrap_or_default();
    let uvs: Vec<Vec2> = uvs.into_iter().map(|uv| mapping.transform.transform_point2(uv.into())).collect();
    for (count, what) in [(normals.len(), "normals"), (uvs.len(), "texture coordinates")] {
        if count != 0 && count != positions.len() {
            refuse!("a primitive has {} positions but {count} {what}", positions.len());
        }
    }

    let corners = match primitive.indices {
        Some(indices) => accessor::indices(document, indices)?,
        None => (0..positions.len() as u32).collect(),
    };
    let triples = corners.array_windows().enumerate();
    let triangles = match primitive.mode {
        Valid(Mode::TriangleStrip) => {
            triples.map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
        }
        Valid(Mode::TriangleFan) => triples.map(|(_, &[_, b, c])| [b, c, corners[0]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    Ok(Geometry { positions, normals, uvs, triangles })
}
