use glam::{Vec2, Vec4};

use super::{check_time, images, phase};
use crate::{
    Error, Result,
    gpu::{ComputePipeline, Gpu, HostImage, Recorder, Sampled, StorageImage, Uniform},
    parameters,
    parameters::Parameters,
    program, shader_struct,
};

parameters! {
    /// Four circular waves that make a picture look submerged. Each vector holds one number for each wave.
    #[derive(Copy)]
    pub struct Wobble {
        /// How far a wave shifts the picture.
        amplitude: f32 = 0.01, "uv", 0.0..=1.0;
        /// How tightly the waves are packed.
        frequency: f32 = 20.0, "radians/uv", 0.0..=1000.0;
        /// 0 is smooth, and 1 is frosted: every pixel weighs the waves at random.
        grain: f32 = 0.0, "", 0.0..=1.0;
        /// The u of the waves' centres.
        centres_u: Vec4 = Vec4::new(-0.09, 1.11, -0.13, 1.07), "uv", -100.0..=100.0;
        /// Their v.
        centres_v: Vec4 = Vec4::new(-0.09, -0.11, 1.13, 1.08), "uv", -100.0..=100.0;
        /// Multiply the frequency.
        scales: Vec4 = Vec4::new(1.31, 1.13, 0.97, 0.83), "", 0.0..=100.0;
        /// How fast the waves spread.
        rates: Vec4 = Vec4::new(1.23, 1.09, 0.91, 0.79), "radians/s", -100.0..=100.0;
    }
}

shader_struct! {
    /// `TwWobble` in `shaders/include/wobble.glsl`.
    pub struct WobbleData {
        centres_u: Vec4,
        centres_v: Vec4,
        frequencies: Vec4,
        phases: Vec4,
        amplitude: f32,
        grain: f32,
        _padding: Vec2,
    }
}

impl Wobble {
    /// For shaders, at a time in seconds.
    pub fn data(&self, time: f64) -> Result<WobbleData> {
        self.validate()?;
        check_time(time)?;
        let Self { amplitude, frequency, grain, centres_u, centres_v, scales, rates } = *self;
        let (frequencies, phases) = (frequency * scales, rates.map(|rate| phase(time, rate)));
        Ok(WobbleData { centres_u, centres_v, frequencies, phases, amplitude, grain, _padding: Vec2::ZERO })
    }
}

shader_struct! {
    struct Wobbling {
        wobble: WobbleData,
        tint: Vec4,
    }
}

program! {
    const WOBBLE = ["flat/wobble.comp"];
    struct WobbleBindings {
        0 => wobbling: Uniform<Wobbling>,
        1 => source: Sampled,
        2 => target: StorageImage,
    }
}

/// Wobbles a whole image, such as a game's finished underwater layer.
pub struct WobbleFilter(ComputePipeline<WobbleBindings>);

impl WobbleFilter {
    /// Compiles the shader.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        ComputePipeline::new(gpu, &WOBBLE, &[]).map(Self)
    }

    /// Fills `target` with `source`, wobbled, with each channel multiplied by `tint`.
    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        wobble: &Wobble,
        time: f64,
        tint: Vec4,
        source: &HostImage,
        target: &HostImage,
    ) -> Result<()> {
        if !tint.is_finite() {
            return Err(Error::misuse("tint", "it is not finite"));
        }
        let wobbling = recorder.uniform(&Wobbling { wobble: wobble.data(time)?, tint })?;
        images::filter(recorder, c"wobble", source, target, |recorder, source| {
            let bindings = WobbleBindings { wobbling, source, target: target.storage() };
            self.0.prepare(recorder, &bindings, target.size.extend(1))
        })
    }
}
