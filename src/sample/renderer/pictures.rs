use std::{ffi::CStr, num::NonZeroU32};

use glam::{DVec2, UVec2, Vec2, Vec4};

use super::{
    display::{Accumulator, Encoder, Tone},
    drawer::Drawer,
    preparation::Preparation,
};
use crate::{
    effects::waves::WaveOptions,
    gpu::{Access, Gpu, Image, Recorder},
    parameters::Parameters,
    sample::device::Host,
    scene::{Error, Frame, Result, Scene, Show},
};

/// The name of a pass round [`Renderer::record`], which times the whole frame.
pub const WHOLE_FRAME: &CStr = c"scene/frame";

/// Draws a scene as its keyframes have it at each time, and makes a picture of its light.
pub struct Renderer {
    pub(super) drawer: Box<dyn Drawer>,
    encoder: Encoder,
    gpu: Gpu,
}

impl Renderer {
    /// Reads the scene's files, and uploads them in one frame of the host's.
    pub fn new(host: &mut Host, scene: &Scene) -> Result<Self> {
        Self::prepared(host, Preparation::start(scene, UVec2::splat(1024))?)
    }

    /// The same for a scene whose preparation began earlier, such as before the device was made.
    pub fn prepared(host: &mut Host, preparation: Preparation) -> Result<Self> {
        // SAFETY: the drawers record valid commands, on objects of the recorder's own device.
        let drawer = unsafe { host.frame(|recorder| preparation.finish(recorder)) }?;
        // SAFETY: likewise.
        unsafe { Self::with_drawer(host.gpu(), drawer) }
    }

    /// For a drawer of the caller's own.
    ///
    /// # Safety
    /// What it records meets the contract of [`Gpu::record`], and its image is as [`Drawer::record`] says.
    pub unsafe fn with_drawer(gpu: &Gpu, drawer: Box<dyn Drawer>) -> Result<Self> {
        Ok(Self { drawer, encoder: Encoder::new(gpu)?, gpu: gpu.clone() })
    }

    /// See [`Drawer::restart`]. It takes one frame of the host's.
    pub fn restart(&mut self, host: &mut Host, scene: &Scene, waves: WaveOptions) -> Result<bool> {
        self.in_a_frame(host, scene, |drawer, recorder| drawer.restart(recorder, scene, waves))
    }

    /// See [`Drawer::drain`].
    pub fn drain(&mut self) -> bool {
        self.drawer.drain()
    }

