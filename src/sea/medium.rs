//! What is in the water.

use glam::Vec3;

use crate::{choice, parameters};

choice! {
    /// Kinds of natural water, from the clearest to the murkiest.
    pub enum Clarity {
        /// Water and nothing else (Pope and Fry, 1997).
        Pure = "pure",
        /// Turquoise over sand, and deep blue beyond.
        Tropical = "tropical",
        /// The darker blue of temperate open sea.
        Ocean = "ocean",
        /// Blue-green, with plankton and some silt.
        Coastal = "coastal",
        /// Green, and clear for a metre or two.
        Harbour = "harbour",
    }
}

parameters! {
    /// What is in the water. Colours are red, green and blue at 650, 550 and 450 nm.
    #[derive(Copy)]
    pub struct Medium {
        /// The kind of water to start from.
        clarity: Clarity = Clarity::Tropical;
        /// Absorption on top of that.
        absorption: Vec3 = Vec3::ZERO, "1/m", 0.0..=100.0;
        /// Scattering on top of that.
        scattering: Vec3 = Vec3::ZERO, "1/m", 0.0..=100.0;
    }
}
