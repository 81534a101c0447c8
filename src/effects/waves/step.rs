//! The settings of one run of the transform.

use std::{array, f64::consts::TAU};

use glam::{IVec4, UVec3, UVec4, Vec4};

use crate::{
    sea::{Cascade, Resolution, Sea, TILE_SIZES},
    shader_struct,
};

shader_struct! {
    pub(super) struct WaveStep {
        mode_spacing: Vec4,
        pub(super) reach: IVec4,
        first_mode: UVec4,
        breaking_compression: Vec4,
        breaking_sharpness: Vec4,
        loop_fraction: u32,
        weather_progress: f32,
        choppiness: f32,
        pub(super) foam_kept: f32,
        modes_before: i32,
        _padding: UVec3,
    }
}

/// `modes` counts those in the buffer.
pub(super) fn wave_step(sea: &Sea, resolution: Resolution, modes: usize, time: f64, foam_kept: f32) -> WaveStep {
    let conditions = sea.conditions(time);
    let reach = IVec4::from(array::from_fn(|index| Cascade::end(index, resolution) as i32 - 1));
    let counts = (2 * reach + 1).as_uvec4().to_array().map(|side| side * side);
    let (breaking_compression, breaking_sharpness) = conditions.breaking();
    WaveStep {
        mode_spacing: Vec4::from(TILE_SIZES.map(|size| (TAU / size) as f32)),
        reach,
        first_mode: UVec4::from(array::from_fn(|index| counts[..index].iter().sum())),
        breaking_compression,
        breaking_sharpness,
        loop_fraction: sea.loop_fraction(time),
        weather_progress: sea.progress(time),
        choppiness: conditions.choppiness,
        foam_kept,
        modes_before: modes as i32 - counts.iter().sum::<u32>() as i32,
        _padding: UVec3::ZERO,
    }
}
