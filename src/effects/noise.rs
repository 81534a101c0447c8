//! Noise that tiles over the unit square, for generated textures.

use glam::{IVec2, Vec2};

/// A square lattice with a random point in each cell.
pub(crate) struct Tile {
    cells: i32,
    points: Vec<Vec2>,
}

impl Tile {
    pub(crate) fn new(seed: u32, cells: i32) -> Self {
        let mut state = u64::from(seed) << 32 | cells as u64;
        let mut random = || {
            // Knuth's MMIX generator; its top bits are good.
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 40) as f32 / 16_777_216.0
        };
        Self { cells, points: (0..cells * cells).map(|_| Vec2::new(random(), random())).collect() }
    }

    /// Lattices that double in fineness, for [`Self::fractal`].
    pub(crate) fn octaves(seed: u32, cells: i32, count: u32) -> Vec<Self> {
        (0..count).map(|octave| Self::new(seed, cells << octave)).collect()
    }

    /// The sum of each octave's gradient noise at half the last one's strength; within about ±1.
    pub(crate) fn fractal(octaves: &[Self], uv: Vec2) -> f32 {
        octaves.iter().rev().fold(0.0, |finer, octave| octave.gradient(uv) + 0.5 * finer)
    }

    /// Perlin's gradient noise.
    pub(crate) fn gradient(&self, uv: Vec2) -> f32 {
        let (cell, within) = self.locate(uv);
        let corner = |x, y| (2.0 * self.point(cell + IVec2::new(x, y)) - 1.0).dot(within - IVec2::new(x, y).as_vec2());
        let blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
        row(0) + (row(1) - row(0)) * blend.y
    }

    /// 0 at a cell's point, and 1 on the wall between two cells: round holes with thin walls.
    pub(crate) fn cell_wall(&self, uv: Vec2) -> f32 {
        let (cell, within) = self.locate(uv);
        let (mut nearest, mut second) = (f32::MAX, f32::MAX);
        for y in -1..=1 {
            for x in -1..=1 {
                let step = IVec2::new(x, y);
                let distance = (step.as_vec2() + self.point(cell + step)).distance_squared(within);
                (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
            }
        }
        (nearest / second).sqrt() + 0.3 * nearest
    }

    fn locate(&self, uv: Vec2) -> (IVec2, Vec2) {
        // Moved into the positive numbers, where a cast rounds down.
        let scaled = (uv + 1.0) * self.cells as f32;
        let cell = scaled.as_ivec2();
        (cell % self.cells, scaled - cell.as_vec2())
    }

    /// The point of a cell that lies at most one outside the lattice.
    fn point(&self, cell: IVec2) -> Vec2 {
        let wrap = |index: i32| index + self.cells * (i32::from(index < 0) - i32::from(index >= self.cells));
        self.points[(wrap(cell.y) * self.cells + wrap(cell.x)) as usize]
    }
}

/// Maps values to bytes in their order, with each byte about as common as any other.
pub(crate) fn equalised(values: &[f32]) -> Vec<u8> {
    const BINS: usize = 4096;
    let (least, most) = values.iter().fold((f32::MAX, f32::MIN), |(least, most), &v| (least.min(v), most.max(v)));
    let bin = |value: f32| ((value - least) / (most - least) * (BINS - 1) as f32) as usize;
    let mut below = vec![0_usize; BINS + 1];
    for &value in values {
        below[bin(value) + 1] += 1;
    }
    for index in 0..BINS {
        below[index + 1] += below[index];
    }
    values.iter().map(|&value| (below[bin(value)] * 256 / values.len()) as u8).collect()
}
