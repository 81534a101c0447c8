//! The water pass, measured from its own pictures.

mod bodies;
mod contract;
mod disturbance;
mod faults;
mod light;
mod optics;
pub mod rig;
mod shore;
