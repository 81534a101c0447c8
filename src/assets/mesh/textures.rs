use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;

use crate::assets::error::{Attempt, reading};
use crate::assets::picture::Content;
use crate::assets::{AlphaMode, Material, Mesh, Picture};

/// The files that a mesh is drawn without, by cause.
#[derive(Default)]
pub struct LeftOut(BTreeMap<String, BTreeSet<String>>);

impl LeftOut {
    pub fn add(&mut self, name: &str, cause: String) {
        self.0.entry(cause).or_default().insert(name.escape_debug().to_string());
    }

    pub fn warn(self, mesh: &Path) {
        let group = |(cause, names)| format!("{}: {cause}", Vec::from_iter(names).join(", "));
        let groups: Vec<String> = self.0.into_iter().map(group).collect();
        if !groups.is_empty() {
            log::warn!("{} is drawn without {}", mesh.display(), groups.join("; and without "));
        }
    }
}

fn slots(material: &mut Material) -> [(&mut Option<usize>, Content); 3] {
    [
        (&mut material.base_colour_texture, Content::Colour),
        (&mut material.normal_texture, Content::Data),
        (&mut material.metal_roughness_texture, Content::Data),
    ]
}

/// Decodes the textures in use, in parallel. On entry the materials hold the file's own numbers for them, which
/// `name` and `decode` understand; on return they index [`Mesh::textures`].
pub fn attach(
    mesh: &mut Mesh,
    name: impl Fn(usize) -> String + Sync,
    decode: impl Fn(usize, Content) -> Attempt<Picture> + Sync,
) -> LeftOut {
    let used = mesh.parts.iter_mut().flat_map(|part| slots(&mut part.material));
    let used: BTreeSet<_> = used.filter_map(|(slot, content)| Some(((*slot)?, content))).collect();
    let load = |(source, content)| ((source, content), reading(name(source).as_ref(), || decode(source, content)));

    let mut left_out = LeftOut::default();
    let mut places = BTreeMap::new();
    for (key, picture) in used.into_par_iter().map(load).collect::<Vec<_>>() {
        match picture {
            Ok(picture) => {
                places.insert(key, mesh.textures.len());
                mesh.textures.push(picture);
            }
            Err(error) => left_out.add(&name(key.0), error.cause),
        }
    }
    for part in &mut mesh.parts {
        let wanted = part.material;
        for (slot, content) in slots(&mut part.material) {
            *slot = slot.and_then(|source| places.get(&(source, content)).copied());
        }
        stand_in_for_missing(&wanted, &mut part.material);
    }
    left_out
}

/// Factors are usually 1 where a texture holds the real values. Alone, they would make a pure white metal.
fn stand_in_for_missing(wanted: &Material, material: &mut Material) {
    let plain = Material::default();
    if wanted.base_colour_texture.is_some() && material.base_colour_texture.is_none() {
        material.base_colour *= plain.base_colour;
    }
    if wanted.metal_roughness_texture.is_some() && material.metal_roughness_texture.is_none() {
        material.metallic *= plain.metallic;
        material.roughness *= plain.roughness;
    }
}

/// What OBJ leaves unsaid shows in the texels: alpha cuts holes, and a grey bump map holds heights, not normals.
pub fn infer_roles(mesh: &mut Mesh) {
    let any = |test: fn(&[u8; 4]) -> bool| -> Vec<bool> {
        mesh.textures.iter().map(|picture: &Picture| picture.texels.iter().any(test)).collect()
    };
    let has_holes = any(|texel| texel[3] < 128);
    let has_colour = any(|texel| texel[0].abs_diff(texel[2]) > 32);
    for material in mesh.parts.iter_mut().map(|part| &mut part.material) {
        if material.base_colour_texture.is_some_and(|texture| has_holes[texture]) {
            material.alpha = AlphaMode::Mask(0.5);
        }
        material.normal_texture = material.normal_texture.filter(|&texture| has_colour[texture]);
    }
}
