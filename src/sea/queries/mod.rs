//! The surface at any point and time, on the CPU alone: the twin of `tw_sea_height`.

mod fourier;
mod map;
mod memory;
mod surf;
mod surface;

pub use memory::{Detail, Queries};
pub use surface::{Surface, SurfacePoint};

#[cfg(test)]
mod tests;
