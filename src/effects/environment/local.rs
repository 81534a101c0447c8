//! A host's cubemap of the scenery round one place.

use glam::Vec3;

use super::filter::require_cube;
use crate::{Error, Result, glsl::glsl_constant, gpu::HostImage, shader_struct};

/// In metres: where scenery with no box is taken to be.
const FAR_AWAY: f32 = 1e5;

/// A cubemap of the scenery round one place, which engines also call a reflection probe. Places are in the host's axes,
/// from the view's origin.
#[derive(Clone, Copy, Debug)]
pub struct LocalCubemap {
    /// A cube view that can be filtered, looked up by the host's world directions. It holds linear light, with
    /// premultiplied alpha that is 0 where the sky shows.
    pub colours: HostImage,
    /// A cube view with the metres from `position` to the scenery in red, or 0 for the sky. Parallax then goes by them,
    /// and not by `bounds`.
    pub distances: Option<HostImage>,
    /// Where it was drawn from.
    pub position: Vec3,
    /// The least and greatest corners of the box on whose inside its scenery is taken to lie. With none, that is far away.
    pub bounds: Option<[Vec3; 2]>,
    /// Multiplies its light.
    pub intensity: f32,
    /// From 0 to 1: how far it has faded out, to let another take its place.
    pub fade: f32,
}

shader_struct! {
    /// `TwLocalCubemap` in `shaders/include/local_cubemap.glsl`, from [`LocalCubemap::data`].
    pub struct LocalCubemapData {
        position: Vec3,
        weight: f32,
        low: Vec3,
        intensity: f32,
        high: Vec3,
        side: f32,
    }
}

impl LocalCubemap {
    /// The most that one view of the water takes.
    pub const MOST: usize = glsl_constant!("include/local_cubemap.glsl", TW_LOCAL_CUBEMAPS) as usize;

    /// With no box and no distances.
    pub fn new(colours: HostImage, position: Vec3) -> Self {
        Self { colours, distances: None, position, bounds: None, intensity: 1.0, fade: 0.0 }
    }

    /// Checks it and lays it out, for shaders whose light is multiplied by `pre_exposure`.
    pub fn data(&self, pre_exposure: f32) -> Result<LocalCubemapData> {
        self.check()?;
        let ([low, high], position, side) = (self.corners(), self.position, self.colours.size.x as f32);
        Ok(LocalCubemapData {
            position,
            weight: 1.0 - self.fade,
            low,
            intensity: pre_exposure * self.intensity,
            high,
            side,
        })
    }

    fn corners(&self) -> [Vec3; 2] {
        self.bounds.unwrap_or([self.position - FAR_AWAY, self.position + FAR_AWAY])
    }

    pub(crate) fn check(&self) -> Result<()> {
        const NAME: &str = "local cubemap";
        require_cube(NAME, &self.colours)?;
        self.distances.iter().try_for_each(|distances| require_cube("local cubemap distances", distances))?;
        let [low, high] = self.corners();
        if ![self.position, low, high].iter().all(|place| place.abs().cmple(Vec3::splat(1e9)).all()) {
            return Err(Error::misuse(NAME, "its position and its box must lie within 1e9 m of the view's origin"));
        }
        if !low.cmplt(high).all() {
            return Err(Error::misuse(NAME, format!("its box from {low} to {high} is empty")));
        }
        if !(0.0..=1e9).contains(&self.intensity) || !(0.0..=1.0).contains(&self.fade) {
            return Err(Error::misuse(NAME, "it needs an intensity from 0 to 1e9 and a fade from 0 to 1"));
        }
        Ok(())
    }
}
