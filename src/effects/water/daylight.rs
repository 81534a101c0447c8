//! The light on the water: the host's sky, sun, shadows, lamps and fog.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    fog::{Fog, FogVolume, HeightFog},
    lights::{Light, PointLight},
    loans::{Loan, Use},
    optics::WATER_INDEX,
    settings::WaterSettings,
    shadows::{MOST_SHADOW_MAPS, SunShadow},
};
use crate::{
    Error, Result,
    effects::{
        environment::{Environment, LocalCubemap, Sun},
        view::{self, Up},
    },
    parameters::Parameters,
    shader_struct,
};

/// The light on the water.
#[derive(Clone, Copy)]
pub struct Daylight<'a> {
    /// The sky, without its sun.
    pub environment: &'a Environment,
    /// Multiplies the sky, to match the host's units.
    pub environment_intensity: f32,
    /// Up to [`LocalCubemap::MOST`] of the scenery, each over those after it. Water mirrors them where the screen shows
    /// nothing.
    pub local_cubemaps: &'a [LocalCubemap],
    /// Multiplies all the light here, for a host whose colour image already holds its exposure.
    pub pre_exposure: f32,
    /// The sun, with its direction in the host's axes.
    pub sun: Option<Sun>,
    /// Up to four shadow maps, such as cascades. Water is lit where all that cover it say so.
    pub shadows: &'a [SunShadow],
    /// Point and spot lights with a range, which are culled by tile. With `point_lights`, up to [`Light::MOST`].
    pub lights: &'a [Light],
    /// Lamps with no end to their range.
    pub point_lights: &'a [PointLight],
    /// The host's even fog, and the colour of its height fog.
    pub fog: Fog,
    /// The host's height fog.
    pub height_fog: HeightFog,
    /// The host's volumetric fog.
    pub fog_volume: Option<FogVolume>,
}

impl<'a> Daylight<'a> {
    /// A sky and a sun, with no shadows or fog.
    pub fn new(environment: &'a Environment, sun: Option<Sun>) -> Self {
        Self {
            environment,
            environment_intensity: 1.0,
            local_cubemaps: &[],
            pre_exposure: 1.0,
            sun,
            shadows: &[],
            lights: &[],
            point_lights: &[],
            fog: Fog::default(),
            height_fog: HeightFog::default(),
            fog_volume: None,
        }
    }

    pub(super) fn all_lights(&self) -> impl Iterator<Item = Light> {
        self.lights.iter().copied().chain(self.point_lights.iter().copied().map(Light::from))
    }

    pub(super) fn loans(&self) -> impl Iterator<Item = Loan> + use<'a> {
        let shadows = self.shadows.iter().map(|shadow| Loan { name: "shadow", image: shadow.depth, used: Use::Map });
        let cubemaps = self.local_cubemaps.iter().flat_map(|cubemap| {
            let distances = Loan::of("local cubemap distances", cubemap.distances, Use::Map);
            Loan::of("local cubemap", Some(cubemap.colours), Use::Filtered).into_iter().chain(distances)
        });
        shadows.chain(cubemaps).chain(Loan::of("fog_volume", self.fog_volume.map(|volume| volume.image), Use::Filtered))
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
        if shadows.len() > MOST_SHADOW_MAPS {
            return Err(Error::misuse("shadow", "there may be four at most"));
        }
        shadows.iter().try_for_each(|shadow| view::inverse("shadow", shadow.clip_from_world).map(drop))?;
        if self.local_cubemaps.len() > LocalCubemap::MOST {
            return Err(Error::misuse("local_cubemaps", format!("there may be {} at most", LocalCubemap::MOST)));
        }
        self.local_cubemaps.iter().try_for_each(LocalCubemap::check)?;
        let count = self.lights.len() + self.point_lights.len();
        if count > Light::MOST {
            return Err(Error::misuse("lights", format!("there are {count}, but a frame takes {}", Light::MOST)));
        }
        self.all_lights().try_for_each(|light| light.validate())?;
        if self.lights.iter().any(|light| light.is_spot() && light.direction.try_normalize().is_none()) {
            return Err(Error::misuse("lights", "a spot light needs a direction"));
        }
        self.fog_volume.map(|volume| volume.check()).transpose()?;
        fog.validate().and_then(|()| self.height_fog.validate())
    }
}

shader_struct! {
    /// `TwDaylight` in `shaders/include/daylight.glsl`.
    pub(super) struct DaylightData {
        pub(super) sun_direction: Vec3,
        pub(super) sun_variance: f32,
        sun_irradiance: Vec3,
        sky_intensity: f32,
        sun_from_below: Vec3,
        sky_last_level: f32,
        sunbeam_slant: Vec2,
        caustics: f32,
        caustics_side: f32,
    }
}

impl DaylightData {
    pub(super) fn new(light: &Daylight<'_>, settings: &WaterSettings, up: Up) -> Self {
        // No sun is taken as smaller than ours.
        const LEAST_RADIUS: f32 = 0.0047;
        // Of a sun that has set, whose light is not refracted into the water.
        const LEAST_DIVE: f32 = 0.5;
        let sun_direction = light.sun.map_or(Vec3::Y, |sun| up.level(sun.direction).normalize());
        let sun_from_below = -(-sun_direction).refract(Vec3::Y, 1.0 / WATER_INDEX);
        Self {
            sun_direction,
            // A facet turns light by twice its tilt.
            sun_variance: (0.5 * light.sun.map_or(0.0, |sun| sun.angular_radius).max(LEAST_RADIUS)).powi(2),
            sun_irradiance: light.sun.map_or(Vec3::ZERO, |sun| light.pre_exposure * sun.irradiance),
            sky_intensity: light.pre_exposure * light.environment_intensity,
            sun_from_below,
            sky_last_level: (light.environment.image().desc().mips - 1) as f32,
            sunbeam_slant: sun_from_below.xz() / sun_from_below.y.max(LEAST_DIVE),
            caustics: settings.caustics,
            caustics_side: settings.caustics_side() as f32,
        }
    }

    /// As [`Medium::data`](super::Medium::data) takes it.
    pub(super) fn sun_height(&self) -> f32 {
        if self.sun_irradiance == Vec3::ZERO { 0.0 } else { self.sun_direction.y }
    }
}
