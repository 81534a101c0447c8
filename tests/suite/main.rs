//! The integration tests: one program, so that it links once. Every device runs under
//! synchronization validation, and any message fails the test.

mod assets;
mod command;
mod display;
mod environment;
mod flat;
mod harness;
mod metal;
mod placement;
mod ripples;
mod scene_files;
mod sky;
mod stage;
mod sun;
mod synchronization;
mod water;
mod waves;
