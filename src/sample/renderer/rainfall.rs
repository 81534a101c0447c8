//! Rain in the air: its streaks, its veil over the distance, and the haloes that it gives lamps.

use glam::Vec2;

use super::lighting::Lighting;
use crate::{
    effects::{view::ViewData, water::LightData},
    gpu::{Access, ComputePipeline, Gpu, Image, Recorder, Sampled, Sampler, Storage, StorageImage, Uniform},
    program,
    scene::{Frame, Result, Scene, Show},
    shader_struct,
};

shader_struct! {
    struct Downpour {
        view: ViewData,
        light_count: u32,
        height: f32,
        density: f32,
        streaks: f32,
        fallen: f32,
        repeat: f32,
        _padding: Vec2,
    }
}

program! {
    const RAINFALL = ["sample/rainfall.comp"];
    struct RainfallBindings {
        0 => rain: Uniform<Downpour>,
        1 => depth: Sampled,
        2 => environment: Sampled,
        3 => picture: StorageImage,
        4 => lights: Storage<LightData>,
    }
}

pub(super) struct Rainfall(ComputePipeline<RainfallBindings>);

impl Rainfall {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self(ComputePipeline::new(gpu, &RAINFALL, &[])?))
    }

    /// Draws over `picture`. It and the stage's `depth` are in [`Access::COMPUTE_READ`].
    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        frame: &Frame,
        lighting: &Lighting,
        [depth, picture]: [&Image; 2],
    ) -> Result<()> {
        /// Metres a second, for a drop 2 mm across.
        const FALL_SPEED: f64 = 6.5;
        let (rate, height) = (scene.rain.rate, (scene.camera.position.y - scene.sea.level) as f32);
        if rate == 0.0 || height <= 0.0 || frame.show != Show::Final {
            return Ok(());
        }
        let (fallen, repeat) = scene.sea.looping().clock(frame.time, FALL_SPEED.recip());
        let lights = &lighting.light_data;
        let rain = Downpour {
            view: scene.camera.view(frame).resolve()?.data,
            light_count: lights.len() as u32,
            height,
            // The drops, and the mist that comes with them.
            density: 2.5e-4 * rate.powf(0.63),
            streaks: rate / (rate + 15.0),
            fallen,
            repeat,
            ..Default::default()
        };
        let bindings = RainfallBindings {
            rain: recorder.uniform(&rain)?,
            depth: depth.sampled(Sampler::NearestClamp),
            environment: lighting.environment.cubemap(),
            picture: picture.storage(0),
            lights: recorder.storage(lights)?,
        };
        Ok(recorder.pass(c"scene/rain", |recorder| {
            recorder.barrier([picture.transition(Access::COMPUTE_READ, Access::COMPUTE_READ_WRITE)]);
            self.0.dispatch(recorder, &bindings, frame.size.extend(1))?;
            recorder.barrier([picture.transition(Access::COMPUTE_READ_WRITE, Access::COMPUTE_READ)]);
            Ok(())
        })?)
    }
}
