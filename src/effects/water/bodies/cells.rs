//! Every river's flow map in one buffer. Heights need 32 bits, which no sampler is sure to filter.
//!
//! A map is a tree over its tiles, root first. Each entry of a node bounds the heights below it, so that a ray passes
//! over land, and over water that it cannot meet, in a few long steps.

use std::sync::Arc;

use glam::{IVec2, UVec4};
use half::f16;

use crate::sea::River;
use crate::{
    Error, Result,
    glsl::glsl_constants,
    gpu::{Access, Buffer, Recorder, Storage},
    sea::{
        FlowMap,
        inland::tiles::{TILE, places},
    },
};

glsl_constants! { "include/bindings/rivers.glsl":
    /// A node has 2 to this power entries along each side.
    NODE_BITS: u32 = TW_RIVER_NODE_BITS;
    SLOPE: f32 = TW_RIVER_SLOPE;
}
const NODE_ENTRIES: usize = 1 << (2 * NODE_BITS);

#[derive(Default)]
pub(super) struct Cells {
    /// Each with where it starts.
    maps: Vec<(Arc<FlowMap>, u32)>,
    buffer: Option<Buffer<UVec4>>,
}

impl Cells {
    /// Uploads the rivers' maps, unless it holds them all already.
    pub(super) fn hold(&mut self, recorder: &mut Recorder<'_>, rivers: &[River]) -> Result<Option<Storage<UVec4>>> {
        if rivers.iter().any(|river| self.first(&river.map).is_none()) {
            let most = recorder.gpu().limits().max_storage_buffer_range as usize / size_of::<UVec4>();
            // Maps that the host still has may be another view's, so they stay while they fit.
            let others = self.maps.iter().map(|(held, _)| held).filter(|held| Arc::strong_count(held) > 1);
            let (mut new, mut cells) = (Self::default(), Vec::new());
            for (index, map) in rivers.iter().map(|river| &river.map).chain(others).enumerate() {
                if new.first(map).is_some() {
                    continue;
                }
                let tree = tree(map);
                if cells.len() + tree.len() <= most {
                    new.maps.push((map.clone(), cells.len() as u32));
                    cells.extend(tree);
                } else if index < rivers.len() {
                    let problem =
                        format!("they take over the {most} that this device holds; give them a wider spacing");
                    return Err(Error::misuse("the rivers' samples", problem));
                }
            }
            new.buffer = Some(Buffer::with_data(recorder, "flow maps", &cells, Access::COMPUTE_READ)?);
            *self = new;
        }
        Ok(self.buffer.as_ref().map(Buffer::storage))
    }

    /// How many tiles the maps that it holds have in all.
    pub(super) fn tiles(&self) -> usize {
        self.maps.iter().map(|(map, _)| map.tiles.list.len()).sum()
    }

    /// Where a map starts.
    pub(super) fn first(&self, map: &Arc<FlowMap>) -> Option<u32> {
        self.maps.iter().find(|(held, _)| Arc::ptr_eq(held, map)).map(|&(_, first)| first)
    }
}

/// As `shaders/include/bindings/rivers.glsl` reads it.
fn tree(map: &FlowMap) -> Vec<UVec4> {
    let last_tile = (map.size.as_ivec2() - 2) / TILE;
    let mut tiles: Vec<_> = map.tiles_with_cells().collect();
    let mut cells = Vec::new();
    let root =
        Node { first: 0, corner: IVec2::ZERO, bits: (last_tile.max_element() | 1).ilog2() / NODE_BITS * NODE_BITS };
    add_node(&mut cells, map, &mut tiles, root.bits);
    set_ceilings(&mut cells, root, root, SLOPE * map.spacing as f32 * TILE as f32);
    cells
}

/// Each of its entries is 2 to the power of `bits` tiles wide.
#[derive(Clone, Copy)]
struct Node {
    first: usize,
    /// In tiles.
    corner: IVec2,
    bits: u32,
}

impl Node {
    /// Where each is, and its least and greatest tile.
    fn entries(self) -> impl Iterator<Item = (usize, [IVec2; 2])> {
        let corners = places(IVec2::ZERO, IVec2::splat((1 << NODE_BITS) - 1))
            .map(move |place| self.corner + (place << self.bits));
        (self.first..).zip(corners.map(move |corner| [corner, corner + ((1 << self.bits) - 1)]))
    }

