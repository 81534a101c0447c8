//! The CPU's copy of flowing water.

use glam::{DVec2, IVec2, UVec2, Vec2};
use half::f16;

use super::{
    Flow, FlowMap, Waterfall,
    inland::{
        bilinear,
        tiles::places,
        waterfall::{BRINK_SLOPE, Survey},
    },
};
use crate::{Result, glsl::glsl_constant};

/// Cells along the side of a tile, which is simulated and sent only while it holds water.
pub(crate) const TILE: u32 = glsl_constant!("shallow_water/grid.glsl", TILE) as u32;
const TILE_CELLS: usize = (TILE * TILE) as usize;
const TILE_WORDS: usize = 3 * TILE_CELLS;

/// Flowing water at one point, without the waves that ride on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShallowPoint {
    /// Of the surface, in the world.
    pub height: f64,
    /// From there to the ground.
    pub depth: f32,
    /// Of the surface, along x and z.
    pub slope: Vec2,
    /// Along x and z, in m/s.
    pub velocity: Vec2,
    /// From 0 for clear water to 1 for white.
    pub foam: f32,
}

/// Where and when the cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ShallowLayout {
    pub size: UVec2,
    pub corner: DVec2,
    pub cell: f64,
    pub level: f64,
    pub heights: [f64; 2],
    pub time: Option<f64>,
}

impl ShallowLayout {
    fn tiles(&self) -> UVec2 {
        (self.size + (TILE - 1)) / TILE
    }

    /// How many `shaders/shallow_water/maps.comp` sends at most.
    pub fn words(&self) -> usize {
        self.tiles().element_product() as usize * (1 + TILE_WORDS)
    }
}

/// Flowing water as its maps showed it a few frames ago, from
/// [`ShallowWater::copy_shallows`](crate::effects::shallow_water::ShallowWater::copy_shallows). The default is dry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shallows {
    layout: ShallowLayout,
    /// For each tile, whether it has water in or beside it. Then each tile's three planes of cells.
    words: Vec<u32>,
}

/// A cell that is wet, or that the surface is carried on into. There its depth is below 0.
#[derive(Clone, Copy)]
struct Cell {
    height: f32,
    depth: f32,
    velocity: Vec2,
    foam: f32,
}

impl Shallows {
    /// The water at (x, z), interpolated as it is drawn. There is none on dry ground, or outside the domain.
    pub fn at(&self, point: DVec2) -> Option<ShallowPoint> {
        self.blend(point, |place, own| self.slope(place, own))
    }

    /// A cell's slope costs four times what the rest of it does, so the caller says how to find it.
    fn blend(&self, point: DVec2, slope: impl Fn(IVec2, Cell) -> Vec2) -> Option<ShallowPoint> {
        let ([min, max], ShallowLayout { cell, level, time, .. }) = (self.bounds(), self.layout);
        if time.is_none() || !(point.cmpge(min) & point.cmple(max)).all() {
            return None;
        }
        let mut sum = ShallowPoint { height: level, ..Default::default() };
        for (place, weight) in bilinear((point - min) / cell - 0.5).into_iter().filter(|&(_, weight)| weight > 0.0) {
            let own = self.cell(place)?;
            sum.height += f64::from(weight * own.height);
            sum.depth += weight * own.depth;
            sum.slope += weight * slope(place, own);
            sum.velocity += weight * own.velocity;
            sum.foam = (sum.foam + weight * own.foam).min(1.0);
        }
        (sum.depth > 0.0).then_some(sum)
    }

    /// The least and the greatest x and z.
    pub fn bounds(&self) -> [DVec2; 2] {
        let ShallowLayout { size, corner, cell, .. } = self.layout;
        [corner, corner + size.as_dvec2() * cell]
    }

    /// No surface is lower than the first, or higher than the second.
    pub fn heights(&self) -> [f64; 2] {
        self.layout.heights
    }

    /// A cell's side, in metres.
    pub fn cell_size(&self) -> f64 {
        self.layout.cell
    }

    /// The time that it shows, once any has arrived.
    pub fn time(&self) -> Option<f64> {
        self.layout.time
    }

    /// Bakes the flow as it is, for a [`River`](super::River) that needs no simulation. With no water it is an error.
    pub fn flow_map(&self) -> Result<FlowMap> {
        let ShallowLayout { size, corner, cell, .. } = self.layout;
        FlowMap::new(size, corner + 0.5 * cell, cell, &self.flows())
    }

