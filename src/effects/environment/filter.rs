//! From a host's image to a prefiltered cube: plain mips, and then each level's convolution from them.

use ash::vk;
use glam::{Mat3, Mat4, UVec2, UVec3};

use super::panorama::SHADER_READ;
use crate::{
    Error, Result,
    effects::view::Up,
    gpu::{
        Access, ComputePipeline, Dispatch, Gpu, HostImage, Image, ImageDesc, Recorder, Sampled, Sampler, StorageImage,
        Uniform,
    },
    program, shader_struct,
};

/// The last level: the least at which filtering between texels still follows a cosine lobe.
pub(super) const AMBIENT_FACE: u32 = 8;
/// A texel is then as wide as the lobe of the calmest water.
pub(super) const LARGEST_FACE: u32 = 256;
const MOST_LEVELS: usize = (LARGEST_FACE / AMBIENT_FACE).ilog2() as usize + 1;
/// A level's samples times its size: wide lobes need many, and their levels are small.
const SAMPLE_BUDGET: u32 = 4096;
/// Few enough that no thread waits long for its fetches.
const SAMPLES_PER_THREAD: u32 = SAMPLE_BUDGET / LARGEST_FACE;
/// Vulkan promises no more storage images.
const MIPS_PER_DISPATCH: usize = 4;

shader_struct! {
    struct Mips {
        source_from_cube: Mat4,
        source_level: f32,
        taps_across: u32,
        level_count: u32,
        _padding: u32,
    }
}

shader_struct! {
    struct Prefilter {
        depth: f32,
        threads_per_texel: u32,
    }
}

program! {
    const MIPS_OF_CUBE = ["environment/mips_of_cube.comp"];
    const MIPS_OF_PANORAMA = ["environment/mips_of_panorama.comp"];
    struct MipsBindings {
        0 => levels: [StorageImage; MIPS_PER_DISPATCH],
        1 => source: Sampled,
        2 => mips: Uniform<Mips>,
    }
}

program! {
    const PREFILTER = ["environment/prefilter.comp"];
    struct PrefilterBindings {
        0 => target: StorageImage,
        1 => source: Sampled,
        2 => prefilter: Uniform<Prefilter>,
    }
}

pub(super) fn require_cube(name: &'static str, image: &HostImage) -> Result<()> {
    if image.size.x != image.size.y || image.range.layer_count < 6 {
        return Err(Error::misuse(name, "it needs square faces and a range of six layers"));
    }
    Ok(())
}

/// A host's image of its sky, which has been checked.
pub(super) struct Source<'a> {
    image: &'a HostImage,
    /// The axes that a cube is looked up by. A panorama has none.
    cube_up: Option<Up>,
}

impl<'a> Source<'a> {
    pub fn cubemap(gpu: &Gpu, image: &'a HostImage, up: Up) -> Result<Self> {
        let source = Self { image, cube_up: Some(up) }.checked(gpu)?;
        require_cube("cubemap", image).map(|()| source)
    }

    pub fn panorama(gpu: &Gpu, image: &'a HostImage) -> Result<Self> {
        Self { image, cube_up: None }.checked(gpu)
    }

    fn checked(self, gpu: &Gpu) -> Result<Self> {
        let (name, format) = (self.name(), self.image.format);
        self.image.require(name, vk::ImageUsageFlags::SAMPLED)?;
        if !gpu.format_features(format).contains(vk::FormatFeatureFlags2::SAMPLED_IMAGE_FILTER_LINEAR) {
            return Err(Error::Unsupported(format!("linear filtering of {format:?}, for the {name}")));
        }
        Ok(self)
    }

    fn name(&self) -> &'static str {
        if self.cube_up.is_some() { "cubemap" } else { "panorama" }
    }

    /// Its texels across a quarter turn.
    pub fn face(&self) -> u32 {
        let UVec2 { x, y } = self.image.size;
        if self.cube_up.is_some() { x } else { (x / 4).max(y / 2) }
    }
}

pub(super) struct Filter {
    /// The unfiltered light, with ordinary mips. Nothing in it lasts from one use to the next.
    plain: Image,
    mips_of_cube: ComputePipeline<MipsBindings>,
    mips_of_panorama: ComputePipeline<MipsBindings>,
    prefilter: ComputePipeline<PrefilterBindings>,
}

impl Filter {
    pub fn new(gpu: &Gpu, cube: &ImageDesc) -> Result<Self> {
        // Two dispatches reach faces of two texels or fewer.
        let mips = cube.with_all_mips().mips.min(2 * MIPS_PER_DISPATCH as u32);
        Ok(Self {
            plain: Image::new(gpu, ImageDesc { name: "unfiltered environment", mips, ..*cube })?,
            mips_of_cube: ComputePipeline::new(gpu, &MIPS_OF_CUBE, &[])?,
            mips_of_panorama: ComputePipeline::new(gpu, &MIPS_OF_PANORAMA, &[])?,
            prefilter: ComputePipeline::new(gpu, &PREFILTER, &[SAMPLES_PER_THREAD, SAMPLE_BUDGET / AMBIENT_FACE])?,
        })
    }

