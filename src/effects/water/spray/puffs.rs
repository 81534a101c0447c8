//! What the passes that throw puffs have in common.

use glam::Vec2;

use super::super::{
    bindings::{Frame, PuffLight, SurfaceMaps},
    setup::Setup,
};
use crate::{
    bindings,
    gpu::{StorageImage, Uniform},
    shader_struct,
};

/// The share of the wind ten metres up that blows where spray flies.
const WIND_AT_THE_SURFACE: f32 = 0.65;

shader_struct! {
    pub(super) struct AirData {
        pub wind: Vec2,
        pub lens_reach: f32,
        pub first_group: u32,
    }
}

bindings! {
    pub(super) struct PuffBindings {
        0 => water: Frame,
        1 => surface_maps: SurfaceMaps,
        15 => spray: StorageImage,
        16 => air: Uniform<AirData>,
        ..light: PuffLight,
    }
}

/// What blows the spray along, with Y up.
pub(super) fn wind(setup: &Setup<'_>) -> Vec2 {
    WIND_AT_THE_SURFACE * setup.frame.sea.conditions(setup.time).wind
}

/// Scales the number of puffs along a line.
pub(super) fn detail(setup: &Setup<'_>) -> f32 {
    setup.budget.spray.sqrt()
}
