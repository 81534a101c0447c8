//! A user's own level: meshes that stand still, and are ground.

use std::path::PathBuf;

use glam::{DMat4, DQuat, DVec3, Mat4};

use super::vessel::UpAxis;
use crate::parameters;

parameters! {
    /// A mesh that stands still, in its own units and at its own origin. It is ground, as the terrain is.
    pub struct StaticMesh {
        /// A glTF, GLB or OBJ file, or `built-in:pool`.
        file: Option<PathBuf> = None;
        /// Where its origin lies.
        position: DVec3 = DVec3::ZERO, "m", -1e7..=1e7;
        /// Its turn about that origin, anticlockwise as seen from above.
        heading: f32 = 0.0, "degrees (0 is +X, 90 is -Z)", -360.0..=360.0;
        /// The metres in one of its units: 0.01 for centimetres.
        scale: f32 = 1.0, "", 1e-4..=1e4;
        /// Which of its axes points up.
        up: UpAxis = UpAxis::Y;
    }
}

impl StaticMesh {
    /// Where it stands, if its vertices are measured from `origin` in its file.
    pub fn world_from_mesh(&self, origin: DVec3) -> Mat4 {
        let turn = DQuat::from_rotation_y(f64::from(self.heading).to_radians());
        let placed = DMat4::from_scale_rotation_translation(DVec3::splat(self.scale.into()), turn, self.position);
        (placed * DMat4::from_mat3(self.up.turn().as_dmat3()) * DMat4::from_translation(origin)).as_mat4()
    }
}
