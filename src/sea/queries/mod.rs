//! All the water at any point and time, on the CPU alone: the twin of `tw_sea_height`, with lakes and rivers.

mod answers;
mod breaker;
mod fourier;
mod map;
mod memory;
mod modes;
mod ray;
mod sea;
mod shallow;
mod shore_sites;
mod site;
mod surf;
mod train;

#[cfg(test)]
mod tests;
mod waters;

pub(crate) use answers::Wanted;
pub use answers::{Breaker, BreakerKind, SurfacePoint, WaterBody, WaterPoint};
pub use memory::{Detail, Queries};
pub use ray::RayHit;
pub use waters::{Surface, Waters};
