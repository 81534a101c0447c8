//! The C interface. `include/tidewater.h` is made from this module by `scripts/c-header`, so the comments on its items
//! are written for C.
//!
//! # Safety
//! Every function has one contract: the preface of the header, in `src/capi/cbindgen.toml`. All that these bodies do
//! unsafely is to take the caller at that word, so they do not repeat it in blocks of their own.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

// The header lists its functions in this order.
mod arguments;
mod gpu;
mod handle;
mod images;
mod recording;
mod settings;
mod settings_toml;
mod status;

mod environment;
mod queries;
mod sea;
mod shore;
mod water;
mod water_frame;
mod waves;

mod composite;
mod daylight;
mod deferred;
mod dry_volumes;
mod loading;
mod mesh;
mod profiler;

mod buoyancy;
mod classic_sea;
mod depth_bake;
mod inland;
mod ripples;
mod shader_data;
mod shallow_water;
mod spray;
mod zones;

mod filters;
mod springs;
mod sprites;

pub use self::{
    buoyancy::*, classic_sea::*, composite::*, daylight::*, deferred::*, depth_bake::*, dry_volumes::*, environment::*,
    filters::*, gpu::*, handle::tw_destroy, images::*, inland::*, loading::*, mesh::*, profiler::*, queries::*,
    ripples::*, sea::*, settings::*, settings_toml::*, shader_data::*, shallow_water::*, shore::*, spray::*,
    springs::*, sprites::*, status::*, water::*, water_frame::*, waves::*, zones::*,
};
