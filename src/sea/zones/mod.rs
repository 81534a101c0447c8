//! Zones: local edits to the water, each a shape, a feather, an order and what it does.

mod edit;
mod list;
mod plan;
mod shape;
pub(crate) mod slabs;
mod sum;

pub(crate) use edit::Reach;
pub use edit::ZoneEdit;
pub(crate) use list::Placed;
pub use list::{Zone, Zones};
pub use plan::{ZonePlace, ZonePlan};
pub use shape::{Knot, ZoneShape};
pub(crate) use sum::{Zoned, spiral_clock};
