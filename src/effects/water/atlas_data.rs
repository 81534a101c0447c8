//! What the shaders are told of the reflection atlas.

use glam::{Vec2, Vec3};

use crate::shader_struct;

shader_struct! {
    /// `TwReflectionAtlas` in `shaders/include/reflection_atlas.glsl`.
    pub(super) struct AtlasData {
        pub(super) band: Vec2,
        pub(super) texel: Vec2,
        pub(super) centre: Vec3,
        pub(super) cubemap_count: u32,
        pub(super) ahead: Vec2,
        pub(super) texel_height: f32,
        pub(super) steps: u32,
    }
}
