//! The host's lights, shadows and fog.

use glam::{Mat4, Vec3};

use crate::{
    Error, Result,
    effects::{
        environment::{Environment, Sun},
        view,
    },
    gpu::HostImage,
    parameters,
    parameters::Parameters,
};

pub(super) const MOST_POINT_LIGHTS: usize = 16;

parameters! {
    /// A lamp over the water.
    #[derive(Copy)]
    pub struct PointLight {
        /// In the host's axes, from the view's origin.
        position: Vec3 = Vec3::Y, "m", -1e7..=1e7;
        /// The irradiance that it gives a metre away.
        intensity: Vec3 = Vec3::ONE, "", 0.0..=1e7;
        /// The size of its bulb.
        radius: f32 = 0.1, "m", 0.001..=100.0;
    }
}

parameters! {
    /// Even fog in the air over the water.
    #[derive(Copy)]
    pub struct Fog {
        /// The share of light lost in a metre.
        density: f32 = 0.0, "1/m", 0.0..=10.0;
        /// The fog's own radiance.
        colour: Vec3 = Vec3::ZERO, "", 0.0..=65_000.0;
        /// How much of the sky's colour at the horizon is added to that.
        from_sky: f32 = 1.0, "", 0.0..=1.0;
    }
}

/// One of the host's shadow maps for the sun.
#[derive(Clone, Copy, Debug)]
pub struct SunShadow {
    /// A sampled depth image, standard or reversed.
    pub depth: HostImage,
    /// The orthographic matrix that drew it over the whole image, for positions as in [`View`](crate::effects::view::View).
    pub clip_from_world: Mat4,
}

/// The light on the water.
#[derive(Clone, Copy)]
pub struct Daylight<'a> {
    /// The sky, without its sun.
    pub environment: &'a Environment,
    /// Multiplies the sky, to match the host's units.
    pub environment_intensity: f32,
    /// Multiplies all the light here, for a host whose colour image already holds its exposure.
    pub pre_exposure: f32,
    /// The sun, with its direction in the host's axes.
    pub sun: Option<Sun>,
    /// Up to four shadow maps, such as cascades. Water is lit where all that cover it say so.
    pub shadows: &'a [SunShadow],
    /// Up to 16 lamps.
    pub point_lights: &'a [PointLight],
    /// The host's fog.
    pub fog: Fog,
}

impl<'a> Daylight<'a> {
    /// A sky and a sun, with no shadows or fog.
    pub fn new(environment: &'a Environment, sun: Option<Sun>) -> Self {
        Self {
            environment,
            environment_intensity: 1.0,
            pre_exposure: 1.0,
            sun,
            shadows: &[],
            point_lights: &[],
            fog: Fog::default(),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Daylight { environment_intensity, sun, shadows, fog, .. } = *self;
        // Any more, and their products could overflow. The real sun gives 1e5 lux.
        let is_light = |light: Vec3| light.is_finite() && light.min_element() >= 0.0 && light.max_element() <= 1e9;
        for (name, scale) in [("environment_intensity", environment_intensity), ("pre_exposure", self.pre_exposure)] {
            if !is_light(Vec3::splat(scale)) {
                return Err(Error::misuse(name, "it must be from 0 to 1e9"));
            }
        }
        let shines = |sun: Sun| {
            sun.direction.try_normalize().is_some()
                && is_light(sun.irradiance)
                && (0.0..=1.6).contains(&sun.angular_radius)
        };
        if !sun.is_none_or(shines) {
            return Err(Error::misuse(
                "sun",
                "it needs a direction, an irradiance from 0 to 1e9 and a radius from 0 to 1.6",
            ));
        }
        if shadows.len() > 4 {
            return Err(Error::misuse("shadow", "there may be four at most"));
        }
        shadows.iter().try_for_each(|shadow| view::inverse("shadow", shadow.clip_from_world).map(drop))?;
        if self.point_lights.len() > MOST_POINT_LIGHTS {
            return Err(Error::misuse("point_lights", format!("there may be {MOST_POINT_LIGHTS} at most")));
        }
        self.point_lights.iter().try_for_each(PointLight::validate)?;
        fog.validate()
    }
}
