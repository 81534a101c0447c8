//! The maps that are drawn, and their copy on its way to the CPU.

use super::{
    grid::{Grid, GridData},
    state::{State, StateBindings, WORKING},
};
use crate::{
    Error, Result,
    glsl::glsl_constants,
    gpu::{
        Access, Buffer, ComputePipeline, Gpu, Image, ImageDesc, ImageKind, Location, ReadbackRing, Recorder, Storage,
        StorageImage, Transition, Uniform,
    },
    program,
    sea::{Shallows, shallows::ShallowLayout},
    shader_struct,
};

glsl_constants! { "shallow_water/grid.glsl":
    pub(super) LEAST_DEPTH: f32 = LEAST_DEPTH;
}

pub(super) const READY: Access = Access::COMPUTE_READ;

shader_struct! {
    /// See `shaders/shallow_water/maps.comp`.
    struct Blend {
        grid: GridData,
        newest: u32,
        progress: f32,
        since: u32,
        remakes_all: u32,
        steps_passed: f32,
        metres_a_second: f32,
        sends: u32,
        _padding: u32,
    }
}

program! {
    const MAPS = ["shallow_water/maps.comp"];
    struct MapBindings {
        0 => blend: Uniform<Blend>,
        4 => maps: StorageImage,
        5 => sent: Storage<u32>,
        ..state: StateBindings,
    }
}

pub(super) struct Maps {
    pub image: Image,
    /// The frame that last made them, and the time that they show.
    pub made: Option<(u64, f64)>,
    /// The last step that had been taken by then.
    last_step: u32,
    make: ComputePipeline<MapBindings>,
    ring: Option<ReadbackRing<u32, ShallowLayout>>,
    /// Bound in the ring's place, and never written.
    unsent: Buffer<u32>,
}

impl Maps {
    pub fn new(gpu: &Gpu, grid: &Grid) -> Result<Self> {
        let desc = ImageDesc { kind: ImageKind::Array(3), ..ImageDesc::computed("shallow water's maps", grid.size) };
        Ok(Self {
            image: Image::new(gpu, desc)?,
            made: None,
            last_step: 0,
            make: ComputePipeline::new(gpu, &MAPS, &[])?,
            ring: None,
            unsent: Buffer::new(gpu, "shallow water's stand-in", 1, Location::Device)?,
        })
    }

    /// Makes them for `time`, which is `progress` of the way through the last step and `steps_passed` after their last.
    pub fn make(
        &mut self,
        recorder: &mut Recorder<'_>,
        state: &mut State,
        time: f64,
        [progress, steps_passed]: [f32; 2],
    ) -> Result<()> {
        let grid = state.grid;
        let blend = recorder.uniform(&Blend {
            grid: grid.data(),
            newest: state.newest(),
            progress,
            since: self.last_step,
            remakes_all: state.has_stale_maps.into(),
            steps_passed,
            metres_a_second: grid.metres_a_second(),
            sends: self.ring.is_some().into(),
            _padding: 0,
        })?;
        let were = if self.made.is_some() { READY } else { Access::NONE };
        let write = |recorder: &mut Recorder<'_>, sent: &Buffer<u32>| {
            let (maps, sent) = (self.image.storage(0), sent.storage());
            let bindings = MapBindings { blend, maps, sent, state: state.bindings() };
            let make = self.make.prepare_groups(recorder, &bindings, grid.groups())?;
            recorder
                .barrier([self.image.transition(were, Access::COMPUTE_WRITE), Transition::memory(WORKING, WORKING)]);
            make.record(recorder);
            recorder
                .barrier([self.image.transition(Access::COMPUTE_WRITE, READY), Transition::memory(WORKING, WORKING)]);
            Ok(())
        };
        match &mut self.ring {
            Some(ring) => ring.send(recorder, grid.layout(Some(time)), Access::COMPUTE_WRITE, write)?,
            None => write(recorder, &self.unsent)?,
        }
        (self.made, self.last_step) = (Some((recorder.frame(), time)), state.next_step.wrapping_sub(1));
        state.has_stale_maps = false;
        Ok(())
    }

    pub fn read_back(&mut self, grid: &Grid, on: bool) -> Result<()> {
        if on != self.ring.is_some() {
            let ring = || ReadbackRing::new(self.image.gpu(), "shallow water's readback", grid.layout(None).words());
            self.ring = on.then(ring).transpose()?;
        }
        Ok(())
    }

    pub fn forget_sent(&mut self) {
        self.ring.iter_mut().for_each(ReadbackRing::forget);
    }

    pub fn copy(&self, grid: &Grid, shallows: &mut Shallows) -> Result<()> {
        let ring = self.ring.as_ref().ok_or_else(|| Error::misuse("shallow water", "turn on read_back first"))?;
        let (layout, words) = ring.arrived().map_or((grid.layout(None), &[][..]), |(&layout, words)| (layout, words));
        shallows.refresh(layout, words);
        Ok(())
    }
}
