//! The water pass, measured from its own pictures.

mod afar;
mod bodies;
mod colour;
mod composite;
pub mod contract;
mod deferred;
mod disturbance;
pub mod faults;
mod fog;
mod guides;
mod light;
mod local_lights;
mod mesh_uses;
mod optics;
mod paths;
mod planet;
mod quality;
pub mod reflections;
pub mod rig;
mod shallow;
mod shore;
mod spray;
mod triangles;
mod wake_sizes;
mod wakes;
mod zones;
mod zoom;
