//! The water on the GPU, which steps, edits and the maps all work on.

use glam::Vec4;

use super::grid::Grid;
use crate::{
    Result, bindings,
    glsl::glsl_constants,
    gpu::{Access, Buffer, Dispatch, Gpu, Location, Recorder, Storage, Transition},
};

glsl_constants! { "shallow_water/grid.glsl":
    COUNTERS: usize = COUNTERS;
    MARKS_A_METRE: f32 = MARKS_A_METRE;
    LOWEST_MARK: f32 = LOWEST_MARK;
}

/// The use that every buffer rests in.
pub(super) const WORKING: Access = Access::COMPUTE_READ_WRITE;

bindings! {
    /// See `shaders/shallow_water/grid.glsl`.
    pub(super) struct StateBindings {
        1 => cells: Storage<Vec4>,
        2 => ground: Storage<f32>,
        3 => awake: Storage<u32>,
    }
}

pub(super) struct State {
    pub grid: Grid,
    pub cells: Buffer<Vec4>,
    pub ground: Buffer<f32>,
    pub awake: Buffer<u32>,
    /// The number of the next step. It reads the half of `cells` that its last bit gives.
    pub next_step: u32,
    /// How many more steps every tile takes.
    pub restless_steps: u32,
    /// Whether tiles that are asleep may have changed since the maps were made.
    pub has_stale_maps: bool,
    /// In metres: what has fallen, but is too little yet to add to a depth.
    pub rain: f64,
}

impl State {
    /// Its buffers are yet to be filled.
    pub fn new(gpu: &Gpu, grid: Grid) -> Result<Self> {
        let tiles = grid.tiles().element_product() as usize;
        Ok(Self {
            grid,
            cells: Buffer::new(gpu, "shallow water", 2 * grid.count(), Location::Device)?,
            ground: Buffer::new(gpu, "shallow water's ground", grid.count(), Location::Device)?,
            awake: Buffer::new(gpu, "shallow water's tiles", COUNTERS + tiles, Location::Device)?,
            next_step: 0,
            restless_steps: 0,
            has_stale_maps: true,
            rain: 0.0,
        })
    }

    pub fn bindings(&self) -> StateBindings {
        StateBindings { cells: self.cells.storage(), ground: self.ground.storage(), awake: self.awake.storage() }
    }

    /// The half of `cells` that holds the last step.
    pub fn newest(&self) -> u32 {
        self.next_step % 2
    }

    /// The first words of `awake`, for water that has stood no higher than this over the reference level.
    pub fn counters(high_water: f32) -> [u32; COUNTERS] {
        [0, 0, ((high_water - LOWEST_MARK) * MARKS_A_METRE) as u32 + 1]
    }

    /// For a change that the tiles do not know of. Two steps bring both halves of `cells` up to date.
    pub fn wake_all(&mut self) {
        (self.restless_steps, self.has_stale_maps) = (2, true);
    }
}

/// Records a dispatch that works on the state, and has the next wait for it.
pub(super) fn work(recorder: &mut Recorder<'_>, dispatch: Dispatch) {
    dispatch.record(recorder);
    wait(recorder);
}

/// Has the next work on the state wait for the last.
pub(super) fn wait(recorder: &mut Recorder<'_>) {
    recorder.barrier([Transition::memory(WORKING, WORKING)]);
}
