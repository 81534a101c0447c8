use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use bytemuck::cast_slice;
use glam::{Affine2, Mat4, Vec2, Vec3};
use tobj::LoadError;

use super::geometry::Geometry;
use super::polygons::triangulate;
use super::textures::{self, LeftOut};
use super::{check_triangle_count, mtl};
use crate::assets::error::{Attempt, reading, refuse};
use crate::assets::{MAX_TRIANGLES, Material, Mesh, file, picture};

pub fn read(path: &Path, mut reader: BufReader<File>) -> Attempt<(Mesh, LeftOut)> {
    // A triangle takes two bytes at the very least.
    if reader.get_ref().metadata()?.len() > 2 * MAX_TRIANGLES as u64 {
        count_ahead(&mut reader)?;
        reader.rewind()?;
    }
    let text = tidy(&file::text(&file::read_all(reader)?));
    check_relative_indices(&text)?;

    let failed_libraries = RefCell::new(Vec::new());
    let library = |names: &Path| {
        // One statement may name several libraries, and one name may hold spaces.
        let names = names.to_string_lossy();
        let mut materials = Vec::new();
        for name in names.split_inclusive(".mtl ").map(str::trim) {
            match reading(name.as_ref(), || mtl::read(path, name)) {
                Ok(more) => materials.extend(more),
                Err(error) => failed_libraries.borrow_mut().push(error),
            }
        }
        let places = materials.iter().enumerate().map(|(place, material)| (material.name.clone(), place)).collect();
        Ok((materials, places))
    };
    let options =
        tobj::LoadOptions { single_index: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let mut unread = text.as_bytes();
    let (models, materials) = tobj::load_obj_buf(&mut unread, &options, library)
        .map_err(|error| explain(error, &text[..text.len() - unread.len()]))?;
    drop(text);

    let mut texture_names = Vec::new();
    let materials: Vec<_> = materials?.iter().map(|material| mtl::convert(material, &mut texture_names)).collect();
    let mut mesh = Mesh::default();
    for model in models {
        let material = model.mesh.material_id.map(|id| materials[id]).unwrap_or_default();
        add_model(&mut mesh, &model.mesh, material)?;
    }
    if mesh.indices.is_empty() {
        refuse!("it has no triangles, or is not a glTF, GLB or OBJ mesh");
    }

    let decode = |texture: usize, content| {
        picture::decode_picture(file::open(&mtl::locate(path, &texture_names[texture])?)?, content)
    };
    let mut left_out = textures::attach(&mut mesh, |texture| texture_names[texture].clone(), decode);
    textures::infer_roles(&mut mesh);
    for error in failed_libraries.into_inner() {
        left_out.add(&error.path.to_string_lossy(), error.cause);
    }
    Ok((mesh, left_out))
}

/// Refuses a file with too many triangles without holding it in memory.
fn count_ahead(reader: &mut impl BufRead) -> Attempt<()> {
    let (mut line, mut triangles) = (Vec::new(), 0);
    while reader.read_until(b'\n', &mut line)? > 0 {
        if let [b'f', b' ' | b'\t', corners @ ..] = line.trim_ascii_start() {
            let words = corners.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            triangles += words.take_while(|word| word[0] != b'#').count().saturating_sub(2);
            check_triangle_count(triangles)?;
        }
        line.clear();
    }
    Ok(())
}

/// Each line without its comment and the space round it. A # within a name, as in "Material #25", is kept.
pub fn statements(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(|line| {
        let line = line.trim();
        let holds_name =
            || ["usemtl", "newmtl", "mtllib", "map_", "bump", "norm"].iter().any(|word| line.starts_with(word));
        line.split_once('#').filter(|_| !holds_name()).map_or(line, |(statement, _)| statement)
    })
}

/// Takes out what OBJ files hold and tobj does not read: comments after values, tabs, a nameless material, and
/// lines continued by a backslash. Every statement ends on the line where it did.
fn tidy(text: &str) -> String {
    let (mut tidied, mut continued) = (String::with_capacity(text.len()), String::new());
    for line in statements(text) {
        if let Some(start) = line.strip_suffix('\\') {
            continued.extend([start, " "]);
        } else {
            let statement = if continued.is_empty() { line } else { &format!("{continued}{line}") };
            tidied.push_str(match statement.as_bytes() {
                b"usemtl" => "usemtl (none)",
                // tobj would fill a polyline in as a face.
                [b'l', b' ' | b'\t', ..] => "",
                _ => statement,
            });
            continued.clear();
        }
        tidied.push('\n');
    }
    if tidied.contains('\t') { tidied.replace('\t', " ") } else { tidied }
}

/// tobj lets a negative index that reaches back too far wrap round.
fn check_relative_indices(text: &str) -> Attempt<()> {
    let mut counts = [0_i64; 3];
    for (number, line) in (1_u64..).zip(text.lines()) {
        match line.split_once(' ') {
            Some(("v", _)) => counts[0] += 1,
            Some(("vt", _)) => counts[1] += 1,
            Some(("vn", _)) => counts[2] += 1,
            Some(("f", corners)) if corners.contains('-') => {
                let mut indices = corners.split(' ').flat_map(|corner| corner.split('/').zip(counts));
                if let Some((index, count)) =
                    indices.find(|&(index, count)| index.parse().is_ok_and(|index: i64| index < -count))
                {
                    refuse!("line {number} has the index {index}, but only {count} of that kind come before it");
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn explain(error: LoadError, read_so_far: &str) -> String {
    let missing = |what| format!("a face uses a {what} that the file does not have");
    match error {
        LoadError::FaceVertexOutOfBounds => missing("vertex"),
        LoadError::FaceTexCoordOutOfBounds => missing("texture coordinate"),
        LoadError::FaceNormalOutOfBounds => missing("normal"),
        LoadError::FaceColorOutOfBounds => missing("vertex colour"),
        _ => {
            let line = read_so_far.lines().next_back().unwrap_or_default();
            format!("line {} is not valid OBJ ({error}): {line:.60}", read_so_far.lines().count())
        }
    }
}

fn add_model(mesh: &mut Mesh, source: &tobj::Mesh, material: Material) -> Attempt<()> {
    // If only some faces have normals or texture coordinates, tobj does not say which.
    fn if_complete<T: bytemuck::Pod>(values: &[f32], count: usize) -> &[T] {
        Some(cast_slice(values)).filter(|values| values.len() == count).unwrap_or_default()
    }
    let positions: &[Vec3] = cast_slice(&source.positions);
    let triangles = match &source.face_arities[..] {
        [] => source.indices.as_chunks().0,
        arities => &triangulate(positions, &source.indices, arities)[..],
    };
    check_triangle_count(mesh.indices.len() / 3 + triangles.len())?;
    let geometry = Geometry {
        positions,
        normals: if_complete(&source.normals, positions.len()),
        uvs: if_complete(&source.texcoords, positions.len()),
        // OBJ's v points up.
        uv_transform: Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y),
        triangles,
    };
    geometry.add_to(mesh, Mat4::IDENTITY, material)
}
