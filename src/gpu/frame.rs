//! What one frame in flight borrows: upload space and descriptor sets. Both grow until a frame
//! fits, and are then reused.

use ash::vk;

use super::{Gpu, Location, Memory, MemoryRequest, MemoryUse, owned::Retired};
use crate::{Error, Result};

const CHUNK_BYTES: u64 = 256 << 10;
const SETS_PER_POOL: u32 = 64;
/// The most descriptors in a set.
pub(super) const DESCRIPTORS_PER_SET: usize = 32;

#[derive(Default)]
pub(super) struct FrameResources {
    chunks: Vec<Chunk>,
    pools: Vec<vk::DescriptorPool>,
    sets_used: u32,
}

struct Chunk {
    buffer: vk::Buffer,
    memory: Memory,
    memory_use: MemoryUse,
    /// A buffer belongs to the queue family that first reads it; `None` is the host's main one.
    family: Option<u32>,
    capacity: u64,
    used: u64,
}

impl FrameResources {
    /// # Safety
    /// The GPU has finished the frame that last used this.
    pub(super) unsafe fn reset(&mut self, device: &ash::Device) -> Result<()> {
        for chunk in &mut self.chunks {
            chunk.used = 0;
        }
        for &pool in &self.pools {
            // SAFETY: none of the pool's sets is in use.
            unsafe { device.reset_descriptor_pool(pool, vk::DescriptorPoolResetFlags::empty()) }
                .map_err(Error::of("vkResetDescriptorPool"))?;
        }
        self.sets_used = 0;
        Ok(())
    }

    pub(super) fn descriptor_set(
        &mut self,
        device: &ash::Device,
        layout: vk::DescriptorSetLayout,
    ) -> Result<vk::DescriptorSet> {
        let pool = (self.sets_used / SETS_PER_POOL) as usize;
        if pool == self.pools.len() {
            let sizes = [
                vk::DescriptorType::UNIFORM_BUFFER,
                vk::DescriptorType::STORAGE_BUFFER,
                vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
                vk::DescriptorType::STORAGE_IMAGE,
            ]
            .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: SETS_PER_POOL * DESCRIPTORS_PER_SET as u32 });
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
            // SAFETY: the device is alive, and the description is complete.
            let made = unsafe { device.create_descriptor_pool(&info, None) };
            self.pools.push(made.map_err(Error::of("vkCreateDescriptorPool"))?);
        }
        let layouts = [layout];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pools[pool]).set_layouts(&layouts);
        let mut set = vk::DescriptorSet::null();
        // SAFETY: one layout fills one set. The raw call spares the `Vec` that ash's wrapper returns.
        unsafe { (device.fp_v1_0().allocate_descriptor_sets)(device.handle(), &info, &mut set) }
            .result()
            .map_err(Error::of("vkAllocateDescriptorSets"))?;
        self.sets_used += 1;
        Ok(set)
    }

    pub(super) fn into_retired(self) -> impl Iterator<Item = Retired> {
        let chunks = self.chunks.into_iter();
        chunks
            .flat_map(|chunk| [Retired::Buffer(chunk.buffer), Retired::Memory(chunk.memory, chunk.memory_use)])
            .chain(self.pools.into_iter().map(Retired::DescriptorPool))
    }
}

/// Copies `bytes` to where the GPU can read them during `frame`.
pub(super) fn upload(gpu: &Gpu, frame: u64, family: Option<u32>, bytes: &[u8]) -> Result<vk::DescriptorBufferInfo> {
    // Vulkan allows no device a stricter alignment for uniform or storage buffers.
    const ALIGNMENT: u64 = 256;
    // A descriptor cannot be empty.
    let range = (bytes.len() as u64).max(4);
    let slot = gpu.slot(frame);
    let mut state = gpu.state();
    let index = match state
        .slot(slot)
        .chunks
        .iter()
        .position(|chunk| chunk.family == family && chunk.used + range <= chunk.capacity)
    {
        Some(index) => index,
        None => {
            let capacity = range.next_power_of_two().max(CHUNK_BYTES);
            let usage = vk::BufferUsageFlags::UNIFORM_BUFFER
                | vk::BufferUsageFlags::STORAGE_BUFFER
                | vk::BufferUsageFlags::TRANSFER_SRC;
            let (buffer, requirements) = super::buffer::create(gpu, "frame data", capacity, usage)?;
            let request = MemoryRequest { name: "frame data", requirements, location: Location::Upload, linear: true };
            let memory = state.allocate(&request).inspect_err(|_| state.retire(Retired::Buffer(buffer)))?;
            if let Err(error) = super::buffer::bind(gpu.device(), buffer, &memory) {
                state.retire(Retired::Buffer(buffer));
                state.retire(Retired::Memory(memory, request.memory_use()));
                return Err(error);
            }
            let chunks = &mut state.slot(slot).chunks;
            chunks.push(Chunk { buffer, memory, memory_use: request.memory_use(), family, capacity, used: 0 });
            chunks.len() - 1
        }
    };
    let chunk = &mut state.slot(slot).chunks[index];
    let offset = chunk.used;
    chunk.used = (offset + range).next_multiple_of(ALIGNMENT);
    let mapped = chunk.memory.mapped.expect("upload memory is checked to be mapped");
    // SAFETY: the range is inside the chunk, and was not handed out since the GPU last finished with it.
    unsafe { mapped.as_ptr().add(offset as usize).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    Ok(vk::DescriptorBufferInfo { buffer: chunk.buffer, offset, range })
}
