use ash::vk;

use crate::{
    Error, Result,
    gpu::{
        Access, Attachment, Gpu, GraphicsDesc, GraphicsPipeline, HostImage, Image, Pass, Recorder, Sampled, Sampler,
        Uniform,
    },
    program, shader_struct,
};

shader_struct! {
    struct Smoothing {
        least_contrast: f32,
    }
}

program! {
    const SCREEN = ["scene/screen.vert", "scene/screen.frag"];
    struct ScreenBindings {
        0 => smoothing: Uniform<Smoothing>,
        1 => picture: Sampled,
    }
}

/// Draws a [`Renderer`](super::Renderer)'s picture into a window's image.
pub struct Screen {
    pipeline: GraphicsPipeline<ScreenBindings>,
    format: vk::Format,
}

impl Screen {
    /// What it draws into. The picture is encoded already, and an `SRGB` format would do so again.
    pub const FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];

    /// For images of one of [`Self::FORMATS`].
    pub fn new(gpu: &Gpu, format: vk::Format) -> Result<Self> {
        if !Self::FORMATS.contains(&format) {
            return Err(Error::misuse("screen", format!("{format:?} is not one of {:?}", Self::FORMATS)));
        }
        let pass = Pass::dynamic(format, vk::Format::UNDEFINED);
        // SAFETY: every device can draw into these formats, and the vertex shader has no inputs.
        Ok(Self { pipeline: unsafe { GraphicsPipeline::new(gpu, &SCREEN, &pass, &GraphicsDesc::default()) }?, format })
    }

    /// Fills `target` from a picture of the same size in [`Access::FRAGMENT_READ`].
    pub fn draw(&self, recorder: &mut Recorder<'_>, picture: &Image, target: &HostImage, smooth: bool) -> Result<()> {
        target.require("screen", vk::ImageUsageFlags::COLOR_ATTACHMENT)?;
        if (target.format, target.size) != (self.format, picture.size()) {
            return Err(Error::misuse("screen", "the target has another format or size than expected"));
        }
        recorder.pass(c"scene/screen", |recorder| {
            let smoothing = recorder.uniform(&Smoothing { least_contrast: if smooth { 0.06 } else { 2.0 } })?;
            let bindings = ScreenBindings { smoothing, picture: picture.sampled(Sampler::LinearClamp) };
            let attachment = Attachment { view: target.view, clear: Some([0.0; 4]) };
            recorder.barrier([target.acquire(Access::COLOUR_ATTACHMENT)]);
            recorder.render(target.size, Some(attachment), None, |recorder| {
                self.pipeline.draw(recorder, &bindings, 3, 1)
            })?;
            recorder.barrier([target.release(Access::COLOUR_ATTACHMENT)]);
            Ok(())
        })
    }
}
