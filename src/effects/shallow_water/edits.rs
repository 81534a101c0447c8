//! Changes to the ground, and fills.

use glam::{DVec2, DVec3, IVec2};

use super::{
    grid::{Area, Grid, GridData, cells_of},
    state::{State, StateBindings, work},
};
use crate::{
    Error, Result,
    effects::depth_bake::{BakeArea, DepthBake, DepthMapData},
    glsl::glsl_constants,
    gpu::{Buffer, ComputePipeline, Dispatch, Gpu, Recorder, Sampled, Storage, Uniform},
    program,
    sea::DepthMap,
    shader_struct,
};

glsl_constants! { "shallow_water/edit.glsl":
    KEEP_WATER: u32 = KEEP_WATER;
    FILL_TO: u32 = FILL_TO;
    FILL_AT_LEAST: u32 = FILL_AT_LEAST;
    EMPTY: u32 = EMPTY;
}

/// More heights than this get a buffer of their own, so that the frames' memory does not grow for good.
const MOST_IN_FRAME: usize = 256 * 256;

shader_struct! {
    /// See `shaders/shallow_water/edit.glsl`.
    struct EditData {
        grid: GridData,
        start: IVec2,
        end: IVec2,
        next_step: u32,
        water: u32,
        level: f32,
        has_heights: u32,
    }
}

program! {
    const EDIT = ["shallow_water/edit.comp"];
    struct EditBindings {
        0 => edit: Uniform<EditData>,
        4 => heights: Storage<f32>,
        ..state: StateBindings,
    }
}

program! {
    const EDIT_FROM_BAKE = ["shallow_water/edit_from_bake.comp"];
    struct BakeBindings {
        0 => edit: Uniform<EditData>,
        4 => map: Uniform<DepthMapData>,
        5 => values: Sampled,
        ..state: StateBindings,
    }
}

/// Where the ground's heights come from. Each cell takes that at its middle.
#[derive(Clone, Copy)]
pub enum ShallowGround<'a> {
    /// A map on the CPU.
    Map(&'a DepthMap),
    /// One on the GPU, which may have been baked earlier in the same frame.
    Bake(&'a DepthBake),
}

impl<'a> From<&'a DepthMap> for ShallowGround<'a> {
    fn from(map: &'a DepthMap) -> Self {
        Self::Map(map)
    }
}

impl<'a> From<&'a DepthBake> for ShallowGround<'a> {
    fn from(bake: &'a DepthBake) -> Self {
        Self::Bake(bake)
    }
}

impl ShallowGround<'_> {
    /// A map's values are checked only where they are read, since it may be far larger than an edit.
    pub(super) fn check(self, recorder: &Recorder<'_>) -> Result<()> {
        let area = match self {
            Self::Map(map)
                if map.values.is_empty()
                    || map.values.len() as u64 != u64::from(map.size.x) * u64::from(map.size.y) =>
            {
                return Err(Error::misuse("depth map", "its values do not fill its size"));
            }
            Self::Map(map) => BakeArea::of(map),
            Self::Bake(bake) => bake.check(recorder).map(|()| *bake.area())?,
        };
        area.validate()?;
        let corners = [area.min.extend(area.low), area.max.extend(area.high)];
        corners.into_iter().try_for_each(|corner| crate::effects::check_place("depth map", corner))
    }

    /// A height near the ground at a point, as far as the CPU knows it.
    pub(super) fn level_at(self, point: DVec2) -> f64 {
        match self {
            Self::Map(map) => map.height(point).max(map.low).min(map.high),
            Self::Bake(bake) => 0f64.clamp(bake.area().low, bake.area().high),
        }
    }
}

/// What becomes of the water, with a level in the world.
#[derive(Clone, Copy)]
pub(super) enum Fill {
    Keep,
    To(f64),
    AtLeast(f64),
    /// For the whole domain. It also forgets the high-water mark.
    Empty,
}

