use super::camera::Camera;
use crate::{choice, parameters};

choice! {
    /// Which drawer a scene needs.
    pub enum Kind {
        /// The ocean, with or without an island and things afloat.
        Seascape = "seascape",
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
        /// The waves.
        sea: crate::sea::SeaState = Default::default();
        /// How they meet the shore.
        surf: crate::sea::Surf = Default::default();
        /// How the water looks.
        water: crate::effects::water::WaterSettings = Default::default();
        /// How its light becomes a picture.
        display: super::display::Display = Default::default();
    }
}
