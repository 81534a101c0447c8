//! The host's device and allocator.

use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
    ptr::{self, NonNull},
};

use ash::vk::{self, Handle, Result as VulkanResult};

use super::{
    TwResult,
    arguments::{c_string, given, put, versioned},
    handle::create,
    status::guard,
};
use crate::{
    Error,
    gpu::{Allocator, Barriers, Features, Gpu, GpuDesc, Location, Memory, MemoryRequest, StockAllocator},
};

/// cbindgen:ignore
type GetInstanceProcAddr = Option<vk::PFN_vkGetInstanceProcAddr>;

/// Your device, as the effects see it.
pub struct TwGpu(pub(super) Gpu);

/// What the library asks of your allocator.
#[repr(C)]
pub struct TwMemoryRequest {
    /// What the memory is for. The string lasts for the call.
    pub name: *const c_char,
    /// From Vulkan.
    pub requirements: vk::MemoryRequirements,
    /// The CPU uses it too: it must be host-visible and host-coherent, and stay mapped.
    pub mapped: bool,
    /// The CPU reads it, so host-cached is best.
    pub readback: bool,
    /// A buffer rather than an optimally tiled image, for bufferImageGranularity.
    pub linear: bool,
}

/// Your allocator's answer.
#[repr(C)]
pub struct TwMemory {
    /// The block.
    pub memory: vk::DeviceMemory,
    /// Where in the block this piece starts.
    pub offset: u64,
    /// The piece's first byte, if it was asked for mapped.
    pub mapped: *mut c_void,
    /// Your own mark, handed back when the piece is freed.
    pub id: u64,
}

/// A source of GPU memory. Its functions run one at a time, on any thread that calls the library, and do not call it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TwAllocator {
    /// Passed to both functions. It lasts as long as the TwGpu.
    pub user: *mut c_void,
    /// Fills in memory that meets the request, and returns VK_SUCCESS or why not.
    pub allocate: Option<
        unsafe extern "C" fn(user: *mut c_void, request: *const TwMemoryRequest, memory: *mut TwMemory) -> VulkanResult,
    >,
    /// Takes back memory that the GPU has finished with.
    pub release: Option<unsafe extern "C" fn(user: *mut c_void, memory: *const TwMemory)>,
}

// SAFETY: the struct's comment binds the host to this.
unsafe impl Send for TwAllocator {}

// SAFETY: likewise.
unsafe impl Allocator for TwAllocator {
    fn allocate(&mut self, request: &MemoryRequest) -> Result<Memory, String> {
        let &MemoryRequest { name, requirements, location, linear } = request;
        let name = c_string(name);
        let (mapped, readback) = (location != Location::Device, location == Location::Readback);
        let request = TwMemoryRequest { name: name.as_ptr(), requirements, mapped, readback, linear };
        let mut given = TwMemory { memory: vk::DeviceMemory::null(), offset: 0, mapped: ptr::null_mut(), id: 0 };
        // SAFETY: the host's own function, with its own pointer.
        match self.allocate.map(|allocate| unsafe { allocate(self.user, &request, &mut given) }) {
            Some(VulkanResult::SUCCESS) if !given.memory.is_null() => {
                let TwMemory { memory, offset, mapped, id } = given;
                Ok(Memory { memory, offset, mapped: NonNull::new(mapped.cast()), id })
            }
            Some(VulkanResult::SUCCESS) | None => Err("the allocator gave no memory".into()),
            Some(code) => Err(format!("the allocator returned {code:?}")),
        }
    }

    fn free(&mut self, Memory { memory, offset, mapped, id }: Memory) {
        let mapped = mapped.map_or(ptr::null_mut(), |first| first.as_ptr().cast());
        if let Some(release) = self.release {
            // SAFETY: the host's own function, with what it gave.
            unsafe { release(self.user, &TwMemory { memory, offset, mapped, id }) };
        }
    }
}

