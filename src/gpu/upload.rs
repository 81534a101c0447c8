//! Raw buffers, and the data and descriptor sets that a frame hands the GPU.

use ash::vk;

use super::{
    Gpu, Location, Memory, MemoryRequest,
    context::{NO_FRAME, State},
    frame::{Chunk, SETS_PER_POOL},
    retired::Retired,
};
use crate::{Error, Result};

/// Room for two views with the most lights, lakes and dry volumes that there can be, and 512 KB of zones each.
const CHUNK_BYTES: u64 = 1536 << 10;

/// The slots that grow with a frame's, its own last. A loading's grows alone.
fn growing_with(gpu: &Gpu, frame: u64) -> impl Iterator<Item = usize> {
    let (own, others) = (gpu.slot(frame), if frame == NO_FRAME { 0 } else { gpu.frames_in_flight() as usize });
    (0..others).filter(move |&slot| slot != own).chain([own])
}

/// A set that lasts for `frame`.
pub(super) fn descriptor_set(gpu: &Gpu, frame: u64, layout: vk::DescriptorSetLayout) -> Result<vk::DescriptorSet> {
    let (device, own, mut state) = (gpu.device(), gpu.slot(frame), gpu.state());
    let pool = (state.slot(own).sets_used / SETS_PER_POOL) as usize;
    for slot in growing_with(gpu, frame) {
        if state.slot(slot).pools.len() == pool {
            state.slot(slot).add_pool(device)?;
        }
    }
    let (resources, layouts) = (state.slot(own), [layout]);
    let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(resources.pools[pool]).set_layouts(&layouts);
    let mut set = vk::DescriptorSet::null();
    // SAFETY: one layout fills one set. The raw call spares the `Vec` that ash's wrapper returns.
    unsafe { (device.fp_v1_0().allocate_descriptor_sets)(device.handle(), &info, &mut set) }
        .result()
        .map_err(Error::of("vkAllocateDescriptorSets"))?;
    resources.sets_used += 1;
    Ok(set)
}

fn new_chunk(gpu: &Gpu, state: &mut State, family: Option<u32>, capacity: u64) -> Result<Chunk> {
    let usage = vk::BufferUsageFlags::UNIFORM_BUFFER
        | vk::BufferUsageFlags::STORAGE_BUFFER
        | vk::BufferUsageFlags::TRANSFER_SRC;
    let (buffer, requirements) = create(gpu, "frame data", capacity, usage)?;
    let request = MemoryRequest { name: "frame data", requirements, location: Location::Upload, linear: true };
    let memory = state.allocate(&request).inspect_err(|_| state.retire(Retired::Buffer(buffer)))?;
    if let Err(error) = bind(gpu.device(), buffer, &memory) {
        state.retire(Retired::Buffer(buffer));
        state.retire(Retired::Memory(memory, request.memory_use()));
        return Err(error);
    }
    Ok(Chunk { buffer, memory, memory_use: request.memory_use(), family, capacity, used: 0 })
}

/// Copies `bytes` to where the GPU can read them during `frame`.
pub(super) fn upload(gpu: &Gpu, frame: u64, family: Option<u32>, bytes: &[u8]) -> Result<vk::DescriptorBufferInfo> {
    // Vulkan allows no device a stricter alignment for uniform or storage buffers.
    const ALIGNMENT: u64 = 256;
    // A descriptor cannot be empty.
    let range = (bytes.len() as u64).max(4);
    let (slot, mut state) = (gpu.slot(frame), gpu.state());
    let chunks = &state.slot(slot).chunks;
    let has_room = |chunk: &Chunk| chunk.family == family && chunk.used + range <= chunk.capacity;
    let index = chunks.iter().position(has_room).unwrap_or(chunks.len());
    for growing in growing_with(gpu, frame) {
        if state.slot(growing).chunks.len() == index {
            let chunk = new_chunk(gpu, &mut state, family, range.next_power_of_two().max(CHUNK_BYTES))?;
            state.slot(growing).chunks.push(chunk);
        }
    }
    let chunk = &mut state.slot(slot).chunks[index];
    let offset = chunk.used;
    chunk.used = (offset + range).next_multiple_of(ALIGNMENT);
    let mapped = chunk.memory.mapped.expect("upload memory is checked to be mapped");
    // SAFETY: the range is inside the chunk, and was not handed out since the GPU last finished with it.
    unsafe { mapped.as_ptr().add(offset as usize).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    Ok(vk::DescriptorBufferInfo { buffer: chunk.buffer, offset, range })
}

pub(super) fn create(
    gpu: &Gpu,
    name: &'static str,
    size: u64,
    usage: vk::BufferUsageFlags,
) -> Result<(vk::Buffer, vk::MemoryRequirements)> {
    gpu.0.adapter.require_room(name, size)?;
    let (device, info) = (gpu.device(), vk::BufferCreateInfo::default().size(size).usage(usage));
    // SAFETY: the device is alive and takes this size, and neither that nor the usage is empty.
    unsafe {
        let buffer = device.create_buffer(&info, None).map_err(Error::of("vkCreateBuffer"))?;
        Ok((buffer, device.get_buffer_memory_requirements(buffer)))
    }
}

pub(super) fn bind(device: &ash::Device, buffer: vk::Buffer, memory: &Memory) -> Result<()> {
    // SAFETY: the allocator met this buffer's requirements.
    unsafe { device.bind_buffer_memory(buffer, memory.memory, memory.offset) }.map_err(Error::of("vkBindBufferMemory"))
}
