//! A stand-in for your engine: a device, a colour target, a depth buffer and a frame loop.

use tidewater::{
    ash::{
        self,
        vk::{self, ImageLayout as Layout, ImageUsageFlags as Usage, MemoryPropertyFlags as Properties},
    },
    bytemuck::cast_slice,
    glam::Vec4,
    srgb::srgb_from_linear,
};

use crate::{
    islet::{self, SIZE},
    picture::Picture,
    vulkan::{Result, Vulkan, memory_type},
};

pub const FRAMES_IN_FLIGHT: u32 = 1;

const PIXELS: usize = (SIZE.x * SIZE.y) as usize;
const EXTENT: vk::Extent3D = vk::Extent3D { width: SIZE.x, height: SIZE.y, depth: 1 };
/// The mapped buffer holds the scene's colour, the presented picture and the scene's depth.
const SCREEN_OFFSET: usize = PIXELS * size_of::<Vec4>();
const DEPTH_OFFSET: usize = 2 * SCREEN_OFFSET;

#[derive(Clone, Copy, Default)]
pub struct Target {
    pub image: vk::Image,
    pub view: vk::ImageView,
    pub format: vk::Format,
    pub usage: Usage,
    range: vk::ImageSubresourceRange,
}

pub struct Engine {
    pub device: ash::Device,
    pub colour: Target,
    pub depth: Target,
    memory_types: vk::PhysicalDeviceMemoryProperties,
    queue: vk::Queue,
    pool: vk::CommandPool,
    commands: vk::CommandBuffer,
    buffer: vk::Buffer,
    mapped: *mut u8,
    targets: Vec<Target>,
    memory: Vec<vk::DeviceMemory>,
}

impl Engine {
    pub fn new(vulkan: &Vulkan, mut features: vk::PhysicalDeviceVulkan13Features<'_>) -> Result<Self> {
        let family = vulkan.main_family;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
        let buffer = vk::BufferCreateInfo::default()
            .size((DEPTH_OFFSET + PIXELS * size_of::<f32>()) as u64)
            .usage(vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::TRANSFER_DST);
        let (colours, depths) = islet::trace();
        // SAFETY: each handle comes from the call before, and both copies lie inside the mapping.
        let mut engine = unsafe {
            let device = vulkan.instance.create_device(vulkan.adapter, &info, None)?;
            let pool =
                device.create_command_pool(&vk::CommandPoolCreateInfo::default().queue_family_index(family), None)?;
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let mut engine = Self {
                colour: Target::default(),
                depth: Target::default(),
                memory_types: vulkan.instance.get_physical_device_memory_properties(vulkan.adapter),
                queue: device.get_device_queue(family, 0),
                pool,
                commands: device.allocate_command_buffers(&one)?[0],
                buffer: device.create_buffer(&buffer, None)?,
                mapped: std::ptr::null_mut(),
                targets: Vec::new(),
                memory: Vec::new(),
                device,
            };
            let needs = engine.device.get_buffer_memory_requirements(engine.buffer);
            let memory = engine.allocate(needs, Properties::HOST_VISIBLE | Properties::HOST_COHERENT)?;
            engine.device.bind_buffer_memory(engine.buffer, memory, 0)?;
            engine.mapped = engine.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast();
            for (offset, bytes) in [(0, cast_slice::<_, u8>(&colours)), (DEPTH_OFFSET, cast_slice(&depths))] {
                engine.mapped.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            }
            engine
        };
        let usage = Usage::SAMPLED | Usage::TRANSFER_DST;
        engine.colour = engine.new_target(vk::Format::R32G32B32A32_SFLOAT, usage | Usage::COLOR_ATTACHMENT)?;
        engine.depth = engine.new_target(vk::Format::D32_SFLOAT, usage | Usage::DEPTH_STENCIL_ATTACHMENT)?;
        Ok(engine)
    }

