//! Every river's flow map in one buffer. Heights need 32 bits, which no sampler is sure to filter.

use std::sync::Arc;

use glam::{IVec2, UVec4};
use half::f16;

use super::River;
use crate::{
    Result,
    gpu::{Access, Buffer, Recorder, Storage},
    sea::FlowMap,
};

/// They fill the 128 MiB that Vulkan promises a storage buffer.
pub(super) const MOST: usize = 1 << 23;

#[derive(Default)]
pub(super) struct Cells {
    maps: Vec<Arc<FlowMap>>,
    buffer: Option<Buffer<UVec4>>,
}

impl Cells {
    /// Uploads the rivers' maps, unless it holds them all already.
    pub(super) fn hold(&mut self, recorder: &mut Recorder<'_>, rivers: &[River]) -> Result<Option<Storage<UVec4>>> {
        if rivers.iter().any(|river| self.first(&river.map).is_none()) {
            // Maps that the host still has may be another view's, so they stay while they fit.
            let mut maps: Vec<_> = rivers.iter().map(|river| river.map.clone()).collect();
            for held in self.maps.iter().filter(|held| Arc::strong_count(held) > 1) {
                let fits = maps.iter().chain([held]).map(|map| map.samples.len()).sum::<usize>() <= MOST;
                if fits && !maps.iter().any(|map| Arc::ptr_eq(map, held)) {
                    maps.push(held.clone());
                }
            }
            let cells: Vec<_> = maps.iter().flat_map(|map| packed(map)).collect();
            self.buffer = Some(Buffer::with_data(recorder, "flow maps", &cells, Access::COMPUTE_READ)?);
            self.maps = maps;
        }
        Ok(self.buffer.as_ref().map(Buffer::storage))
    }

    /// Where a map starts.
    pub(super) fn first(&self, map: &Arc<FlowMap>) -> Option<u32> {
        let before = self.maps.iter().position(|held| Arc::ptr_eq(held, map))?;
        Some(self.maps[..before].iter().map(|map| map.samples.len() as u32).sum())
    }
}

/// As `river_at` in `shaders/water/body.glsl` reads them.
fn packed(map: &FlowMap) -> impl Iterator<Item = UVec4> {
    let pair = |low: f32, high: f32| {
        let bits = |value: f32| u32::from(f16::from_f32(value.clamp(-6e4, 6e4)).to_bits());
        bits(low) | bits(high) << 16
    };
    let last = map.size.as_ivec2() - 1;
    (0..=last.y).flat_map(move |z| (0..=last.x).map(move |x| IVec2::new(x, z))).map(move |place| {
        let slope = |axis: IVec2| {
            let (before, after) = ((place - axis).max(IVec2::ZERO), (place + axis).min(last));
            let rise = map.samples[map.index(after)].x - map.samples[map.index(before)].x;
            rise / ((after - before).element_sum() as f32 * map.spacing as f32)
        };
        let (sample, dryness) = (map.samples[map.index(place)], map.dryness[map.index(place)]);
        UVec4::new(
            sample.x.to_bits(),
            pair(sample.w, dryness),
            pair(sample.y, sample.z),
            pair(slope(IVec2::X), slope(IVec2::Y)),
        )
    })
}
