use std::f32::consts::{PI, TAU};

use ash::vk;
use glam::{UVec2, Vec2, Vec3, Vec4};
use half::f16;

use crate::{
    Error, Result,
    gpu::{Access, Image, ImageDesc, Recorder},
};

/// For images that any of a host's compute or fragment shaders may sample.
pub(super) const SHADER_READ: Access = Access::COMPUTE_READ.and(Access::FRAGMENT_READ);

/// Linear radiance from every direction, as an equirectangular picture.
///
/// The top row looks up (+Y). The middle of the picture looks along −Z, with +X to its right.
#[derive(Clone, Debug)]
pub struct Panorama {
    /// Texels across and down.
    pub size: UVec2,
    /// Row by row from the top; finite and not negative.
    pub texels: Vec<Vec3>,
}

impl Panorama {
    /// The direction that the point `uv` of a panorama looks in.
    pub fn direction(uv: Vec2) -> Vec3 {
        let (east, north) = ((uv.x - 0.5) * TAU).sin_cos();
        let (level, up) = (uv.y * PI).sin_cos();
        Vec3::new(level * east, up, -level * north)
    }

    /// A picture of `radiance` at the centre of each texel.
    pub fn from_fn(size: UVec2, radiance: impl Fn(Vec3) -> Vec3) -> Self {
        let mut panorama = Self { size, texels: Vec::new() };
        panorama.texels = panorama.patches().map(|(direction, _)| radiance(direction)).collect();
        panorama
    }

    /// Refuses a picture that is empty, does not match its size, or holds NaN, infinite or negative light.
    pub fn validate(&self) -> Result<()> {
        let (UVec2 { x, y }, count) = (self.size, self.texels.len());
        if count == 0 || count as u64 != u64::from(x) * u64::from(y) {
            return Err(Error::misuse("panorama", format!("{count} texels do not make a picture of {x}x{y}")));
        }
        match self.texels.iter().find(|texel| !texel.is_finite() || texel.min_element() < 0.0) {
            Some(texel) => Err(Error::misuse("panorama", format!("a texel is {texel}, which is no amount of light"))),
            None => Ok(()),
        }
    }

    /// Each texel's direction and solid angle, in the order of `texels`.
    pub fn patches(&self) -> impl Iterator<Item = (Vec3, f32)> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |row| {
            let solid_angle = solid_angle(size, row);
            let centre = move |column| (UVec2::new(column, row).as_vec2() + 0.5) / size.as_vec2();
            (0..size.x).map(move |column| (Self::direction(centre(column)), solid_angle))
        })
    }

    /// The light that falls on a surface with this unit normal.
    pub fn irradiance(&self, normal: Vec3) -> Vec3 {
        let share = |((direction, solid_angle), texel): ((Vec3, f32), &Vec3)| {
            (texel * solid_angle * direction.dot(normal).max(0.0)).as_dvec3()
        };
        self.patches().zip(&self.texels).map(share).sum::<glam::DVec3>().as_vec3()
    }

    /// A copy of at most `limit` texels each way, each the mean of those that it replaces.
    pub fn shrunk(&self, limit: UVec2) -> Self {
        let size = self.size.min(limit.max(UVec2::ONE));
        let (from, to) = (self.size.x as usize, size.x as usize);
        let mut sums = vec![Vec4::ZERO; to * size.y as usize];
        for (row, texels) in (0..self.size.y).zip(self.texels.chunks(from.max(1))) {
            let start = row as usize * size.y as usize / self.size.y as usize * to;
            let weight = solid_angle(self.size, row);
            for (column, texel) in texels.iter().enumerate() {
                sums[start + column * to / from] += weight * texel.extend(1.0);
            }
        }
        Self { size, texels: sums.into_iter().map(|sum| sum.truncate() / sum.w).collect() }
    }
}

fn solid_angle(size: UVec2, row: u32) -> f32 {
    let height = PI / size.y as f32;
    TAU / size.x as f32 * 2.0 * (0.5 * height).sin() * ((row as f32 + 0.5) * height).sin()
}

/// How bright a linear sRGB colour looks.
pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// An RGBA16F image that compute and fragment shaders may sample. What a half float cannot hold is clipped.
pub fn upload_radiance(
    recorder: &mut Recorder<'_>,
    name: &'static str,
    size: UVec2,
    texels: impl Iterator<Item = Vec4>,
) -> Result<Image> {
    let halves = |texel: Vec4| texel.min(Vec4::splat(f16::MAX.into())).to_array().map(f16::from_f32);
    let desc = ImageDesc::new(name, size, vk::Format::R16G16B16A16_SFLOAT, vk::ImageUsageFlags::SAMPLED);
    Image::with_data(recorder, desc, &texels.map(halves).collect::<Vec<_>>(), SHADER_READ)
}
