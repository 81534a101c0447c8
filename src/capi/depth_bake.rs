//! Maps of how deep the ground lies.

use std::mem::MaybeUninit;

use ash::vk;
use glam::DMat4;

use super::{
    TwGpu, TwImage, TwResult, TwView,
    arguments::{area, array, given, output, put, refill, versioned},
    handle::{OnGpu, create},
    status::guard,
};
use crate::{
    Error, Result,
    effects::depth_bake::{BakeArea, DepthBake, DepthReadback, Ground, HostMesh, Region},
    sea::DepthMap,
};

/// The box that a map of the ground covers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TwArea {
    /// Texels along x and z.
    pub size: [u32; 2],
    /// The outer corner (x, z) of the first texel.
    pub min: [f64; 2],
    /// The outer corner of the last.
    pub max: [f64; 2],
    /// The height that a value of 0 stands for.
    pub high: f64,
    /// The height that a value of 1 stands for.
    pub low: f64,
}

/// How deep the ground lies, seen from above.
#[repr(C)]
pub struct TwDepthMap {
    /// What it covers.
    pub area: TwArea,
    /// (high - y) / (high - low) of the highest ground, from 0 to 1; 1 where there is none. In rows from least z.
    pub values: *const f32,
}

impl TwDepthMap {
    pub(super) unsafe fn copied(&self) -> Result<DepthMap> {
        let TwArea { size, min, max, high, low } = self.area;
        let values = array("values", self.values, area(size))?.to_vec();
        let map = DepthMap { size: size.into(), min: min.into(), max: max.into(), high, low, values };
        map.validate().map(|()| map)
    }
}

/// A depth map on the GPU, which can be baked again in whole or in part.
pub struct TwDepthBake {
    pub(super) bake: OnGpu<DepthBake>,
    meshes: Vec<HostMesh>,
}

/// A triangle list in your own buffers, which you have made ready for vertex input. Both sides of a triangle count.
#[repr(C)]
pub struct TwMesh {
    /// A vertex buffer whose positions are three floats.
    pub vertices: vk::Buffer,
    /// An index buffer.
    pub indices: vk::Buffer,
    /// The byte at which the first position starts.
    pub position_offset: u64,
    /// Bytes from one position to the next.
    pub stride: u32,
    /// UINT16 or UINT32.
    pub index_type: vk::IndexType,
    /// The first index to draw.
    pub first_index: u32,
    /// How many to draw.
    pub index_count: u32,
    /// Where the mesh stands in your world.
    pub world_from_mesh: [f64; 16],
}

/// What a bake is made from. Give one of `map`, `meshes` and `depth_image`.
#[repr(C)]
pub struct TwGround<'a> {
    /// sizeof(TwGround).
    pub struct_size: usize,
    /// A map of any size and bounds. It is uploaded, which allocates.
    pub map: Option<&'a TwDepthMap>,
    /// These need a graphics queue and dynamic rendering.
    pub meshes: *const TwMesh,
    /// How many there are.
    pub mesh_count: usize,
    /// Your own sampled depth image.
    pub depth_image: TwImage,
    /// The orthographic view that drew it, straight down from above all the ground. Meshes read only its `z_up`.
    pub view: TwView,
    /// The first texel of a rectangle to bake anew, from all the ground that lies in it. The rest is kept.
    pub region_start: [u32; 2],
    /// The one past its last. Zero means the whole map.
    pub region_end: [u32; 2],
}

/// Makes a map that is yet to be baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_depth_bake_create(
    gpu: Option<&TwGpu>,
    area: Option<&TwArea>,
    bake: Option<&mut MaybeUninit<*mut TwDepthBake>>,
) -> TwResult {
    create(bake, || {
        let &TwArea { size, min, max, high, low } = given("area", area)?;
        let area = BakeArea { size: size.into(), min: min.into(), max: max.into(), high, low };
        Ok(TwDepthBake { bake: OnGpu::new(gpu, |gpu| DepthBake::new(gpu, area))?, meshes: Vec::new() })
    })
}

/// Bakes the map. One that turns out to hold no ground is refused by the effects once its frame has finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_depth_bake_record(
    bake: Option<&mut TwDepthBake>,
    commands: vk::CommandBuffer,
    ground: *const TwGround<'_>,
) -> TwResult {
    guard(|| {
        let TwDepthBake { bake, meshes } = given("bake", bake)?;
        let (bake, mut recorder) = bake.record(commands)?;
        let ground = versioned("ground", ground)?;
        refill(meshes, array("meshes", ground.meshes, ground.mesh_count)?, |mesh| {
            let &TwMesh { vertices, indices, position_offset, stride, index_type, first_index, index_count, .. } = mesh;
            let world_from_mesh = DMat4::from_cols_array(&mesh.world_from_mesh);
            HostMesh {
                vertices,
                position_offset,
                stride,
                indices,
                index_type,
                first_index,
                index_count,
                world_from_mesh,
            }
        });
        let map = ground.map.map(|map| map.copied()).transpose()?;
        let (image, view) = (ground.depth_image.optional(), ground.view.view());
        let source = match (&map, ground.meshes.is_null(), &image) {
            (Some(map), true, None) => Ground::Map(map),
            (None, false, None) => Ground::Meshes(meshes, view.up),
            (None, true, Some(image)) => Ground::DepthImage(image, &view),
            _ => return Err(Error::misuse("ground", "give one of map, meshes and depth_image")),
        };
        match [ground.region_start, ground.region_end] {
            [[0, 0], [0, 0]] => bake.bake(&mut recorder, source),
            [start, end] => bake.bake_region(&mut recorder, source, Region { start: start.into(), end: end.into() }),
        }
    })
}

/// Gives the view that depth_map.glsl reads, with a nearest sampler. Once baked it is in SHADER_READ_ONLY_OPTIMAL,
/// ready for a shader of any stage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_depth_bake_values(
    bake: Option<&TwDepthBake>,
    view: Option<&mut MaybeUninit<vk::ImageView>>,
) -> TwResult {
    guard(|| put(view, || Ok(given("bake", bake)?.bake.effect.values().view)))
}

/// A baked map on its way to the CPU, for tw_sea_set_shore or a file.
pub struct TwDepthReadback(DepthReadback);

/// Records a copy of the map for the CPU.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_depth_bake_read_back(
    bake: Option<&mut TwDepthBake>,
    commands: vk::CommandBuffer,
    readback: Option<&mut MaybeUninit<*mut TwDepthReadback>>,
) -> TwResult {
    create(readback, || {
        let (bake, mut recorder) = given("bake", bake)?.bake.record(commands)?;
        bake.read_back(&mut recorder).map(TwDepthReadback)
    })
}

/// Gives the values, one for each texel of the area. A map with no ground is an error.
/// You promise that the GPU has finished the frame that the copy was recorded in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_depth_readback_read(
    readback: Option<&TwDepthReadback>,
    values: *mut f32,
    count: usize,
) -> TwResult {
    guard(|| {
        let baked = given("readback", readback)?.0.read()?.values;
        if count != baked.len() {
            return Err(Error::misuse("values", format!("the map has {}, not {count}", baked.len())));
        }
        output("values", values, count)?.copy_from_slice(&baked);
        Ok(())
    })
}
