//! Results that reach the CPU once the frames in flight have passed, so that nothing waits.

use bytemuck::Pod;

use super::{Access, Batch, Buffer, Gpu, Location, Recorder};
use crate::Result;

struct Slot<T, Note> {
    buffer: Buffer<T>,
    sent: Option<(Batch, Note)>,
}

/// Mapped buffers that take turns, each with a `Note` of what it was sent. There is one more than the frames in
/// flight, so that a finished one is left even if every frame sends.
pub(crate) struct ReadbackRing<T, Note> {
    /// The newest is first.
    slots: Vec<Slot<T, Note>>,
}

impl<T: Pod, Note> ReadbackRing<T, Note> {
    /// With room for `len` elements in each buffer.
    pub fn new(gpu: &Gpu, name: &'static str, len: usize) -> Result<Self> {
        let slot = |_| Ok(Slot { buffer: Buffer::new(gpu, name, len, Location::Readback)?, sent: None });
        Ok(Self { slots: (0..=gpu.frames_in_flight()).map(slot).collect::<Result<_>>()? })
    }

    /// Has `write` fill a buffer by a copy or a dispatch, whose use of it is `writing`. A second call in one frame
    /// replaces the first. What `write` leaves out is undefined.
    pub fn send(
        &mut self,
        recorder: &mut Recorder<'_>,
        note: Note,
        writing: Access,
        write: impl FnOnce(&mut Recorder<'_>, &Buffer<T>) -> Result<()>,
    ) -> Result<()> {
        if self.slots[0].sent.as_ref().is_none_or(|(batch, _)| *batch != recorder.batch) {
            self.slots.rotate_right(1);
        }
        let Slot { buffer, sent } = &mut self.slots[0];
        *sent = None;
        recorder.barrier([buffer.transition(writing, writing)]);
        write(recorder, buffer)?;
        recorder.barrier([buffer.transition(writing, Access::HOST_READ)]);
        *sent = Some((recorder.batch.clone(), note));
        Ok(())
    }

    /// The newest whose frame or loading has finished.
    pub fn arrived(&self) -> Option<(&Note, &[T])> {
        self.slots.iter().find_map(|Slot { buffer, sent }| {
            let (_, note) = sent.as_ref().filter(|(batch, _)| batch.has_finished(buffer.gpu()))?;
            // SAFETY: the commands that wrote it have finished, and only `send` writes to it again.
            Some((note, bytemuck::cast_slice(unsafe { buffer.bytes() }.ok()?)))
        })
    }

    /// Drops all that has been sent.
    pub fn forget(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.sent = None);
    }
}
