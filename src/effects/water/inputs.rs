use ash::vk::ImageUsageFlags as Usage;
use glam::{Mat4, Vec3};

use crate::{
    Error, Result, choice,
    effects::{
        environment::{Environment, Sun},
        view::{ResolvedView, View},
        waves::Waves,
    },
    gpu::{Access, HostImage},
    parameters,
    parameters::Parameters,
    sea::Sea,
};

choice! {
    /// What the water pass writes. The debug views are zero where there is no water.
    #[derive(Default)]
    pub enum WaterShow {
        /// The host's picture with the water in it.
        #[default]
        Final = "final",
        /// The share of each pixel that foam hides.
        Foam = "foam",
        /// 1 − e^(−depth / 10 m), from the depth prepass.
        Depth = "depth",
        /// 0.5 + 0.5 × the normal with Y up, and in alpha the mean square slope within the pixel.
        Normal = "normal",
        /// The surface's offset from the eye in metres with Y up, and 1 in alpha.
        Position = "position",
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
    /// The orthographic matrix that drew it over the whole image, for positions as in [`View`].
    pub clip_from_world: Mat4,
}

/// The light on the water.
#[derive(Clone, Copy)]
pub struct Daylight<'a> {
    /// The sky, without its sun.
    pub environment: &'a Environment,
    /// Multiplies the sky, to match the host's units.
    pub environment_intensity: f32,
    /// The sun, with its direction in the host's axes.
    pub sun: Option<Sun>,
    /// Up to four shadow maps, such as cascades. Water is lit where all that cover it say so.
    pub shadows: &'a [SunShadow],
    /// The host's fog.
    pub fog: Fog,
}

impl<'a> Daylight<'a> {
    /// A sky and a sun, with no shadows or fog.
    pub fn new(environment: &'a Environment, sun: Option<Sun>) -> Self {
        Self { environment, environment_intensity: 1.0, sun, shadows: &[], fog: Fog::default() }
    }
}

/// The host's images for one view. All are single-sampled, and hold the whole viewport.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The opaque scene in linear light, lit as if there were no water. Sampled.
    pub scene_colour: HostImage,
    /// Its depth. Sampled.
    pub scene_depth: HostImage,
    /// Gets the scene with the water in it. A storage image of any float or UNORM format, and not
    /// `scene_colour`, whose other pixels refraction and reflection read.
    pub output: HostImage,
    /// Gets the depth of the scene with the water in it. A storage image, such as `R32_SFLOAT`.
    pub output_depth: Option<HostImage>,
}

/// All that one view of the water is drawn from.
#[derive(Clone, Copy)]
pub struct WaterFrame<'a> {
    /// The sea that `waves` were recorded from.
    pub sea: &'a Sea,
    /// Recorded earlier in this frame.
    pub waves: &'a Waves,
    /// The camera.
    pub view: View,
    /// The light.
    pub light: Daylight<'a>,
    /// The images.
    pub targets: Targets,
    /// The picture or a debug view.
    pub show: WaterShow,
}

impl<'a> WaterFrame<'a> {
    /// A frame with nothing optional in it.
    pub fn new(sea: &'a Sea, waves: &'a Waves, view: View, light: Daylight<'a>, targets: Targets) -> Self {
        Self { sea, waves, view, light, targets, show: WaterShow::Final }
    }

    /// Every host image, with its name and the use that the shading pass makes of it.
    pub(super) fn host_images(&self) -> impl Iterator<Item = (&'static str, HostImage, Access)> + Clone {
        let Targets { scene_colour, scene_depth, output, output_depth } = self.targets;
        [
            Some(("scene_colour", scene_colour, Access::COMPUTE_READ)),
            Some(("scene_depth", scene_depth, Access::COMPUTE_READ)),
            Some(("output", output, Access::COMPUTE_WRITE)),
            output_depth.map(|image| ("output_depth", image, Access::COMPUTE_WRITE)),
        ]
        .into_iter()
        .flatten()
        .chain(self.light.shadows.iter().map(|shadow| ("shadow", shadow.depth, Access::COMPUTE_READ)))
    }

    pub(super) fn check(&self, gpu: &crate::gpu::Gpu, view: &ResolvedView) -> Result<()> {
        for (index, (name, image, access)) in self.host_images().enumerate() {
            let written = access == Access::COMPUTE_WRITE;
            image.require(name, if written { Usage::STORAGE } else { Usage::SAMPLED })?;
            if name != "shadow" {
                view.require_inside(name, image.size)?;
            }
            let writable = ash::vk::FormatFeatureFlags2::STORAGE_WRITE_WITHOUT_FORMAT;
            if written && !gpu.format_features(image.format).contains(writable) {
                return Err(Error::Unsupported(format!("storage writes to {:?}, for {name}", image.format)));
            }
            if let Some((other, ..)) = self.host_images().take(index).find(|(_, other, _)| image.overlaps(other)) {
                return Err(Error::misuse(name, format!("it is the same image as {other}")));
            }
        }
        let Daylight { environment_intensity, sun, shadows, fog, .. } = self.light;
        let is_light = |light: Vec3| light.is_finite() && light.min_element() >= 0.0;
        if !is_light(Vec3::splat(environment_intensity)) {
            return Err(Error::misuse("environment_intensity", "it is negative or not finite"));
        }
        let shines = |sun: Sun| {
            sun.direction.try_normalize().is_some()
                && is_light(sun.irradiance)
                && (0.0..=1.6).contains(&sun.angular_radius)
        };
        if !sun.is_none_or(shines) {
            return Err(Error::misuse(
                "sun",
                "it needs a direction, and a finite irradiance and radius that are not negative",
            ));
        }
        if shadows.len() > 4 || shadows.iter().any(|shadow| !shadow.clip_from_world.is_finite()) {
            return Err(Error::misuse("shadow", "there may be four at most, each with a finite matrix"));
        }
        fog.validate()
    }
}
