use glam::Vec3;

use crate::{Error, Result, parameters, parameters::Parameters, shader_struct};

parameters! {
    /// A point or spot light over the canvas, which lies at z = 0 and faces +z. Colours are linear.
    #[derive(Copy)]
    pub struct SpotLight {
        /// Where it is.
        position: Vec3 = Vec3::new(200.0, 988.0, 100.0), "canvas units", -1e7..=1e7;
        /// Where a spot light points; any length.
        direction: Vec3 = Vec3::new(1.0, -2.0, -0.6), "", -1e7..=1e7;
        /// From the cone's axis to its edge; 0 makes a point light.
        angle: f32 = 0.0, "degrees", 0.0..=90.0;
        /// Narrows the beam within the cone.
        exponent: f32 = 5.0, "", 0.0..=1000.0;
        /// Narrows highlights.
        shininess: f32 = 1.0, "", 0.0..=1000.0;
        /// Towards the viewer; any length.
        eye: Vec3 = Vec3::new(0.0, -1.0, 1.732), "", -1e7..=1e7;
        /// At a distance r, the light is divided by x + y·r + z·r². x is at least 0.001.
        attenuation: Vec3 = Vec3::new(0.5, 2e-4, 8e-5), "", 0.0..=1000.0;
        /// The light's colour on any surface that it reaches.
        ambient: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Its colour on surfaces that face it.
        diffuse: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Its colour in highlights.
        specular: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Multiplies `ambient`.
        material_ambient: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Multiplies `diffuse`.
        material_diffuse: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Multiplies `specular`.
        material_specular: Vec3 = Vec3::ONE, "linear RGB", 0.0..=100.0;
        /// Added everywhere, so that what the light misses is not black.
        fill: Vec3 = Vec3::ZERO, "linear RGB", 0.0..=100.0;
    }
}

shader_struct! {
    /// `TwSpotLight` in `shaders/include/spot_light.glsl`.
    pub struct SpotLightData {
        position: Vec3,
        cone: f32,
        direction: Vec3,
        exponent: f32,
        attenuation: Vec3,
        shininess: f32,
        eye: Vec3,
        _after_eye: u32,
        ambient: Vec3,
        _after_ambient: u32,
        diffuse: Vec3,
        _after_diffuse: u32,
        specular: Vec3,
        _after_specular: u32,
        fill: Vec3,
        _after_fill: u32,
    }
}

impl SpotLight {
    /// For shaders.
    pub fn data(&self) -> Result<SpotLightData> {
        self.validate()?;
        if self.attenuation.x < 1e-3 {
            let value = self.attenuation.x.into();
            return Err(Error::OutOfRange { name: "attenuation.x", value, min: 1e-3, max: 1000.0 });
        }
        let unit = |name, vector: Vec3| vector.try_normalize().ok_or_else(|| Error::misuse(name, "it has no length"));
        Ok(SpotLightData {
            position: self.position,
            cone: if self.angle == 0.0 { -1.0 } else { self.angle.to_radians().cos().max(0.0) },
            direction: unit("the light's direction", self.direction)?,
            exponent: self.exponent,
            attenuation: self.attenuation,
            shininess: self.shininess,
            eye: unit("the light's eye", self.eye)?,
            ambient: self.ambient * self.material_ambient,
            diffuse: self.diffuse * self.material_diffuse,
            specular: self.specular * self.material_specular,
            fill: self.fill,
            ..Default::default()
        })
    }
}
