//! The mesh's vertex and index buffers. The lakes' triangles come first, and then the patches.

use ash::vk;
use glam::{UVec2, Vec4};

use super::{
    super::lod::Lod,
    patches::{CELLS, Patch, Quadtree},
    set::MeshBindings,
};
use crate::{
    Error, Result,
    gpu::{Access, Buffer, Layout, Location, Recorder},
    sea::{Lake, Outline},
    shader_struct,
};

pub(super) const PATCH_VERTICES: u32 = (CELLS + 1) * (CELLS + 1);
pub(super) const PATCH_INDICES: u32 = 6 * CELLS * CELLS;
/// The lakes' triangles share no vertices, and end here.
pub(super) const LAKE_VERTICES: u32 = (3 * Lake::MOST * (Outline::MOST_CORNERS - 2)) as u32;

shader_struct! {
    /// One vertex of a [`WaterMesh`].
    pub struct MeshVertex {
        /// In metres from the eye, with Y up.
        pub position: [f32; 3],
        /// Two halves: how far the water has moved along x and z from where it rests.
        pub displacement: u32,
        /// 0 for the sea, from 1 for the frame's lakes, and from 17 for its rivers.
        pub body: u32,
    }
}

impl MeshVertex {
    /// For a pipeline that draws the mesh.
    pub const BINDING: vk::VertexInputBindingDescription = vk::VertexInputBindingDescription {
        binding: 0,
        stride: size_of::<Self>() as u32,
        input_rate: vk::VertexInputRate::VERTEX,
    };
    /// Its `vec3`, `vec2` and `uint`, at locations 0 to 2.
    pub const ATTRIBUTES: [vk::VertexInputAttributeDescription; 3] = [
        Self::attribute(0, vk::Format::R32G32B32_SFLOAT, std::mem::offset_of!(Self, position)),
        Self::attribute(1, vk::Format::R16G16_SFLOAT, std::mem::offset_of!(Self, displacement)),
        Self::attribute(2, vk::Format::R32_UINT, std::mem::offset_of!(Self, body)),
    ];

    const fn attribute(location: u32, format: vk::Format, offset: usize) -> vk::VertexInputAttributeDescription {
        vk::VertexInputAttributeDescription { location, binding: 0, format, offset: offset as u32 }
    }
}

/// What a [`WaterMesh`] is made from.
#[derive(Clone, Copy, Debug)]
pub struct MeshDesc {
    /// The most cells along a side of each level of detail, from 64 to 768, as `grid_resolution` is for the clipmap.
    pub resolution: u32,
    /// Further uses of both buffers, such as an acceleration structure's. For `SHADER_DEVICE_ADDRESS`, the allocator
    /// must give memory that allows it.
    pub usage: vk::BufferUsageFlags,
}

impl Default for MeshDesc {
    fn default() -> Self {
        Self { resolution: 128, usage: vk::BufferUsageFlags::empty() }
    }
}

/// The water as triangles with no cracks, from [`Water::record_mesh`](super::super::Water::record_mesh). It holds one
/// view's, so each view that is drawn in the same pass needs its own.
pub struct WaterMesh {
    pub(super) desc: MeshDesc,
    pub(super) layout: Layout,
    pub(super) vertices: Buffer<MeshVertex>,
    pub(super) indices: Buffer<u32>,
    pub(super) patches: Vec<Patch>,
    pub(super) lake_corners: u32,
    pub(super) frusta: Vec<[Vec4; 4]>,
}

impl WaterMesh {
    /// The most views that it can be culled to.
    pub const MOST_VIEWS: usize = 16;

    /// Records the upload of its indices.
    pub fn new(recorder: &mut Recorder<'_>, desc: &MeshDesc) -> Result<Self> {
        const RESOLUTIONS: [u32; 2] = [64, 768];
        let (resolution, [min, max]) = (desc.resolution, RESOLUTIONS);
        if !(min..=max).contains(&resolution) {
            return Err(Error::OutOfRange {
                name: "resolution",
                value: resolution.into(),
                min: min.into(),
                max: max.into(),
            });
        }
        let patches = Quadtree::most_patches(Lod::most_side(resolution));
        let (vertices, indices) = buffers(recorder, desc, patches)?;
        Ok(Self {
            desc: *desc,
            layout: Layout::for_hosts::<MeshBindings>(recorder.gpu(), "water mesh")?,
            vertices,
            indices,
            patches: Vec::with_capacity(patches + LAKE_VERTICES as usize),
            lake_corners: 0,
            frusta: Vec::with_capacity(Self::MOST_VIEWS),
        })
    }

    /// Of the descriptor set that `shaders/include/bindings/mesh.glsl` reads, for every stage. Those of all meshes are
    /// alike.
    pub fn set_layout(&self) -> vk::DescriptorSetLayout {
        self.layout.set()
    }

    /// No frame's `vertex_count` is greater. It grows only in the first frame after more rivers are loaded.
    pub fn most_vertices(&self) -> u32 {
        self.vertices.count() as u32
    }

    /// The same for triangles. An acceleration structure that is sized for both serves until they grow.
    pub fn most_triangles(&self) -> u32 {
        self.indices.count() as u32 / 3
    }

    /// Makes room for the sea and this many patches of rivers.
    pub(super) fn reserve(&mut self, recorder: &mut Recorder<'_>, river_patches: usize) -> Result<()> {
        let patches = Quadtree::most_patches(Lod::most_side(self.desc.resolution)) + river_patches;
        if self.indices.count() < LAKE_VERTICES as usize + patches * PATCH_INDICES as usize {
            (self.vertices, self.indices) = buffers(recorder, &self.desc, patches)?;
            self.patches = Vec::with_capacity(patches + LAKE_VERTICES as usize);
        }
        Ok(())
    }
}

fn buffers(recorder: &mut Recorder<'_>, desc: &MeshDesc, patches: usize) -> Result<(Buffer<MeshVertex>, Buffer<u32>)> {
    // Anticlockwise from above, and split from the least corner to the greatest.
    const CELL: [[u32; 2]; 6] = [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]];
    let cells = (0..CELLS * CELLS).map(|cell| UVec2::new(cell % CELLS, cell / CELLS));
    let patch: Vec<_> = cells.flat_map(|cell| CELL.map(|[x, z]| (cell.y + z) * (CELLS + 1) + cell.x + x)).collect();
    let firsts = (0..patches as u32).map(|patch| LAKE_VERTICES + patch * PATCH_VERTICES);
    let list: Vec<_> =
        (0..LAKE_VERTICES).chain(firsts.flat_map(|first| patch.iter().map(move |index| first + index))).collect();

    let (gpu, count) = (recorder.gpu(), LAKE_VERTICES as usize + patches * PATCH_VERTICES as usize);
    let vertices = Buffer::with_usage(gpu, "mesh vertices", count, Location::Device, desc.usage)?;
    let indices = Buffer::with_usage(gpu, "mesh indices", list.len(), Location::Device, desc.usage)?;
    indices.upload(recorder, &list, Access::ANY_READ)?;
    Ok((vertices, indices))
}
