//! All that the stage rasterises: depth, and for the camera an id.

use std::ops::Range;

use ash::vk;
use glam::{DMat4, DVec3, Mat4, Vec3, Vec4};

use super::geometry::{Corner, Geometry, MaterialData, Placed};
use crate::{
    Result,
    gpu::{
        DepthTest, Gpu, GraphicsDesc, GraphicsPipeline, Pass, Program, Recorder, Sampled, Sampler, Storage, Uniform,
    },
    program,
    sample::content::{Object, land::forest::Clump},
    sea::Planet,
    shader_struct,
};

pub(super) const DEPTH: vk::Format = vk::Format::D32_SFLOAT;
pub(super) const IDS: vk::Format = vk::Format::R32_UINT;
/// An id's upper bits are 0 for the ground, 1 for leaves, and from this on for objects.
const FIRST_OBJECT: u32 = 2;

pub(super) fn most_objects(geometry: &Geometry) -> usize {
    (1 << (32 - geometry.vertex_bits)) - FIRST_OBJECT as usize
}

shader_struct! {
    struct Draw {
        clip_from_mesh: Mat4,
        local_from_mesh: Mat4,
        up_in_clip: Vec4,
        right: Vec3,
        id: u32,
        up: Vec3,
        curvature: f32,
    }
}

program! {
    const OPAQUE_DEPTH = ["sample/stage/opaque.vert"];
    const OPAQUE_ID = ["sample/stage/opaque.vert", "sample/stage/id.frag"];
    const MASKED_DEPTH = ["sample/stage/masked.vert", "sample/stage/masked.frag"];
    const MASKED_ID = ["sample/stage/masked.vert", "sample/stage/masked_id.frag"];
    const LEAVES_DEPTH = ["sample/stage/leaves.vert", "sample/stage/masked.frag"];
    const LEAVES_ID = ["sample/stage/leaves.vert", "sample/stage/masked_id.frag"];
    struct RasterBindings {
        0 => draw: Uniform<Draw>,
        1 => corners: Storage<Corner>,
        2 => materials: Storage<MaterialData>,
        3 => clumps: Storage<Clump>,
        4 => colour_textures: Sampled,
    }
}

type Pipeline = GraphicsPipeline<RasterBindings>;

fn pipeline(gpu: &Gpu, program: &Program<RasterBindings>, ids: vk::Format, desc: GraphicsDesc<'_>) -> Result<Pipeline> {
    let depth = Some(DepthTest { compare: vk::CompareOp::GREATER, write: true });
    // SAFETY: `Image::new` checks both attachment formats, and the shaders take no vertex input.
    unsafe { GraphicsPipeline::new(gpu, program, &Pass::dynamic(ids, DEPTH), &GraphicsDesc { depth, ..desc }) }
}

/// The pipelines for one kind of pass.
pub(super) struct Pipelines {
    opaque: Pipeline,
    masked: Pipeline,
    leaves: Pipeline,
}

impl Pipelines {
    /// For passes with depth alone.
    pub fn depth(gpu: &Gpu) -> Result<Self> {
        Self::new(gpu, [&OPAQUE_DEPTH, &MASKED_DEPTH, &LEAVES_DEPTH], vk::Format::UNDEFINED)
    }

    /// For passes with depth and ids.
    pub fn ids(gpu: &Gpu) -> Result<Self> {
        Self::new(gpu, [&OPAQUE_ID, &MASKED_ID, &LEAVES_ID], IDS)
    }

    /// Meshes may be open, so both sides of them are drawn.
    fn new(gpu: &Gpu, [opaque, masked, leaves]: [&Program<RasterBindings>; 3], ids: vk::Format) -> Result<Self> {
        Ok(Self {
            opaque: pipeline(gpu, opaque, ids, GraphicsDesc::default())?,
            masked: pipeline(gpu, masked, ids, GraphicsDesc::default())?,
            leaves: pipeline(gpu, leaves, ids, GraphicsDesc::default())?,
        })
    }
}

/// The pipeline for the ground's upper side, in a pass with depth alone.
pub(super) struct GroundPipeline(Pipeline);

impl GroundPipeline {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let desc = GraphicsDesc { cull: vk::CullModeFlags::BACK, ..Default::default() };
        Ok(Self(pipeline(gpu, &OPAQUE_DEPTH, vk::Format::UNDEFINED, desc)?))
    }
}

/// Draws from one point of view, inside a pass.
pub(super) struct Painter<'a> {
    pub geometry: &'a Geometry,
    pub meshes: &'a [Placed],
    pub clip_from_world: DMat4,
    /// It falls away from the eye.
    pub planet: Planet,
    pub eye: DVec3,
}

