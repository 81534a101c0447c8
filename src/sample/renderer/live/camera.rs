//! Who moves a live scene's camera: its keyframes, or the user.

use crate::scene::{Camera, Keyframe, Scene};

/// The keyframes lead the camera until something else moves it, and again once they are edited.
#[derive(Default)]
pub(super) struct Lead {
    /// The keyframes that moved it last, and where they left it.
    last: Option<(Vec<Keyframe>, Camera)>,
}

impl Lead {
    pub fn move_camera(&mut self, scene: &mut Scene, time: f64) {
        let is_taken = |(keyframes, camera): &(_, _)| *keyframes == scene.keyframes && *camera != scene.camera;
        if !scene.is_keyed("camera") {
            self.last = None;
        } else if !self.last.as_ref().is_some_and(is_taken) {
            // Keyframes that cannot be followed are reported when the frame is drawn.
            let Ok(camera) = scene.at(time).map(|now| now.camera.clone()) else { return };
            self.last = Some((scene.keyframes.clone(), camera.clone()));
            scene.camera = camera;
        }
    }
}
