//! Two classic render passes, and the images that they draw into.

use tidewater::{
    ash::vk::{self, ImageAspectFlags as Aspect, ImageLayout as Layout, ImageUsageFlags as Usage},
    glam::UVec2,
    gpu::{Location, Memory},
};

use crate::{device::Device, vulkan::Result};

pub const COLOUR: vk::Format = vk::Format::R8G8B8A8_SRGB;
pub const DEPTH: vk::Format = vk::Format::D32_SFLOAT_S8_UINT;
pub const SAMPLES: vk::SampleCountFlags = vk::SampleCountFlags::TYPE_4;

/// One that clears and draws the opaque scene, and one that adds to it and resolves it.
#[derive(Clone, Copy)]
pub struct Passes {
    pub opaque: vk::RenderPass,
    pub blended: vk::RenderPass,
}

impl Passes {
    pub fn new(device: &Device) -> Result<Self> {
        Ok(Self { opaque: render_pass(device, true)?, blended: render_pass(device, false)? })
    }
}

fn render_pass(device: &Device, is_first: bool) -> Result<vk::RenderPass> {
    use vk::{AccessFlags as Access, AttachmentLoadOp as Load, PipelineStageFlags as Stage};
    let layouts = [Layout::COLOR_ATTACHMENT_OPTIMAL, Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL];
    let load = if is_first { Load::CLEAR } else { Load::LOAD };
    let multisampled = |format, layout| {
        let attachment = vk::AttachmentDescription::default().format(format).samples(SAMPLES).final_layout(layout);
        attachment.load_op(load).stencil_load_op(load).initial_layout(if is_first { Layout::UNDEFINED } else { layout })
    };
    let resolved = vk::AttachmentDescription::default().format(COLOUR).samples(vk::SampleCountFlags::TYPE_1);
    let resolved = resolved.load_op(Load::DONT_CARE).final_layout(Layout::TRANSFER_SRC_OPTIMAL);
    let attachments = [multisampled(COLOUR, layouts[0]), multisampled(DEPTH, layouts[1]), resolved];
    let [colour, depth, resolve] =
        [0, 1, 2].map(|index| [vk::AttachmentReference { attachment: index, layout: layouts[index as usize % 2] }]);
    let subpass = vk::SubpassDescription::default().color_attachments(&colour).depth_stencil_attachment(&depth[0]);
    let subpasses = [if is_first { subpass } else { subpass.resolve_attachments(&resolve) }];

    let drawing = Stage::COLOR_ATTACHMENT_OUTPUT | Stage::EARLY_FRAGMENT_TESTS | Stage::LATE_FRAGMENT_TESTS;
    let writes = Access::COLOR_ATTACHMENT_WRITE | Access::DEPTH_STENCIL_ATTACHMENT_WRITE;
    let reads = Access::COLOR_ATTACHMENT_READ | Access::DEPTH_STENCIL_ATTACHMENT_READ;
    let after_writes = vk::SubpassDependency::default().src_access_mask(writes);
    let before = after_writes.src_subpass(vk::SUBPASS_EXTERNAL).src_stage_mask(drawing | Stage::TRANSFER);
    let after = after_writes.dst_subpass(vk::SUBPASS_EXTERNAL).src_stage_mask(drawing);
    let dependencies = [
        before.dst_stage_mask(drawing).dst_access_mask(reads | writes),
        after.dst_stage_mask(drawing | Stage::TRANSFER).dst_access_mask(reads | writes | Access::TRANSFER_READ),
    ];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments[..if is_first { 2 } else { 3 }]);
    // SAFETY: the references lie within the attachments.
    Ok(unsafe { device.raw.create_render_pass(&info.subpasses(&subpasses).dependencies(&dependencies), None) }?)
}

pub struct Texture {
    pub image: vk::Image,
    pub format: vk::Format,
    pub usage: Usage,
    /// For shaders, which see only the depth of a depth-stencil image.
    pub sampled: vk::ImageView,
    attached: vk::ImageView,
    memory: Memory,
}

