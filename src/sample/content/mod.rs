//! Generated scenery, made on the CPU: land, props, the sky and 2D art. New scenes are built from what is here.

pub(crate) mod art;
pub(crate) mod coast;
pub(crate) mod drift;
pub mod dry_volumes;
pub(crate) mod exhibit;
pub(crate) mod fish;
pub(crate) mod floater;
pub(crate) mod flood_bed;
mod ground;
mod inland;
pub mod land;
mod level;
pub(crate) mod noise;
mod props;
pub(crate) mod set;
pub mod shapes;
pub(crate) mod shore_stream;
pub mod sky;
pub(crate) mod sweep;
pub(crate) mod tumble;
mod waters;
mod zones;

pub use ground::Ground;
pub use inland::Inland;
pub use level::Level;
pub use set::{Finish, Object, Set};
pub use shore_stream::ShoreStream;
pub use waters::Waters;
pub use zones::SceneZones;
