//! How the 2D effects take the host's images.

use std::ffi::CStr;

use ash::vk::{Format, FormatFeatureFlags2 as Can, ImageLayout as Layout, ImageUsageFlags as Usage};

use crate::{
    Error, Result,
    gpu::{Access, Dispatch, Gpu, HostImage, Pass, Recorder, Sampled, Sampler},
};

/// Read by draws and dispatches alike: how atlases and noise pictures are kept.
pub const PICTURE_READ: Access = Access::FRAGMENT_READ.and(Access::COMPUTE_READ);

fn require_format(gpu: &Gpu, what: &str, format: Format, feature: Can) -> Result<()> {
    if gpu.format_features(format).contains(feature) {
        return Ok(());
    }
    Err(Error::Unsupported(format!("{feature:?} of {format:?}, for {what}")))
}

pub(super) fn require_blending(gpu: &Gpu, pass: &Pass) -> Result<()> {
    require_format(gpu, "the pass's colour", pass.colour, Can::COLOR_ATTACHMENT_BLEND)
}

/// A picture that is read with no barrier, since none can be recorded inside a pass.
pub(super) fn picture(gpu: &Gpu, what: &'static str, image: &HostImage, sampler: Sampler) -> Result<Sampled> {
    image.require(what, Usage::SAMPLED)?;
    require_format(gpu, what, image.format, Can::SAMPLED_IMAGE_FILTER_LINEAR)?;
    let layout = image.entry.layout;
    let readable = matches!(layout, Layout::SHADER_READ_ONLY_OPTIMAL | Layout::READ_ONLY_OPTIMAL | Layout::GENERAL);
    if !readable || image.exit.layout != layout {
        return Err(Error::misuse(
            what,
            "it gets no barrier, so it must enter and exit in one layout that shaders read",
        ));
    }
    Ok(Sampled { layout, ..image.sampled(sampler) })
}

/// Records the dispatch from `prepare`, which is given the source, between the barriers that both images need.
pub(super) fn filter(
    recorder: &mut Recorder<'_>,
    name: &'static CStr,
    source: &HostImage,
    target: &HostImage,
    prepare: impl FnOnce(&mut Recorder<'_>, Sampled) -> Result<Dispatch>,
) -> Result<()> {
    source.require("source", Usage::SAMPLED)?;
    target.require("target", Usage::STORAGE)?;
    if source.overlaps(target) {
        return Err(Error::misuse("target", "it is also the source; a filter needs two images"));
    }
    require_format(recorder.gpu(), "source", source.format, Can::SAMPLED_IMAGE_FILTER_LINEAR)?;
    require_format(recorder.gpu(), "target", target.format, Can::STORAGE_WRITE_WITHOUT_FORMAT)?;
    recorder.pass(name, |recorder| {
        let dispatch = prepare(recorder, source.sampled(Sampler::LinearClamp))?;
        recorder.barrier([source.acquire(Access::COMPUTE_READ), target.acquire(Access::COMPUTE_WRITE)]);
        dispatch.record(recorder);
        recorder.barrier([source.release(Access::COMPUTE_READ), target.release(Access::COMPUTE_WRITE)]);
        Ok(())
    })
}
