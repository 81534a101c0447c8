//! The integration tests: one program, so that it links once. Every device runs under
//! synchronization validation, and any message fails the test.

mod assets;
mod harness;
mod synchronization;
