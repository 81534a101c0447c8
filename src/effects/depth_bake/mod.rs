//! Bakes how deep the ground lies into a map on the GPU, which `shaders/include/depth_map.glsl` reads.

mod area;
mod meshes;
mod results;
mod source;

pub use area::{BakeArea, Region};
use ash::vk::{self, ImageUsageFlags as Usage};
use glam::{DVec3, IVec4, Mat4, UVec2, Vec2, Vec3Swizzles};
pub use meshes::HostMesh;
pub use results::DepthReadback;
pub use source::Ground;

use self::{meshes::Rasteriser, results::Verdicts};
use crate::{
    Error, Result,
    gpu::{
        Access, Buffer, ComputePipeline, Gpu, Image, ImageDesc, Location, Recorder, Sampled, Sampler, Storage,
        StorageImage, Uniform,
    },
    program,
    sea::DepthMap,
    shader_struct,
};

shader_struct! {
    /// `TwDepthMap` in `shaders/include/depth_map.glsl`. A uniform block pads it to 32 bytes.
    pub struct DepthMapData {
        corner: Vec2,
        per_metre: Vec2,
        high: f32,
        span: f32,
        _padding: UVec2,
    }
}

shader_struct! {
    struct Commit {
        source_from_map: Mat4,
        region: IVec4,
        source_region: IVec4,
        nothing: f32,
        is_first: u32,
        _padding: UVec2,
    }
}

program! {
    const COMMIT = ["depth_bake/commit.comp"];
    struct CommitBindings {
        0 => commit: Uniform<Commit>,
        1 => source: Sampled,
        2 => values: StorageImage,
        3 => seen: Storage<u32>,
    }
}

/// Between calls, the map is ready for shaders of any stage that the queue has.
const READY: Access = Access { stage: vk::PipelineStageFlags2::ALL_COMMANDS, ..Access::COMPUTE_READ };

/// A [`DepthMap`] on the GPU, which can be baked again in whole or in part. Record outside any render pass.
pub struct DepthBake {
    gpu: Gpu,
    area: BakeArea,
    /// 32-bit floats: 16-bit ones would step by 2 cm in a map 40 m deep.
    values: Image,
    baked: bool,
    commit: ComputePipeline<CommitBindings>,
    rasteriser: Rasteriser,
    seen: Buffer<u32>,
    verdicts: Verdicts,
}

impl DepthBake {
    /// A map that is yet to be baked.
    pub fn new(gpu: &Gpu, area: BakeArea) -> Result<Self> {
        area.validate()?;
        let usage = Usage::STORAGE | Usage::SAMPLED | Usage::TRANSFER_SRC;
        Ok(Self {
            gpu: gpu.clone(),
            area,
            values: Image::new(gpu, ImageDesc::new("depth map", area.size, vk::Format::R32_SFLOAT, usage))?
                .with_array_view()?,
            baked: false,
            commit: ComputePipeline::new(gpu, &COMMIT, &[])?,
            rasteriser: Rasteriser::default(),
            seen: Buffer::new(gpu, "ground seen", 1, Location::Device)?,
            verdicts: Verdicts::new(gpu)?,
        })
    }

    /// Records the upload of a map that was baked before.
    pub fn from_map(recorder: &mut Recorder<'_>, map: &DepthMap) -> Result<Self> {
        let mut bake = Self::new(recorder.gpu(), BakeArea::of(map))?;
        bake.bake(recorder, Ground::Map(map))?;
        Ok(bake)
    }

    /// What it covers.
    pub fn area(&self) -> &BakeArea {
        &self.area
    }

    /// Bakes the whole map.
    pub fn bake(&mut self, recorder: &mut Recorder<'_>, ground: Ground<'_>) -> Result<()> {
        self.bake_region(recorder, ground, self.area.whole())
    }

