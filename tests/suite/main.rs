//! The integration tests: one program, so that it links once. Every device runs under
//! synchronization validation, and any message fails the test.

mod archipelago;
mod assets;
#[cfg(feature = "capi")]
mod breakers;
mod capi;
mod classic_sea;
mod coast;
mod command;
mod damage;
mod depth_bake;
mod display;
mod editing;
mod environment;
mod fixtures;
mod flat;
mod harness;
mod imports;
mod keyframes;
mod level;
mod measuring;
mod metal;
mod placement;
mod queries;
mod readme;
mod ripples;
mod robustness;
mod saving;
mod scene_files;
mod shallow_water;
mod shore_foam;
mod sky;
mod stage;
mod sun;
mod surveys;
mod synchronization;
mod valley;
mod vessels;
mod vulkan_versions;
mod water;
mod waters;
mod waves;
mod zones;

// SAFETY: validation checks each shader against its bindings.
const SHADERS: tidewater::gpu::TrustedShaders = unsafe { tidewater::gpu::TrustedShaders::new() };
