//! The water pass, measured from its own pictures.

mod contract;
mod faults;
mod light;
mod optics;
pub mod rig;
mod shore;
