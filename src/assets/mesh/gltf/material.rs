use glam::{Affine2, Vec2, Vec4};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Value, deserialize::from_value, texture::Info};

use super::document::Document;
use crate::assets::error::Attempt;
use crate::assets::{AlphaMode, Material};

/// Which texture coordinates a material reads, and how it moves them.
#[derive(Clone, Copy, Default)]
pub struct UvMapping {
    pub set: u32,
    pub transform: Affine2,
}

/// The material, whose textures are the file's image numbers. A vertex has one pair of texture coordinates, so
/// the first texture's mapping serves them all.
pub fn convert(document: &Document, index: Option<Index<json::Material>>) -> Attempt<(Material, UvMapping)> {
    // glTF's own default is a rough white metal, which no one who leaves the material out intends.
    let Some(index) = index else { return Ok(Default::default()) };
    let source = document.get(index)?;
    let mut physical = source.pbr_metallic_roughness.clone();
    // Older downloads describe their colour only here.
    if let Some(old) = source.extensions.as_ref().and_then(|all| all.others.get("KHR_materials_pbrSpecularGlossiness"))
    {
        physical.base_color_factor.0 = from_value(old["diffuseFactor"].clone()).unwrap_or([1.0; 4]);
        physical.base_color_texture = from_value(old["diffuseTexture"].clone()).ok();
        physical.metallic_roughness_texture = None;
        physical.metallic_factor.0 = 0.0;
        physical.roughness_factor.0 = match old.get("specularGlossinessTexture") {
            Some(_) => Material::default().roughness,
            None => 1.0 - number(&old["glossinessFactor"], 1.0),
        };
    }

    let (colour, normal, metal) =
        (&physical.base_color_texture, &source.normal_texture, &physical.metallic_roughness_texture);
    let image = |texture: Option<Index<json::Texture>>| -> Attempt<_> {
        texture.map(|texture| Ok(document.get(texture)?.source.value())).transpose()
    };
    let material = Material {
        base_colour: Vec4::from(physical.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
        metallic: physical.metallic_factor.0.clamp(0.0, 1.0),
        roughness: physical.roughness_factor.0.clamp(0.0, 1.0),
        alpha: match source.alpha_mode {
            Valid(json::material::AlphaMode::Mask) => AlphaMode::Mask(source.alpha_cutoff.unwrap_or_default().0),
            // Nothing is blended, so a texture's alpha cuts holes, and plain glass stays solid.
            Valid(json::material::AlphaMode::Blend) if colour.is_some() => {
                AlphaMode::Mask(0.5 * physical.base_color_factor.0[3].clamp(0.0, 1.0))
            }
            _ => AlphaMode::Opaque,
        },
        base_colour_texture: image(colour.as_ref().map(|info| info.index))?,
        normal_texture: image(normal.as_ref().map(|info| info.index))?,
        metal_roughness_texture: image(metal.as_ref().map(|info| info.index))?,
    };

    let of_info =
        |info: &Info| mapping(info.tex_coord, info.extensions.as_ref().and_then(|all| all.others.get(TRANSFORM)));
    let of_normal = normal
        .as_ref()
        .map(|info| mapping(info.tex_coord, info.extensions.as_ref().and_then(|all| all.others.get(TRANSFORM))));
    Ok((material, colour.as_ref().or(metal.as_ref()).map(of_info).or(of_normal).unwrap_or_default()))
}

const TRANSFORM: &str = "KHR_texture_transform";

fn mapping(set: u32, transform: Option<&Value>) -> UvMapping {
    let transform = transform.unwrap_or(&Value::Null);
    let pair = |key: &str, default| Vec2::new(number(&transform[key][0], default), number(&transform[key][1], default));
    UvMapping {
        set: transform["texCoord"].as_u64().map_or(set, |set| set as u32),
        // The angle is anticlockwise in a picture whose v points down.
        transform: Affine2::from_scale_angle_translation(
            pair("scale", 1.0),
            -number(&transform["rotation"], 0.0),
            pair("offset", 0.0),
        ),
    }
}

fn number(value: &Value, default: f32) -> f32 {
    value.as_f64().map_or(default, |number| number as f32)
}
