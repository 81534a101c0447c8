//! A [`Medium`] as `shaders/include/optics.glsl` takes it.

use glam::Vec3;

use crate::{
    glsl::glsl_constants,
    sea::{Clarity, Medium},
    shader_struct,
};

glsl_constants! { "include/optics.glsl":
    pub(super) WATER_INDEX: f32 = TW_WATER_INDEX;
    LEAST_DIFFUSION: f32 = TW_LEAST_DIFFUSION;
    VEILING: f32 = TW_VEILING;
}

/// The share of a contrast that is left at the visibility, as the WMO defines that in air.
const LAST_CONTRAST: f32 = 0.05;
/// In metres. Less would show nothing more.
const LEAST_VISIBILITY: f32 = 0.001;
/// The share of an even sky's light that gets into the water, times that of the glow that gets straight out again.
const IN_AND_OUT: f32 = 0.934 * 0.98;
/// No channel fades more than this many times as fast as the brightest, as red does in tropical water.
const WIDEST_FADING: f32 = 8.0;
/// Water of this colour or a brighter one has the most diffusion that there is.
const MILKY: f32 = 0.5;
const MOST_DIFFUSION: f32 = 2.0;

shader_struct! {
    /// `TwMedium` in `shaders/include/optics.glsl`.
    pub struct MediumData {
        extinction: Vec3,
        light_path: f32,
        scattering: Vec3,
        diffusion: f32,
    }
}

shader_struct! {
    /// `TwDye` in `shaders/include/optics.glsl`.
    pub struct DyeData {
        emission: Vec3,
        _padding: u32,
        foam_colour: Vec3,
        _padding_after: u32,
    }
}

impl Medium {
    /// For shaders, under a sun this high: the sine of its elevation, or 0 for the sky alone.
    pub fn data(&self, sun_height: f32) -> MediumData {
        // The mean path of an even sky's light is that of a sun 42° up.
        let height = if sun_height > 0.0 { sun_height.min(1.0) } else { 0.67 };
        let light_path = (1.0 - (1.0 - height * height) / (WATER_INDEX * WATER_INDEX)).sqrt().recip();
        let natural = MediumData::natural(self.clarity, light_path);
        let water = if self.colour.max_element() < 0.0 { natural } else { natural.coloured(self.colour) };
        let wanted_fading = -LAST_CONTRAST.ln() / self.visibility.max(LEAST_VISIBILITY);
        let thickening = if self.visibility > 0.0 { wanted_fading / natural.fading() } else { 1.0 };
        MediumData {
            extinction: thickening * water.extinction + self.absorption + self.scattering,
            scattering: thickening * water.scattering + self.scattering,
            ..water
        }
    }

    /// Its emission and its foam's colour, for shaders whose light is multiplied by `pre_exposure`.
    pub fn dye(&self, pre_exposure: f32) -> DyeData {
        DyeData { emission: pre_exposure * self.emission, foam_colour: self.foam_colour, ..Default::default() }
    }
}

impl MediumData {
    fn natural(clarity: Clarity, light_path: f32) -> Self {
        const PURE_ABSORPTION: Vec3 = Vec3::new(0.340, 0.0565, 0.00922);
        const PURE_SCATTERING: Vec3 = Vec3::new(0.0007, 0.0015, 0.0035);
        let (dissolved, suspended) = match clarity {
            Clarity::Pure => (Vec3::ZERO, Vec3::ZERO),
            Clarity::Tropical => (Vec3::new(0.005, 0.009, 0.02), Vec3::new(0.003, 0.0075, 0.011)),
            Clarity::Ocean => (Vec3::new(0.01, 0.02, 0.035), Vec3::new(0.004, 0.0055, 0.0085)),
            Clarity::Coastal => (Vec3::new(0.03, 0.06, 0.14), Vec3::new(0.028, 0.032, 0.036)),
            Clarity::Harbour => (Vec3::new(0.12, 0.22, 0.62), Vec3::new(0.1, 0.11, 0.12)),
        };
        let scattering = PURE_SCATTERING + suspended;
        Self { extinction: PURE_ABSORPTION + dissolved + scattering, light_path, scattering, diffusion: 0.0 }
    }

    /// The share of a contrast that a metre of natural water takes from its clearest channel.
    fn fading(&self) -> f32 {
        self.extinction.min_element() + VEILING * self.scattering.y
    }

    /// Water that one sees as far in as in this natural water, and that has another colour. Its darker channels fade
    /// faster, by the root of their share, as they roughly do in nature, so that it also tints its shallows.
    fn coloured(&self, colour: Vec3) -> Self {
        // `tw_water_glow` of deep water, seen straight down from the air, where scattering equals extinction.
        let unit_colour = IN_AND_OUT / (4.0 * WATER_INDEX * WATER_INDEX * (1.0 + self.light_path));
        let own = unit_colour * self.scattering / self.extinction;
        let colour = Vec3::select(colour.cmplt(Vec3::ZERO), own, colour);
        let brightest = colour.max_element();
        // The guard makes black fade evenly.
        let shares = (colour + f32::MIN_POSITIVE) / (brightest + f32::MIN_POSITIVE);
        let extinction = self.fading() / shares.map(f32::sqrt).max(Vec3::splat(WIDEST_FADING.recip()));
        let diffusion = LEAST_DIFFUSION + (MOST_DIFFUSION - LEAST_DIFFUSION) * (brightest / MILKY).min(1.0);
        Self { extinction, scattering: extinction * colour / unit_colour, diffusion, ..*self }
    }
}
