//! Records a scene's frames: the opaque stage, the water over it, and the picture that is made of their light.

mod classic;
mod display;
mod drawer;
mod flat;
mod flood;
mod lighting;
pub mod live;
pub mod maps;
mod ocean;
mod own_map;
mod pictures;
mod preparation;
mod rainfall;
mod screen;
mod seascape;
mod showroom;
mod sounding;
pub mod stage;
mod wakes;

pub use drawer::Drawer;
pub use lighting::{Lighting, SkyData};
pub use pictures::{Renderer, WHOLE_FRAME};
pub use preparation::Preparation;
pub use screen::{Overlay, OverlayVertex, Screen};
pub use sounding::shallows_at;
