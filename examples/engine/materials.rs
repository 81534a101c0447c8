//! The engine's own pipelines. Their GLSL, in `shaders/examples/engine`, uses Tidewater's includes.

use std::io::Cursor;

use bytemuck::{Pod, Zeroable, bytes_of};
use tidewater::{
    ash::{
        util::read_spv,
        vk::{self, DescriptorType as Kind, ShaderStageFlags as Stage},
    },
    effects::{water::MediumData, waves::SeaData},
    glam::{Mat4, Vec3, Vec4},
    gpu::Location,
};

use crate::{
    device::Device,
    frames::{FRAMES_IN_FLIGHT, slot},
    heap::MappedBuffer,
    passes::{Passes, SAMPLES},
    scene::{Camera, Shape, Thing},
    vulkan::Result,
};

const SHAPE: &[u8] = include_bytes!("../../shaders/spv/examples/engine/shape.vert.spv");
const OPAQUE: &[u8] = include_bytes!("../../shaders/spv/examples/engine/opaque.frag.spv");
const GLASS: &[u8] = include_bytes!("../../shaders/spv/examples/engine/glass.frag.spv");
const STAGES: Stage = Stage::from_raw(Stage::VERTEX.as_raw() | Stage::FRAGMENT.as_raw());

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FrameBlock {
    pub sea: SeaData,
    pub medium: MediumData,
    pub to_sun: Vec4,
    pub sunlight: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DrawBlock {
    clip_from_world: Mat4,
    centre: Vec3,
    shape: u32,
    radii: Vec3,
    side: f32,
    colour: Vec4,
    eye: Vec3,
    squares: u32,
}

#[derive(Clone, Copy)]
pub enum Material {
    Opaque,
    /// Only the parts above the surface (1) or below it (−1).
    Glass {
        side: f32,
    },
}

pub struct Materials {
    set_layout: vk::DescriptorSetLayout,
    layout: vk::PipelineLayout,
    opaque: vk::Pipeline,
    glass: vk::Pipeline,
    pool: vk::DescriptorPool,
    slots: Vec<(vk::DescriptorSet, MappedBuffer)>,
}

impl Materials {
    pub fn new(device: &Device, passes: Passes) -> Result<Self> {
        let kinds = [
            Kind::UNIFORM_BUFFER,
            Kind::COMBINED_IMAGE_SAMPLER,
            Kind::COMBINED_IMAGE_SAMPLER,
            Kind::COMBINED_IMAGE_SAMPLER,
        ];
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(STAGES);
        let bindings = [0, 1, 2, 3].map(|index| binding.binding(index).descriptor_type(kinds[index as usize]));
        let sizes = kinds.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: FRAMES_IN_FLIGHT as u32 });
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(FRAMES_IN_FLIGHT as u32).pool_sizes(&sizes);
        let pushed = [vk::PushConstantRange { stage_flags: STAGES, offset: 0, size: size_of::<DrawBlock>() as u32 }];
        let block = || {
            MappedBuffer::new(
                &device.heap,
                size_of::<FrameBlock>(),
                vk::BufferUsageFlags::UNIFORM_BUFFER,
                Location::Upload,
            )
        };
        let raw = &device.raw;
        // SAFETY: each handle comes from the call before, and the layout is that of the shaders.
        unsafe {
            let set_layout = raw.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                None,
            )?;
            let set_layouts = [set_layout; FRAMES_IN_FLIGHT];
            let layout =
                vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts[..1]).push_constant_ranges(&pushed);
            let (layout, pool) = (raw.create_pipeline_layout(&layout, None)?, raw.create_descriptor_pool(&pool, None)?);
            let sets = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&set_layouts);
            let sets = raw.allocate_descriptor_sets(&sets)?;
            Ok(Self {
                set_layout,
                layout,
                opaque: pipeline(device, layout, passes.opaque, false)?,
                glass: pipeline(device, layout, passes.blended, true)?,
                pool,
                slots: sets.into_iter().map(|set| Ok((set, block()?))).collect::<Result<_>>()?,
            })
        }
    }

    /// Fills a frame's descriptor set. The images are the environment, the wave maps and the shore maps.
    ///
    /// # Safety
    /// The frame that last had this slot has finished, and the images last until this one has.
    pub unsafe fn prepare(
        &mut self,
        device: &Device,
        frame: u64,
        block: &FrameBlock,
        images: &[vk::DescriptorImageInfo; 3],
    ) {
        let (set, buffer) = &mut self.slots[slot(frame)];
        let buffers = [vk::DescriptorBufferInfo { buffer: buffer.handle, offset: 0, range: vk::WHOLE_SIZE }];
        let write = vk::WriteDescriptorSet::default().dst_set(*set);
        let writes = [
            write.descriptor_type(Kind::UNIFORM_BUFFER).buffer_info(&buffers),
            write.dst_binding(1).descriptor_type(Kind::COMBINED_IMAGE_SAMPLER).image_info(images),
        ];
        // SAFETY: the caller's guarantee.
        unsafe {
            buffer.bytes().copy_from_slice(bytes_of(block));
            device.raw.update_descriptor_sets(&writes, &[]);
        }
    }

    /// Binds everything afresh, because Tidewater's draws leave their own state behind.
    ///
    /// # Safety
    /// `commands` is inside the material's pass, and the frame has been prepared.
    pub unsafe fn draw(
        &self,
        device: &Device,
        (commands, frame): (vk::CommandBuffer, u64),
        material: Material,
        camera: &Camera,
        things: impl IntoIterator<Item = Thing>,
    ) {
        let (pipeline, side) = match material {
            Material::Opaque => (self.opaque, 0.0),
            Material::Glass { side } => (self.glass, side),
        };
        let (raw, point, sets) = (&device.raw, vk::PipelineBindPoint::GRAPHICS, [self.slots[slot(frame)].0]);
        let (clip_from_world, eye) = (camera.clip_from_world(), camera.eye);
        // SAFETY: the caller's guarantee; the shaders read no vertex buffer.
        unsafe {
            raw.cmd_bind_pipeline(commands, point, pipeline);
            raw.cmd_bind_descriptor_sets(commands, point, self.layout, 0, &sets, &[]);
            raw.cmd_set_viewport(commands, 0, &[camera.viewport]);
            raw.cmd_set_scissor(commands, 0, &[camera.scissor()]);
            for Thing { shape, centre, radii, colour } in things {
                let squares = if matches!(shape, Shape::Ground) { 96 } else { 32 };
                let block =
                    DrawBlock { clip_from_world, centre, shape: shape as u32, radii, side, colour, eye, squares };
                raw.cmd_push_constants(commands, self.layout, STAGES, 0, bytes_of(&block));
                raw.cmd_draw(commands, 6 * squares * squares, 1, 0, 0);
            }
        }
    }

    /// # Safety
    /// The device is idle.
    pub unsafe fn destroy(self, device: &Device) {
        // SAFETY: the caller's guarantee.
        unsafe {
            self.slots.into_iter().for_each(|(_, buffer)| buffer.destroy(&device.heap));
            device.raw.destroy_descriptor_pool(self.pool, None);
            device.raw.destroy_pipeline(self.opaque, None);
            device.raw.destroy_pipeline(self.glass, None);
            device.raw.destroy_pipeline_layout(self.layout, None);
            device.raw.destroy_descriptor_set_layout(self.set_layout, None);
        }
    }
}

