//! The engine's own allocator: first fit in large blocks. Tidewater gets a handle to the same one.

use std::{
    collections::BTreeMap,
    ptr::NonNull,
    sync::{Arc, Mutex},
};

use tidewater::{
    ash::{
        self,
        vk::{self, MemoryPropertyFlags as Properties},
    },
    gpu::{Allocator, Location, Memory, MemoryRequest},
};

use crate::vulkan::{Result, Vulkan, memory_type};

const BLOCK_BYTES: u64 = 32 << 20;

struct Block {
    whole: Memory,
    size: u64,
    kind: u32,
    /// Where each piece in use starts and ends.
    pieces: BTreeMap<u64, u64>,
}

impl Block {
    fn take(&mut self, size: u64, alignment: u64) -> Option<Memory> {
        let gap_starts = [0].into_iter().chain(self.pieces.values().map(|end| end.next_multiple_of(alignment)));
        let gap_ends = self.pieces.keys().chain([&self.size]);
        let (offset, _) = gap_starts.zip(gap_ends).find(|&(start, &end)| start + size <= end)?;
        self.pieces.insert(offset, offset + size);
        // SAFETY: the offset is inside the block, all of which is mapped.
        let mapped = self.whole.mapped.map(|start| unsafe { start.add(offset as usize) });
        Some(Memory { offset, mapped, ..self.whole })
    }
}

#[derive(Clone)]
pub struct Heap {
    device: ash::Device,
    memory_types: vk::PhysicalDeviceMemoryProperties,
    granularity: u64,
    blocks: Arc<Mutex<Vec<Block>>>,
}

impl Heap {
    /// # Safety
    /// The device is one of `vulkan`'s adapter, and outlives the heap.
    pub unsafe fn new(vulkan: &Vulkan, device: &ash::Device) -> Self {
        let (instance, adapter) = (&vulkan.instance, vulkan.adapter);
        // SAFETY: the adapter is the instance's.
        let (memory_types, properties) = unsafe {
            (instance.get_physical_device_memory_properties(adapter), instance.get_physical_device_properties(adapter))
        };
        let granularity = properties.limits.buffer_image_granularity;
        Self { device: device.clone(), memory_types, granularity, blocks: Arc::default() }
    }

    pub fn take(&self, needs: vk::MemoryRequirements, location: Location) -> Result<Memory> {
        let is_mapped = location != Location::Device;
        let properties =
            if is_mapped { Properties::HOST_VISIBLE | Properties::HOST_COHERENT } else { Properties::DEVICE_LOCAL };
        let kind = memory_type(&self.memory_types, needs, properties)?;
        // Every piece starts a page, so buffers and images may be neighbours.
        let alignment = needs.alignment.max(self.granularity);
        let mut blocks = self.blocks.lock().unwrap();
        let mut suitable =
            blocks.iter_mut().filter(|block| block.kind == kind && block.whole.mapped.is_some() == is_mapped);
        if let Some(piece) = suitable.find_map(|block| block.take(needs.size, alignment)) {
            return Ok(piece);
        }
        let size = needs.size.max(BLOCK_BYTES);
        let info = vk::MemoryAllocateInfo::default().allocation_size(size).memory_type_index(kind);
        // SAFETY: the type is this device's, and is mapped only if it is host-visible.
        let whole = unsafe {
            let memory = self.device.allocate_memory(&info, None)?;
            let start = is_mapped.then(|| self.device.map_memory(memory, 0, size, Default::default())).transpose()?;
            Memory {
                memory,
                offset: 0,
                mapped: start.and_then(|start| NonNull::new(start.cast())),
                id: blocks.len() as u64,
            }
        };
        let block = blocks.push_mut(Block { whole, size, kind, pieces: BTreeMap::new() });
        Ok(block.take(needs.size, alignment).expect("an empty block has room"))
    }

    pub fn give_back(&self, piece: Memory) {
        self.blocks.lock().unwrap()[piece.id as usize].pieces.remove(&piece.offset);
    }

    /// # Safety
    /// The device is idle.
    pub unsafe fn close(self) -> Result<()> {
        for block in self.blocks.lock().unwrap().drain(..) {
            if !block.pieces.is_empty() {
                return Err("GPU memory was leaked".into());
            }
            // SAFETY: nothing is bound to it any more.
            unsafe { self.device.free_memory(block.whole.memory, None) };
        }
        Ok(())
    }
}

// SAFETY: pieces are aligned and apart, and blocks are coherent and stay mapped until the heap is closed.
unsafe impl Allocator for Heap {
    fn allocate(&mut self, request: &MemoryRequest) -> std::result::Result<Memory, String> {
        self.take(request.requirements, request.location).map_err(|error| error.to_string())
    }

    fn free(&mut self, memory: Memory) {
        self.give_back(memory);
    }
}

/// A buffer that the CPU can reach.
pub struct MappedBuffer {
    pub handle: vk::Buffer,
    memory: Memory,
    size: usize,
}

impl MappedBuffer {
    pub fn new(heap: &Heap, size: usize, usage: vk::BufferUsageFlags, location: Location) -> Result<Self> {
        // SAFETY: the memory meets the new buffer's requirements.
        unsafe {
            let info = vk::BufferCreateInfo::default().size(size as u64).usage(usage);
            let handle = heap.device.create_buffer(&info, None)?;
            let memory = heap.take(heap.device.get_buffer_memory_requirements(handle), location)?;
            heap.device.bind_buffer_memory(handle, memory.memory, memory.offset)?;
            Ok(Self { handle, memory, size })
        }
    }

    /// # Safety
    /// The GPU is not using the buffer.
    pub unsafe fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: the mapping covers the buffer.
        unsafe { std::slice::from_raw_parts_mut(self.memory.mapped.expect("it is mapped").as_ptr(), self.size) }
    }

    /// # Safety
    /// The GPU has finished with the buffer.
    pub unsafe fn destroy(self, heap: &Heap) {
        // SAFETY: the caller's guarantee.
        unsafe { heap.device.destroy_buffer(self.handle, None) };
        heap.give_back(self.memory);
    }
}
