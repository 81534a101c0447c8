//! A host with ray queries, which builds acceleration structures straight from a `MeshDraw`.

use ash::{
    khr,
    vk::{self, AccelerationStructureTypeKHR as Level, BufferUsageFlags as Usage, DescriptorType as Kind},
};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::{Vec3, Vec4};
use tidewater::{
    effects::water::{MeshDraw, MeshVertex, WaterMesh},
    gpu::{
        Access, Allocator, Features, Gpu, GpuDesc, Location, Memory, MemoryRequest, Recorder, StockAllocator,
        Transition,
    },
    sample::device::Host,
};

use super::with_stage;

const SHADER: &[u8] = include_bytes!("../../../../shaders/spv/tests/mesh_rays.comp.spv");
const GROUP: u32 = 64;
const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
const BUILD: Access = Access::new(
    vk::PipelineStageFlags2::ACCELERATION_STRUCTURE_BUILD_KHR,
    vk::AccessFlags2::ACCELERATION_STRUCTURE_WRITE_KHR,
    vk::ImageLayout::UNDEFINED,
);
pub const BUILD_INPUT: Usage = Usage::from_raw(
    Usage::SHADER_DEVICE_ADDRESS.as_raw() | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR.as_raw(),
);

/// A start and a direction, in the mesh's local space.
pub type Ray = [Vec4; 2];

/// See `shaders/tests/mesh_rays.comp`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Hit {
    pub position: Vec3,
    pub side: u32,
    pub normal: Vec3,
    pub body: u32,
    pub colour: Vec4,
}

impl Hit {
    pub const MISS: u32 = 0;
    pub const FRONT: u32 = 2;
}

/// A second device of a host's instance, so that the host reports what validation says of it.
pub struct Device {
    pub gpu: Gpu,
    pool: vk::CommandPool,
    queue: vk::Queue,
}

impl Device {
    pub fn new(host: &Host) -> Self {
        let (instance, physical_device) = (&host.device().instance.raw, host.device().physical);
        let family = host.device().queue_family;
        let extensions = [khr::acceleration_structure::NAME, khr::ray_query::NAME, khr::deferred_host_operations::NAME];
        let extensions = extensions.map(|name| name.as_ptr());
        let mut vulkan_12 = vk::PhysicalDeviceVulkan12Features::default().buffer_device_address(true);
        let mut vulkan_13 = vk::PhysicalDeviceVulkan13Features::default();
        Features::REQUIRED.enable(&mut vulkan_13);
        let mut structures = vk::PhysicalDeviceAccelerationStructureFeaturesKHR::default().acceleration_structure(true);
        let mut queries = vk::PhysicalDeviceRayQueryFeaturesKHR::default().ray_query(true);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default().enabled_extension_names(&extensions).queue_create_infos(&queues);
        let info = info.push_next(&mut vulkan_12).push_next(&mut vulkan_13).push_next(&mut structures);
        // SAFETY: validation checks it.
        unsafe {
            let device = instance.create_device(physical_device, &info.push_next(&mut queries), None);
            let device = &device.expect("the device has ray queries; see scripts/recent-lavapipe");
            let gpu = Gpu::new(GpuDesc {
                instance,
                physical_device,
                device,
                enabled: Features::REQUIRED,
                allocator: Box::new(StockAllocator::with_device_addresses(instance, physical_device, device).unwrap()),
                pipeline_cache: vk::PipelineCache::null(),
                frames_in_flight: 1,
                debug_utils: false,
            })
            .unwrap();
            gpu.compile_on_demand();
            let pool =
                device.create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(family), None);
            Self { gpu, pool: pool.unwrap(), queue: device.get_device_queue(family, 0) }
        }
    }

    /// Records a frame, and waits for it.
    pub fn run<T>(&self, frame: u64, body: impl FnOnce(&mut Recorder<'_>) -> tidewater::Result<T>) -> T {
        let (device, one) = (self.gpu.device(), vk::CommandBufferAllocateInfo::default().command_buffer_count(1));
        // SAFETY: validation checks it.
        unsafe {
            let commands = device.allocate_command_buffers(&one.command_pool(self.pool)).unwrap();
            device.begin_command_buffer(commands[0], &Default::default()).unwrap();
            let result = body(&mut self.gpu.record_frame(frame, commands[0]).unwrap()).unwrap();
            device.end_command_buffer(commands[0]).unwrap();
            let batch = vk::SubmitInfo::default().command_buffers(&commands);
            device.queue_submit(self.queue, &[batch], vk::Fence::null()).unwrap();
            device.queue_wait_idle(self.queue).unwrap();
            result
        }
    }

    pub fn close(self) {
        let device = self.gpu.device().clone();
        self.gpu.close().unwrap();
        // SAFETY: validation reports whatever is left.
        unsafe {
            device.destroy_command_pool(self.pool, None);
            device.destroy_device(None);
        }
    }
}