/// # Safety
/// The layout is that of the shaders, and the pass is one of [`Passes`].
unsafe fn pipeline(
    device: &Device,
    layout: vk::PipelineLayout,
    pass: vk::RenderPass,
    is_glass: bool,
) -> Result<vk::Pipeline> {
    let stage = |flag, spirv| -> Result<_> {
        let words = read_spv(&mut Cursor::new(spirv))?;
        // SAFETY: the words are the compiler's.
        let module =
            unsafe { device.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        Ok(vk::PipelineShaderStageCreateInfo::default().stage(flag).module(module).name(c"main"))
    };
    let stages = [stage(Stage::VERTEX, SHAPE)?, stage(Stage::FRAGMENT, if is_glass { GLASS } else { OPAQUE })?];
    let blends = [vk::PipelineColorBlendAttachmentState::default()
        .blend_enable(is_glass)
        .src_color_blend_factor(vk::BlendFactor::ONE)
        .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
        .dst_alpha_blend_factor(vk::BlendFactor::ONE)
        .color_write_mask(vk::ColorComponentFlags::RGBA)];
    let depth =
        vk::PipelineDepthStencilStateCreateInfo::default().depth_test_enable(true).depth_write_enable(!is_glass);
    let changing = [vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR];
    let triangles = vk::PrimitiveTopology::TRIANGLE_LIST;
    // SAFETY: the caller's guarantee. A pipeline does not need its modules once it is made.
    unsafe {
        let made = device.raw.create_graphics_pipelines(
            vk::PipelineCache::null(),
            &[vk::GraphicsPipelineCreateInfo::default()
                .stages(&stages)
                .layout(layout)
                .render_pass(pass)
                .vertex_input_state(&Default::default())
                .input_assembly_state(&vk::PipelineInputAssemblyStateCreateInfo::default().topology(triangles))
                .viewport_state(&vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1))
                .rasterization_state(&vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0))
                .multisample_state(&vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(SAMPLES))
                .depth_stencil_state(&depth.depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL))
                .color_blend_state(&vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends))
                .dynamic_state(&vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&changing))],
            None,
        );
        stages.iter().for_each(|stage| device.raw.destroy_shader_module(stage.module, None));
        Ok(made.map_err(|(_, code)| code)?[0])
    }
}
