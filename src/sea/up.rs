use glam::{DMat3, DVec3, Vec3};

use crate::choice;

choice! {
    /// Which axis of the host's world points up.
    #[derive(Default)]
    pub enum Up {
        /// The sea lies in the XZ plane.
        #[default]
        Y = "y",
        /// The sea lies in the XY plane.
        Z = "z",
    }
}

impl Up {
    /// The turn from the host's axes to the library's, in which Y is up. A Z-up world's (x, y, z)
    /// becomes (x, z, −y).
    pub fn level_from_world(self) -> DMat3 {
        match self {
            Self::Y => DMat3::IDENTITY,
            Self::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        }
    }

    /// A direction of the host's, with Y up.
    pub fn level(self, direction: Vec3) -> Vec3 {
        self.level_from_world().as_mat3() * direction
    }
}
