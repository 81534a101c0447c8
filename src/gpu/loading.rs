//! Making effects on another thread, while frames go on.

use std::thread::{self, ThreadId};

use ash::vk;

use super::{Gpu, Recorder, context::State, owned::Retired};
use crate::{Error, Result};

/// The frame of a loading's recorder. It has a slot of its own, which no real frame resets.
pub(super) const NO_FRAME: u64 = u64::MAX;

/// What the loading thread has dropped, and its commands may yet use.
pub(super) struct Held {
    thread: ThreadId,
    objects: Vec<Retired>,
}

/// Commands that belong to no frame, so they may take any time to record. From [`Gpu::begin_loading`].
pub struct Loading(Gpu);

impl Gpu {
    /// Starts a loading on this thread. There is one at a time.
    pub fn begin_loading(&self) -> Result<Loading> {
        self.require_open()?;
        let mut state = self.state();
        if state.loading.is_some() {
            return Err(Error::misuse("begin_loading", "the last loading has not been dropped"));
        }
        state.loading = Some(Held { thread: thread::current().id(), objects: Vec::new() });
        Ok(Loading(self.clone()))
    }
}

impl Loading {
    /// Wraps a command buffer for new effects to record their uploads into.
    ///
    /// # Safety
    /// As for [`Gpu::record`], but on the thread that began the loading, and with no effect that a frame has used.
    /// `commands` is either submitted before any frame uses what it made, or never. The GPU has finished it by the
    /// time that this loading is dropped, or that another thread drops anything that it uses.
    pub unsafe fn record(&self, commands: vk::CommandBuffer) -> Recorder<'_> {
        let barriers = self.0.state().barriers;
        Recorder::new(&self.0, commands, NO_FRAME, barriers)
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        let mut state = self.0.state();
        let held = state.loading.take().into_iter().flat_map(|held| held.objects);
        let borrowed = std::mem::take(state.slot(self.0.slot(NO_FRAME))).into_retired();
        held.chain(borrowed).for_each(|object| state.retire(object));
    }
}

impl State {
    /// Where this thread's dropped objects wait, if it is loading.
    pub(super) fn held_by_loading(&mut self) -> Option<&mut Vec<Retired>> {
        self.loading.as_mut().filter(|held| held.thread == thread::current().id()).map(|held| &mut held.objects)
    }
}
