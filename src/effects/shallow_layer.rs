//! Shallow water as a layer of the surface.

use glam::{Vec2, Vec3Swizzles};

use super::{
    layer::{Layer, Moment},
    shallow_water::ShallowWater,
};
use crate::{Error, Result, gpu::Image, shader_struct};

shader_struct! {
    /// `TwShallows` in `shaders/include/shallows.glsl`.
    pub(crate) struct ShallowData {
        corner: Vec2,
        size: Vec2,
        cell: f32,
        base: f32,
        earlier: f32,
        alone: u32,
        pub(crate) riding: f32,
        _padding: [u32; 3],
    }
}

impl Layer for Option<&ShallowWater> {
    type Data = ShallowData;
    const HAS_MAPS: bool = true;

    fn data(&self, moment: &Moment) -> Result<Option<ShallowData>> {
        let Some(water) = self else { return Ok(None) };
        let (frame, _) = water.recorded().ok_or_else(|| Error::misuse("shallow_water", "record it first"))?;
        let [min, max] = water.bounds();
        Ok(Some(ShallowData {
            corner: (min - moment.origin.xz()).as_vec2(),
            size: (max - min).as_vec2(),
            cell: water.cell() as f32,
            base: (water.level() - moment.level) as f32,
            // Water that was not recorded in this frame stands still.
            earlier: (moment.before == Some(frame)).into(),
            alone: (!moment.has_sea).into(),
            ..Default::default()
        }))
    }

    fn maps(&self) -> Option<&Image> {
        self.map(ShallowWater::maps)
    }
}

/// No part of its surface is further than this from a still level.
pub(super) fn reach(water: &ShallowWater, level: f64) -> f32 {
    /// Surfaces are drawn only a little inside the reach.
    const MARGIN: f64 = 1.02;
    let [low, high] = water.heights();
    (MARGIN * (high - level).max(level - low)) as f32
}
