use ash::vk;
use glam::{Mat4, UVec2, UVec3};

use super::{Panorama, panorama::SHADER_READ, upload_radiance};
use crate::{
    Error, Result,
    effects::view::Up,
    gpu::{
        Access, ComputePipeline, HostImage, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, StorageImage,
        Uniform,
    },
    program, shader_struct,
};

/// Fewer texels than this leave too few levels for the steps of roughness.
const SMALLEST_FACE: u32 = 64;
/// A texel is then as wide as the lobe of the calmest water, and the cube takes 4 MiB.
const LARGEST_FACE: u32 = 256;
/// The last level: the least at which filtering between texels still follows a cosine lobe.
const AMBIENT_FACE: u32 = 8;
/// A level's samples times its size: wide lobes need many, and their levels are small.
const SAMPLE_BUDGET: u32 = 4096;

shader_struct! {
    struct Shrink {
        source_from_target: Mat4,
        level: f32,
        taps_across: u32,
        _padding: UVec2,
    }
}

shader_struct! {
    struct Prefilter {
        depth: f32,
        samples: u32,
    }
}

program! {
    const PROJECT = ["environment/project.comp"];
    struct ProjectBindings {
        0 => target: StorageImage,
        1 => panorama: Sampled,
    }
}

program! {
    const SHRINK = ["environment/shrink.comp"];
    struct ShrinkBindings {
        0 => target: StorageImage,
        1 => source: Sampled,
        2 => shrink: Uniform<Shrink>,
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

/// A cubemap whose levels are blurred for ever rougher surfaces, down to ambient light.
/// Shaders read it through `shaders/include/environment.glsl`.
///
/// Making one compiles pipelines and allocates, so it belongs in loading and not in every frame.
pub struct Environment {
    cube: Image,
}

impl Environment {
    /// Records the commands that filter a panorama. If the sun is to be a light of its own, call
    /// [`Panorama::take_sun`] first.
    pub fn from_panorama(recorder: &mut Recorder<'_>, panorama: &Panorama) -> Result<Self> {
        panorama.validate()?;
        recorder.pass(c"environment", |recorder| {
            let plain = plain_cube(recorder, panorama.size.x / 4)?;
            // Any finer, and the projection's taps would step over texels.
            let Panorama { size, texels } = panorama.shrunk(plain.size() * UVec2::new(8, 4));
            let picture = upload_radiance(recorder, "panorama", size, texels.iter().map(|texel| texel.extend(1.0)))?;
            let bindings =
                ProjectBindings { target: plain.storage(0), panorama: picture.sampled(Sampler::LinearRepeat) };
            let project = ComputePipeline::new(recorder.gpu(), &PROJECT, &[])?;
            let project = project.prepare(recorder, &bindings, threads(&plain, 0))?;
            let shrinker = ComputePipeline::new(recorder.gpu(), &SHRINK, &[])?;
            Self::filter(recorder, &plain, &shrinker, |recorder| project.record(recorder))
        })
    }

    /// Records the commands that filter the first level of a host's cube, which is not needed afterwards.
    ///
    /// `cubemap.view` is a cube view, `cubemap.range` covers its six layers, and its format can be
    /// filtered. The host looks it up by directions of a world in which `up` is up; the result has Y up.
    pub fn from_cubemap(recorder: &mut Recorder<'_>, cubemap: &HostImage, up: Up) -> Result<Self> {
        cubemap.require("cubemap", vk::ImageUsageFlags::SAMPLED)?;
        if cubemap.size.x != cubemap.size.y || cubemap.range.layer_count < 6 {
            return Err(Error::misuse("cubemap", "it needs square faces and a range of six layers"));
        }
        let can = recorder.gpu().format_features(cubemap.format);
        if !can.contains(vk::FormatFeatureFlags2::SAMPLED_IMAGE_FILTER_LINEAR) {
            return Err(Error::Unsupported(format!("linear filtering of {:?}, for the cubemap", cubemap.format)));
        }
        recorder.pass(c"environment", |recorder| {
            let pipeline = ComputePipeline::new(recorder.gpu(), &SHRINK, &[])?;
            let plain = plain_cube(recorder, cubemap.size.x)?;
            let shrink = recorder.uniform(&Shrink {
                source_from_target: Mat4::from_mat3(up.level_from_world().transpose().as_mat3()),
                // A filtered tap covers two texels each way.
                taps_across: cubemap.size.x.div_ceil(2 * plain.size().x),
                ..Default::default()
            })?;
            let source = cubemap.sampled(Sampler::LinearClamp);
            let bindings = ShrinkBindings { target: plain.storage(0), source, shrink };
            let resample = pipeline.prepare(recorder, &bindings, threads(&plain, 0))?;
            Self::filter(recorder, &plain, &pipeline, |recorder| {
                recorder.barrier([cubemap.acquire(Access::COMPUTE_READ)]);
                resample.record(recorder);
                recorder.barrier([cubemap.release(Access::COMPUTE_READ)]);
            })
        })
    }

    /// The RGBA16F cube, with Y up, ready for compute and fragment shaders.
    pub fn cubemap(&self) -> Sampled {
        self.cube.sampled(Sampler::LinearClamp)
    }

    /// The image behind [`Self::cubemap`].
    pub fn image(&self) -> &Image {
        &self.cube
    }

    /// From a [`plain_cube`] whose first level `fill` writes, once nothing can fail any more.
    fn filter(
        recorder: &mut Recorder<'_>,
        plain: &Image,
        shrinker: &ComputePipeline<ShrinkBindings>,
        fill: impl FnOnce(&mut Recorder<'_>),
    ) -> Result<Self> {
        let source = plain.sampled(Sampler::LinearClamp).in_general_layout();
        let shrink = |mip| {
            let shrink = Shrink { level: (mip - 1) as f32, taps_across: 2, ..Default::default() };
            let shrink = recorder.uniform(&Shrink { source_from_target: Mat4::IDENTITY, ..shrink })?;
            let bindings = ShrinkBindings { target: plain.storage(mip), source, shrink };
            shrinker.prepare(recorder, &bindings, threads(plain, mip))
        };
        let shrinks = (1..plain.desc().mips).map(shrink).collect::<Result<Vec<_>>>()?;

        let pipeline = ComputePipeline::new(recorder.gpu(), &PREFILTER, &[])?;
        let last = (plain.size().x / AMBIENT_FACE).ilog2();
        let cube = Image::new(recorder.gpu(), ImageDesc { name: "environment", mips: last + 1, ..*plain.desc() })?;
        let blur = |mip| {
            let threads = threads(&cube, mip);
            let samples = if mip == 0 { 1 } else { SAMPLE_BUDGET / threads.x };
            let prefilter = recorder.uniform(&Prefilter { depth: mip as f32 / last as f32, samples })?;
            pipeline.prepare(recorder, &PrefilterBindings { target: cube.storage(mip), source, prefilter }, threads)
        };
        let blurs = (0..=last).map(blur).collect::<Result<Vec<_>>>()?;

        fill(recorder);
        let written = plain.transition(Access::COMPUTE_READ_WRITE, Access::COMPUTE_READ_WRITE);
        for shrink in shrinks {
            recorder.barrier([written]);
            shrink.record(recorder);
        }
        recorder.barrier([written, cube.transition(Access::NONE, Access::COMPUTE_WRITE)]);
        blurs.into_iter().for_each(|blur| blur.record(recorder));
        recorder.barrier([cube.transition(Access::COMPUTE_WRITE, SHADER_READ)]);
        Ok(Self { cube })
    }
}

/// A cube for the unfiltered light and its ordinary mips, ready to be written.
fn plain_cube(recorder: &mut Recorder<'_>, source_face: u32) -> Result<Image> {
    let size = UVec2::splat(source_face.clamp(SMALLEST_FACE, LARGEST_FACE).next_power_of_two());
    let desc = ImageDesc { kind: ImageKind::Cube, ..ImageDesc::computed("unfiltered environment", size) };
    let cube = Image::new(recorder.gpu(), desc.with_all_mips())?;
    recorder.barrier([cube.transition(Access::NONE, Access::COMPUTE_READ_WRITE)]);
    Ok(cube)
}

fn threads(cube: &Image, mip: u32) -> UVec3 {
    cube.desc().mip_size(mip).extend(6)
}