    pub fn new_target(&mut self, format: vk::Format, usage: Usage) -> Result<Target> {
        let is_depth = format == vk::Format::D32_SFLOAT;
        let aspect = if is_depth { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR };
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(1).layer_count(1);
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).format(format).extent(EXTENT);
        let info = info.mip_levels(1).array_layers(1).samples(vk::SampleCountFlags::TYPE_1).usage(usage);
        let view = vk::ImageViewCreateInfo::default().view_type(vk::ImageViewType::TYPE_2D).format(format);
        // SAFETY: the image gets memory that fits it before its view is made.
        let (image, view) = unsafe {
            let image = self.device.create_image(&info, None)?;
            let memory = self.allocate(self.device.get_image_memory_requirements(image), Properties::DEVICE_LOCAL)?;
            self.device.bind_image_memory(image, memory, 0)?;
            (image, self.device.create_image_view(&view.image(image).subresource_range(range), None)?)
        };
        Ok(*self.targets.push_mut(Target { image, view, format, usage, range }))
    }

    fn allocate(&mut self, needs: vk::MemoryRequirements, properties: Properties) -> Result<vk::DeviceMemory> {
        let kind = memory_type(&self.memory_types, needs, properties)?;
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(kind);
        // SAFETY: the type is one of this device's.
        Ok(*self.memory.push_mut(unsafe { self.device.allocate_memory(&info, None) }?))
    }

    /// Waits for the last frame, and starts the next.
    pub fn begin(&self) -> Result<vk::CommandBuffer> {
        // SAFETY: the queue is idle before its command buffer is reset.
        unsafe {
            self.device.queue_wait_idle(self.queue)?;
            self.device.reset_command_pool(self.pool, Default::default())?;
            self.device.begin_command_buffer(self.commands, &Default::default())?;
        }
        Ok(self.commands)
    }

    /// Leaves the colour and depth as a prepass and an opaque pass would.
    pub fn draw_scene(&self) {
        let depth = (self.depth, DEPTH_OFFSET, Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        for (target, offset, layout) in [(self.colour, 0, Layout::COLOR_ATTACHMENT_OPTIMAL), depth] {
            let (copying, regions) = (Layout::TRANSFER_DST_OPTIMAL, [whole(target, offset)]);
            self.change_layout(target, Layout::UNDEFINED, copying);
            // SAFETY: the frame is recording, and the buffer holds a whole image at the offset.
            unsafe {
                self.device.cmd_copy_buffer_to_image(self.commands, self.buffer, target.image, copying, &regions)
            };
            self.change_layout(target, copying, layout);
        }
    }

    fn change_layout(&self, target: Target, from: Layout, to: Layout) {
        let barrier = vk::ImageMemoryBarrier::default().image(target.image).subresource_range(target.range);
        let barrier = barrier.old_layout(from).new_layout(to).src_access_mask(vk::AccessFlags::MEMORY_WRITE);
        let barriers = [barrier.dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
        let all = vk::PipelineStageFlags::ALL_COMMANDS;
        // SAFETY: the frame is recording.
        unsafe { self.device.cmd_pipeline_barrier(self.commands, all, all, Default::default(), &[], &[], &barriers) };
    }

    /// Copies an RGBA32F target in `TRANSFER_SRC_OPTIMAL` to the "screen".
    pub fn present(&self, target: Target) {
        let (layout, regions) = (Layout::TRANSFER_SRC_OPTIMAL, [whole(target, SCREEN_OFFSET)]);
        let (from, to) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        let shown = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::TRANSFER_WRITE);
        let shown = [shown.dst_access_mask(vk::AccessFlags::HOST_READ)];
        // SAFETY: the frame is recording, and the buffer has room at the offset.
        unsafe {
            self.device.cmd_copy_image_to_buffer(self.commands, target.image, layout, self.buffer, &regions);
            self.device.cmd_pipeline_barrier(self.commands, from, to, Default::default(), &shown, &[], &[]);
        }
    }

    pub fn submit(&self) -> Result<()> {
        let commands = [self.commands];
        let batch = vk::SubmitInfo::default().command_buffers(&commands);
        // SAFETY: the frame is recording.
        unsafe {
            self.device.end_command_buffer(self.commands)?;
            Ok(self.device.queue_submit(self.queue, &[batch], vk::Fence::null())?)
        }
    }

    /// Waits for the device, and gives the scene as it was drawn and as it was presented.
    pub fn finish(&self) -> Result<(Picture, Picture)> {
        // SAFETY: once the device is idle, the mapping starts with two pictures. It is aligned to 64 bytes.
        let pixels: &[Vec4] = unsafe {
            self.device.device_wait_idle()?;
            std::slice::from_raw_parts(self.mapped.cast(), 2 * PIXELS)
        };
        let encode = |light: &Vec4| light.to_array().map(|part| (255.0 * srgb_from_linear(part) + 0.5) as u8);
        let picture = |pixels: &[Vec4]| Picture { size: SIZE, pixels: pixels.iter().map(encode).collect() };
        Ok((picture(&pixels[..PIXELS]), picture(&pixels[PIXELS..])))
    }

    pub fn close(self) {
        // SAFETY: `finish` left the device idle.
        unsafe {
            for target in self.targets {
                self.device.destroy_image_view(target.view, None);
                self.device.destroy_image(target.image, None);
            }
            self.device.destroy_buffer(self.buffer, None);
            self.memory.into_iter().for_each(|memory| self.device.free_memory(memory, None));
            self.device.destroy_command_pool(self.pool, None);
            self.device.destroy_device(None);
        }
    }
}

fn whole(target: Target, offset: usize) -> vk::BufferImageCopy {
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(target.range.aspect_mask).layer_count(1);
    vk::BufferImageCopy::default().buffer_offset(offset as u64).image_subresource(layers).image_extent(EXTENT)
}
