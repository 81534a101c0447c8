//! A host's triangles, rasterised from above.

use ash::vk;
use glam::{DMat4, DVec3, Mat4, Vec3};

use super::{BakeArea, Region};
use crate::{
    Error, Result,
    effects::view::Up,
    gpu::{
        Access, Attachment, DepthTest, Gpu, GraphicsDesc, GraphicsPipeline, Image, ImageDesc, Pass, Recorder, Uniform,
    },
    program, shader_struct,
};

/// The one depth format that every device can both draw to and sample. A file has as many bits.
const FORMAT: vk::Format = vk::Format::D16_UNORM;

shader_struct! {
    struct Placement {
        map_from_mesh: Mat4,
        pivot: Vec3,
        _padding: u32,
    }
}

program! {
    const DRAW = ["depth_bake/mesh.vert", "depth_bake/mesh.frag"];
    struct DrawBindings {
        0 => placement: Uniform<Placement>,
    }
}

/// A triangle list in the host's own buffers, which it has made ready for [`Access::VERTEX_INPUT`].
/// Both sides of a triangle count.
#[derive(Clone, Copy, Debug)]
pub struct HostMesh {
    /// A vertex buffer whose positions are three `f32`.
    pub vertices: vk::Buffer,
    /// The byte at which the first vertex's position starts.
    pub position_offset: u64,
    /// Bytes from one position to the next.
    pub stride: u32,
    /// An index buffer.
    pub indices: vk::Buffer,
    /// `UINT16` or `UINT32`.
    pub index_type: vk::IndexType,
    /// The first index to draw.
    pub first_index: u32,
    /// How many to draw.
    pub index_count: u32,
    /// Where the mesh stands in the host's world.
    pub world_from_mesh: DMat4,
}

impl HostMesh {
    /// Whole buffers of 32-bit indices, and of vertices that start with their place in the world.
    pub fn new(vertices: vk::Buffer, stride: u32, indices: vk::Buffer, index_count: u32) -> Self {
        let (index_type, world_from_mesh) = (vk::IndexType::UINT32, DMat4::IDENTITY);
        Self { vertices, position_offset: 0, stride, indices, index_type, first_index: 0, index_count, world_from_mesh }
    }

    fn check(&self, gpu: &Gpu) -> Result<()> {
        let widest = gpu.limits().max_vertex_input_binding_stride;
        let problem = if self.vertices == vk::Buffer::null() || self.indices == vk::Buffer::null() {
            "a buffer is null".into()
        } else if !(12..=widest).contains(&self.stride)
            || !(u64::from(self.stride) | self.position_offset).is_multiple_of(4)
        {
            format!("the stride must be from 12 to {widest} bytes, and it and the offset multiples of 4")
        } else if !matches!(self.index_type, vk::IndexType::UINT16 | vk::IndexType::UINT32) {
            "the indices must be UINT16 or UINT32".into()
        } else if !self.world_from_mesh.is_finite() {
            "world_from_mesh holds NaN or infinity".into()
        } else {
            return Ok(());
        };
        Err(Error::misuse("mesh", problem))
    }

    /// Positions are measured from a point near the map's middle, so that far ones lose no precision.
    fn placement(&self, clip_from_world: DMat4) -> Placement {
        let clip_from_mesh = clip_from_world * self.world_from_mesh;
        let pivot = clip_from_mesh.inverse().w_axis.truncate().as_vec3();
        // A flattened mesh has no such point.
        let pivot = if pivot.is_finite() { pivot } else { Vec3::ZERO };
        let map_from_mesh = (clip_from_mesh * DMat4::from_translation(pivot.as_dvec3())).as_mat4();
        Placement { map_from_mesh, pivot, _padding: 0 }
    }
}

/// What drawing meshes needs, made when it is first asked for.
#[derive(Default)]
pub(super) struct Rasteriser {
    /// One for each stride.
    pipelines: Vec<(u32, GraphicsPipeline<DrawBindings>)>,
    values: Option<Image>,
}

impl Rasteriser {
    /// Returns an image in [`Access::DEPTH_ATTACHMENT`] whose first texels hold the region's values.
    pub(super) fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        meshes: &[HostMesh],
        up: Up,
        area: &BakeArea,
        region: Region,
    ) -> Result<&Image> {
        let gpu = recorder.gpu();
        for mesh in meshes {
            mesh.check(gpu)?;
            if self.pipelines.iter().all(|(stride, _)| *stride != mesh.stride) {
                self.pipelines.push((mesh.stride, pipeline(gpu, mesh.stride)?));
            }
        }
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let values = Image::sized(&mut self.values, gpu, ImageDesc::new("depth bake", area.size, FORMAT, usage))?;
        let size = region.end - region.start;
        let half = 0.5 * size.as_dvec2();
        let map_from_clip = DMat4::from_translation(DVec3::from((region.start.as_dvec2() + half, 0.0)))
            * DMat4::from_scale(half.extend(1.0));
        let clip_from_world =
            (area.level_from_map() * map_from_clip).inverse() * DMat4::from_mat3(up.level_from_world());

        // A bake that failed may have drawn it and never read it.
        let last = Access::COMPUTE_READ.and(Access::DEPTH_ATTACHMENT).discarded();
        recorder.barrier([values.transition(last, Access::DEPTH_ATTACHMENT)]);
        let attachment = Attachment { view: values.view(), clear: Some([1.0; 4]) };
        recorder.render(size, None, Some(attachment), |recorder| {
            for mesh in meshes {
                let compiled = self.pipelines.iter().find(|(stride, _)| *stride == mesh.stride);
                let bindings = DrawBindings { placement: recorder.uniform(&mesh.placement(clip_from_world))? };
                compiled.expect("it was compiled above").1.bind(recorder, &bindings)?;
                let (device, commands) = (gpu.device(), recorder.commands());
                // SAFETY: by the recorder's contract the buffers are truly described.
                unsafe {
                    device.cmd_bind_vertex_buffers(commands, 0, &[mesh.vertices], &[mesh.position_offset]);
                    device.cmd_bind_index_buffer(commands, mesh.indices, 0, mesh.index_type);
                    device.cmd_draw_indexed(commands, mesh.index_count, 1, mesh.first_index, 0, 0);
                }
            }
            Ok(())
        })?;
        Ok(values)
    }
}

fn pipeline(gpu: &Gpu, stride: u32) -> Result<GraphicsPipeline<DrawBindings>> {
    let desc = GraphicsDesc {
        depth: Some(DepthTest { compare: vk::CompareOp::LESS, write: true }),
        vertex_bindings: &[vk::VertexInputBindingDescription::default().stride(stride)],
        vertex_attributes: &[vk::VertexInputAttributeDescription::default().format(vk::Format::R32G32B32_SFLOAT)],
        ..Default::default()
    };
    // SAFETY: every device draws to this format, and the one input is supplied.
    unsafe { GraphicsPipeline::new(gpu, &DRAW, &Pass::dynamic(vk::Format::UNDEFINED, FORMAT), &desc) }
}