    /// Replaces `falls` by those of this water, up to its capacity.
    pub(crate) fn find_waterfalls(&self, falls: &mut Vec<Waterfall>) {
        let ShallowLayout { size, corner, cell, time, .. } = self.layout;
        falls.clear();
        if time.is_none() {
            return;
        }
        let tiles = places(IVec2::ZERO, self.layout.tiles().as_ivec2() - 1).zip(&self.words);
        let firsts = tiles.filter(|(_, has_water)| **has_water != 0).map(|(tile, _)| tile * TILE as i32);
        let cells = firsts.flat_map(|first| places(first, (first + TILE as i32).min(size.as_ivec2()) - 1));
        let is_steep = |place: &IVec2| {
            self.cell(*place).filter(|own| own.depth > 0.0).is_some_and(|own| {
                let next = self.cell(*place + own.velocity.normalize_or_zero().round().as_ivec2());
                next.is_some_and(|next| f64::from(own.height - next.height) > 0.5 * BRINK_SLOPE * cell)
            })
        };
        let water = |point| {
            let ShallowPoint { height, depth, velocity, foam, .. } = self.blend(point, |_, _| Vec2::ZERO)?;
            Some((Flow { height, velocity, foam }, depth * velocity.length()))
        };
        let steep = cells.filter(is_steep).map(|place| corner + (place.as_dvec2() + 0.5) * cell);
        Survey { spacing: cell, water }.find(steep, falls.capacity(), falls);
    }

    /// Of each cell, row by row, with the two that the surface is carried on into.
    pub(crate) fn flows(&self) -> Vec<Option<Flow>> {
        /// In m/s, just under the most that a flow map takes.
        const FASTEST: f32 = 99.0;
        let ShallowLayout { size, level, .. } = self.layout;
        let flow = |own: Cell| Flow {
            height: level + f64::from(own.height),
            velocity: own.velocity.clamp_length_max(FASTEST),
            foam: own.foam,
        };
        let places = (0..size.y).flat_map(|z| (0..size.x).map(move |x| UVec2::new(x, z).as_ivec2()));
        places.map(|place| self.cell(place).map(flow)).collect()
    }

    /// Takes the tiles of `words` that hold water. With no words, all is dry.
    pub(crate) fn refresh(&mut self, layout: ShallowLayout, words: &[u32]) {
        let tiles = layout.tiles().element_product() as usize;
        self.layout = layout;
        self.words.resize(layout.words(), 0);
        let (own_flags, own_cells) = self.words.split_at_mut(tiles);
        let Some((flags, cells)) = words.split_at_checked(tiles) else { return own_flags.fill(0) };
        own_flags.copy_from_slice(flags);
        let pairs = own_cells.chunks_exact_mut(TILE_WORDS).zip(cells.chunks_exact(TILE_WORDS));
        pairs.zip(&*own_flags).filter(|(_, flag)| **flag != 0).for_each(|((own, sent), _)| own.copy_from_slice(sent));
    }

    /// Beyond the domain, that at its edge.
    fn cell(&self, place: IVec2) -> Option<Cell> {
        let (place, tiles) = (place.max(IVec2::ZERO).as_uvec2().min(self.layout.size - 1), self.layout.tiles());
        let tile = (place.y / TILE * tiles.x + place.x / TILE) as usize;
        if self.words[tile] == 0 {
            return None;
        }
        let first = tiles.element_product() as usize + tile * TILE_WORDS;
        let word = |plane| self.words[first + plane * TILE_CELLS + (place.y % TILE * TILE + place.x % TILE) as usize];
        let halves = |word: u32| [word, word >> 16].map(|bits| f16::from_bits(bits as u16).to_f32());
        let [depth, foam] = halves(word(2));
        // Foam below 0 marks a cell that is far from the water.
        (foam >= 0.0).then(|| Cell { height: f32::from_bits(word(0)), depth, velocity: halves(word(1)).into(), foam })
    }

    /// By differences between wet cells, as in the maps.
    fn slope(&self, place: IVec2, own: Cell) -> Vec2 {
        let along = |axis: IVec2| {
            let sides = [place - axis, place + axis].map(|place| self.cell(place).filter(|side| side.depth > 0.0));
            let [before, after] = sides.map(|side| side.unwrap_or(own).height);
            (after - before) / (sides.iter().flatten().count().max(1) as f32 * self.layout.cell as f32)
        };
        if own.depth > 0.0 { IVec2::AXES.map(along).into() } else { Vec2::ZERO }
    }
}
