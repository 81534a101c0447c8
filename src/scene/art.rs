//! The pictures that a user may give the 2D scenes, the classic sea and the ocean's foam, and the fish of `sprites`.

use std::path::PathBuf;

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
    /// A picture of the user's for the ocean's foam.
    pub struct FoamTexture {
        /// A tiling picture, whose red times its alpha replaces the foam's lace. Foam covers its brightest parts first.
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

parameters! {
    /// Tiling pictures to use in place of the classic sea's generated ones.
    pub struct SeaTextures {
        /// The base colour.
        base: Option<PathBuf> = None;
        /// A tangent-space normal map, green up. Its blue is not read.
        normals: Option<PathBuf> = None;
        /// Foam: lace in red and noise in green, or grey.
        foam: Option<PathBuf> = None;
    }
}
