use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3};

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
}

/// A distant disc of light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The unit vector towards it.
    pub direction: Vec3,
    /// What a surface that faces it receives, in the environment's units times steradians.
    pub irradiance: Vec3,
    /// Half its apparent width, in radians.
    pub angular_radius: f32,
}
