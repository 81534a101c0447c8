use glam::Vec2;

use super::{lighting::Lighting, ocean::Ocean};
use crate::{
    effects::waves::WaveOptions,
    gpu::{Gpu, Image, Recorder},
    sample::content::Ground,
    scene::{Frame, Result, Scene},
};

/// Draws one kind of scene, which it is given as [`Scene::at`] the time in question. Its own passes are labelled `scene/…`; all others count as water. So does the CPU time
/// of whatever it wraps in [`Recorder::clocked`] during a frame.
pub trait Drawer: Send {
    /// Brings whatever has a history, such as foam, to a time without drawing it.
    fn advance(&mut self, _recorder: &mut Recorder<'_>, _scene: &Scene, _time: f64) -> Result<()> {
        Ok(())
    }

    /// Whether what has to be run from its start, such as a flood, is yet to reach a time.
    fn is_behind(&self, _time: f64) -> bool {
        false
    }

    /// Takes that one step on. Each call needs a frame of its own.
    fn catch_up(&mut self, _: &mut Recorder<'_>, _: &Scene, _time: f64) -> Result<()> {
        Ok(())
    }

    /// Pours water under a pixel until the next frame, if there is shallow water.
    fn pour(&mut self, _: &Scene, _: &Frame, _pixel: Vec2) {}

    /// Records a frame, and returns linear RGBA16F of `frame.size` in `Access::COMPUTE_READ`.
    /// The scene's camera and the frame's size may differ from call to call.
    fn record(&mut self, recorder: &mut Recorder<'_>, scene: &Scene, frame: &Frame) -> Result<&Image>;

    /// Records a frame's waves ahead of the rest, which then uses them only after a [`Recorder::cut`].
    fn record_waves(&mut self, _: &mut Recorder<'_>, _: &Scene, _: &Frame) -> Result<()> {
        Ok(())
    }

    /// Frees the water, and draws later frames without it. False if the water cannot be parted from the scene.
    fn drain(&mut self) -> bool {
        false
    }

    /// Starts afresh on another scene, and keeps what is slow to make and is the same in both. False if it cannot.
    fn restart(&mut self, _: &mut Recorder<'_>, _: &Scene, _: WaveOptions) -> Result<bool> {
        Ok(false)
    }

    /// What an edit can keep or replace without making the whole drawer again.
    fn parts(&mut self) -> Parts<'_> {
        Parts::default()
    }

    /// Drops something into the water under a pixel of the last frame, if there is any.
    fn splash(&mut self, _: &Gpu, _: &Scene, _: &Frame, _pixel: Vec2) -> Result<()> {
        Ok(())
    }
}

/// What a drawer has that can be kept or replaced by itself.
#[derive(Default)]
pub struct Parts<'a> {
    pub(crate) lighting: Option<&'a mut Lighting>,
    pub(crate) ocean: Option<&'a mut Ocean>,
    pub(crate) ground: Option<&'a Ground>,
}