    /// See [`Drawer::record_waves`].
    pub fn record_waves(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<()> {
        self.drawer.record_waves(recorder, &*scene.at(frame.time)?, frame)
    }

    /// Records a frame, and returns RGBA8 that holds sRGB codes, in [`Access::FRAGMENT_READ`].
    pub fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image> {
        let scene = &*scene.at(frame.time)?;
        let light = draw(&mut *self.drawer, &self.gpu, recorder, scene, frame)?;
        Ok(self.encoder.record(recorder, light, Tone::new(&scene.display, frame.show), frame.show)?)
    }

    /// Simulates a moment that is not drawn, in a frame of the host's.
    pub fn advance(&mut self, host: &mut Host, scene: &Scene, time: f64) -> Result<()> {
        self.catch_up(host, scene, time)?;
        self.in_a_frame(host, scene, |drawer, recorder| drawer.advance(recorder, &*scene.at(time)?, time))
    }

    fn catch_up(&mut self, host: &mut Host, scene: &Scene, time: f64) -> Result<()> {
        while self.drawer.is_behind(time) {
            self.in_a_frame(host, scene, |drawer, recorder| drawer.catch_up(recorder, &*scene.at(time)?, time))?;
        }
        Ok(())
    }

    fn in_a_frame<T>(
        &mut self,
        host: &mut Host,
        scene: &Scene,
        body: impl FnOnce(&mut dyn Drawer, &mut Recorder<'_>) -> Result<T>,
    ) -> Result<T> {
        scene.validate()?;
        // SAFETY: another device's recorder is refused, and the commands are valid on ours.
        unsafe {
            host.frame(|recorder| {
                recorder.require_same_gpu(&self.gpu)?;
                body(&mut *self.drawer, recorder)
            })
        }
    }

    /// The picture that was made last.
    pub fn last_picture(&self) -> Option<&Image> {
        self.encoder.picture.as_ref()
    }

    /// A supersampled picture as sRGB bytes, top row first. Samples are averaged as the display
    /// would show them, so a glint a thousand times brighter than white still has a smooth edge.
    pub fn picture(
        &mut self,
        host: &mut Host,
        scene: &Scene,
        frame: &Frame,
        samples: NonZeroU32,
    ) -> Result<Vec<[u8; 4]>> {
        let scene = &*scene.at(frame.time)?;
        let accumulator = Accumulator::new(&self.gpu, frame.size, Tone::new(&scene.display, frame.show), 1.0)?;
        let mean = self.supersample(host, scene, frame, samples, accumulator)?;
        let encoder = &mut self.encoder;
        // SAFETY: `supersample` saw that the host is ours, and each image is in the access that its maker states.
        unsafe {
            let picture = host.frame(|recorder| Ok(encoder.record(recorder, &mean, Tone::UNCHANGED, frame.show)?))?;
            host.read_image(picture, 0, Access::FRAGMENT_READ)
        }
    }

    /// The plain mean of the scene's linear light, before exposure, top row first.
    pub fn light(&mut self, host: &mut Host, scene: &Scene, frame: &Frame, samples: NonZeroU32) -> Result<Vec<Vec4>> {
        let scene = &*scene.at(frame.time)?;
        let accumulator = Accumulator::new(&self.gpu, frame.size, Tone::UNCHANGED, f32::INFINITY)?;
        let mean = self.supersample(host, scene, frame, samples, accumulator)?;
        // SAFETY: `supersample` saw that the host is ours, and left the image in this access.
        unsafe { host.read_colours(&mean, Access::COMPUTE_READ) }
    }

    fn supersample(
        &mut self,
        host: &mut Host,
        scene: &Scene,
        frame: &Frame,
        samples: NonZeroU32,
        mut accumulator: Accumulator,
    ) -> Result<Image> {
        self.catch_up(host, scene, frame.time)?;
        for offset in sample_offsets(samples.get()) {
            let frame = Frame { jitter: frame.jitter + offset, ..*frame };
            let add = |recorder: &mut Recorder<'_>| {
                let light = draw(&mut *self.drawer, &self.gpu, recorder, scene, &frame)?;
                Ok(accumulator.add(recorder, light)?)
            };
            // SAFETY: `draw` refuses another device's recorder, and the commands are valid on ours.
            unsafe { host.frame(add) }?;
        }
        Ok(accumulator.into_mean())
    }
}

fn draw<'a>(
    drawer: &'a mut dyn Drawer,
    gpu: &Gpu,
    recorder: &mut Recorder<'_>,
    scene: &Scene,
    frame: &Frame,
) -> Result<&'a Image> {
    recorder.require_same_gpu(gpu)?;
    scene.validate()?;
    if frame.show != Show::Final && !scene.kind.has_debug_views() {
        return Err(Error::Scene {
            place: "--show".into(),
            problem: "a metal or 2D scene has no water to show".into(),
        });
    }
    drawer.record(recorder, scene, frame)
}

/// A golden-ratio lattice over a pixel. It is symmetric about the centre, so the picture does not
/// move with the number of samples.
fn sample_offsets(count: u32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| {
        let step = f64::from(index) - f64::from(count - 1) / 2.0;
        let turns = step * std::f64::consts::GOLDEN_RATIO;
        DVec2::new(step / f64::from(count), turns - turns.round()).as_vec2()
    })
}
