use std::ops::Range;

use glam::{DVec2, UVec2, Vec2, Vec3, Vec4};

/// Eight-bit RGBA as the file holds it: straight alpha, and sRGB if it is a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Texels across and down.
    pub size: UVec2,
    /// Row by row from the top.
    pub texels: Vec<[u8; 4]>,
}

/// RGBA that holds numbers from 0 to 1 rather than colours, such as normals, foam or noise.
#[derive(Clone, Debug, PartialEq)]
pub struct DataMap {
    /// Texels across and down.
    pub size: UVec2,
    /// Row by row from the top.
    pub texels: Vec<[u16; 4]>,
    /// Whether the file had more than eight bits a channel.
    pub is_deep: bool,
}

impl DataMap {
    /// A normal map with its blue worked out from its red and green, since many keep something else there.
    pub fn with_unit_normals(mut self) -> Self {
        const TOP: f32 = u16::MAX as f32;
        for [red, green, blue, _] in &mut self.texels {
            let tilt = 2.0 * Vec2::new((*red).into(), (*green).into()) / TOP - 1.0;
            *blue = (TOP * (0.5 + 0.5 * (1.0 - tilt.length_squared()).max(0.0).sqrt())).round() as u16;
        }
        self
    }
}

/// One number a texel, at the file's full precision.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightmap {
    /// Samples across (+X) and down (+Z).
    pub size: UVec2,
    /// Row by row from the top, and finite. Black to white is 0 to 1; floats and surveys keep their values.
    pub heights: Vec<f32>,
}

impl Heightmap {
    /// The height between samples, counted from the first. The edge's heights go on for ever.
    pub fn at(&self, place: Vec2) -> f32 {
        let place = place.clamp(Vec2::ZERO, (self.size - 1).as_vec2());
        let tap = |x, y| self.sample(place.as_uvec2() + UVec2::new(x, y));
        let rows = Vec2::new(tap(0, 0), tap(0, 1)).lerp(Vec2::new(tap(1, 0), tap(1, 1)), place.x.fract());
        rows.x + (rows.y - rows.x) * place.y.fract()
    }

    pub(super) fn sample(&self, place: UVec2) -> f32 {
        let UVec2 { x, y } = place.min(self.size - 1);
        self.heights[(y * self.size.x + x) as usize]
    }
}

/// A heightmap at true scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// In metres, with north at the top.
    pub heights: Heightmap,
    /// The metres from column to column and from row to row, if the file says.
    pub cell: Option<DVec2>,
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
