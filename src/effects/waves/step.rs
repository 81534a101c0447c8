//! The settings of one run of the transform.

use std::{array, f64::consts::TAU};

use glam::{IVec4, UVec4, Vec4};

use crate::{
    sea::{Conditions, Sea, TILE_SIZES},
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
    }
}

pub(super) fn wave_step(sea: &Sea, time: f64, foam_kept: f32) -> WaveStep {
    let conditions = sea.conditions(time);
    let cascades = sea.cascades();
    let (breaking_compression, breaking_sharpness) = breaking(&conditions);
    WaveStep {
        mode_spacing: Vec4::from(TILE_SIZES.map(|size| (TAU / size) as f32)),
        reach: IVec4::from(cascades.each_ref().map(|cascade| cascade.reach)),
        first_mode: UVec4::from(array::from_fn(|index| cascades[..index].iter().map(|c| c.turns.len() as u32).sum())),
        breaking_compression,
        breaking_sharpness,
        loop_fraction: sea.loop_fraction(time),
        weather_progress: sea.progress(time),
        choppiness: conditions.choppiness,
        foam_kept,
    }
}

/// The compression at which each cascade's crests start to break, and 1 / the further compression
/// that makes them fully white. Compression is normal with the slope's deviation, so the wind's
/// whitecap cover says how far out in its tail to start.
fn breaking(conditions: &Conditions) -> (Vec4, Vec4) {
    if conditions.whitecap_cover <= 0.0 {
        return (Vec4::ZERO, Vec4::ZERO);
    }
    let in_the_tail = (-2.0 * conditions.whitecap_cover.ln()).sqrt();
    // Foam outlasts the crest that made it, and more so in a gale. This is fitted to the drawn cover.
    let deviations = (in_the_tail - 0.5).max(0.75 + 0.55 * in_the_tail);
    // A band of gentle swell has a tail too, but nothing in it is steep enough to break.
    let scale = conditions.slope_deviation.max(Vec4::splat(0.075));
    (deviations * scale, 1.0 / (0.7 * scale))
}
