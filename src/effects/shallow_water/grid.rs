//! Where the cells lie, and how long a step is.

use glam::{DVec2, IVec2, UVec2, UVec3, Vec4Swizzles};

use super::settings::ShallowSettings;
use crate::{
    Error, Result,
    glsl::{glsl_constant, glsl_constants},
    sea::{
        dispersion::GRAVITY,
        shallows::{ShallowLayout, TILE},
    },
    shader_struct,
};

glsl_constants! { "shallow_water/edit.glsl":
    pub(super) FURTHEST_HEIGHT: f64 = FURTHEST_HEIGHT;
}

/// The cells that a wave crosses in a step, in the deepest water. The rest of what is stable is left for the flow.
const COURANT: f64 = 0.35;

shader_struct! {
    /// See `shaders/shallow_water/grid.glsl`.
    pub(super) struct GridData {
        size: IVec2,
        wrap: IVec2,
        tiles: IVec2,
        cell: f32,
        ceiling: f32,
    }
}

/// The first cell of a rectangle, and the one past its last.
pub(super) type Area = [IVec2; 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub size: UVec2,
    pub cell: f64,
    pub corner: DVec2,
    /// Where the first cell is stored.
    pub wrap: IVec2,
    /// The reference level.
    pub level: f64,
    /// Over that: the lowest ground, and the highest ground, fill or sea, that there has been.
    pub range: [f64; 2],
    /// How far above that range water may rise.
    headroom: f64,
    pub step: f64,
}

impl Grid {
    /// `level_at` gives a height near the ground at a point.
    pub fn new(settings: &ShallowSettings, level_at: impl FnOnce(DVec2) -> f64) -> Result<Self> {
        let (corner, extent) = (settings.bounds.xy(), settings.bounds.zw() - settings.bounds.xy());
        if extent.min_element() <= 0.0 {
            return Err(Error::misuse("bounds", "they are the least x and z, and then a greater x and z"));
        }
        let (cell, deepest) = (extent.max_element() / f64::from(settings.resolution), f64::from(settings.deepest));
        if !(1e-3..=1e3).contains(&cell) {
            return Err(Error::misuse("resolution", format!("it makes cells of {cell} m, not of 0.001 to 1000 m")));
        }
        Ok(Self {
            size: (extent / cell).round().as_uvec2().max(UVec2::ONE),
            cell,
            corner,
            wrap: IVec2::ZERO,
            level: level_at(corner + 0.5 * extent),
            range: [0.0; 2],
            headroom: 2.0 * deepest,
            step: COURANT * cell / (GRAVITY * deepest).sqrt(),
        })
    }

    pub fn data(&self) -> GridData {
        let (size, tiles) = (self.size.as_ivec2(), self.tiles().as_ivec2());
        GridData {
            size,
            wrap: self.wrap,
            tiles,
            cell: self.cell as f32,
            ceiling: (self.range[1] + self.headroom) as f32,
        }
    }

    pub fn layout(&self, time: Option<f64>) -> ShallowLayout {
        let Self { size, corner, cell, level, .. } = *self;
        ShallowLayout { size, corner, cell, level, heights: self.heights(), time }
    }

    pub fn count(&self) -> usize {
        self.size.element_product() as usize
    }

    pub fn tiles(&self) -> UVec2 {
        (self.size + (TILE - 1)) / TILE
    }

    /// For a pass that goes by `shaders/shallow_water/tiles.glsl`.
    pub fn groups(&self) -> UVec3 {
        const MOST: u32 = glsl_constant!("shallow_water/tiles.glsl", MOST_GROUPS) as u32;
        UVec3::new(self.tiles().element_product().min(MOST), 1, 1)
    }

    /// The speed of a cell a step.
    pub fn metres_a_second(&self) -> f32 {
        (self.cell / self.step) as f32
    }

    pub fn bounds(&self) -> [DVec2; 2] {
        [self.corner, self.corner + self.size.as_dvec2() * self.cell]
    }

    /// In cells from the corner.
    pub fn place(&self, point: DVec2) -> DVec2 {
        (point - self.corner) / self.cell
    }

    pub fn whole(&self) -> Area {
        [IVec2::ZERO, self.size.as_ivec2()]
    }

    /// The cells whose middles lie within `bounds`.
    pub fn area(&self, bounds @ [min, max]: [DVec2; 2]) -> Result<Area> {
        if !min.cmple(max).all() {
            return Err(Error::misuse("bounds", "they are the least x and z, and then the greatest"));
        }
        Ok(bounds.map(|point| (self.place(point) - 0.5).ceil().clamp(DVec2::ZERO, self.size.as_dvec2()).as_ivec2()))
    }

    /// A height in the world, as the cells hold it.
    pub fn over_level(&self, height: f64) -> f32 {
        (height - self.level).clamp(-FURTHEST_HEIGHT, FURTHEST_HEIGHT) as f32
    }

    /// Widens the range to a height that the ground has.
    pub fn include(&mut self, height: f32) {
        self.range = [self.range[0].min(height.into()), self.range[1].max(height.into())];
    }

    /// Raises the range to a level that water has in the world.
    pub fn allow_for(&mut self, level: f64) {
        self.include(self.over_level(level).max(0.0));
    }

    pub fn heights(&self) -> [f64; 2] {
        /// In metres, for the rounding of heights in the maps.
        const SLACK: f64 = 0.01;
        [self.level + self.range[0] - self.cell - SLACK, self.level + self.range[1] + self.headroom + SLACK]
    }

    /// The grid round another centre, and the strips of it that are new.
    pub fn moved_to(&self, centre: DVec2) -> (Self, [Area; 2]) {
        let size = self.size.as_dvec2();
        let shift = (self.place(centre) - 0.5 * size).round();
        let wrap = (self.wrap.as_dvec2() + shift).rem_euclid(size).as_ivec2();
        let gained = [0, 1].map(|axis| {
            let ([mut start, mut end], count) = (self.whole(), shift[axis].abs().min(size[axis]) as i32);
            if shift[axis] > 0.0 {
                start[axis] = end[axis] - count;
            } else {
                end[axis] = count;
            }
            [start, end]
        });
        (Self { corner: self.corner + shift * self.cell, wrap, ..*self }, gained)
    }
}

/// Row by row.
pub(super) fn cells_of([start, end]: Area) -> impl Iterator<Item = IVec2> {
    (start.y..end.y).flat_map(move |z| (start.x..end.x).map(move |x| IVec2::new(x, z)))
}
