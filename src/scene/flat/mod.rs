//! The 2D scenes. All that moves in them is a function of the time alone.

mod art;
mod board;
mod fish;
mod reef;
mod school;
mod side_view;
mod tumble;

use std::path::PathBuf;

pub(super) use reef::Reef;
pub(super) use school::Shoal;
pub(super) use side_view::SideView;

use crate::parameters;

parameters! {
    /// A picture of the user's for a 2D scene.
    pub struct SpriteFile {
        /// Replaces the fish, which it shows facing right, or in a side view the water's picture.
        file: Option<PathBuf> = None;
    }
}

parameters! {
    /// A picture of the user's for a reef's shimmer.
    pub struct NoiseFile {
        /// Tiling noise, whose red is read, to use in place of the generated net of light.
        file: Option<PathBuf> = None;
    }
}

parameters! {
    /// The fish of a `sprites` scene.
    pub struct School {
        /// How many there are.
        count: u32 = 100_000, "", 0.0..=4_000_000.0;
        /// Whether each is moved, sorted and uploaded every frame. If not, they stay on the GPU.
        moving: bool = true;
    }
}