impl Painter<'_> {
    /// One that draws everything this far from where it is, unless a box round that is then out of sight.
    pub fn moved_by(&self, offset: Vec3, (low, high): (Vec3, Vec3)) -> Option<Self> {
        let clip_from_world = self.clip_from_world * DMat4::from_translation(offset.as_dvec3());
        // Only the left and right planes, which a planet's curve does not take the box across.
        let is_outside = |side: f64| {
            let plane = (clip_from_world.row(3) + side * clip_from_world.row(0)).as_vec4();
            (plane.truncate() * low).max(plane.truncate() * high).element_sum() + plane.w < 0.0
        };
        (!is_outside(1.0) && !is_outside(-1.0)).then_some(Self {
            clip_from_world,
            eye: self.eye - offset.as_dvec3(),
            ..*self
        })
    }

    pub fn ground(&self, recorder: &mut Recorder<'_>, pipeline: &GroundPipeline, indices: Range<u32>) -> Result<()> {
        let bindings = self.bindings(recorder, Mat4::IDENTITY, 0)?;
        self.triangles(recorder, &pipeline.0, &bindings, indices)
    }

    /// Numbers the objects in order. Their finest triangles are drawn only if `fine`.
    pub fn objects<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        pipelines: &Pipelines,
        objects: impl Iterator<Item = &'a Object>,
        fine: bool,
    ) -> Result<()> {
        self.numbered_objects(recorder, pipelines, objects.enumerate(), fine)
    }

    /// The same for objects that come with their numbers.
    pub fn numbered_objects<'a>(
        &self,
        recorder: &mut Recorder<'_>,
        pipelines: &Pipelines,
        objects: impl Iterator<Item = (usize, &'a Object)>,
        fine: bool,
    ) -> Result<()> {
        for (number, object) in objects {
            let bindings = self.bindings(recorder, object.world_from_mesh, FIRST_OBJECT + number as u32)?;
            for batch in self.meshes[object.mesh].batches.iter().filter(|batch| fine || !batch.fine) {
                let pipeline = if batch.masked { &pipelines.masked } else { &pipelines.opaque };
                self.triangles(recorder, pipeline, &bindings, batch.indices.clone())?;
            }
        }
        Ok(())
    }

    /// The world's directions that run across the picture and up it.
    pub fn billboard_axes(&self) -> [Vec3; 2] {
        let clip = self.clip_from_world;
        [clip.row(0), -clip.row(1)].map(|row| row.truncate().normalize_or_zero().as_vec3())
    }

    pub fn leaves(&self, recorder: &mut Recorder<'_>, pipelines: &Pipelines) -> Result<()> {
        let bindings = self.bindings(recorder, Mat4::IDENTITY, 1)?;
        pipelines.leaves.draw(recorder, &bindings, 3 * self.geometry.clumps.count() as u32, 1)
    }

    fn bindings(&self, recorder: &mut Recorder<'_>, world_from_mesh: Mat4, id: u32) -> Result<RasterBindings> {
        let [right, up] = self.billboard_axes();
        let clip_from_mesh = (self.clip_from_world * world_from_mesh.as_dmat4()).as_mat4();
        let local_from_mesh = (DMat4::from_translation(-self.eye) * world_from_mesh.as_dmat4()).as_mat4();
        let (up_in_clip, curvature) = (self.clip_from_world.y_axis.as_vec4(), self.planet.curvature as f32);
        let id = id << self.geometry.vertex_bits;
        Ok(RasterBindings {
            draw: recorder.uniform(&Draw { clip_from_mesh, local_from_mesh, up_in_clip, right, id, up, curvature })?,
            corners: self.geometry.corners.storage(),
            materials: self.geometry.materials.storage(),
            clumps: self.geometry.clumps.storage(),
            colour_textures: self.geometry.textures.colours.sampled(Sampler::LinearRepeat),
        })
    }

    fn triangles(
        &self,
        recorder: &mut Recorder<'_>,
        pipeline: &Pipeline,
        bindings: &RasterBindings,
        indices: Range<u32>,
    ) -> Result<()> {
        pipeline.bind(recorder, bindings)?;
        let (device, commands) = (recorder.gpu().device(), recorder.commands());
        // SAFETY: the recorder's contract; the range lies in the buffer, whose indices all name a corner.
        unsafe {
            device.cmd_bind_index_buffer(commands, self.geometry.indices.handle(), 0, vk::IndexType::UINT32);
            device.cmd_draw_indexed(commands, indices.len() as u32, 1, indices.start, 0, 0);
        }
        Ok(())
    }
}
