//! What `shaders/water/motion.glsl` needs to know of the last frame.

use glam::{DMat4, Mat4, Vec2};

use super::setup::Setup;
use crate::{
    Error, Result,
    effects::surface::SurfaceData,
    gpu::{Recorder, Uniform},
    shader_struct,
};

shader_struct! {
    pub(super) struct MotionData {
        earlier: SurfaceData,
        last_pixel_from_local: Mat4,
        jitter: Vec2,
        elapsed: f32,
        outputs: u32,
    }
}

/// `outputs` are the pass's own bits for what it is to write.
pub(super) fn upload(
    recorder: &mut Recorder<'_>,
    setup: &Setup<'_>,
    outputs: u32,
    has_vectors: bool,
) -> Result<Uniform<MotionData>> {
    let Setup { frame, view, .. } = setup;
    let mut data = MotionData { outputs, ..Default::default() };
    if has_vectors {
        if !frame.jitter.is_finite() {
            return Err(Error::misuse("jitter", "it is not finite"));
        }
        (data.earlier, data.elapsed) = frame.surface().earlier_of_view(view.eye, recorder.frame(), frame.draws_sea)?;
        data.earlier.zones = setup.data.surface.zones;
        let before = frame.previous_view.map(|before| before.resolve()).transpose()?;
        data.jitter = if before.is_some() { frame.jitter } else { Vec2::ZERO };
        let before = before.unwrap_or(*view);
        let moved = DMat4::from_translation(view.eye - before.eye);
        data.last_pixel_from_local = (before.data.pixel_from_local.as_dmat4() * moved).as_mat4();
    }
    recorder.uniform(&data)
}
