//! The sample engine's use of the library's ripples.

use glam::Vec3Swizzles;

use super::{Result, Scene, floater::Floater};
use crate::{
    effects::{
        ripples::{RippleSettings, Ripples, Sources},
        waves::Waves,
    },
    gpu::{Gpu, Recorder},
    parameters,
    sea::Sea,
};

parameters! {
    /// The ripples and wakes of all that floats.
    pub struct SceneRipples {
        /// Whether they are simulated.
        enabled: bool = false;
        /// The square of water that holds them, which lies round the camera's target.
        window: RippleSettings = RippleSettings::default();
        /// How much of the past is run after a jump in time.
        history: f32 = 16.0, "s", 0.0..=60.0;
    }
}

/// A frame further than this from the last one, in seconds, is a jump.
const LONGEST_STEP: f64 = 1.0;

pub(super) struct Wakes {
    pub ripples: Ripples,
    sources: Sources,
    time: Option<f64>,
}

impl Wakes {
    pub fn new(gpu: &Gpu, scene: &SceneRipples) -> Result<Option<Self>> {
        let ripples = scene.enabled.then(|| Ripples::new(gpu, &scene.window)).transpose()?;
        Ok(ripples.map(|ripples| Self { ripples, sources: Sources::default(), time: None }))
    }

    /// Brings the ripples to a time. The samples of one instant share one simulation.
    pub fn simulate(
        &mut self,
        recorder: &mut Recorder<'_>,
        sea: (&Sea, &Waves),
        scene: &Scene,
        floaters: &[Floater],
        time: f64,
    ) -> Result<()> {
        let list = |time, sources: &mut Sources| {
            sources.centre = scene.camera.target.xz();
            sources.hulls.clear();
            sources.hulls.extend(floaters.iter().map(|floater| floater.hull(time)));
        };
        list(time, &mut self.sources);
        match self.time.replace(time).map(|last| time - last) {
            Some(0.0) => {}
            Some(0.0..LONGEST_STEP) => self.ripples.record(recorder, sea, time, &self.sources)?,
            _ => self.ripples.record_history(recorder, sea, time, scene.ripples.history, list)?,
        }
        Ok(())
    }
}
