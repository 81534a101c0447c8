//! Scene files, and the sample engine that draws them through the library's public API alone.

mod afloat;
pub mod camera;
pub mod classic;
mod description;
pub mod display;
mod drawer;
mod error;
pub mod exhibit;
pub mod file;
pub mod flat;
mod floater;
pub mod ground_map;
pub mod host;
mod inland;
pub mod live;
pub mod maps;
mod ocean;
mod own_map;
mod preparation;
mod rainfall;
mod renderer;
mod screen;
mod seascape;
pub mod sky;
pub mod stage;
mod wakes;

pub use afloat::afloat;
pub use description::{Kind, Scene};
pub use drawer::{Drawer, Frame, Show};
pub use error::{Error, Result};
pub use inland::{Corner, LakePlan, RiverPlan};
pub use ocean::sea_of;
pub use preparation::Preparation;
pub use renderer::{Renderer, WHOLE_FRAME};
pub use screen::{Overlay, OverlayVertex, Screen};
pub use wakes::SceneRipples;
