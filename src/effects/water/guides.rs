//! The settings of the pass that writes normals, motion vectors and the reactive mask.

use glam::{DMat4, DVec3, Mat4, UVec3, Vec2, Vec3};

use super::WaterFrame;
use crate::{
    Error, Result,
    effects::{view::ResolvedView, waves::SeaData},
    shader_struct,
};

shader_struct! {
    /// See `shaders/water/inputs.glsl`.
    pub(super) struct Guides {
        sea_before: SeaData,
        last_pixel_from_local: Mat4,
        world_from_local: Mat4,
        wanted: UVec3,
        elapsed: f32,
        eye_in_cubes: Vec3,
        _after_eye: u32,
        jitter: Vec2,
        _padding: Vec2,
    }
}

impl Guides {
    pub(super) fn new(frame: &WaterFrame<'_>, view: &ResolvedView, frame_index: u64) -> Result<Self> {
        let mut guides = Self {
            world_from_local: Mat4::from_mat3(frame.view.up.level_from_world().transpose().as_mat3()),
            wanted: UVec3::from(frame.targets.guides().map(|image| image.is_some().into())),
            eye_in_cubes: view.eye.rem_euclid(DVec3::splat(2.0)).as_vec3(),
            ..Default::default()
        };
        if frame.targets.output_motion.is_some() {
            if !frame.jitter.is_finite() {
                return Err(Error::misuse("jitter", "it is not finite"));
            }
            (guides.sea_before, guides.elapsed) = frame.waves.previous_data(frame.sea, view.eye, frame_index)?;
            let before = frame.previous_view.map(|before| before.resolve()).transpose()?;
            guides.jitter = if before.is_some() { frame.jitter } else { Vec2::ZERO };
            let before = before.unwrap_or(*view);
            let moved = DMat4::from_translation(view.eye - before.eye);
            guides.last_pixel_from_local = (before.data.pixel_from_local.as_dmat4() * moved).as_mat4();
        }
        Ok(guides)
    }
}
