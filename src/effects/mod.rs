//! The effects. Each records into a [`Recorder`](crate::gpu::Recorder) and owns what it needs.

pub mod classic_sea;
pub mod depth_bake;
pub mod environment;
pub mod flat;
pub mod foam;
pub mod metal;
mod noise;
pub mod ripples;
pub mod view;
pub mod water;
pub mod waves;
