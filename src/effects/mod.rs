//! The effects. Each records into a [`Recorder`](crate::gpu::Recorder) and owns what it needs.

pub mod environment;
pub mod metal;
pub mod view;
