//! The sky and its sun.

use std::mem::MaybeUninit;

use ash::vk;

use super::{
    TwGpu, TwImage, TwResult,
    arguments::{area, array, given, or_default, output, put, up},
    handle::{OnGpu, create},
    images::lend,
    status::guard,
};
use crate::{
    Result,
    effects::{
        environment::{Environment, LocalCubemap, Panorama, Sun},
        flat::PICTURE_READ,
    },
};

/// A cubemap whose levels are blurred for ever rougher surfaces. Making one belongs in loading, and an update may
/// run in every frame.
pub struct TwEnvironment(pub(super) OnGpu<Environment>);

/// Linear radiance from every direction, as an equirectangular picture. The top row looks up (+Y). The middle looks
/// along -Z, with +X to its right.
#[repr(C)]
pub struct TwPanorama {
    /// Texels across and down.
    pub size: [u32; 2],
    /// Red, green and blue, row by row from the top; finite and not negative.
    pub texels: *mut f32,
}

unsafe fn copied(panorama: Option<&TwPanorama>) -> Result<Panorama> {
    let &TwPanorama { size, texels } = given("panorama", panorama)?;
    Ok(Panorama { size: size.into(), texels: array("texels", texels.cast(), area(size))?.to_vec() })
}

/// A distant disc of light.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwSun {
    /// Towards it.
    pub direction: [f32; 3],
    /// What a surface that faces it receives, in the environment's units times steradians. Zero means no sun.
    pub irradiance: [f32; 3],
    /// Half its apparent width in radians; the real sun's is 0.00465.
    pub angular_radius: f32,
}

impl TwSun {
    pub(super) fn optional(self) -> Option<Sun> {
        let Self { direction, irradiance, angular_radius } = self;
        (irradiance != [0.0; 3]).then(|| Sun {
            direction: direction.into(),
            irradiance: irradiance.into(),
            angular_radius,
        })
    }
}

/// A cubemap of the scenery round one place. Places are in your axes, from the view's origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TwLocalCubemap {
    /// A sampled cube view that can be filtered, looked up by your world's directions: linear light, with premultiplied
    /// alpha that is 0 where the sky shows.
    pub colours: TwImage,
    /// Optional: a sampled cube view with the metres from `position` to the scenery in red, or 0 for the sky. Parallax
    /// then goes by them, and not by the box.
    pub distances: TwImage,
    /// Where it was drawn from.
    pub position: [f32; 3],
    /// The least corner of the box on whose inside its scenery is taken to lie.
    pub low: [f32; 3],
    /// The greatest. Two corners of zeroes mean scenery that is far away.
    pub high: [f32; 3],
    /// Multiplies its light. Zero means 1.
    pub intensity: f32,
    /// From 0 to 1: how far it has faded out.
    pub fade: f32,
}

impl TwLocalCubemap {
    pub(super) fn cubemap(&self) -> LocalCubemap {
        let corners = [self.low.into(), self.high.into()];
        LocalCubemap {
            distances: self.distances.optional(),
            bounds: ([self.low, self.high] != [[0.0; 3]; 2]).then_some(corners),
            intensity: or_default(self.intensity, 1.0),
            fade: self.fade,
            ..LocalCubemap::new(self.colours.host(), self.position.into())
        }
    }
}

/// Finds the sun, with Y up, and takes its light out of the texels, so that none is lost or counted twice.
/// A sky with no compact bright place above the horizon is left as it was, and gives a sun of zeroes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_panorama_take_sun(
    panorama: Option<&TwPanorama>,
    sun: Option<&mut MaybeUninit<TwSun>>,
) -> TwResult {
    guard(|| {
        put(sun, || {
            let mut sky = copied(panorama)?;
            sky.validate()?;
            let Some(Sun { direction, irradiance, angular_radius }) = sky.take_sun() else {
                return Ok(TwSun::default());
            };
            output("texels", given("panorama", panorama)?.texels.cast(), sky.texels.len())?
                .copy_from_slice(&sky.texels);
            Ok(TwSun { direction: direction.into(), irradiance: irradiance.into(), angular_radius })
        })
    })
}

/// Records the commands that filter a panorama, whose texels are only read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_from_panorama(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    panorama: Option<&TwPanorama>,
    environment: Option<&mut MaybeUninit<*mut TwEnvironment>>,
) -> TwResult {
    create(environment, || {
        OnGpu::recorded(gpu, commands, |recorder| Environment::from_panorama(recorder, &copied(panorama)?))
            .map(TwEnvironment)
    })
}

/// Records the commands that filter the first level of your cube, which is not needed afterwards. Its view is a cube
/// view, its range covers six layers, and its format can be filtered. `z_up` names the axes that you look it up by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_from_cubemap(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    cubemap: Option<&TwImage>,
    z_up: bool,
    environment: Option<&mut MaybeUninit<*mut TwEnvironment>>,
) -> TwResult {
    create(environment, || {
        let cubemap = given("cubemap", cubemap)?.host();
        OnGpu::recorded(gpu, commands, |recorder| Environment::from_cubemap(recorder, &cubemap, up(z_up)))
            .map(TwEnvironment)
    })
}

/// The same for your 2D image, which is laid out as a TwPanorama is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_from_panorama_image(
    gpu: Option<&TwGpu>,
    commands: vk::CommandBuffer,
    panorama: Option<&TwImage>,
    environment: Option<&mut MaybeUninit<*mut TwEnvironment>>,
) -> TwResult {
    create(environment, || {
        let panorama = given("panorama", panorama)?.host();
        OnGpu::recorded(gpu, commands, |recorder| Environment::from_panorama_image(recorder, &panorama))
            .map(TwEnvironment)
    })
}

/// Records the commands that filter all of it anew, from a cube of any size as in tw_environment_from_cubemap. It makes
/// no pipeline, allocates nothing, and keeps its size, image and view. Shaders that come earlier on the queue, in this
/// frame or one in flight, read the old sky, and later ones the new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_update_from_cubemap(
    environment: Option<&mut TwEnvironment>,
    commands: vk::CommandBuffer,
    cubemap: Option<&TwImage>,
    z_up: bool,
) -> TwResult {
    guard(|| {
        let (environment, mut recorder) = given("environment", environment)?.0.record(commands)?;
        environment.update_from_cubemap(&mut recorder, &given("cubemap", cubemap)?.host(), up(z_up))
    })
}

/// The same from an image as in tw_environment_from_panorama_image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_update_from_panorama_image(
    environment: Option<&mut TwEnvironment>,
    commands: vk::CommandBuffer,
    panorama: Option<&TwImage>,
) -> TwResult {
    guard(|| {
        let (environment, mut recorder) = given("environment", environment)?.0.record(commands)?;
        environment.update_from_panorama_image(&mut recorder, &given("panorama", panorama)?.host())
    })
}

/// Gives the cube that environment.glsl and metal.glsl read, with Y up and a linear sampler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_environment_cubemap(
    environment: Option<&TwEnvironment>,
    cubemap: Option<&mut MaybeUninit<TwImage>>,
) -> TwResult {
    guard(|| put(cubemap, || Ok(lend(given("environment", environment)?.0.effect.image(), PICTURE_READ))))
}
