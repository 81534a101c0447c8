//! OBJ's material libraries.

use std::path::{Path, PathBuf};

use glam::Vec3;

use super::statements::{names_a_texture, statements};
use crate::assets::error::Attempt;
use crate::assets::{Material, file};

/// One statement may name several libraries, and one name may hold spaces.
pub fn names(statement: &str) -> impl Iterator<Item = &str> {
    statement.split_inclusive(".mtl ").flat_map(|names| names.split_inclusive(".mtl\t")).map(str::trim)
}

/// Reads the library `name`. Its textures' names become relative to the mesh.
pub fn read(mesh: &Path, name: &str) -> Attempt<Vec<tobj::Material>> {
    let bytes = file::read_all(file::open(&locate(mesh, name)?)?)?;
    let text: String = statements(&file::text(&bytes)).filter_map(|it| used_statement(it.split())).collect();
    let (mut materials, _) = tobj::load_mtl_buf(&mut text.as_bytes())?;
    for texture in materials.iter_mut().flat_map(|it| [&mut it.diffuse_texture, &mut it.normal_texture]).flatten() {
        *texture = texture_name(name, texture);
    }
    Ok(materials)
}

/// The library `name`, and every texture in it.
pub fn files(mesh: &Path, name: &str) -> Attempt<Vec<PathBuf>> {
    let mut files = vec![locate(mesh, name)?];
    for statement in statements(&file::text(&file::read_all(file::open(&files[0])?)?)) {
        let (keyword, value) = statement.split();
        if names_a_texture(keyword) {
            files.extend(locate(mesh, &texture_name(name, value)));
        }
    }
    Ok(files)
}

fn texture_name(library: &str, statement: &str) -> String {
    let folder = library.rfind(['/', '\\']).map_or("", |slash| &library[..=slash]);
    format!("{folder}{}", without_options(statement))
}

/// Exporters write paths of the author's machine, so a file that is not where it is said to be is looked for
/// beside the mesh.
pub fn locate(mesh: &Path, name: &str) -> Attempt<PathBuf> {
    let stated = file::beside(mesh, name)?;
    Ok(if stated.exists() { stated } else { mesh.with_file_name(stated.file_name().unwrap_or_default()) })
}

/// Keeps the statements that matter, in the form that tobj reads: it panics on a grey such as "Kd 0.5".
fn used_statement((keyword, value): (&str, &str)) -> Option<String> {
    let value = Some(value).filter(|value| !value.is_empty())?;
    Some(match keyword.to_lowercase().as_str() {
        "newmtl" => format!("newmtl {value}\n"),
        "kd" => format!("Kd {value} {value} {value}\n"),
        "ns" => format!("Ns {value}\n"),
        "map_kd" => format!("map_Kd {value}\n"),
        "norm" | "bump" | "map_bump" => format!("bump {value}\n"),
        physical @ ("pr" | "pm") => format!("{physical} {value}\n"),
        _ => return None,
    })
}

/// The file name in a statement such as "-bm 0.5 -clamp on old wood.png".
fn without_options(mut statement: &str) -> &str {
    let mut option = "";
    while let Some((word, rest)) = statement.split_once(char::is_whitespace) {
        let is_argument = word.parse::<f32>().is_ok() || ["on", "off"].contains(&word);
        if matches!(option, "-imfchan" | "-type") {
            option = "";
        } else if word.starts_with('-') {
            option = word;
        } else if option.is_empty() || !is_argument {
            break;
        }
        statement = rest.trim_start();
    }
    statement
}

/// The nearest metal-roughness material. Its textures index `texture_names`, which grows as needed.
pub fn convert(source: &tobj::Material, texture_names: &mut Vec<String>) -> Material {
    let plain = Material::default();
    let mut texture = |name: &Option<String>| {
        let name = name.as_ref()?;
        texture_names.iter().position(|known| known == name).or_else(|| {
            texture_names.push(name.clone());
            Some(texture_names.len() - 1)
        })
    };
    let fraction = |value: f32| (!value.is_nan()).then(|| value.clamp(0.0, 1.0));
    let stated = |key: &str| fraction(source.unknown_param.get(key)?.parse().ok()?);
    // Walter et al. 2007: a Phong exponent n matches a microfacet width of sqrt(2 / (n + 2)).
    let from_exponent = source.shininess.and_then(|exponent| fraction((2.0 / (exponent + 2.0)).powf(0.25)));
    // Exporters leave Kd at black or grey where a texture replaces it.
    let colour = if source.diffuse_texture.is_some() { Some([1.0; 3]) } else { source.diffuse };
    Material {
        base_colour: colour
            .map_or(plain.base_colour, |rgb| Vec3::from(rgb.map(|it| fraction(it).unwrap_or(0.0))).extend(1.0)),
        metallic: stated("pm").unwrap_or(plain.metallic),
        roughness: stated("pr").or(from_exponent).unwrap_or(plain.roughness),
        base_colour_texture: texture(&source.diffuse_texture),
        normal_texture: texture(&source.normal_texture),
        ..plain
    }
}
