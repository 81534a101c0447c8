//! Noise that tiles over the unit square, for generated textures.

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

/// A square lattice with a random point in each cell.
pub(crate) struct Tile {
    cells: i32,
    /// With a border of one cell all round, copied from the far side, so that no look-up wraps.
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
        let own: Vec<_> = (0..cells * cells).map(|_| Vec2::new(random(), random())).collect();
        let wrapped = || (-1..=cells).map(|index| index.rem_euclid(cells));
        let indices = wrapped().flat_map(|y| wrapped().map(move |x| y * cells + x));
        Self { cells, points: indices.map(|index| own[index as usize]).collect() }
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
        let (near, far) = (self.row(cell), self.row(cell + IVec2::Y));
        let x = Vec4::new(near[1].x, near[2].x, far[1].x, far[2].x);
        let y = Vec4::new(near[1].y, near[2].y, far[1].y, far[2].y);
        let corners = (2.0 * x - 1.0) * (within.x - Vec4::new(0.0, 1.0, 0.0, 1.0))
            + (2.0 * y - 1.0) * (within.y - Vec4::new(0.0, 0.0, 1.0, 1.0));
        let blend = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let rows = corners.xz() + (corners.yw() - corners.xz()) * blend.x;
        rows.x + (rows.y - rows.x) * blend.y
    }

    /// 0 at a cell's point, and 1 on the wall between two cells: round holes with thin walls.
    pub(crate) fn cell_wall(&self, uv: Vec2) -> f32 {
        let (cell, within) = self.locate(uv);
        let (mut nearest, mut second) = (f32::MAX, f32::MAX);
        for y in -1..2 {
            for (x, point) in [-1.0, 0.0, 1.0].iter().zip(self.row(cell + y * IVec2::Y)) {
                let distance = (Vec2::new(*x, y as f32) + point).distance_squared(within);
                (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
            }
        }
        (nearest / second).sqrt() + 0.3 * nearest
    }

    #[inline(always)]
    fn locate(&self, uv: Vec2) -> (IVec2, Vec2) {
        // Moved into the positive numbers, where a cast rounds down.
        let scaled = (uv + 1.0) * self.cells as f32;
        let cell = scaled.as_ivec2();
        (cell % self.cells, scaled - cell.as_vec2())
    }

    /// The points of a cell and of those on either side. It lies at most one row outside the lattice.
    #[inline(always)]
    fn row(&self, cell: IVec2) -> &[Vec2] {
        &self.points[((cell.y + 1) * (self.cells + 2) + cell.x) as usize..][..3]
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
