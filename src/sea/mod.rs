//! The sea as mathematics, with no Vulkan: spectra, dispersion and wave amplitudes.
//!
//! Positions here are metres with Y up. A direction in degrees is where something travels to: 0 is
//! +X and 90 is +Z.

mod cascades;
mod depth_map;
pub mod dispersion;
mod shore;
mod spectrum;
mod state;
mod warp;
mod weather;

pub use cascades::{CASCADES, Cascade, TILE_SIZES};
pub use depth_map::DepthMap;
pub(crate) use shore::WAVES_IN_A_SET;
pub use shore::{Shore, Surf};
pub use spectrum::Spectrum;
pub use state::{GerstnerWave, Resolution, SeaState, SpectrumKind, Swell};
pub(crate) use warp::Warp;
pub use weather::{Conditions, Sea};