impl Texture {
    fn new(
        device: &Device,
        size: UVec2,
        format: vk::Format,
        samples: vk::SampleCountFlags,
        usage: Usage,
    ) -> Result<Self> {
        let aspects = if format == DEPTH { Aspect::DEPTH | Aspect::STENCIL } else { Aspect::COLOR };
        let info = vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D).extent(extent(size).into());
        let info = info.format(format).mip_levels(1).array_layers(1).samples(samples).usage(usage);
        // SAFETY: the image gets memory that fits it before its views are made.
        unsafe {
            let image = device.raw.create_image(&info, None)?;
            let memory = device.heap.take(device.raw.get_image_memory_requirements(image), Location::Device)?;
            device.raw.bind_image_memory(image, memory.memory, memory.offset)?;
            let view = |aspects| {
                let range = vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1);
                let info = vk::ImageViewCreateInfo::default().image(image).view_type(vk::ImageViewType::TYPE_2D);
                device.raw.create_image_view(&info.format(format).subresource_range(range), None)
            };
            Ok(Self {
                image,
                format,
                usage,
                sampled: view(aspects & !Aspect::STENCIL)?,
                attached: view(aspects)?,
                memory,
            })
        }
    }
}

/// All that depends on the size of the screen.
pub struct Screen {
    pub size: UVec2,
    pub colour: Texture,
    pub depth: Texture,
    pub resolved: Texture,
    /// Each pass with its framebuffer.
    pub opaque: (vk::RenderPass, vk::Framebuffer),
    pub blended: (vk::RenderPass, vk::Framebuffer),
}

impl Screen {
    pub fn new(device: &Device, passes: Passes, size: UVec2) -> Result<Self> {
        let colour = Texture::new(device, size, COLOUR, SAMPLES, Usage::COLOR_ATTACHMENT | Usage::SAMPLED)?;
        let depth = Texture::new(device, size, DEPTH, SAMPLES, Usage::DEPTH_STENCIL_ATTACHMENT | Usage::SAMPLED)?;
        let copied = Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC;
        let resolved = Texture::new(device, size, COLOUR, vk::SampleCountFlags::TYPE_1, copied)?;
        let views = [colour.attached, depth.attached, resolved.attached];
        let framebuffer = |pass, views| {
            let info = vk::FramebufferCreateInfo::default().width(size.x).height(size.y).layers(1);
            // SAFETY: the views match the pass's attachments.
            unsafe { device.raw.create_framebuffer(&info.render_pass(pass).attachments(views), None) }
                .map(|made| (pass, made))
        };
        let (opaque, blended) = (framebuffer(passes.opaque, &views[..2])?, framebuffer(passes.blended, &views)?);
        Ok(Self { size, colour, depth, resolved, opaque, blended })
    }

    /// # Safety
    /// `commands` is recording, outside any pass.
    pub unsafe fn begin(
        &self,
        device: &Device,
        commands: vk::CommandBuffer,
        (pass, framebuffer): (vk::RenderPass, vk::Framebuffer),
    ) {
        // Zero is black, and the far end of reversed depth.
        let clears = [vk::ClearValue::default(); 2];
        let info = vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer);
        let info = info.render_area(extent(self.size).into()).clear_values(&clears);
        // SAFETY: the caller's guarantee.
        unsafe { device.raw.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE) };
    }

    /// Copies the resolved picture to a buffer, for the CPU.
    ///
    /// # Safety
    /// `commands` has just ended the blended pass, and the buffer has room.
    pub unsafe fn copy_out(&self, device: &Device, commands: vk::CommandBuffer, buffer: vk::Buffer) {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(Aspect::COLOR).layer_count(1);
        let regions = [vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent(self.size).into())];
        let to_host = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::COPY)
            .src_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags2::HOST)
            .dst_access_mask(vk::AccessFlags2::HOST_READ)];
        // SAFETY: the caller's guarantee.
        unsafe {
            device.raw.cmd_copy_image_to_buffer(
                commands,
                self.resolved.image,
                Layout::TRANSFER_SRC_OPTIMAL,
                buffer,
                &regions,
            );
            device.raw.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&to_host));
        }
    }

    /// # Safety
    /// The GPU has finished with it.
    pub unsafe fn destroy(self, device: &Device) {
        // SAFETY: the caller's guarantee.
        unsafe {
            device.raw.destroy_framebuffer(self.opaque.1, None);
            device.raw.destroy_framebuffer(self.blended.1, None);
            for texture in [self.colour, self.depth, self.resolved] {
                device.raw.destroy_image_view(texture.sampled, None);
                device.raw.destroy_image_view(texture.attached, None);
                device.raw.destroy_image(texture.image, None);
                device.heap.give_back(texture.memory);
            }
        }
    }
}

pub fn extent(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}
