//! Water that really flows: the shallow-water equations over the host's ground, with wetting and drying.
//!
//! Positions are (x, z) in a world with Y up, and `bounds` are the least and the greatest of them.

mod edges;
mod edits;
mod grid;
mod maps;
mod saved;
mod settings;
mod solver;
mod sources;
mod state;

pub use edits::ShallowGround;
use glam::{DVec2, DVec3, UVec2};
pub use saved::ShallowSave;
pub use settings::{Edges, ShallowSettings};
pub use sources::{Sources, Spring};

use self::{
    edges::{Outside, Rim},
    edits::{Edit, Editor, Fill},
    grid::Grid,
    maps::Maps,
    solver::Solver,
    sources::{check_level, check_within},
    state::State,
};
use super::{check_time, waves::Waves};
use crate::{
    Result,
    gpu::{Access, Image, Recorder},
    parameters::Parameters,
    sea::{Sea, Shallows, Waterfall},
};

/// One simulation, which any number of views can draw. Record it outside any render pass.
pub struct ShallowWater {
    state: State,
    solver: Solver,
    editor: Editor,
    rim: Rim,
    maps: Maps,
    waterfalls: Vec<Waterfall>,
    /// The time that was last recorded, and the number of the first step to end at or after it, counted from time 0.
    clock: Option<(f64, i64)>,
    /// Whether it has been recorded or restored.
    has_started: bool,
}

impl ShallowWater {
    /// The use that [`Self::record`] leaves the maps ready for.
    pub const READY: Access = maps::READY;
    /// A record takes no more steps than this. Through the rest of a hitch the water stands still.
    pub const MOST_STEPS: i64 = solver::MOST_STEPS as i64;
    /// In metres. Thinner water counts as wet ground, and is neither drawn nor queried.
    pub const LEAST_DEPTH: f32 = maps::LEAST_DEPTH;
    /// The most that [`Self::find_waterfalls`] finds.
    pub const MOST_WATERFALLS: usize = 64;

