//! The 2D effects: shimmer, a point or spot light, wobble, the wave line, and sprites that carry them.
//!
//! Types named `…Draw` record inside a pass of the host's. Types named `…Filter` record one
//! dispatch, outside any pass, that reads one whole image and writes another.

mod atlas;
mod canvas;
mod images;
mod light;
mod packing;
mod painting;
mod shimmer;
mod sorter;
mod splash;
mod sprite;
mod sprite_draw;
mod wave_line;
mod wave_line_filter;
mod wobble;

pub use atlas::{Atlas, Region};
pub use canvas::{Canvas, CanvasData};
pub use images::PICTURE_READ;
pub use light::{SpotLight, SpotLightData};
pub use packing::{PackedAtlas, SpritePicture};
pub use painting::SpriteEffects;
pub use shimmer::{Shimmer, ShimmerData, ShimmerDraw, ShimmerFilter, ShimmerInputs, shimmer_noise};
pub use splash::{Splash, Springs};
pub use sprite::{Sprite, Style};
pub use sprite_draw::{KeptSprites, SpriteDraw};
pub use wave_line::{Sine, WaveLine, WaveLineData};
pub use wave_line_filter::WaveLineFilter;
pub use wobble::{Wobble, WobbleData, WobbleFilter};

use super::check_time;

/// `time · rate` in radians, wrapped while it is still f64. It lies within ±π, where Vulkan bounds
/// the error of a sine.
pub fn phase(time: f64, rate: f32) -> f32 {
    use std::f64::consts::{PI, TAU};
    ((time * f64::from(rate) + PI).rem_euclid(TAU) - PI) as f32
}
