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
        /// The linear colour that deep water has under white light. Below 0, the clarity gives it.
        colour: Vec3 = Vec3::NEG_ONE, "linear RGB", -1.0..=1.0;
        /// How far one sees under water, where 5% of a contrast is left. At 0, the clarity gives it.
        visibility: f32 = 0.0, "m", 0.0..=1000.0;
        /// Absorption on top of that.
        absorption: Vec3 = Vec3::ZERO, "1/m", 0.0..=100.0;
        /// Scattering on top of that.
        scattering: Vec3 = Vec3::ZERO, "1/m", 0.0..=100.0;
        /// The colour and brightness of the light that deep water gives off by itself, in the sky's units of radiance.
        emission: Vec3 = Vec3::ZERO, "linear RGB", 0.0..=1e6;
        /// The linear colour of its foam and spray.
        foam_colour: Vec3 = Vec3::ONE, "linear RGB", 0.0..=1.0;
    }
}
