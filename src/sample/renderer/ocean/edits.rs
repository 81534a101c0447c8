//! Changing an ocean as it runs.

use glam::Vec3Swizzles;

use super::Ocean;
use crate::{
    effects::ripples::Splash,
    gpu::Gpu,
    sample::{
        content::{ShoreStream, coast::mean_level},
        renderer::{rainfall::Rainfall, wakes::Wakes},
    },
    scene::{Result, Scene, SceneRipples},
    sea::{RayHit, Sea},
};

/// Seconds that a change of weather takes.
const EASE: f64 = 1.5;

impl Ocean {
    /// Takes up the scene's weather and rain, before a frame at `time`.
    pub fn follow(&mut self, gpu: &Gpu, scene: &Scene, time: f64) -> Result<()> {
        self.is_live = true;
        if (scene.rain.rate > 0.0 || scene.is_keyed("rain")) && self.rainfall.is_none() {
            self.rainfall = Some(Rainfall::new(gpu)?);
        }
        // Keyframes steer the sea as it is simulated.
        if scene.is_keyed("sea") {
            return Ok(());
        }
        let is_paused = self.waves.time() == Some(time);
        // A change starts slowly, so one that a slider began anew in every frame would never get going.
        let has_just_begun = self.eased_from.is_some_and(|start| (0.0..0.3 * EASE).contains(&(time - start)));
        if scene.sea != *self.sea.state() && (is_paused || !has_just_begun) {
            self.sea.change(&scene.sea, time, if is_paused { 0.0 } else { EASE })?;
            self.eased_from = Some(if is_paused { f64::NEG_INFINITY } else { time });
        }
        Ok(())
    }

    /// Whether the scene's level has moved further than a tide, so that the shore and the depth map no longer hold.
    pub fn has_lost_its_shore(&self, scene: &Scene) -> bool {
        self.mean_level != mean_level(scene)
    }

    /// Takes a sea that was made for the same ground.
    pub fn take_shore(&mut self, sea: Sea, stream: Option<ShoreStream>) {
        (self.sea, self.stream, self.eased_from) = (sea, stream, None);
    }

    /// Whether tiles of its shore are on their way.
    pub fn is_streaming(&self) -> bool {
        self.stream.as_ref().is_some_and(ShoreStream::is_busy)
    }

    /// Becomes another ocean, but keeps the pipelines that have been compiled.
    pub fn give_way_to(&mut self, mut new: Self) {
        std::mem::swap(&mut self.water, &mut new.water);
        *self = new;
    }

    /// Drops something where a pixel's ray meets the water, and starts the ripples if the scene had none.
    pub fn splash(&mut self, gpu: &Gpu, scene: &Scene, hit: RayHit, radius: f32, time: f64) -> Result<()> {
        if self.wakes.is_none() {
            self.wakes = Wakes::new(gpu, &SceneRipples { enabled: true, ..scene.ripples.clone() })?;
        }
        let splash = Splash { position: hit.position.xz(), radius, depth: 0.35 * radius, foam: 1.0 };
        self.wakes.iter_mut().for_each(|wakes| wakes.splash(scene, splash, time));
        Ok(())
    }
}
