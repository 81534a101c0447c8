use glam::Vec3;

use crate::{effects::foam::ShoreFoam, parameters, sea::Medium};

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
        hidden_bed: Vec3 = Vec3::new(0.6, 0.52, 0.38), "linear RGB", 0.0..=1.0;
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
