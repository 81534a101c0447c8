//! The effects. Each records into a [`Recorder`](crate::gpu::Recorder) and owns what it needs.

pub mod classic_sea;
pub mod depth_bake;
pub mod environment;
pub mod flat;
pub mod foam;
mod layer;
pub mod metal;
mod noise;
pub mod ripples;
mod shallow_layer;
pub mod shallow_water;
pub mod surface;
pub mod view;
pub mod water;
pub mod waves;
mod zones;

use glam::DVec3;

use crate::{Error, Result};

pub(crate) fn check_time(time: f64) -> Result<()> {
    // About 30,000 years, where an f64 still tells milliseconds apart.
    const MOST: f64 = 1e12;
    if time.abs() <= MOST {
        Ok(())
    } else {
        Err(Error::OutOfRange { name: "time", value: time, min: -MOST, max: MOST })
    }
}

pub(crate) fn check_place(what: &'static str, place: DVec3) -> Result<()> {
    // Shaders square distances, and take 1e12 m for nothing at all.
    if place.abs().cmple(DVec3::splat(1e10)).all() {
        Ok(())
    } else {
        Err(Error::misuse(what, format!("it is at {place}, but must lie within 1e10 m of 0")))
    }
}