    /// Dry ground, from a `&DepthMap` or a `&DepthBake`. Beyond that, the ground is as at its nearest edge.
    pub fn new<'a>(
        recorder: &mut Recorder<'_>,
        settings: &ShallowSettings,
        ground: impl Into<ShallowGround<'a>>,
    ) -> Result<Self> {
        let (gpu, ground) = (recorder.gpu(), ground.into());
        settings.validate()?;
        ground.check(recorder)?;
        let grid = Grid::new(settings, |point| ground.level_at(point))?;
        let mut water = Self {
            state: State::new(gpu, grid)?,
            solver: Solver::new(gpu, settings)?,
            editor: Editor::new(gpu)?,
            rim: Rim::new(gpu, &grid)?,
            maps: Maps::new(gpu, &grid)?,
            waterfalls: Vec::with_capacity(Self::MOST_WATERFALLS),
            clock: None,
            has_started: false,
        };
        water.edit(recorder, Edit { area: grid.whole(), ground: Some(ground), fill: Fill::Empty })?;
        Ok(water)
    }

    /// Brings the water and its maps to `time`, in seconds, by whole steps. The `waves` of a `sea` are recorded first.
    /// Its tide, surf, authored waves and first cascade come in at the open edges.
    ///
    /// The first record takes no step, and nor does one that goes back in time: the water goes on from where it is.
    /// If the edges are open and there is water outside, the first also floods all ground below its level. A call that
    /// is refused for its arguments changes nothing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        sea: Option<(&Sea, &Waves)>,
        time: f64,
        sources: &Sources,
    ) -> Result<()> {
        check_time(time)?;
        sources.check()?;
        self.require_same_gpu(recorder)?;
        if let Some((sea, waves)) = sea {
            recorder.require_same_gpu(waves.maps().gpu())?;
            waves.data(sea, DVec3::ZERO)?;
        }
        let is_open = self.settings().edges == Edges::Open;
        let sea = sea.filter(|_| is_open);
        self.rim.outside = match sea {
            Some((sea, _)) => Outside::Sea(sea.level(time)),
            None if is_open => sources.level_outside.map_or(Outside::Nothing, Outside::StillWater),
            None => Outside::Walls,
        };

        // A frame that falls on a step counts as on it, however its time was rounded.
        let in_steps = time / self.step();
        let now = (in_steps - 1e-4).ceil() as i64;
        let going_on = self.clock.filter(|&(_, last)| last <= now);
        if going_on.is_none() || sea.is_none() {
            self.rim.forget();
        }
        let (last_time, last) = going_on.unwrap_or((time, now));
        recorder.pass(c"shallow water", |recorder| {
            if let Some(level) = self.rim.outside.level() {
                self.state.grid.allow_for(level + sea.map_or(0.0, |(sea, _)| sea.reach(time).into()));
                if !self.has_started {
                    let area = self.state.grid.whole();
                    self.edit(recorder, Edit { area, ground: None, fill: Fill::AtLeast(level) })?;
                }
            }
            if last < now {
                sea.map_or(Ok(()), |sea| self.rim.look_out(recorder, &self.state.grid, sea, time))?;
                let steps = last.max(now - Self::MOST_STEPS) + 1..=now;
                self.solver.advance(recorder, &mut self.state, &self.rim, (sources, time), steps)?;
            }
            (self.has_started, self.clock) = (true, Some((time, now)));
            let progress = (in_steps - now as f64 + 1.0).clamp(0.0, 1.0);
            let passed = ((time - last_time) / self.step()).min(Self::MOST_STEPS as f64);
            // The maps wait for the last step. If they fail, whatever comes next must.
            let made = self.maps.make(recorder, &mut self.state, time, [progress as f32, passed as f32]);
            made.inspect_err(|_| state::wait(recorder))
        })
    }

    /// Puts still water up to the height `level` in the cells whose middles lie within `bounds`, in place of what is
    /// there. A level under the ground empties them. The next record shows it.
    pub fn fill(&mut self, recorder: &mut Recorder<'_>, bounds: [DVec2; 2], level: f64) -> Result<()> {
        self.require_same_gpu(recorder)?;
        check_level(level)?;
        let area = self.state.grid.area(bounds)?;
        self.edit(recorder, Edit { area, ground: None, fill: Fill::To(level) })
    }

    /// Takes all the water away and dries the ground, which is kept. What was read back is forgotten, and the next
    /// record is a first one again, whatever its time. It allocates nothing.
    pub fn reset(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        self.require_same_gpu(recorder)?;
        self.edit(recorder, Edit { area: self.state.grid.whole(), ground: None, fill: Fill::Empty })?;
        (self.clock, self.has_started, self.state.rain, self.rim.outside) = (None, false, 0.0, Outside::Nothing);
        self.maps.forget_sent();
        self.waterfalls.clear();
        Ok(())
    }

    /// Takes the ground within `bounds` anew from a `&DepthMap` or a `&DepthBake`. Each cell keeps its depth of water,
    /// so none is made or lost. From a map, more than 256² cells at once allocate.
    pub fn set_ground<'a>(
        &mut self,
        recorder: &mut Recorder<'_>,
        bounds: [DVec2; 2],
        ground: impl Into<ShallowGround<'a>>,
    ) -> Result<()> {
        let ground = ground.into();
        self.require_same_gpu(recorder)?;
        ground.check(recorder)?;
        let area = self.state.grid.area(bounds)?;
        self.edit(recorder, Edit { area, ground: Some(ground), fill: Fill::Keep })
    }

    /// Moves the domain by whole cells, until its middle is nearest to `centre`. Water stays where it is in the world.
    /// The cells that are gained take their ground from `ground`, and the still level of any water outside. Record
    /// before it is drawn again.
    pub fn recentre<'a>(
        &mut self,
        recorder: &mut Recorder<'_>,
        centre: DVec2,
        ground: impl Into<ShallowGround<'a>>,
    ) -> Result<()> {
        let ground = ground.into();
        self.require_same_gpu(recorder)?;
        ground.check(recorder)?;
        centre.to_array().into_iter().try_for_each(|along| check_within("centre", along, 1e8))?;
        let (moved, gained) = self.state.grid.moved_to(centre);
        if moved.corner == self.state.grid.corner {
            return Ok(());
        }
        let fill = self.rim.outside.level().map_or(Fill::DRY, Fill::To);
        let edits = gained.map(|area| Edit { area, ground: Some(ground), fill });
        self.editor.apply(recorder, &mut self.state, moved, edits)?;
        self.state.wake_all();
        self.rim.forget();
        Ok(())
    }

    /// Records a copy of the water and its ground, which gives bytes once its frame has finished. It allocates.
    pub fn save(&self, recorder: &mut Recorder<'_>) -> Result<ShallowSave> {
        self.require_same_gpu(recorder)?;
        ShallowSave::new(recorder, &self.state)
    }

    /// Takes on the water, the ground and the place of a save, which had as many cells of the same size. The next
    /// record takes no step, whatever its time. It allocates, and after an error nothing has changed.
    pub fn restore(&mut self, recorder: &mut Recorder<'_>, bytes: &[u8]) -> Result<()> {
        self.require_same_gpu(recorder)?;
        saved::restore(recorder, &mut self.state, bytes)?;
        (self.clock, self.has_started) = (None, true);
        Ok(())
    }

    /// Whether each record also sends the water to the CPU, for [`Self::copy_shallows`]. Turning it on allocates.
    pub fn read_back(&mut self, on: bool) -> Result<()> {
        self.maps.read_back(&self.state.grid, on)
    }

    /// Fills `shallows` with the newest water to have arrived. It needs [`Self::read_back`], never waits, and allocates
    /// only in its first call. A record arrives once the frames in flight have passed, and until one does all is dry.
    pub fn copy_shallows(&self, shallows: &mut Shallows) -> Result<()> {
        self.maps.copy(&self.state.grid, shallows)
    }

    /// Finds where the water of `shallows`, from [`Self::copy_shallows`], goes over an edge. Views draw those falls
    /// until the next call or reset. It allocates nothing.
    pub fn find_waterfalls(&mut self, shallows: &Shallows) {
        shallows.find_waterfalls(&mut self.waterfalls);
    }

    /// Those that were last found.
    pub fn waterfalls(&self) -> &[Waterfall] {
        &self.waterfalls
    }

    /// What it was made with. [`Self::bounds`] says where it is now.
    pub fn settings(&self) -> &ShallowSettings {
        &self.solver.settings
    }

    /// An RGBA16F array with a texel for each cell, the first at [`Self::corner`]. It rests in [`Self::READY`] once
    /// [`Self::recorded`] says so. Heights are over [`Self::level`].
    ///
    /// | Layer | x | y | z | w |
    /// |---|---|---|---|---|
    /// | 0 | The surface's height | What x lacks of it | The water's depth | The last record's height less this one's |
    /// | 1 | Velocity along x | Along z | Foam, from 0 to 1 | The ground's wetness, from 0 to 1 |
    /// | 2 | Slope along x | Along z | The ground's height | In the first texel, a height that no water has passed |
    ///
    /// A dry cell has a depth of 0. Within two cells of the water it has the nearest wet cell's height, velocity and
    /// foam, but is never above its own ground. Further off, its surface is a cell's size under the ground.
    pub fn maps(&self) -> &Image {
        &self.maps.image
    }

    /// The frame that last made the maps, as [`Recorder::frame`] gives it, and the time that they show.
    pub fn recorded(&self) -> Option<(u64, f64)> {
        self.maps.made
    }

    /// Cells along x and along z.
    pub fn size(&self) -> UVec2 {
        self.state.grid.size
    }

    /// A cell's side, in metres.
    pub fn cell(&self) -> f64 {
        self.state.grid.cell
    }

    /// The outer corner of the first cell.
    pub fn corner(&self) -> DVec2 {
        self.state.grid.corner
    }

    /// Where the domain is now.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.state.grid.bounds()
    }

    /// The height in the world that the maps' heights are measured from.
    pub fn level(&self) -> f64 {
        self.state.grid.level
    }

    /// In the world: no surface in the maps is lower than the first, or higher than the second. That is twice
    /// [`ShallowSettings::deepest`] above the highest ground, fill and sea so far. Water that rises further spills away.
    pub fn heights(&self) -> [f64; 2] {
        self.state.grid.heights()
    }

    /// The fixed step, in seconds.
    pub fn step(&self) -> f64 {
        self.state.grid.step
    }

    fn edit(&mut self, recorder: &mut Recorder<'_>, edit: Edit<'_>) -> Result<()> {
        let grid = self.state.grid;
        self.editor.apply(recorder, &mut self.state, grid, [edit])
    }

    fn require_same_gpu(&self, recorder: &Recorder<'_>) -> Result<()> {
        recorder.require_same_gpu(self.maps().gpu())
    }
}
