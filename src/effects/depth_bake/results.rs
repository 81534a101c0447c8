//! What the CPU learns of a bake once its frame or loading has finished.

use super::BakeArea;
use crate::{
    Result,
    gpu::{Access, Batch, Buffer, Gpu, ReadbackRing, Recorder},
    sea::DepthMap,
};

/// A map on its way to the CPU, from [`DepthBake::read_back`](super::DepthBake::read_back).
pub struct DepthReadback {
    pub(super) gpu: Gpu,
    pub(super) area: BakeArea,
    pub(super) values: Buffer<f32>,
    pub(super) batch: Batch,
}

impl DepthReadback {
    /// The map, if the frames in flight show that it has arrived, or the loading that recorded it has been dropped.
    /// One with no ground is an error.
    pub fn poll(&self, recorder: &Recorder<'_>) -> Result<Option<DepthMap>> {
        recorder.require_same_gpu(&self.gpu)?;
        // SAFETY: the copy's commands have finished.
        self.batch.has_finished(&self.gpu).then(|| unsafe { self.read() }).transpose()
    }

    /// The same for a host that has waited.
    ///
    /// # Safety
    /// The GPU has finished the commands that this was recorded in.
    pub unsafe fn read(&self) -> Result<DepthMap> {
        let BakeArea { size, min, max, high, low } = self.area;
        // SAFETY: the caller's guarantee; the copy filled the buffer, and a barrier followed it.
        let values = unsafe { self.values.read() }?;
        if values.iter().all(|&value| value == 1.0) {
            return Err(self.area.no_ground());
        }
        Ok(DepthMap { size, min, max, high, low, values })
    }
}

/// Whether the map held ground after the bakes of each frame or loading.
pub(super) struct Verdicts(ReadbackRing<u32, ()>);

impl Verdicts {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        ReadbackRing::new(gpu, "depth bake's verdict", 1).map(Self)
    }

    /// Sends a flag in [`Access::TRANSFER_READ`] to the CPU.
    pub(super) fn send(&mut self, recorder: &mut Recorder<'_>, seen: &Buffer<u32>) -> Result<()> {
        self.0.send(recorder, (), Access::TRANSFER_WRITE, |recorder, flag| recorder.copy_buffer(seen.storage(), flag))
    }

    /// Whether the newest bake to have finished left no ground.
    pub(super) fn saw_nothing(&self) -> bool {
        self.0.arrived().is_some_and(|((), flag)| flag == [0])
    }
}