impl Fill {
    pub const DRY: Self = Self::To(f64::MIN);
}

#[derive(Clone, Copy)]
pub(super) struct Edit<'a> {
    pub area: Area,
    pub ground: Option<ShallowGround<'a>>,
    pub fill: Fill,
}

pub(super) struct Editor {
    from_heights: ComputePipeline<EditBindings>,
    from_bake: ComputePipeline<BakeBindings>,
    heights: Vec<f32>,
}

impl Editor {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            from_heights: ComputePipeline::new(gpu, &EDIT, &[])?,
            from_bake: ComputePipeline::new(gpu, &EDIT_FROM_BAKE, &[])?,
            heights: Vec::with_capacity(MOST_IN_FRAME),
        })
    }

    /// Gives the state `grid`, and makes all the edits on that. After an error nothing has changed.
    pub fn apply<const N: usize>(
        &mut self,
        recorder: &mut Recorder<'_>,
        state: &mut State,
        mut grid: Grid,
        edits: [Edit<'_>; N],
    ) -> Result<()> {
        let mut dispatches = [const { None }; N];
        for (dispatch, edit) in dispatches.iter_mut().zip(edits) {
            if edit.area[0].cmplt(edit.area[1]).all() {
                *dispatch = Some(self.prepare(recorder, state, &mut grid, edit)?);
            }
        }
        dispatches.into_iter().flatten().for_each(|dispatch| work(recorder, dispatch));
        state.grid = grid;
        Ok(())
    }

    fn prepare(
        &mut self,
        recorder: &mut Recorder<'_>,
        state: &State,
        grid: &mut Grid,
        Edit { area: area @ [start, end], ground, fill }: Edit<'_>,
    ) -> Result<Dispatch> {
        let (water, level) = match fill {
            Fill::Keep => (KEEP_WATER, f64::MIN),
            Fill::Empty => (EMPTY, f64::MIN),
            Fill::To(level) => (FILL_TO, level),
            Fill::AtLeast(level) => (FILL_AT_LEAST, level),
        };
        grid.allow_for(level);
        let (level, has_heights, next_step) = (grid.over_level(level), ground.is_some().into(), state.next_step);
        let edit =
            recorder.uniform(&EditData { grid: grid.data(), start, end, next_step, water, level, has_heights })?;
        let (state, threads) = (state.bindings(), (end - start).as_uvec2().extend(1));
        self.heights.clear();
        match ground {
            Some(ShallowGround::Bake(bake)) => {
                for height in [bake.area().low, bake.area().high] {
                    grid.include(grid.over_level(height));
                }
                let map = recorder.uniform(&bake.data(DVec3::new(grid.corner.x, grid.level, grid.corner.y)))?;
                let bindings = BakeBindings { edit, map, values: bake.values(), state };
                return self.from_bake.prepare(recorder, &bindings, threads);
            }
            Some(ShallowGround::Map(map)) => self.sample(grid, area, map)?,
            None => {}
        }
        let own = (self.heights.len() > MOST_IN_FRAME).then(|| Buffer::staging(recorder.gpu(), &self.heights));
        let own = own.transpose()?;
        let heights = own.as_ref().map_or_else(|| recorder.storage(&self.heights), |own| Ok(own.storage()))?;
        self.from_heights.prepare(recorder, &EditBindings { edit, heights, state }, threads)
    }

    fn sample(&mut self, grid: &mut Grid, area: Area, map: &DepthMap) -> Result<()> {
        let slack = 1e-6 * (map.high - map.low);
        for cell in cells_of(area) {
            let height = map.height(grid.corner + (cell.as_dvec2() + 0.5) * grid.cell);
            if !(map.low - slack..=map.high + slack).contains(&height) {
                return Err(Error::misuse("depth map", "a value is outside 0 to 1"));
            }
            self.heights.push(grid.over_level(height));
            grid.include(grid.over_level(height));
        }
        Ok(())
    }
}
