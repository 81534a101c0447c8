//! A scene's land.

use std::path::PathBuf;

use glam::Vec2;

use crate::parameters;

parameters! {
    /// The island and its seabed, centred on the world's origin.
    pub struct Terrain {
        /// Whether there is any land or seabed.
        enabled: bool = false;
        /// Make a wooded valley round the scene's rivers and lakes, with no sea, in place of an island.
        valley: bool = false;
        /// A plain hill in place of the generated island.
        mound: Mound = Mound::default();
        /// A picture of heights to use in place of the generated island, or of a valley's hills.
        heightmap: Option<std::path::PathBuf> = None;
        /// Shape the heightmap into an island with a beach and a lagoon. Otherwise it is used as it is.
        fit: bool = true;
        /// Take the heightmap's values as metres above 0, and its extent from a GeoTIFF's own cell size. It overrules `fit`.
        true_scale: bool = false;
        /// The distance across the island, or along the longer side of a heightmap that is not fitted and has no cell size to go by. A valley grows to hold its waters.
        extent: f32 = 300.0, "m", 20.0..=Terrain::WIDEST as f64;
        /// The summit's height above the sea.
        height: f32 = 42.0, "m", 1.0..=5000.0;
        /// For a heightmap that is not fitted, where the sea stands between its lowest value and its highest.
        sea_level: f32 = 0.2, "", 0.0..=0.99;
        /// Chooses the coast, the gullies and the trees.
        seed: u32 = 1, "", 0.0..=4294967295.0;
        /// Cells along each side of the ground, seabed included. It is rounded up to a power of two, and at true scale to what the heightmap needs, as far as 2048.
        resolution: u32 = 1024, "", 16.0..=4096.0;
        /// How thickly trees, palms and boulders stand; 0 for none.
        scatter: f32 = 1.0, "", 0.0..=2.0;
        /// Whether the land, and what stands on it, casts shadows.
        shadows: bool = true;
    }
}

impl Terrain {
    /// The most metres across it.
    pub const WIDEST: f32 = 200_000.0;

    pub(super) fn is_surveyed(&self) -> bool {
        self.true_scale && self.heightmap.is_some()
    }

    /// Whether the scene has any land.
    pub fn is_present(&self) -> bool {
        self.enabled || self.valley || self.mound.enabled || self.heightmap.is_some()
    }

    /// Samples along each side of the ground.
    pub(crate) fn side(&self) -> usize {
        self.resolution.next_power_of_two() as usize + 1
    }
}

parameters! {
    /// A further copy of the terrain, with all that grows on it.
    pub struct Island {
        /// The x and z of its middle. Its square of seabed may not overlap another's.
        position: Vec2 = Vec2::new(1000.0, 0.0), "m", -1e5..=1e5;
    }
}

parameters! {
    /// A bell-shaped hill, whose height at r from the origin is (height + depth) exp(−r² / (2 radius²)) − depth.
    pub struct Mound {
        /// Whether it takes the generated island's place. The terrain's `extent` is then the side of its seabed.
        enabled: bool = false;
        /// How far from the summit the hill is steepest.
        radius: f32 = 35.0, "m", 1.0..=5000.0;
        /// How far the seabed round it lies below the sea.
        depth: f32 = 6.0, "m", 0.1..=50.0;
    }
}

parameters! {
    /// The baked depth map that shore foam follows.
    pub struct GroundMap {
        /// A file from `tidewater bake-depth`, to use in place of a bake of the scene's ground.
        file: Option<PathBuf> = None;
        /// Texels along each side of that bake.
        resolution: u32 = 1024, "texels", 16.0..=4096.0;
    }
}
