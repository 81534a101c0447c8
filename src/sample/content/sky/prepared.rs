use std::f32::consts::PI;

use glam::{UVec2, Vec3};
use half::f16;
use rayon::prelude::*;

use super::{
    backdrop::{Layout, Rows, encode, turn},
    generate::{Generator, mood},
    tiles::{Sight, Tiles},
};
use crate::{
    effects::environment::{Panorama, Sun, luminance},
    scene::Sky,
};

/// The radiance of white matt paint that faces up in the sun.
const SUNLIT_WHITE: f32 = 1.25;
/// The most that the sky's mean radiance is raised to, so that a sky with little sun does not burn out.
const BRIGHTEST_SKY: f32 = 0.7;
/// An 8-bit picture has lost its sun's light. It is given this many times the sky's irradiance.
const CLIPPED_SUN: f32 = 2.5;
/// A file is shrunk to this, which keeps the backdrop within 256 MiB.
const LARGEST_PICTURE: UVec2 = UVec2::new(8192, 4096);
/// An environment is filtered from no more than this, and the sun is still several texels across.
const LARGEST_LIGHT: UVec2 = UVec2::new(2048, 1024);

/// The sky as the camera sees it.
pub(crate) enum Backdrop {
    Picture(Vec<[f16; 4]>),
    Generated(Box<Tiles>),
}

/// All of a sky's work that needs no device.
pub(crate) struct PreparedSky {
    pub(crate) light: Panorama,
    pub(crate) sun: Sun,
    pub(crate) layout: Layout,
    pub(crate) backdrop: Backdrop,
    pub(crate) fog_density: f32,
}

impl PreparedSky {
    /// From a picture, or else generated. The sky's values are in range.
    pub(crate) fn new(sky: &Sky, picture: Option<Panorama>) -> Self {
        picture.map_or_else(|| Self::generated(sky), |picture| Self::of_picture(sky, picture))
    }

    /// Does ahead what `Lighting::reveal` would.
    pub(crate) fn seen(mut self, sight: Sight) -> Self {
        if let Backdrop::Generated(tiles) = &mut self.backdrop {
            tiles.trace(sight);
        }
        self
    }

    fn generated(sky: &Sky) -> Self {
        let generator = Generator::new(sky);
        let (mut light, mut sun, layout) = (generator.panorama(), generator.sun(), generator.backdrop);
        let scale = sky.intensity * to_daylight(&light, &sun, BRIGHTEST_SKY * mood(sky));
        multiply(&mut light, &mut sun, scale);
        Self {
            light,
            sun,
            layout,
            backdrop: Backdrop::Generated(Box::new(Tiles::new(generator, scale))),
            fog_density: sky.fog_density(),
        }
    }

    fn of_picture(sky: &Sky, picture: Panorama) -> Self {
        let picture = if picture.size.cmpgt(LARGEST_PICTURE).any() { picture.shrunk(LARGEST_PICTURE) } else { picture };
        let mut light = picture.shrunk(LARGEST_LIGHT);
        let found = sun_of_picture(&mut light);
        let alignment = found
            .filter(|_| sky.align_sun)
            .map_or(0.0, |sun| sky.sun_azimuth.to_radians() - sun.direction.x.atan2(-sun.direction.z));
        let angle = turn(&mut light.texels, light.size.x, sky.rotation.to_radians() + alignment);
        let mut sun = found.unwrap_or(Sun::NONE);
        sun.direction = sun.direction.rotate_y(-angle);
        let scale = sky.intensity * if sky.normalise { to_daylight(&light, &sun, BRIGHTEST_SKY) } else { 1.0 };
        multiply(&mut light, &mut sun, scale);
        // The picture shows its own sun.
        let mut texels: Vec<_> = picture.texels.par_iter().map(|texel| encode(texel.extend(0.0), scale)).collect();
        turn(&mut texels, picture.size.x, angle);
        Self {
            light,
            sun,
            layout: Layout { size: picture.size, rows: Rows::EVEN },
            backdrop: Backdrop::Picture(texels),
            fog_density: sky.fog_density(),
        }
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

/// The scale that brings both to the standard brightness.
fn to_daylight(panorama: &Panorama, sun: &Sun, brightest_sky: f32) -> f32 {
    let sky = sky_irradiance(panorama) / PI;
    let white = sky + luminance(sun.irradiance) * sun.direction.y.max(0.0) / PI;
    // A black sky stays black.
    Some((SUNLIT_WHITE / white).min(brightest_sky / sky)).filter(|scale| scale.is_finite()).unwrap_or(1.0)
}

fn multiply(panorama: &mut Panorama, sun: &mut Sun, scale: f32) {
    // A file that keeps its own brightness may hold more than the water takes.
    const BRIGHTEST: Vec3 = Vec3::splat(1e9);
    panorama.texels.iter_mut().for_each(|texel| *texel = (*texel * scale).min(BRIGHTEST));
    sun.irradiance = (sun.irradiance * scale).min(BRIGHTEST);
}
