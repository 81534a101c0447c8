//! What a [`Water`](super::Water) keeps on the GPU, which every way of drawing shares.

use super::{
    bindings::{Blanks, SampleBindings},
    bodies::{Bodies, BodyBindings},
    clipmap::Clipmap,
    half_size::HalfSize,
    illumination::{Illumination, Lit, Prepasses, Screen},
    setup::Setup,
};
use crate::{
    Result,
    effects::{foam::FoamPattern, surface::SHALLOW_MAPS},
    gpu::{Image, Recorder, Sampler},
};

pub(super) struct Resources {
    pub foam: Image,
    pub blanks: Blanks,
    pub bodies: Bodies,
    pub clipmap: Clipmap,
    pub illumination: Illumination,
    pub half_size: HalfSize,
}

impl Resources {
    pub fn new(recorder: &mut Recorder<'_>, foam: &FoamPattern) -> Result<Self> {
        Ok(Self {
            foam: foam.upload(recorder)?,
            blanks: Blanks::new(recorder)?,
            bodies: Bodies::default(),
            clipmap: Clipmap::default(),
            illumination: Illumination::new(recorder)?,
            half_size: HalfSize::default(),
        })
    }

    /// See [`Illumination::prepare`].
    pub fn illuminate(
        &mut self,
        recorder: &mut Recorder<'_>,
        passes: &Prepasses,
        setup: &mut Setup<'_>,
        bodies: BodyBindings,
        screen: Screen,
    ) -> Result<Lit> {
        self.illumination.prepare(recorder, passes, (&self.blanks, &self.foam), setup, bodies, screen)
    }

    pub fn sample_bindings(&self, setup: &Setup<'_>) -> SampleBindings {
        let mut surface_maps = setup.frame.surface().maps();
        if let Some(depth_map) = setup.frame.bound_depth_map() {
            surface_maps[SHALLOW_MAPS] = depth_map.values_as_array();
        }
        SampleBindings { surface_maps, foam_texture: self.foam.sampled(Sampler::LinearRepeat) }
    }
}