    /// Writes all of `cube` once earlier shaders have read it, and leaves it ready for them. A failure records nothing.
    pub fn record(&self, recorder: &mut Recorder<'_>, source: &Source<'_>, cube: &Image) -> Result<()> {
        if source.image.image == cube.handle() {
            return Err(Error::misuse(source.name(), "it is the environment's own cube"));
        }
        let fine_mips = self.fine_mips(recorder, source)?;
        let coarse_mips = self.coarse_mips(recorder)?;
        let mut levels = [const { None }; MOST_LEVELS];
        for (mip, level) in (0..cube.desc().mips).zip(&mut levels) {
            *level = Some(self.level(recorder, cube, mip)?);
        }

        let written = self.plain.transition(Access::COMPUTE_READ_WRITE, Access::COMPUTE_READ_WRITE);
        recorder.barrier([
            source.image.acquire(Access::COMPUTE_READ),
            self.plain.transition(Access::COMPUTE_READ_WRITE.discarded(), Access::COMPUTE_READ_WRITE),
            cube.transition(SHADER_READ.discarded(), Access::COMPUTE_WRITE),
        ]);
        fine_mips.record(recorder);
        recorder.barrier([written]);
        coarse_mips.record(recorder);
        recorder.barrier([written]);
        levels.into_iter().flatten().for_each(|level| level.record(recorder));
        recorder
            .barrier([source.image.release(Access::COMPUTE_READ), cube.transition(Access::COMPUTE_WRITE, SHADER_READ)]);
        Ok(())
    }

    fn fine_mips(&self, recorder: &mut Recorder<'_>, source: &Source<'_>) -> Result<Dispatch> {
        let source_texels_across = source.face().div_ceil(self.plain.size().x);
        let (pipeline, sampler, source_from_cube, taps_across) = match source.cube_up {
            Some(up) => {
                let source_from_cube = up.level_from_world().transpose().as_mat3();
                // A filtered tap covers two texels each way.
                (&self.mips_of_cube, Sampler::LinearClamp, source_from_cube, source_texels_across.div_ceil(2))
            }
            // A panorama's texels do not line up with the cube's, and are narrower away from the horizon.
            None => (&self.mips_of_panorama, Sampler::LinearRepeat, Mat3::IDENTITY, source_texels_across.max(2)),
        };
        let mips = Mips { source_from_cube: Mat4::from_mat3(source_from_cube), taps_across, ..Default::default() };
        self.mips(recorder, pipeline, source.image.sampled(sampler), 0, mips)
    }

    fn coarse_mips(&self, recorder: &mut Recorder<'_>) -> Result<Dispatch> {
        let first = MIPS_PER_DISPATCH as u32;
        let mips = Mips { source_level: (first - 1) as f32, taps_across: 2, ..Default::default() };
        let mips = Mips { source_from_cube: Mat4::IDENTITY, ..mips };
        self.mips(recorder, &self.mips_of_cube, self.plain_light(), first, mips)
    }

    /// The plain cube's levels from `first` on.
    fn mips(
        &self,
        recorder: &mut Recorder<'_>,
        pipeline: &ComputePipeline<MipsBindings>,
        source: Sampled,
        first: u32,
        mips: Mips,
    ) -> Result<Dispatch> {
        let desc = self.plain.desc();
        let levels = std::array::from_fn(|index| self.plain.storage((first + index as u32).min(desc.mips - 1)));
        let mips = recorder.uniform(&Mips { level_count: desc.mips - first, ..mips })?;
        pipeline.prepare(recorder, &MipsBindings { levels, source, mips }, desc.mip_size(first).extend(6))
    }

    fn level(&self, recorder: &mut Recorder<'_>, cube: &Image, mip: u32) -> Result<Dispatch> {
        let face = cube.desc().mip_size(mip).x;
        // The first level is a mirror's, with one sample.
        let threads_per_texel = if mip == 0 { 1 } else { SAMPLE_BUDGET / face / SAMPLES_PER_THREAD };
        let depth = mip as f32 / (cube.desc().mips - 1) as f32;
        let prefilter = recorder.uniform(&Prefilter { depth, threads_per_texel })?;
        let bindings = PrefilterBindings { target: cube.storage(mip), source: self.plain_light(), prefilter };
        self.prefilter.prepare(recorder, &bindings, UVec3::new(6 * face * face * threads_per_texel, 1, 1))
    }

    fn plain_light(&self) -> Sampled {
        self.plain.sampled(Sampler::LinearClamp).in_general_layout()
    }
}
