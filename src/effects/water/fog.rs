//! The host's fog in the air.

use glam::Vec3;

use crate::{Error, Result, gpu::HostImage, parameters, shader_struct};

parameters! {
    /// Even fog in the air over the water.
    #[derive(Copy)]
    pub struct Fog {
        /// The share of light lost in a metre.
        density: f32 = 0.0, "1/m", 0.0..=10.0;
        /// The fog's own radiance.
        colour: Vec3 = Vec3::ZERO, "linear RGB", 0.0..=65_000.0;
        /// How much of the sky's colour at the horizon is added to that.
        from_sky: f32 = 1.0, "", 0.0..=1.0;
    }
}

parameters! {
    /// More fog of the same colour, which thins with height.
    #[derive(Copy)]
    pub struct HeightFog {
        /// The share of light lost in a metre, at `height`.
        density: f32 = 0.0, "1/m", 0.0..=10.0;
        /// In the world.
        height: f64 = 0.0, "m", -1e7..=1e7;
        /// The climb over which it thins to 37%.
        thickness: f32 = 20.0, "m", 0.01..=1e6;
    }
}

/// The host's own froxel volume over the view's viewport. It comes on top of any other fog.
#[derive(Clone, Copy, Debug)]
pub struct FogVolume {
    /// A sampled 3D view. A texel holds what the fog between the eye and its centre adds in rgb, with any pre-exposure,
    /// and what it lets through in alpha.
    pub image: HostImage,
    /// The eye depths at which its third coordinate is 0 and 1.
    pub depths: [f32; 2],
    /// How that coordinate grows between them.
    pub slices: FogSlices,
}

/// How a [`FogVolume`]'s slices are spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FogSlices {
    /// Each is the same multiple of the last one's depth.
    Exponential,
    /// The way from the first depth to the second is the coordinate to this power: 1 for even slices.
    Power(f32),
}

shader_struct! {
    /// `TwFog` in `shaders/include/fog.glsl`.
    pub(super) struct FogData {
        colour: Vec3,
        from_sky: f32,
        density: f32,
        height_density: f32,
        height: f32,
        falloff: f32,
        volume_near: f32,
        volume_scale: f32,
        volume_power: f32,
        _padding: u32,
    }
}

impl FogVolume {
    pub(super) fn check(&self) -> Result<()> {
        let ([_, scale, power], [near, far]) = (self.mapping(), self.depths);
        let is_spaced = matches!(self.slices, FogSlices::Exponential) || (0.01..=100.0).contains(&power);
        if near >= 0.0 && far > near && scale > 0.0 && scale.is_finite() && is_spaced {
            return Ok(());
        }
        let problem =
            "its depths must be finite and rise from 0, or from above it if exponential, and a power be 0.01 to 100";
        Err(Error::misuse("fog_volume", problem))
    }

    fn mapping(&self) -> [f32; 3] {
        let [near, far] = self.depths;
        match self.slices {
            FogSlices::Exponential => [near, (far / near).log2().recip(), 0.0],
            FogSlices::Power(power) => [near, (far - near).recip(), power.recip()],
        }
    }
}

impl FogData {
    /// For an eye at this height in the world.
    pub(super) fn new(
        even: Fog,
        by_height: HeightFog,
        volume: Option<FogVolume>,
        eye_height: f64,
        exposure: f32,
    ) -> Self {
        let [volume_near, volume_scale, volume_power] = volume.map(|volume| volume.mapping()).unwrap_or_default();
        Self {
            colour: exposure * even.colour,
            from_sky: even.from_sky,
            density: even.density,
            height_density: by_height.density,
            height: (by_height.height - eye_height) as f32,
            falloff: by_height.thickness.recip(),
            volume_near,
            volume_scale,
            volume_power,
            _padding: 0,
        }
    }
}
