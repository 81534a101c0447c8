//! The version of a live scene that is being drawn.

use std::{borrow::Cow, num::NonZeroU32};

use ash::vk;
use glam::{UVec2, Vec2};

use super::job::{Made, Order};
use crate::{
    gpu::{Gpu, Image, Recorder},
    sample::{
        device::Host,
        renderer::{
            drawer::Parts,
            pictures::{Renderer, WHOLE_FRAME},
        },
    },
    scene::{Error, Frame, Result, Scene, Show, Work},
};

pub(super) struct Running {
    /// What the renderer's parts were made for, with the live values of the next frame.
    pub order: Order,
    renderer: Renderer,
    /// The last scene that could be drawn.
    good: Scene,
    /// The frame that the renderer's picture is of, if it shows `good` with the present parts.
    drawn: Option<(UVec2, f64, Show)>,
    /// A scene whose live values could not be drawn.
    spoiled: Option<(Scene, Error)>,
}

impl Running {
    /// What runs once a job's work has taken its place.
    pub fn with(before: Option<Self>, made: Made, order: Order) -> Option<Self> {
        if let Made::Everything(renderer) = made {
            return Some(Self { good: order.scene.clone(), order, renderer, drawn: None, spoiled: None });
        }
        let mut running = before?;
        match (made, running.parts()) {
            (Made::Sky(new), Parts { lighting: Some(lighting), .. }) => *lighting = *new,
            (Made::Shore(new), Parts { ocean: Some(ocean), .. }) => ocean.take_shore(new.0, new.1),
            (Made::Water(new), Parts { ocean: Some(ocean), .. }) => ocean.give_way_to(*new),
            (Made::Scenery(mut new), Parts { lighting: Some(lighting), .. }) => {
                std::mem::swap(lighting, new.drawer.parts().lighting?);
                running.renderer = new;
            }
            _ => unreachable!("work is planned only for parts that the scene has"),
        }
        let good = order.scene.with_live_values(&running.good);
        Some(Self { order, good, drawn: None, ..running })
    }

    pub fn parts(&mut self) -> Parts<'_> {
        self.renderer.drawer.parts()
    }

    pub fn problem(&self) -> Option<&Error> {
        self.spoiled.as_ref().map(|(_, error)| error)
    }

    /// Takes the values that need no work, and says what work the rest need.
    pub fn follow(&mut self, wanted: &Order) -> Option<Work> {
        if (self.order.opening, self.order.scene.kind) == (wanted.opening, wanted.scene.kind) {
            let next = self.order.scene.with_live_values(&wanted.scene);
            let camera = next.camera.clone();
            self.spoiled.take_if(|(spoiled, _)| Scene { camera: camera.clone(), ..spoiled.clone() } != next);
            self.order.scene = if self.spoiled.is_some() { Scene { camera, ..self.good.clone() } } else { next };
        }
        let Parts { ocean, .. } = self.renderer.drawer.parts();
        let is_stranded = ocean.is_some_and(|ocean| ocean.has_lost_its_shore(&self.order.scene));
        self.order.work_for(wanted).or(is_stranded.then_some(Work::Water))
    }

    pub fn is_behind(&self, frame: &Frame) -> bool {
        self.drawn != Some((frame.size, frame.time, frame.show))
            || self.good != self.order.scene
            || self.renderer.drawer.is_behind(frame.time)
    }

    pub fn record(&mut self, recorder: &mut Recorder<'_>, frame: &Frame) -> Result<Option<&Image>> {
        if self.is_behind(frame) {
            let (possible, scene) = (self.possible(frame), &self.order.scene);
            let ocean = self.renderer.drawer.parts().ocean;
            let followed = ocean.map_or(Ok(()), |ocean| ocean.follow(recorder.gpu(), scene, frame.time));
            let drawn = followed.and_then(|()| {
                let scene = &as_seen(scene);
                recorder.pass(WHOLE_FRAME, |recorder| Ok(self.renderer.record(recorder, scene, &possible).map(drop)))?
            });
            let is_streaming = self.renderer.drawer.parts().ocean.is_some_and(|ocean| ocean.is_streaming());
            self.drawn = (!is_streaming).then_some((frame.size, frame.time, frame.show));
            match drawn {
                Ok(()) => self.good.clone_from(scene),
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => self.spoiled = Some((std::mem::replace(&mut self.order.scene, self.good.clone()), error)),
            }
        }
        Ok(self.renderer.last_picture().filter(|picture| picture.size() == frame.size))
    }

    pub fn splash(&mut self, gpu: &Gpu, frame: &Frame, pixel: Vec2) -> Result<()> {
        self.drawn = None;
        self.renderer.drawer.splash(gpu, &*as_seen(&self.order.scene).at(frame.time)?, frame, pixel)
    }

    pub fn pour(&mut self, frame: &Frame, pixel: Vec2) -> Result<()> {
        self.renderer.drawer.pour(&*as_seen(&self.order.scene).at(frame.time)?, frame, pixel);
        Ok(())
    }

    pub fn picture(&mut self, host: &mut Host, frame: &Frame, samples: NonZeroU32) -> Result<Vec<[u8; 4]>> {
        self.drawn = None;
        let frame = self.possible(frame);
        self.renderer.picture(host, &as_seen(&self.good), &frame, samples)
    }

    fn possible(&self, frame: &Frame) -> Frame {
        Frame { show: if self.order.scene.kind.has_debug_views() { frame.show } else { Show::Final }, ..*frame }
    }
}

/// A live scene's camera is already where its keyframes or the user have put it.
fn as_seen(scene: &Scene) -> Cow<'_, Scene> {
    scene.without_keys("camera")
}

/// Whether there is no use in going on after this.
pub fn is_fatal(error: &Error) -> bool {
    matches!(
        error,
        Error::Validation(_) | Error::Library(crate::Error::Vulkan { code: vk::Result::ERROR_DEVICE_LOST, .. })
    )
}
