use glam::Vec3;

use crate::{
    effects::foam::ShoreFoam,
    glsl::glsl_constants,
    parameters,
    sea::{Clarity, Medium},
    shader_struct,
};

glsl_constants! { "include/optics.glsl":
    pub(super) WATER_INDEX: f32 = TW_WATER_INDEX;
}

shader_struct! {
    /// `TwMedium` in `shaders/include/optics.glsl`.
    pub struct MediumData {
        extinction: Vec3,
        light_path: f32,
        scattering: Vec3,
        _padding: u32,
    }
}

impl Medium {
    /// For shaders, under a sun this high: the sine of its elevation, or 0 for the sky alone.
    pub fn data(&self, sun_height: f32) -> MediumData {
        const PURE_ABSORPTION: Vec3 = Vec3::new(0.340, 0.0565, 0.00922);
        const PURE_SCATTERING: Vec3 = Vec3::new(0.0007, 0.0015, 0.0035);
        let (dissolved, suspended) = match self.clarity {
            Clarity::Pure => (Vec3::ZERO, Vec3::ZERO),
            Clarity::Tropical => (Vec3::new(0.005, 0.009, 0.02), Vec3::new(0.003, 0.0075, 0.011)),
            Clarity::Ocean => (Vec3::new(0.01, 0.02, 0.035), Vec3::new(0.004, 0.0055, 0.0085)),
            Clarity::Coastal => (Vec3::new(0.03, 0.06, 0.14), Vec3::new(0.028, 0.032, 0.036)),
            Clarity::Harbour => (Vec3::new(0.12, 0.22, 0.62), Vec3::new(0.1, 0.11, 0.12)),
        };
        let scattering = PURE_SCATTERING + suspended + self.scattering;
        // The mean path of an even sky's light is that of a sun 42° up.
        let height = if sun_height > 0.0 { sun_height.min(1.0) } else { 0.67 };
        MediumData {
            extinction: PURE_ABSORPTION + dissolved + self.absorption + scattering,
            light_path: (1.0 - (1.0 - height * height) / (WATER_INDEX * WATER_INDEX)).sqrt().recip(),
            scattering,
            _padding: 0,
        }
    }
}

parameters! {
    /// How the water looks, and what is spent on it.
    pub struct WaterSettings {
        /// What is in the water.
        medium: Medium = Medium::default();
        /// Foam along shores and round objects.
        shore_foam: ShoreFoam = ShoreFoam::default();
        /// How strongly waves bend the view of what lies under them; 1 is true to life.
        refraction: f32 = 1.0, "", 0.0..=4.0;
        /// The colour of a shore's seabed where it falls away out of the host's picture.
        hidden_bed: Vec3 = Vec3::new(0.6, 0.52, 0.38), "", 0.0..=1.0;
        /// Whether the host's scene is mirrored where the screen shows it.
        screen_reflections: bool = true;
        /// Sunlight scattered through crests.
        crest_glow: f32 = 1.0, "", 0.0..=10.0;
        /// How much gusts vary the roughness from place to place.
        gusts: f32 = 0.6, "", 0.0..=1.0;
        /// The strength of caustics, and of the shafts of light under water; 0 for none.
        caustics: f32 = 1.0, "", 0.0..=2.0;
        /// Texels along a side of the caustics' map.
        caustics_resolution: u32 = 384, "texels", 32.0..=2048.0;
        /// How much spray gales and breaking surf throw up; 0 for none.
        spray: f32 = 1.0, "", 0.0..=10.0;
        /// How much the swash darkens the ground that it wets; 0 for a host that does so itself.
        wet_ground: f32 = 0.4, "", 0.0..=1.0;
        /// The most texels along a side of the grids that give the surface its shape.
        grid_resolution: u32 = 384, "texels", 64.0..=768.0;
    }
}
