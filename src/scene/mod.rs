//! Scene files, and the sample engine that draws them through the library's public API alone.

pub mod camera;
mod description;
mod drawer;
mod error;
pub mod host;

pub use description::{Kind, Scene};
pub use drawer::{Drawer, Frame, Show};
pub use error::{Error, Result};
