//! The host's point and spot lights.

use glam::{Vec3, Vec4};

use crate::{glsl::glsl_constants, parameters, shader_struct};

glsl_constants! { "include/bindings/light_tiles.glsl":
    pub(super) WORDS: u32 = TW_LIGHT_WORDS;
}

parameters! {
    /// A point or spot light with a range, over the water or in it.
    #[derive(Copy)]
    pub struct Light {
        /// In the host's axes, from the view's origin.
        position: Vec3 = Vec3::Y, "m", -1e7..=1e7;
        /// The irradiance that it gives a metre away.
        intensity: Vec3 = Vec3::ONE, "linear RGB", 0.0..=1e7;
        /// The size of its bulb.
        radius: f32 = 0.1, "m", 0.001..=100.0;
        /// It fades to nothing at this distance, by (1 − (distance / range)⁴)², and costs nothing beyond.
        range: f32 = 20.0, "m", 0.01..=1e9;
        /// Where a spot light points, in the host's axes. Of any length but 0.
        direction: Vec3 = Vec3::NEG_Y, "", -1e7..=1e7;
        /// From that direction to where it starts to fade.
        inner_angle: f32 = 0.0, "degrees", 0.0..=180.0;
        /// From that direction to its cone's edge; 180 for a point light.
        outer_angle: f32 = 180.0, "degrees", 0.1..=180.0;
    }
}

parameters! {
    /// A bare lamp with no end to its range. Every pixel pays for it, so use a [`Light`] where there are many.
    #[derive(Copy)]
    pub struct PointLight {
        /// In the host's axes, from the view's origin.
        position: Vec3 = Vec3::Y, "m", -1e7..=1e7;
        /// The irradiance that it gives a metre away.
        intensity: Vec3 = Vec3::ONE, "linear RGB", 0.0..=1e7;
        /// The size of its bulb.
        radius: f32 = 0.1, "m", 0.001..=100.0;
    }
}

impl From<PointLight> for Light {
    fn from(PointLight { position, intensity, radius }: PointLight) -> Self {
        Self { position, intensity, radius, range: 1e9, ..Self::default() }
    }
}

shader_struct! {
    /// `TwLight` in `shaders/include/lights.glsl`.
    #[doc(hidden)]
    pub struct LightData {
        position: Vec3,
        radius: f32,
        intensity: Vec3,
        range: f32,
        axis: Vec3,
        cone: f32,
        bounds: Vec4,
    }
}

impl LightData {
    pub(super) fn height(&self) -> f32 {
        self.position.y
    }
}

impl Light {
    /// The most lights that a frame takes, of both kinds together.
    pub const MOST: usize = (WORDS * u32::BITS) as usize;

    pub(super) fn is_spot(&self) -> bool {
        self.outer_angle < 180.0
    }

    /// Of a light in a view's local space, unless it cannot reach anything that lies below `ceiling`.
    #[doc(hidden)]
    pub fn data(&self, ceiling: f32) -> Option<LightData> {
        // Of the cosines between which a spot light fades.
        const SHARPEST_EDGE: f32 = 1e-6;
        let Self { position, intensity, radius, range, .. } = *self;
        let (mut axis, mut cone, mut bounds) = (Vec3::ZERO, 1.0, position.extend(range));
        if self.is_spot() {
            let [inner, outer] = [self.inner_angle, self.outer_angle].map(|angle| angle.to_radians().cos());
            let (direction, scale) = (self.direction.normalize(), (inner - outer).max(SHARPEST_EDGE).recip());
            (axis, cone) = (scale * direction, -scale * outer);
            // A sphere through a narrow cone's tip and rim is the smaller.
            if outer > 0.5 {
                bounds = (position + direction * 0.5 * range / outer).extend(0.5 * range / outer);
            }
        }
        let above = (bounds.y - ceiling).max(0.0);
        let bounds = bounds.with_y(bounds.y - above).with_w((bounds.w * bounds.w - above * above).max(0.0).sqrt());
        (bounds.w > 0.0 && intensity != Vec3::ZERO).then_some(LightData {
            position,
            radius,
            intensity,
            range,
            axis,
            cone,
            bounds,
        })
    }
}
