//! Every effect under failing calls, wild values and long runs.

pub mod device;
mod failures;
mod flat;
mod flood;
mod game;
mod ground;
mod ocean;
mod safe_calls;
mod soak;
mod stalls;
mod wild;
