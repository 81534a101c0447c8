use std::ops::Range;

use glam::{UVec2, Vec2, Vec3, Vec4};

/// Eight-bit RGBA as the file holds it: straight alpha, and sRGB if it is a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Texels across and down.
    pub size: UVec2,
    /// Row by row from the top.
    pub texels: Vec<[u8; 4]>,
}

/// One number a texel, at the file's full precision.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    /// Samples across (+X) and down (+Z).
    pub size: UVec2,
    /// Row by row from the top, and finite. Integer files give 0 to 1; float files keep their values.
    pub heights: Vec<f32>,
}

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    /// With Y up and every node's transform applied.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// (0, 0) is the top left of a texture.
    pub uv: Vec2,
}

/// Triangles, anticlockwise from the front, with their materials.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// Shared by all parts.
    pub vertices: Vec<Vertex>,
    /// Three a triangle.
    pub indices: Vec<u32>,
    /// Runs of `indices` that share a material.
    pub parts: Vec<Part>,
    /// The pictures that materials refer to.
    pub textures: Vec<Picture>,
}

/// A run of a mesh's triangles.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its place in [`Mesh::indices`].
    pub indices: Range<u32>,
    /// How it looks.
    pub material: Material,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// There is a hole where it is below this.
    Mask(f32),
}

/// glTF's metal-roughness material. Factors multiply textures, which index [`Mesh::textures`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Linear colour and alpha.
    pub base_colour: Vec4,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: f32,
    /// Perceptual roughness.
    pub roughness: f32,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// sRGB colour and alpha.
    pub base_colour_texture: Option<usize>,
    /// Tangent-space normals, green up.
    pub normal_texture: Option<usize>,
    /// Roughness in green and metalness in blue.
    pub metal_roughness_texture: Option<usize>,
}

impl Default for Material {
    /// Matt light grey.
    fn default() -> Self {
        Self {
            base_colour: Vec4::new(0.6, 0.6, 0.6, 1.0),
            metallic: 0.0,
            roughness: 0.7,
            alpha: AlphaMode::Opaque,
            base_colour_texture: None,
            normal_texture: None,
            metal_roughness_texture: None,
        }
    }
}