/// What one frame of rays is traced with.
pub struct Tracer {
    device: ash::Device,
    builder: khr::acceleration_structure::Device,
    allocator: StockAllocator,
    buffers: Vec<(vk::Buffer, Memory)>,
    structures: Vec<vk::AccelerationStructureKHR>,
    set_layout: vk::DescriptorSetLayout,
    pool: vk::DescriptorPool,
    layout: vk::PipelineLayout,
    pipeline: vk::Pipeline,
    ray_count: usize,
}

impl Tracer {
    pub fn new(host: &Host, gpu: &Gpu, mesh: &WaterMesh) -> Self {
        let (instance, device) = (&host.device().instance.raw, gpu.device());
        let kinds = [0, 1, 2, 3, 4]
            .map(|at| (at, if at == 0 { Kind::ACCELERATION_STRUCTURE_KHR } else { Kind::STORAGE_BUFFER }));
        let one = vk::DescriptorSetLayoutBinding::default().stage_flags(COMPUTE).descriptor_count(1);
        let bindings = kinds.map(|(at, kind)| one.binding(at).descriptor_type(kind));
        let sizes = kinds.map(|(_, ty)| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
        let pushed = [vk::PushConstantRange::default().stage_flags(COMPUTE).size(size_of::<u32>() as u32)];
        // SAFETY: validation checks it.
        with_stage(device, COMPUTE, SHADER, |stage| unsafe {
            let own = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let sets = [device.create_descriptor_set_layout(&own, None).unwrap(), mesh.set_layout()];
            let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&pushed);
            let layout = device.create_pipeline_layout(&layout, None).unwrap();
            let pipeline = [vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout)];
            let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            Self {
                device: device.clone(),
                builder: khr::acceleration_structure::Device::new(instance, device),
                allocator: StockAllocator::with_device_addresses(instance, host.device().physical, device).unwrap(),
                buffers: Vec::new(),
                structures: Vec::new(),
                set_layout: sets[0],
                pool: device.create_descriptor_pool(&pool, None).unwrap(),
                layout,
                pipeline: device.create_compute_pipelines(vk::PipelineCache::null(), &pipeline, None).unwrap()[0],
                ray_count: 0,
            }
        })
    }

    /// A mapped buffer that starts with `contents`.
    fn buffer(&mut self, size: u64, usage: Usage, contents: &[u8]) -> vk::Buffer {
        // No device asks more of a scratch buffer's address.
        const ALIGNMENT: u64 = 256;
        let info = vk::BufferCreateInfo::default().size(size).usage(usage | Usage::SHADER_DEVICE_ADDRESS);
        assert!(contents.len() as u64 <= size);
        // SAFETY: the mapping covers the buffer, and validation checks the rest.
        unsafe {
            let buffer = self.device.create_buffer(&info, None).unwrap();
            let needs = self.device.get_buffer_memory_requirements(buffer);
            let requirements = needs.alignment(needs.alignment.max(ALIGNMENT));
            let request = MemoryRequest { name: "tracer", requirements, location: Location::Readback, linear: true };
            let memory = self.allocator.allocate(&request).unwrap();
            self.device.bind_buffer_memory(buffer, memory.memory, memory.offset).unwrap();
            memory.mapped.unwrap().as_ptr().copy_from_nonoverlapping(contents.as_ptr(), contents.len());
            self.buffers.push_mut((buffer, memory)).0
        }
    }

    fn address(&self, buffer: vk::Buffer) -> vk::DeviceOrHostAddressConstKHR {
        let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
        // SAFETY: validation checks it.
        vk::DeviceOrHostAddressConstKHR { device_address: unsafe { self.device.get_buffer_device_address(&info) } }
    }

    /// Builds a structure that has room for `most` primitives.
    fn build(
        &mut self,
        recorder: &mut Recorder<'_>,
        level: Level,
        geometry: vk::AccelerationStructureGeometryKHR<'_>,
        (range, most): (vk::AccelerationStructureBuildRangeInfoKHR, u32),
    ) -> vk::AccelerationStructureKHR {
        let (geometries, mut sizes) = ([geometry], vk::AccelerationStructureBuildSizesInfoKHR::default());
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
        // SAFETY: validation checks it.
        unsafe {
            let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
            self.builder.get_acceleration_structure_build_sizes(on_device, &info, &[most], &mut sizes);
            let size = sizes.acceleration_structure_size;
            let storage = self.buffer(size, Usage::ACCELERATION_STRUCTURE_STORAGE_KHR, &[]);
            let structure = vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(storage).size(size);
            let structure = self.builder.create_acceleration_structure(&structure, None).unwrap();
            let scratch = self.buffer(sizes.build_scratch_size, Usage::STORAGE_BUFFER, &[]);
            let scratch = vk::DeviceOrHostAddressKHR { device_address: self.address(scratch).device_address };
            let info = info.dst_acceleration_structure(structure).scratch_data(scratch);
            self.builder.cmd_build_acceleration_structures(recorder.commands(), &[info], &[&[range]]);
            recorder.barrier([Transition::memory(BUILD, Access::ANY_READ)]);
            *self.structures.push_mut(structure)
        }
    }

    /// A scene of the mesh alone, in its local space.
    fn build_scene(
        &mut self,
        recorder: &mut Recorder<'_>,
        mesh: &WaterMesh,
        draw: &MeshDraw,
    ) -> vk::AccelerationStructureKHR {
        let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(MeshVertex::ATTRIBUTES[0].format)
            .vertex_data(self.address(draw.vertices))
            .vertex_stride(MeshVertex::BINDING.stride.into())
            .max_vertex(mesh.most_vertices() - 1)
            .index_type(vk::IndexType::UINT32)
            .index_data(self.address(draw.indices));
        let opaque = vk::AccelerationStructureGeometryKHR::default().flags(vk::GeometryFlagsKHR::OPAQUE);
        let geometry = opaque.geometry(vk::AccelerationStructureGeometryDataKHR { triangles });
        let first = vk::AccelerationStructureBuildRangeInfoKHR::default();
        let range = first.primitive_offset(4 * draw.first_index).primitive_count(draw.index_count / 3);
        let water = self.build(recorder, Level::BOTTOM_LEVEL, geometry, (range, mesh.most_triangles()));

        let water = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(water);
        // SAFETY: validation checks it.
        let address = unsafe { self.builder.get_acceleration_structure_device_address(&water) };
        // A VkAccelerationStructureInstanceKHR, unmoved, that every ray's mask meets.
        let (rows, mask_and_flags) = ([Vec4::X, Vec4::Y, Vec4::Z], [0xff_u32 << 24, 0]);
        let instance = [bytes_of(&rows), bytes_of(&mask_and_flags), bytes_of(&address)].concat();
        let instance = self.buffer(instance.len() as u64, BUILD_INPUT, &instance);
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(self.address(instance));
        let geometry = opaque.geometry(vk::AccelerationStructureGeometryDataKHR { instances });
        let geometry = geometry.geometry_type(vk::GeometryTypeKHR::INSTANCES);
        self.build(recorder, Level::TOP_LEVEL, geometry, (first.primitive_count(1), 1))
    }

    pub fn record(&mut self, recorder: &mut Recorder<'_>, mesh: &WaterMesh, draw: &MeshDraw, rays: &[Ray]) {
        let scene = [self.build_scene(recorder, mesh, draw)];
        self.ray_count = rays.len();
        let rays = self.buffer(size_of_val(rays) as u64, Usage::STORAGE_BUFFER, cast_slice(rays));
        let hits = self.buffer((self.ray_count * size_of::<Hit>()) as u64, Usage::STORAGE_BUFFER, &[]);
        let buffers = [draw.vertices, draw.indices, rays, hits].map(|buffer| vk::DescriptorBufferInfo {
            buffer,
            offset: 0,
            range: vk::WHOLE_SIZE,
        });
        let mut scene = vk::WriteDescriptorSetAccelerationStructureKHR::default().acceleration_structures(&scene);
        let (device, commands, point) = (&self.device, recorder.commands(), vk::PipelineBindPoint::COMPUTE);
        let own = vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pool);
        // SAFETY: validation checks it.
        unsafe {
            let set = device.allocate_descriptor_sets(&own.set_layouts(&[self.set_layout])).unwrap()[0];
            let write = vk::WriteDescriptorSet::default().dst_set(set);
            let writes = [
                write.descriptor_type(Kind::ACCELERATION_STRUCTURE_KHR).descriptor_count(1).push_next(&mut scene),
                write.descriptor_type(Kind::STORAGE_BUFFER).dst_binding(1).buffer_info(&buffers),
            ];
            device.update_descriptor_sets(&writes, &[]);
            device.cmd_bind_pipeline(commands, point, self.pipeline);
            device.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &[set, draw.descriptor_set], &[]);
            device.cmd_push_constants(commands, self.layout, COMPUTE, 0, bytes_of(&draw.first_index));
            device.cmd_dispatch(commands, (self.ray_count as u32).div_ceil(GROUP), 1, 1);
        }
        recorder.barrier([Transition::buffer(hits, Access::COMPUTE_WRITE, Access::HOST_READ)]);
    }

    /// # Safety
    /// The frame that it was recorded in has finished.
    pub unsafe fn into_hits(mut self) -> Vec<Hit> {
        let (device, hits) = (&self.device, self.buffers.last().unwrap().1.mapped.unwrap());
        // SAFETY: the caller's guarantee; the last buffer holds the hits, and is aligned for them.
        unsafe {
            let hits = std::slice::from_raw_parts(hits.as_ptr().cast(), self.ray_count).to_vec();
            self.structures.iter().for_each(|&it| self.builder.destroy_acceleration_structure(it, None));
            for (buffer, memory) in self.buffers {
                device.destroy_buffer(buffer, None);
                self.allocator.free(memory);
            }
            device.destroy_pipeline(self.pipeline, None);
            device.destroy_pipeline_layout(self.layout, None);
            device.destroy_descriptor_pool(self.pool, None);
            device.destroy_descriptor_set_layout(self.set_layout, None);
            hits
        }
    }
}
