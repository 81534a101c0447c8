//! A scene that is edited as it runs. What can change at once does so. The rest is made on another thread, and the
//! last good version is drawn until it is ready, or for good if it fails.

mod camera;
mod job;
mod running;

use std::num::NonZeroU32;

use glam::Vec2;

use self::{
    camera::Lead,
    job::{Job, Order},
    running::Running,
};
use crate::{
    gpu::{Gpu, Image, Recorder},
    sample::device::Host,
    scene::{Error, Frame, Result, Scene, Work},
};

pub use running::is_fatal;

/// A scene that follows its edits. Call [`Self::update`] and [`Self::record`] in each frame, with one host.
#[derive(Default)]
pub struct Live {
    wanted: Order,
    running: Option<Running>,
    job: Option<Job>,
    lead: Lead,
    /// What could not be made is not tried again.
    refused: Option<(Order, Error)>,
}

impl Live {
    /// Changes to another scene. The present one runs on unchanged until that is ready.
    pub fn open(&mut self, scene: Scene) {
        self.wanted = Order { scene, opening: self.wanted.opening + 1, ..self.wanted };
        self.follow_keyframes();
    }

    /// Gives the camera back to the keyframes. They move the camera of [`Self::scene`] in each [`Self::update`], but let
    /// go when anything else moves it, until this is called or they are edited.
    pub fn follow_keyframes(&mut self) {
        self.lead = Lead::default();
    }

    /// Makes everything anew, because a file or a shader has changed.
    pub fn read_again(&mut self) {
        self.wanted.reading += 1;
    }

    /// The scene as it is wanted, to be edited.
    pub fn scene(&mut self) -> &mut Scene {
        &mut self.wanted.scene
    }

    /// The scene as it is drawn.
    pub fn shown(&self) -> Option<&Scene> {
        self.running.as_ref().map(|running| &running.order.scene)
    }

    /// Whether the scene that is drawn is not yet the one that was opened last.
    pub fn is_opening(&self) -> bool {
        self.running.as_ref().is_none_or(|running| running.order.opening != self.wanted.opening)
    }

    /// What is being made.
    pub fn work(&self) -> Option<Work> {
        self.job.as_ref().map(|job| job.work)
    }

    /// Why the scene that is drawn is not the one that is wanted.
    pub fn problem(&self) -> Option<&Error> {
        let refusal = self.refused.as_ref().map(|(_, error)| error);
        refusal.or(self.running.as_ref().and_then(Running::problem))
    }

    /// Gives up the edits that could not be shown.
    pub fn go_back(&mut self) {
        if let Some(running) = &mut self.running {
            (running.order.opening, running.order.reading) = (self.wanted.opening, self.wanted.reading);
            (self.wanted, self.refused) = (running.order.clone(), None);
        }
    }

    /// Takes up what has been made, and starts on what is stale. With `wait`, as while a slider is held, nothing is
    /// started. An error is one that no edit can mend: the device's, or that of the very first scene.
    pub fn update(&mut self, host: &mut Host, frame: &Frame, wait: bool) -> Result<()> {
        self.lead.move_camera(&mut self.wanted.scene, frame.time);
        if let Some(outcome) = self.job.as_mut().and_then(|job| job.finish(host)) {
            let order = self.job.take().map(|job| job.order.clone()).unwrap_or_default();
            match outcome {
                Err(error) if is_fatal(&error) || self.running.is_none() => return Err(error),
                Err(error) => self.refused = Some((order, error)),
                Ok(made) if self.running.is_none() || order.opening == self.wanted.opening => {
                    self.running = Running::with(self.running.take(), made, order);
                }
                Ok(_) => {}
            }
        }
        self.refused.take_if(|(order, _)| order.work_for(&self.wanted).is_some());
        let work = match &mut self.running {
            Some(running) => running.follow(&self.wanted),
            None => Some(Work::Everything),
        };
        if let Some(work) = work.filter(|_| self.job.is_none() && self.refused.is_none() && !wait) {
            let kept = self.running.as_mut().map(Running::parts).unwrap_or_default();
            let first = Frame { show: Default::default(), ..*frame };
            self.job = Some(Job::start(host, self.wanted.clone(), work, kept, first)?);
        }
        Ok(())
    }

    /// Records a frame, unless it would be the same as the last, and returns the newest picture of its size as
    /// `Renderer::record` does. A scene with no debug views shows its final picture.
    pub fn record(&mut self, recorder: &mut Recorder<'_>, frame: &Frame) -> Result<Option<&Image>> {
        self.running.as_mut().map_or(Ok(None), |running| running.record(recorder, frame))
    }

    /// Whether the next frame would differ from the last, even with the clock stopped.
    pub fn is_behind(&self, frame: &Frame) -> bool {
        self.running.as_ref().is_some_and(|running| running.is_behind(frame))
    }

    /// Drops something into the water under a pixel, if there is any.
    pub fn splash(&mut self, gpu: &Gpu, frame: &Frame, pixel: Vec2) -> Result<()> {
        self.running.as_mut().map_or(Ok(()), |running| running.splash(gpu, frame, pixel))
    }

    /// Pours water under a pixel through the next frame, if the scene has shallow water.
    pub fn pour(&mut self, frame: &Frame, pixel: Vec2) -> Result<()> {
        self.running.as_mut().map_or(Ok(()), |running| running.pour(frame, pixel))
    }

    /// `Renderer::picture` of what is drawn.
    pub fn picture(&mut self, host: &mut Host, frame: &Frame, samples: NonZeroU32) -> Result<Vec<[u8; 4]>> {
        let running =
            self.running.as_mut().ok_or_else(|| crate::Error::misuse("picture", "the scene is still loading"))?;
        running.picture(host, frame, samples)
    }
}
