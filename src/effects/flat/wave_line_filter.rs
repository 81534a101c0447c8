use super::{
    Region, Sprite, SpriteEffects, Style, images,
    painting::{Needs, Painting, Paints},
};
use crate::{
    Result,
    gpu::{ComputePipeline, Gpu, HostImage, Recorder, Sampled, Storage, StorageImage, Uniform},
    program,
};

program! {
    const WAVE_LINE = ["flat/wave_line.comp"];
    struct WaveLineBindings {
        0 => painting: Uniform<Painting>,
        1 => regions: Storage<Region>,
        2 => splash: Storage<f32>,
        3 => colours: Sampled,
        4 => details: Sampled,
        5 => water: Uniform<Sprite>,
        6 => source: Sampled,
        7 => target: StorageImage,
    }
}

/// Lays one wave-line sprite over a finished picture. Unlike a draw it can read that picture, so
/// it also reflects and refracts.
pub struct WaveLineFilter(ComputePipeline<WaveLineBindings>);

impl WaveLineFilter {
    /// Compiles the shader.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        ComputePipeline::new(gpu, &WAVE_LINE, &[]).map(Self)
    }

    /// Fills `target` with `source` and the `water` over it, which need not have [`Style::WAVE_LINE`].
    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        effects: &SpriteEffects<'_>,
        water: &Sprite,
        source: &HostImage,
        target: &HostImage,
    ) -> Result<()> {
        effects.canvas.require_pixels(target.size)?;
        let water = water.with_style(water.style() | Style::WAVE_LINE);
        let Paints { painting, regions, splash, colours, details } =
            effects.bind(recorder, Needs::default().and(&water))?;
        let water = recorder.uniform(&water)?;
        images::filter(recorder, c"wave line", source, target, |recorder, source| {
            let bindings = WaveLineBindings {
                painting,
                regions,
                splash,
                colours,
                details,
                water,
                source,
                target: target.storage(),
            };
            self.0.prepare(recorder, &bindings, target.size.extend(1))
        })
    }
}