/// What the library borrows from you. All of it outlives the TwGpu.
#[repr(C)]
pub struct TwGpuDesc {
    /// sizeof(TwGpuDesc).
    pub struct_size: usize,
    /// Every Vulkan function is found through this; the library links to no loader. With volk, it is
    /// volk's own vkGetInstanceProcAddr.
    pub get_instance_proc_addr: GetInstanceProcAddr,
    /// Made for Vulkan 1.2 or later.
    pub instance: vk::Instance,
    /// The device's adapter.
    pub physical_device: vk::PhysicalDevice,
    /// Your device.
    pub device: vk::Device,
    /// Optional.
    pub pipeline_cache: vk::PipelineCache,
    /// Optional: with neither function, the library allocates blocks of its own.
    pub allocator: TwAllocator,
    /// How many frames you let the GPU work on at once, from 1 to 16.
    pub frames_in_flight: u32,
    /// Whether you enabled this feature, which is required. On Vulkan 1.2, so are VK_KHR_synchronization2 and
    /// shaderStorageImageWriteWithoutFormat.
    pub synchronization2: bool,
    /// Whether you enabled this one, which is needed to bake meshes and to draw without a VkRenderPass. On
    /// Vulkan 1.2, it comes with VK_KHR_dynamic_rendering.
    pub dynamic_rendering: bool,
    /// Whether you enabled VK_EXT_debug_utils, so that passes and objects get names.
    pub debug_utils: bool,
    /// Adds a barrier on everything after every command, to find a fault of synchronization.
    pub full_barriers: bool,
    /// Whether you enabled bufferDeviceAddress, and want the library's own blocks to allow it. An allocator of yours
    /// sets VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT itself, as VMA does with its BUFFER_DEVICE_ADDRESS flag.
    pub buffer_device_address: bool,
    /// For a tool that draws a few pictures: compiles each of the water's kernels when a frame first needs it. It starts
    /// sooner, but any frame may stall.
    pub compile_on_demand: bool,
}

/// Borrows a device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_gpu_create(desc: *const TwGpuDesc, gpu: Option<&mut MaybeUninit<*mut TwGpu>>) -> TwResult {
    create(gpu, || {
        let desc = versioned("desc", desc)?;
        let TwGpuDesc { physical_device, pipeline_cache, frames_in_flight, debug_utils, .. } = desc;
        if desc.instance.is_null() || physical_device.is_null() || desc.device.is_null() {
            return Err(Error::misuse("desc", "its instance, physical_device or device is null"));
        }
        let get_instance_proc_addr = given("get_instance_proc_addr", desc.get_instance_proc_addr)?;
        let instance = ash::Instance::load(&ash::StaticFn { get_instance_proc_addr }, desc.instance);
        // ash stands a function that aborts in for one that is missing.
        if get_instance_proc_addr(desc.instance, c"vkGetDeviceProcAddr".as_ptr()).is_none() {
            return Err(Error::misuse("get_instance_proc_addr", "it does not find vkGetDeviceProcAddr"));
        }
        if debug_utils && instance.get_device_proc_addr(desc.device, c"vkCmdBeginDebugUtilsLabelEXT".as_ptr()).is_none()
        {
            return Err(Error::Unsupported("vkCmdBeginDebugUtilsLabelEXT; it comes with VK_EXT_debug_utils".into()));
        }
        let device = ash::Device::load(instance.fp_v1_0(), desc.device);
        let allocator: Box<dyn Allocator> = match (desc.allocator.allocate, desc.allocator.release) {
            (Some(_), Some(_)) => Box::new(desc.allocator),
            (None, None) if desc.buffer_device_address => {
                Box::new(StockAllocator::with_device_addresses(&instance, physical_device, &device)?)
            }
            (None, None) => Box::new(StockAllocator::new(&instance, physical_device, &device)?),
            _ => return Err(Error::misuse("allocator", "give both of its functions, or neither")),
        };
        let gpu = Gpu::new(GpuDesc {
            instance: &instance,
            physical_device,
            device: &device,
            enabled: Features { synchronization2: desc.synchronization2, dynamic_rendering: desc.dynamic_rendering },
            allocator,
            pipeline_cache,
            frames_in_flight,
            debug_utils,
        })?;
        if desc.compile_on_demand {
            gpu.compile_on_demand();
        }
        gpu.set_barriers(if desc.full_barriers { Barriers::Full } else { Barriers::Tuned });
        Ok(TwGpu(gpu))
    })
}

/// Starts a frame, before anything is recorded, and frees what finished frames held. Indices rise, and may skip.
/// You promise that the GPU has finished every frame up to index - frames_in_flight, and that no thread records,
/// unless into a loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_gpu_begin_frame(gpu: Option<&TwGpu>, index: u64) -> TwResult {
    guard(|| given("gpu", gpu)?.0.begin_frame(index))
}

/// Gives the bytes of GPU memory that the library holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_gpu_memory_in_use(gpu: Option<&TwGpu>, bytes: Option<&mut MaybeUninit<u64>>) -> TwResult {
    guard(|| put(bytes, || Ok(given("gpu", gpu)?.0.memory_in_use())))
}

/// Calls `line` for each use of that memory, largest first. The name lasts for the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_gpu_memory_report(
    gpu: Option<&TwGpu>,
    line: Option<unsafe extern "C" fn(user: *mut c_void, name: *const c_char, bytes: u64)>,
    user: *mut c_void,
) -> TwResult {
    guard(|| {
        let line = given("line", line)?;
        for used in given("gpu", gpu)?.0.memory_report() {
            line(user, c_string(used.name).as_ptr(), used.bytes);
        }
        Ok(())
    })
}