    /// Bakes one rectangle anew, from all the ground that lies in it, and keeps the rest.
    pub fn bake_region(&mut self, recorder: &mut Recorder<'_>, ground: Ground<'_>, region: Region) -> Result<()> {
        recorder.require_same_gpu(&self.gpu)?;
        let (Region { start, end }, size) = (region, self.area.size);
        if start.cmpge(end).any() || end.cmpgt(size).any() {
            return Err(Error::misuse("region", format!("{start} to {end} is empty, or outside a map of {size}")));
        }
        recorder.pass(c"depth bake", |recorder| {
            let source = ground.source(recorder, &mut self.rasteriser, &self.area, region)?;
            let commit = Commit {
                source_from_map: source.source_from_map.as_mat4(),
                region: region.bounds(),
                source_region: source.region.bounds(),
                nothing: source.nothing,
                is_first: (!self.baked).into(),
                _padding: UVec2::ZERO,
            };
            let Self { values, seen, .. } = &*self;
            let bindings = CommitBindings {
                commit: recorder.uniform(&commit)?,
                source: source.image.sampled(Sampler::NearestClamp),
                values: values.storage(0),
                seen: seen.storage(),
            };
            let commit = self.commit.prepare(recorder, &bindings, size.extend(1))?;
            let zero = recorder.storage(&[0])?;
            recorder.barrier([seen.transition(Access::TRANSFER_READ, Access::TRANSFER_WRITE)]);
            recorder.copy_buffer(zero, seen)?;
            recorder.barrier([
                seen.transition(Access::TRANSFER_WRITE, Access::COMPUTE_READ_WRITE),
                values.transition(if self.baked { READY } else { Access::NONE }, Access::COMPUTE_READ_WRITE),
                source.image.acquire(Access::COMPUTE_READ),
            ]);
            commit.record(recorder);
            recorder.barrier([
                seen.transition(Access::COMPUTE_READ_WRITE, Access::TRANSFER_READ),
                values.transition(Access::COMPUTE_READ_WRITE, READY),
                source.image.release(Access::COMPUTE_READ),
            ]);
            self.verdicts.send(recorder, &self.seen)?;
            self.baked = true;
            Ok(())
        })
    }

    /// Refuses a map that was never baked, or whose newest finished bake left it with no ground.
    /// Every effect that is given the map calls this.
    pub fn check(&self, recorder: &Recorder<'_>) -> Result<()> {
        self.require_baked(recorder)?;
        if self.verdicts.saw_nothing() { Err(self.area.no_ground()) } else { Ok(()) }
    }

    /// Records a copy of the map for the CPU.
    pub fn read_back(&self, recorder: &mut Recorder<'_>) -> Result<DepthReadback> {
        self.require_baked(recorder)?;
        let count = self.values.mip_bytes(0)? / size_of::<f32>();
        let values = Buffer::new(&self.gpu, "depth map's readback", count, Location::Readback)?;
        recorder.barrier([self.values.transition(READY, Access::TRANSFER_READ)]);
        recorder.copy_from_image(&self.values, 0, &values)?;
        recorder.barrier([
            self.values.transition(Access::TRANSFER_READ, READY),
            values.transition(Access::TRANSFER_WRITE, Access::HOST_READ),
        ]);
        Ok(DepthReadback { gpu: self.gpu.clone(), area: self.area, values, batch: recorder.batch.clone() })
    }

    /// For shaders whose points are measured from `origin`, with Y up.
    pub fn data(&self, origin: DVec3) -> DepthMapData {
        let BakeArea { min, max, high, low, .. } = self.area;
        DepthMapData {
            corner: (min - origin.xz()).as_vec2(),
            per_metre: (max - min).recip().as_vec2(),
            high: (high - origin.y) as f32,
            span: (high - low) as f32,
            _padding: UVec2::ZERO,
        }
    }

    /// The `sampler2D` of the values, for a shader of any stage, once they are baked.
    pub fn values(&self) -> Sampled {
        self.values.sampled(Sampler::NearestClamp)
    }

    /// The same as a `sampler2DArray` of one layer.
    pub(crate) fn values_as_array(&self) -> Sampled {
        self.values.sampled_as_array(Sampler::NearestClamp)
    }

    fn require_baked(&self, recorder: &Recorder<'_>) -> Result<()> {
        recorder.require_same_gpu(&self.gpu)?;
        if self.baked { Ok(()) } else { Err(Error::misuse("depth map", "nothing has been baked into it yet")) }
    }
}
