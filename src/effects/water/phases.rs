//! The barriers and dispatches of one view, once everything that they need has been made.

use glam::UVec2;

use super::{ShadeBindings, WaterFrame, ahead::Ahead, features::Programs, shape::Shaping};
use crate::{
    Result,
    gpu::{Recorder, Variants},
};

pub(super) struct Phases<'a> {
    pub(super) frame: &'a WaterFrame<'a>,
    pub(super) pixels: UVec2,
    pub(super) shaping: Shaping<'a>,
    pub(super) ahead: Ahead<'a>,
    pub(super) passes: &'a mut Variants<ShadeBindings, 3>,
    pub(super) programs: Programs,
    pub(super) bindings: ShadeBindings,
}

impl Phases<'_> {
    /// Every barrier is recorded even if a dispatch is refused, so the host gets its images back as it asked.
    pub(super) fn record(mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        let lent = self.frame.host_images();
        recorder.pass(c"water", |recorder| {
            let shaped = recorder.pass(c"water/shape", |recorder| {
                let acquired = lent.clone().map(|(_, image, access)| image.acquire(access));
                recorder.barrier(acquired.chain(self.ahead.starting()).chain(self.shaping.starting()));
                self.shape(recorder)
            });
            recorder.pass(c"water/shade", |recorder| {
                recorder.barrier(self.shaping.finished().chain(self.ahead.finished()));
                let shaded = shaped.and_then(|()| self.shade(recorder));
                recorder.barrier(lent.map(|(_, image, access)| image.release(access)));
                shaded
            })
        })
    }

    /// The spray goes first, since a few of its threads run long and the rest can fill in round them.
    fn shape(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        if let Some(ahead) = self.programs.ahead.filter(|_| self.ahead.threads.z > 0) {
            // What this phase writes cannot also be bound for reading.
            let bindings = ShadeBindings {
                targets: [self.ahead.coarse_depth.storage(0); 3],
                surface: self.bindings.wave_maps,
                caustics: self.bindings.foam_texture,
                coarse_depth: self.bindings.foam_texture,
                ..self.bindings
            };
            self.passes.get(recorder.gpu(), ahead)?.dispatch(recorder, &bindings, self.ahead.threads)?;
        }
        self.shaping.record(recorder)
    }

    fn shade(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        let (gpu, pixels) = (recorder.gpu(), self.pixels.extend(1));
        self.passes.get(gpu, self.programs.picture)?.dispatch(recorder, &self.bindings, pixels)?;
        let wanted = self.frame.targets.guides();
        if let Some((guides, any)) = self.programs.guides.zip(wanted.into_iter().flatten().next()) {
            let targets = wanted.map(|image| image.unwrap_or(any).storage());
            self.passes.get(gpu, guides)?.dispatch(recorder, &ShadeBindings { targets, ..self.bindings }, pixels)?;
        }
        Ok(())
    }
}
