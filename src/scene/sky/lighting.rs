use std::f32::consts::PI;

use glam::{UVec2, Vec3, Vec4};

use super::{
    Sky,
    backdrop::{Backdrop, turn},
    generate::{generate, mood},
};
use crate::{
    assets::load_environment,
    effects::environment::{Environment, Panorama, Sun, luminance, upload_radiance},
    gpu::{Image, Recorder, Sampled, Sampler},
    parameters::Parameters,
    scene::Result,
    shader_struct,
};

/// The radiance of white matt paint that faces up in the sun.
const SUNLIT_WHITE: f32 = 1.25;
/// The most that the sky's mean radiance is raised to, so that a sky with little sun does not burn out.
const BRIGHTEST_SKY: f32 = 0.7;
/// An 8-bit picture has lost its sun's light. It is given this many times the sky's irradiance.
const CLIPPED_SUN: f32 = 2.5;
/// A file is shrunk to this, which keeps the backdrop within 256 MiB.
const LARGEST_PICTURE: UVec2 = UVec2::new(8192, 4096);

shader_struct! {
    /// `SkyData` in `shaders/scene/sky.glsl`.
    pub struct SkyData {
        sun_direction: Vec3,
        sun_radius: f32,
        disc_radiance: Vec3,
        horizon: f32,
        crowding: f32,
        _padding: Vec3,
    }
}

/// A [`Sky`] on the GPU, scaled to one standard brightness.
pub struct Lighting {
    /// All the light but the sun's.
    pub environment: Environment,
    /// Its irradiance is zero if the sky has none.
    pub sun: Sun,
    /// For `sky_backdrop` in `shaders/scene/sky.glsl`, with [`Self::backdrop`].
    pub data: SkyData,
    backdrop: Image,
}

impl Lighting {
    /// Loads or generates the sky, and records the commands that upload and filter it.
    pub fn new(recorder: &mut Recorder<'_>, sky: &Sky) -> Result<Self> {
        sky.validate()?;
        Self::with_picture(recorder, sky, sky.file.as_deref().map(load_environment).transpose()?)
    }

    /// The same with a picture in place of the sky's file.
    pub(crate) fn with_picture(recorder: &mut Recorder<'_>, sky: &Sky, picture: Option<Panorama>) -> Result<Self> {
        let (mut angle, mut brightest) = (sky.rotation.to_radians(), BRIGHTEST_SKY);
        let (mut backdrop, mut panorama, mut sun) = if let Some(picture) = picture {
            let mut panorama = picture.shrunk(LARGEST_PICTURE);
            let backdrop = Backdrop::of_picture(&panorama);
            let sun = sun_of_picture(&mut panorama);
            if let Some(sun) = sun.filter(|_| sky.align_sun) {
                angle += sky.sun_azimuth.to_radians() - sun.direction.x.atan2(-sun.direction.z);
            }
            (backdrop, panorama, sun.unwrap_or(Sun::NONE))
        } else {
            let (backdrop, sun) = generate(sky);
            brightest *= mood(sky);
            let panorama = backdrop.panorama(1024);
            (backdrop, panorama, sun)
        };
        let angle = turn(&mut panorama.texels, panorama.size.x, angle);
        turn(&mut backdrop.texels, backdrop.size.x, angle);
        sun.direction = sun.direction.rotate_y(-angle);

        let scale = standard_scale(&panorama, &sun, brightest);
        panorama.texels.iter_mut().for_each(|texel| *texel *= scale);
        sun.irradiance *= scale;
        // Logarithms, so that magnifying a very bright texel does not ring.
        let encode = |texel: &Vec4| (1.0 + scale * texel.truncate()).log2().extend(texel.w);
        Ok(Self {
            environment: Environment::from_panorama(recorder, &panorama)?,
            sun,
            data: SkyData {
                sun_direction: sun.direction,
                sun_radius: sun.angular_radius,
                disc_radiance: sun.irradiance / (PI * sun.angular_radius.powi(2)),
                horizon: backdrop.rows.horizon,
                crowding: backdrop.rows.crowding,
                ..Default::default()
            },
            backdrop: upload_radiance(recorder, "backdrop", backdrop.size, backdrop.texels.iter().map(encode))?,
        })
    }

    /// For `sky_backdrop` in `shaders/scene/sky.glsl`, in a compute or fragment shader.
    pub fn backdrop(&self) -> Sampled {
        self.backdrop.sampled(Sampler::LinearRepeat)
    }
}

fn sun_of_picture(panorama: &mut Panorama) -> Option<Sun> {
    let clipped = panorama.is_clipped();
    let sun = panorama.take_sun()?;
    if !clipped {
        return Some(sun);
    }
    // What rises above a blue sky to white is orange, and far wider than the sun that bleached it.
    let irradiance = Vec3::new(1.05, 1.0, 0.9) * CLIPPED_SUN * sky_irradiance(panorama);
    Some(Sun { irradiance, angular_radius: sun.angular_radius.min(4.0 * Sun::TRUE_RADIUS), ..sun })
}

fn sky_irradiance(panorama: &Panorama) -> f32 {
    luminance(panorama.shrunk(UVec2::new(128, 64)).irradiance(Vec3::Y))
}

fn standard_scale(panorama: &Panorama, sun: &Sun, brightest_sky: f32) -> f32 {
    let sky = sky_irradiance(panorama) / PI;
    let white = sky + luminance(sun.irradiance) * sun.direction.y.max(0.0) / PI;
    let scale = (SUNLIT_WHITE / white).min(brightest_sky / sky);
    // A black sky stays black.
    if scale.is_finite() { scale } else { 1.0 }
}
