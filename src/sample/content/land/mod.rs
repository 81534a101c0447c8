//! The land: its heights, generated or from a heightmap, and what grows and lies on it.

mod berth;
mod boulders;
mod build;
pub(crate) mod forest;
pub(crate) mod grid;
mod heightmap;
mod island;
mod mound;
mod palms;
mod shores;
mod site;
mod survey;
mod thicket;
mod triangles;
mod valley;

pub use berth::Berth;
pub use build::Land;
pub use grid::Grid;
pub(super) use site::{Detail, height};
