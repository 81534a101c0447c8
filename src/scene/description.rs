use super::camera::Camera;
use crate::{choice, parameters};

choice! {
    /// Which drawer a scene needs.
    pub enum Kind {
        /// The ocean, with or without an island and things afloat.
        Seascape = "seascape",
        /// The classic sea, in the same surroundings.
        ClassicSea = "classic-sea",
        /// Rows of metal objects.
        Metal = "metal",
        /// A reef from above, in 2D.
        Reef = "reef",
        /// A coast from the side, in 2D.
        WaveLine = "wave-line",
        /// Very many sprites.
        Sprites = "sprites",
    }
}

impl Kind {
    /// Whether it is drawn in 2D, with sprites.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Reef | Self::WaveLine | Self::Sprites)
    }

    /// Whether it has water that [`Show`](super::Show)'s debug views can show.
    pub fn has_debug_views(self) -> bool {
        matches!(self, Self::Seascape | Self::ClassicSea)
    }

    /// Whether a scene of this kind reads a key, such as `sea.level`, going by its table.
    pub fn uses(self, key: &str) -> bool {
        match key.split(['.', '=']).next().unwrap_or_default().trim() {
            "kind" | "display" => true,
            "camera" | "sky" => !self.is_flat(),
            "terrain" | "model" | "buoy" | "depth_map" => matches!(self, Self::Seascape | Self::ClassicSea),
            "classic_sea" | "sea_textures" => self == Self::ClassicSea,
            "exhibit" => self == Self::Metal,
            "sprite" | "spot_light" | "wobble" => self.is_flat(),
            "shimmer" | "shimmer_noise" => self == Self::Reef,
            "wave_line" | "splash" => self == Self::WaveLine,
            "school" => self == Self::Sprites,
            _ => self == Self::Seascape,
        }
    }
}

parameters! {
    /// All that a scene file says.
    pub struct Scene {
        /// What sort of scene it is.
        kind: Kind = Kind::Seascape;
        /// Where a 3D scene is seen from.
        camera: Camera = Camera::default();
        /// What surrounds and lights a 3D scene.
        sky: super::sky::Sky = Default::default();
        /// The island and its seabed.
        terrain: super::stage::Terrain = Default::default();
        /// The vessel.
        model: super::stage::Model = Default::default();
        /// The metal buoy.
        buoy: super::stage::Buoy = Default::default();
        /// Wooden crates adrift.
        crates: Vec<super::stage::Crate> = Vec::new(), "", 0.0..=1000.0;
        /// Quays and jetties, with their lamps.
        quays: Vec<super::stage::Quay> = Vec::new(), "", 0.0..=4.0;
        /// The ripples and wakes of all that floats.
        ripples: super::SceneRipples = Default::default();
        /// The rain.
        rain: crate::effects::ripples::Rain = Default::default();
        /// The waves.
        sea: crate::sea::SeaState = Default::default();
        /// How they meet the shore.
        surf: crate::sea::Surf = Default::default();
        /// How the water looks.
        water: crate::effects::water::WaterSettings = Default::default();
        /// A picture of the user's for a 2D scene.
        sprite: super::flat::SpriteFile = Default::default();
        /// The fish of a `sprites` scene.
        school: super::flat::School = Default::default();
        /// What lights a 2D scene.
        spot_light: crate::effects::flat::SpotLight = Default::default();
        /// The glints over a reef.
        shimmer: crate::effects::flat::Shimmer = Default::default();
        /// The picture that those glints are made from.
        shimmer_noise: super::flat::NoiseFile = Default::default();
        /// How sprites waver.
        wobble: crate::effects::flat::Wobble = Default::default();
        /// The water of a side view.
        wave_line: crate::effects::flat::WaveLine = Default::default();
        /// How that water answers a splash.
        splash: crate::effects::flat::Springs = Default::default();
        /// Lakes and pools.
        lakes: Vec<super::LakePlan> = Vec::new(), "", 0.0..=16.0;
        /// Rivers.
        rivers: Vec<super::RiverPlan> = Vec::new(), "", 0.0..=8.0;
        /// The baked depth map that shore foam follows.
        depth_map: super::ground_map::GroundMap = Default::default();
        /// How the classic sea looks.
        classic_sea: crate::effects::classic_sea::ClassicSeaSettings = Default::default();
        /// The classic sea's pictures.
        sea_textures: super::classic::SeaTextures = Default::default();
        /// The rows of metal objects.
        exhibit: super::exhibit::Exhibit = Default::default();
        /// How its light becomes a picture.
        display: super::display::Display = Default::default();
    }
}
