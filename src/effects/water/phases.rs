//! The barriers and dispatches of one view, once everything that they need has been made.

use glam::UVec2;

use super::{ShadeBindings, WaterFrame, ahead::Ahead, features::Programs, shape::Shaping};
use crate::{
    Result,
    gpu::{Dispatch, Recorder, Variants},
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
    /// Every dispatch is prepared before the first barrier, so a failure leaves the host's images alone.
    pub(super) fn record(mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        let (ahead, [caustics, bake]) = (self.prepare_ahead(recorder)?, self.shaping.prepare(recorder)?);
        let (shading, lent) = (self.prepare_shading(recorder)?, self.frame.host_images());
        recorder.pass(c"water", |recorder| {
            recorder.pass(c"water/shape", |recorder| {
                let acquired = lent.clone().map(|(_, image, access)| image.acquire(access));
                recorder.barrier(acquired.chain(self.ahead.starting()).chain(self.shaping.starting()));
                // The spray goes first, since a few of its threads run long and the rest can fill in round them.
                [ahead, caustics, bake].into_iter().flatten().for_each(|dispatch| dispatch.record(recorder));
                Ok(())
            })?;
            recorder.pass(c"water/shade", |recorder| {
                recorder.barrier(self.shaping.finished().chain(self.ahead.finished()));
                shading.into_iter().flatten().for_each(|dispatch| dispatch.record(recorder));
                recorder.barrier(lent.map(|(_, image, access)| image.release(access)));
                Ok(())
            })
        })
    }

    fn prepare_ahead(&mut self, recorder: &mut Recorder<'_>) -> Result<Option<Dispatch>> {
        let Some(ahead) = self.programs.ahead.filter(|_| self.ahead.threads.z > 0) else { return Ok(None) };
        // What this phase writes cannot also be bound for reading.
        let bindings = ShadeBindings {
            targets: [self.ahead.coarse_depth.storage(0); 3],
            surface: self.bindings.wave_maps,
            caustics: self.bindings.foam_texture,
            coarse_depth: self.bindings.foam_texture,
            ..self.bindings
        };
        self.passes.get(recorder.gpu(), ahead)?.prepare(recorder, &bindings, self.ahead.threads).map(Some)
    }

    /// The picture and the guides.
    fn prepare_shading(&mut self, recorder: &mut Recorder<'_>) -> Result<[Option<Dispatch>; 2]> {
        let (gpu, pixels) = (recorder.gpu(), self.pixels.extend(1));
        let picture = self.passes.get(gpu, self.programs.picture)?.prepare(recorder, &self.bindings, pixels)?;
        let wanted = self.frame.targets.guides();
        let guides = self.programs.guides.zip(wanted.into_iter().flatten().next()).map(|(guides, any)| {
            let targets = wanted.map(|image| image.unwrap_or(any).storage());
            self.passes.get(gpu, guides)?.prepare(recorder, &ShadeBindings { targets, ..self.bindings }, pixels)
        });
        Ok([Some(picture), guides.transpose()?])
    }
}