    /// `None` for a tile, or where there is no water.
    fn child(self, entry: UVec4, corner: IVec2) -> Option<Self> {
        (entry.x != 0 && self.bits > 0).then(|| Self { first: entry.x as usize, corner, bits: self.bits - NODE_BITS })
    }
}

fn set_ceilings(cells: &mut [UVec4], root: Node, node: Node, fall_a_tile: f32) {
    for (index, square) in node.entries() {
        // The nearest water is the likeliest to set it, and lets the search of the rest stop early.
        let nearby = ceiling(cells, node, square, fall_a_tile, f32::MIN);
        cells[index].w = ceiling(cells, root, square, fall_a_tile, nearby).to_bits();
        if let Some(child) = node.child(cells[index], square[0]) {
            set_ceilings(cells, root, child, fall_a_tile);
        }
    }
}

/// The greatest of `highest` and the heights under a node, each less its fall on the way to a square of tiles.
fn ceiling(cells: &[UVec4], node: Node, square @ [min, max]: [IVec2; 2], fall_a_tile: f32, mut highest: f32) -> f32 {
    for (index, [least, most]) in node.entries().filter(|&(index, _)| cells[index].x != 0) {
        let apart = ((least - max).max(min - most) - 1).max(IVec2::ZERO).as_vec2().length();
        let bound = f32::from_bits(cells[index].z) - fall_a_tile * apart;
        if bound > highest {
            highest = node
                .child(cells[index], least)
                .map_or(bound, |child| ceiling(cells, child, square, fall_a_tile, highest));
        }
    }
    highest
}

/// Each of its entries is 2 to the power of `bits` tiles wide. Returns its least and greatest height.
fn add_node(cells: &mut Vec<UVec4>, map: &FlowMap, tiles: &mut [IVec2], bits: u32) -> [f32; 2] {
    let (node, mut heights) = (cells.len(), [f32::MAX, f32::MIN]);
    cells.resize(node + NODE_ENTRIES, UVec4::ZERO);
    let slot = |tile: &IVec2| {
        let child = (tile >> bits) & ((1 << NODE_BITS) - 1);
        ((child.y << NODE_BITS) + child.x) as usize
    };
    tiles.sort_by_key(slot);
    for tiles in tiles.chunk_by_mut(|one, next| slot(one) == slot(next)) {
        let start = cells.len() as u32;
        let [low, high] =
            if bits == 0 { add_tile(cells, map, tiles[0]) } else { add_node(cells, map, tiles, bits - NODE_BITS) };
        cells[node + slot(&tiles[0])] = UVec4::new(start, low.to_bits(), high.to_bits(), 0);
        heights = [heights[0].min(low), heights[1].max(high)];
    }
    // Land goes by the water near it, for what is seen there from under the surface.
    let usual = heights[0].midpoint(heights[1]).to_bits();
    for entry in cells[node..][..NODE_ENTRIES].iter_mut().filter(|entry| entry.x == 0) {
        *entry = UVec4::new(0, usual, usual, 0);
    }
    heights
}

/// Adds the corners of all its cells. Returns their least and greatest height.
fn add_tile(cells: &mut Vec<UVec4>, map: &FlowMap, tile: IVec2) -> [f32; 2] {
    let pair = |low: f32, high: f32| {
        let bits = |value: f32| u32::from(f16::from_f32(value.clamp(-6e4, 6e4)).to_bits());
        bits(low) | bits(high) << 16
    };
    let (near, last, mut heights) = (map.tiles.round(tile), map.tiles.last, [f32::MAX, f32::MIN]);
    cells.extend(places(near.corner, near.corner + TILE).map(|place| {
        // Where no tile is kept there is only land, like that at this one's edge.
        let own = || near.index(place.min(near.corner + (TILE - 1))).expect("a tile holds its own samples");
        let here = near.index(place).unwrap_or_else(own);
        let slope = |axis: IVec2| {
            let (before, after) = ((place - axis).max(IVec2::ZERO), (place + axis).min(last));
            let [from, to] = [before, after].map(|place| map.samples[near.index(place).unwrap_or(here)].x);
            (to - from) / ((after - before).dot(axis).max(1) as f32 * map.spacing as f32)
        };
        let sample = map.samples[here];
        heights = [heights[0].min(sample.x), heights[1].max(sample.x)];
        UVec4::new(
            sample.x.to_bits(),
            pair(sample.w, map.dryness[here]),
            pair(sample.y, sample.z),
            pair(slope(IVec2::X), slope(IVec2::Y)),
        )
    }));
    heights
}
