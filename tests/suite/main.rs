//! The integration tests: one program, so that it links once. Every device runs under
//! synchronization validation, and any message fails the test.

mod assets;
mod command;
mod display;
mod harness;
mod scene_files;
mod synchronization;
