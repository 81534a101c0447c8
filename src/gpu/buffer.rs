use std::marker::PhantomData;

use ash::vk;
use bytemuck::Pod;

use super::{
    Access, Gpu, Location, MemoryRequest, Recorder, Storage, Transition,
    owned::{Owned, OwnedMemory},
    upload::{bind, create},
};
use crate::{Error, Result};

/// An array of `T` on the GPU, usable as storage, vertices, indices and either end of a copy.
pub struct Buffer<T> {
    buffer: Owned<vk::Buffer>,
    memory: OwnedMemory,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// Room for `len` elements, with undefined contents.
    pub fn new(gpu: &Gpu, name: &'static str, len: usize, location: Location) -> Result<Self> {
        Self::with_usage(gpu, name, len, location, vk::BufferUsageFlags::empty())
    }

    /// With further uses, which the device and the allocator are ready for.
    pub(crate) fn with_usage(
        gpu: &Gpu,
        name: &'static str,
        len: usize,
        location: Location,
        usage: vk::BufferUsageFlags,
    ) -> Result<Self> {
        use vk::BufferUsageFlags as U;
        let usage = usage | U::STORAGE_BUFFER | U::VERTEX_BUFFER | U::INDEX_BUFFER | U::TRANSFER_SRC | U::TRANSFER_DST;
        gpu.require_open()?;
        // Vulkan has no empty buffers.
        let (buffer, requirements) =
            create(gpu, name, (len as u64).saturating_mul(size_of::<T>() as u64).max(4), usage)?;
        let buffer = Owned::new(gpu, name, buffer);
        let memory = gpu.allocate(&MemoryRequest { name, requirements, location, linear: true })?;
        bind(gpu.device(), *buffer, &memory.memory)?;
        Ok(Self { buffer, memory, len, element: PhantomData })
    }

    /// A device buffer, with the commands that fill it and make it ready for `then`.
    pub fn with_data(recorder: &mut Recorder<'_>, name: &'static str, data: &[T], then: Access) -> Result<Self> {
        let buffer = Self::new(recorder.gpu(), name, data.len(), Location::Device)?;
        buffer.upload(recorder, data, then).map(|()| buffer)
    }

    /// Records the commands that fill a new buffer and make it ready for `then`.
    pub(crate) fn upload(&self, recorder: &mut Recorder<'_>, data: &[T], then: Access) -> Result<()> {
        if !data.is_empty() {
            let staging = Self::staging(recorder.gpu(), data)?;
            recorder.copy_buffer(staging.storage(), self)?;
            recorder.barrier([self.transition(Access::TRANSFER_WRITE, then)]);
        }
        Ok(())
    }

    /// A mapped buffer that holds `data`.
    pub(crate) fn staging(gpu: &Gpu, data: &[T]) -> Result<Self> {
        let buffer = Self::new(gpu, "staging", data.len(), Location::Upload)?;
        let bytes: &[u8] = bytemuck::cast_slice(data);
        let mapped = buffer.memory.memory.mapped.expect("upload memory is checked to be mapped");
        // SAFETY: the buffer is new and as long as `data`.
        unsafe { mapped.as_ptr().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(buffer)
    }

    /// A copy of the contents of a [`Location::Readback`] buffer.
    ///
    /// # Safety
    /// The GPU has written every element, passed a barrier to [`Access::HOST_READ`], and finished.
    pub unsafe fn read(&self) -> Result<Vec<T>> {
        // SAFETY: the caller's guarantee.
        unsafe { self.bytes() }.map(bytemuck::pod_collect_to_vec)
    }

    /// The same with no copy.
    ///
    /// # Safety
    /// As for [`Self::read`], and nothing writes to it while they are held.
    pub(crate) unsafe fn bytes(&self) -> Result<&[u8]> {
        self.buffer.gpu.require_open()?;
        let mapped = self.memory.memory.mapped.ok_or_else(|| Error::misuse("read", "the buffer is not mapped"))?;
        // SAFETY: the mapping covers the buffer, and nothing writes to it now.
        Ok(unsafe { std::slice::from_raw_parts(mapped.as_ptr(), self.len * size_of::<T>()) })
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.buffer.gpu
    }

    /// The Vulkan handle.
    pub fn handle(&self) -> vk::Buffer {
        *self.buffer
    }

    /// How many elements it holds.
    pub fn count(&self) -> usize {
        self.len
    }

    /// The whole buffer, for a shader.
    pub fn storage(&self) -> Storage<T> {
        let range = (self.len * size_of::<T>()).max(4) as u64;
        Storage::new(vk::DescriptorBufferInfo { buffer: self.handle(), offset: 0, range })
    }

    /// Its part in a barrier.
    pub fn transition(&self, from: Access, to: Access) -> Transition {
        Transition::buffer(self.handle(), from, to)
    }
}
