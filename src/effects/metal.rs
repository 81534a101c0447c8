//! Metal that mirrors an [`Environment`](super::environment::Environment). The shading is in
//! `shaders/include/metal.glsl`, for a host's own shaders; this module makes its `TwMetal`.

use glam::{Vec3, Vec4};

use crate::{Result, choice, parameters, parameters::Parameters, shader_struct};

const MOST_LIGHTS: usize = 4;

choice! {
    /// How metal is shaded.
    pub enum MetalModel {
        /// GGX with split-sum image lighting.
        Physical = "physical",
        /// A mirror with bands of coloured light.
        Classic = "classic",
    }
}

choice! {
    /// What a physical metal is made of.
    pub enum MetalPreset {
        /// Warm yellow.
        Gold = "gold",
        /// Pinkish orange.
        Copper = "copper",
        /// A neutral mirror of middling brightness.
        Chrome = "chrome",
        /// Nearly white.
        Aluminium = "aluminium",
        /// Warm grey.
        Iron = "iron",
    }
}

impl MetalPreset {
    /// The share of light reflected head on, in linear sRGB.
    pub fn reflectance(self) -> Vec3 {
        match self {
            Self::Gold => Vec3::new(1.0, 0.766, 0.336),
            Self::Copper => Vec3::new(0.955, 0.638, 0.538),
            Self::Chrome => Vec3::new(0.55, 0.556, 0.554),
            Self::Aluminium => Vec3::new(0.913, 0.922, 0.924),
            Self::Iron => Vec3::new(0.531, 0.512, 0.496),
        }
    }
}

parameters! {
    /// A point light. It does not fade with distance.
    pub struct MetalLight {
        /// Where it is, in the space of the position that the shader passes.
        position: Vec3 = Vec3::new(-40.0, 30.0, 40.0), "m", -1e7..=1e7;
        /// The colour in the middle of its band.
        colour: Vec3 = Vec3::new(0.6, 0.4, 0.2), "linear RGB", 0.0..=1000.0;
    }
}

parameters! {
    /// A metal surface.
    pub struct Metal {
        /// How it is shaded.
        model: MetalModel = MetalModel::Physical;
        /// Physical: which metal it is.
        preset: MetalPreset = MetalPreset::Gold;
        /// How blurred its reflection is, from a mirror to matt.
        roughness: f32 = 0.15, "", 0.0..=1.0;
        /// Classic: the share of the environment that it reflects.
        mirror: f32 = 0.8, "", 0.0..=1.0;
        /// Classic: a colour added everywhere.
        glow: Vec3 = Vec3::new(0.1, 0.0, 0.1), "linear RGB", 0.0..=1000.0;
        /// Classic: how narrow a light's band is.
        band_sharpness: f32 = 5.0, "", 0.0..=1000.0;
        /// Classic: how fast a band fades at its sides.
        band_power: f32 = 5.0, "", 0.0..=100.0;
        /// Physical: multiplies the colours of its lights to give their irradiance.
        light_strength: f32 = 0.0, "", 0.0..=1000.0;
        /// Its lights.
        lights: Vec<MetalLight> = vec![
            MetalLight::default(),
            MetalLight { position: Vec3::new(50.0, 10.0, -20.0), colour: Vec3::new(0.15, 0.3, 0.6) },
        ], "", 0.0..=MOST_LIGHTS as f64;
    }
}

shader_struct! {
    /// `TwMetal` in `shaders/include/metal.glsl`, from [`Metal::data`].
    pub struct MetalData {
        reflectance: Vec3,
        roughness: f32,
        glow: Vec3,
        mirror: f32,
        band_sharpness: f32,
        band_power: f32,
        classic: u32,
        light_count: u32,
        light_positions: [Vec4; MOST_LIGHTS],
        light_colours: [Vec4; MOST_LIGHTS],
    }
}

impl Metal {
    /// Checks the parameters and lays them out for a shader.
    pub fn data(&self) -> Result<MetalData> {
        self.validate()?;
        let classic = self.model == MetalModel::Classic;
        let strength = if classic { 1.0 } else { self.light_strength };
        let of_lights = |field: &dyn Fn(&MetalLight) -> Vec3| {
            std::array::from_fn(|index| self.lights.get(index).map_or(Vec3::ZERO, field).extend(0.0))
        };
        Ok(MetalData {
            reflectance: self.preset.reflectance(),
            roughness: self.roughness,
            glow: self.glow,
            mirror: self.mirror,
            band_sharpness: self.band_sharpness,
            band_power: self.band_power,
            classic: classic.into(),
            light_count: if strength > 0.0 { self.lights.len() as u32 } else { 0 },
            light_positions: of_lights(&|light| light.position),
            light_colours: of_lights(&|light| strength * light.colour),
        })
    }
}
