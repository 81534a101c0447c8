use glam::Vec3;

use super::quality::{Budget, Quality};
use crate::{
    effects::foam::ShoreFoam,
    parameters,
    sea::{Medium, Resolution},
};

parameters! {
    /// How the water looks, and what is spent on it.
    pub struct WaterSettings {
        /// How much time it may take. The other settings hold as they stand at `high`, and the other levels scale them.
        quality: Quality = Quality::High;
        /// Overrides the level, one part at a time.
        budget: Budget = Budget::default();
        /// What is in the water.
        medium: Medium = Medium::default();
        /// Foam along shores and round objects.
        shore_foam: ShoreFoam = ShoreFoam::default();
        /// How strongly the surface bends the view of what lies under it; 1 is true to life.
        refraction: f32 = 1.0, "", 0.0..=4.0;
        /// The colour of a shore's seabed where it falls away out of the host's picture.
        hidden_bed: Vec3 = Vec3::new(0.6, 0.52, 0.38), "linear RGB", 0.0..=1.0;
        /// Whether the host's scene is mirrored where the screen shows it. At `low`, also set `budget.screen_reflections`.
        screen_reflections: bool = true;
        /// Sunlight scattered through crests.
        crest_glow: f32 = 1.0, "", 0.0..=10.0;
        /// How much gusts vary the roughness from place to place.
        gusts: f32 = 0.6, "", 0.0..=1.0;
        /// The strength of caustics, and of the shafts of light under water; 0 for none. At `low`, also set `budget.caustics`.
        caustics: f32 = 1.0, "", 0.0..=2.0;
        /// Texels along a side of the caustics' map, at `high`.
        caustics_resolution: u32 = 384, "texels", 32.0..=2048.0;
        /// How much spray and how many bubbles gales, surf, rocks and falls make; 0 for none. At `low`, also set `budget.spray`.
        spray: f32 = 1.0, "", 0.0..=10.0;
        /// How much the swash darkens the ground that it wets; 0 for a host that does so itself.
        wet_ground: f32 = 0.4, "", 0.0..=1.0;
        /// The most texels along a side of the grids that give the surface its shape, at `high`.
        grid_resolution: u32 = 384, "texels", 64.0..=768.0;
    }
}

impl WaterSettings {
    /// What it spends, with no part left to the level.
    pub fn spending(&self) -> Budget {
        self.budget.at(self.quality)
    }

    /// What to make [`Waves`](crate::effects::waves::Waves) with, for a sea of this resolution. All views share them, so
    /// the host applies this part of the budget.
    pub fn wave_resolution(&self, of_sea: Resolution) -> Resolution {
        const ALL: [Resolution; 4] = [Resolution::R128, Resolution::R256, Resolution::R512, Resolution::R1024];
        // The casts stop at zero and at their largest value.
        let halvings = (-self.spending().waves.log2()).round() as usize;
        ALL[(of_sea as usize).saturating_sub(halvings)]
    }

    /// `grid_resolution` at this quality, which also suits a [`MeshDesc`](super::MeshDesc).
    pub fn grid_side(&self) -> u32 {
        scaled(self.grid_resolution, self.spending().grid).clamp(64, 768)
    }

    /// `caustics_resolution` at this quality.
    pub(super) fn caustics_side(&self) -> u32 {
        scaled(self.caustics_resolution, self.spending().caustics).clamp(32, 2048)
    }
}

fn scaled(texels: u32, share: f32) -> u32 {
    (texels as f32 * share).round() as u32
}
