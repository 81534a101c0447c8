//! The sea as mathematics, with no Vulkan: spectra, dispersion, wave amplitudes, height queries and buoyancy.
//!
//! Positions here are metres with Y up. A direction in degrees is where something travels to: 0 is
//! +X and 90 is +Z.

mod buoyancy;
mod cascades;
mod depth_map;
pub mod dispersion;
pub(crate) mod inland;
mod lanes;
mod looping;
mod medium;
mod planet;
mod queries;
pub(crate) mod seal;
pub(crate) mod shallows;
pub(crate) mod shore;
mod spectrum;
mod state;
mod turns;
mod up;
pub(crate) mod wakes;
mod warp;
mod weather;
mod whitecaps;
pub(crate) mod zones;

pub use buoyancy::{Body, Buoyancy, Forces, Hull};
pub(crate) use cascades::BAND_END;
pub use cascades::{CASCADES, Cascade, TILE_SIZES};
pub use depth_map::DepthMap;
pub use inland::{Bend, Corner, Course, Current, Flow, FlowMap, Freshwater, Lake, Outline, River, Station, Waterfall};
pub use looping::Loop;
pub use medium::{Clarity, Medium};
pub use planet::Planet;
pub use queries::{
    Breaker, BreakerKind, Detail, Queries, RayHit, Surface, SurfacePoint, WaterBody, WaterPoint, Waters,
};
pub use shallows::{ShallowPoint, Shallows};
pub(crate) use shore::SurfMoment;
pub use shore::{Shore, ShoreTile, Surf};
pub use spectrum::Spectrum;
pub use state::{GerstnerWave, Resolution, SeaState, SpectrumKind, Swell};
pub use up::Up;
pub use wakes::{WakePoint, Wakes};
pub(crate) use warp::Warp;
pub use weather::{Conditions, Sea};
pub use zones::{Knot, Zone, ZoneEdit, ZonePlace, ZonePlan, ZoneShape, Zones};
