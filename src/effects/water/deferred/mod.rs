//! The deferred path: one call writes the surface to a G-buffer, and another lights it.

mod gbuffer;
mod lighting;
mod surface;

pub use self::gbuffer::{GBuffer, GBufferDesc};
use self::{
    lighting::{LightingInputs, LightingPass},
    surface::SurfacePass,
};
use super::{
    clipmap::ClipmapPass,
    compiler::Pending,
    features,
    frame::WaterFrame,
    illumination::{Lit, Prepasses, Screen},
    loans::Loans,
    phases::{self, Step},
    resources::Resources,
    settings::WaterSettings,
    setup::Setup,
    targets::{LightingTargets, SurfaceTargets},
};
use crate::{
    Error, Result,
    effects::surface::SHALLOW_MAPS,
    gpu::{Gpu, Recorder, Sampler},
};

pub(super) struct DeferredPath {
    prepasses: Prepasses,
    clipmap: ClipmapPass,
    surface: SurfacePass,
    lighting: LightingPass,
}

impl DeferredPath {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        std::thread::scope(|scope| {
            let surface = Pending::start(scope, || SurfacePass::new(gpu, multisampled));
            let lighting = Pending::start(scope, || LightingPass::new(gpu, multisampled));
            let (prepasses, clipmap) = (Prepasses::new(gpu, multisampled)?, ClipmapPass::new(gpu)?);
            Ok(Self { prepasses, clipmap, surface: surface.wait()?, lighting: lighting.wait()? })
        })
    }

    pub fn record_surface(
        &self,
        recorder: &mut Recorder<'_>,
        resources: &mut Resources,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, SurfaceTargets>,
        gbuffer: &mut GBuffer,
    ) -> Result<()> {
        let (scene_depth, loans, desc) = (frame.targets.scene_depth, &Loans::new(frame.targets.loans()), gbuffer.desc);
        let mut setup = Setup::new(recorder, settings, frame, loans, settings.grid_side(), true)?;
        let bodies = setup.add_bodies(recorder, &mut resources.bodies)?;
        let (water, images) = (recorder.uniform(&setup.data)?, gbuffer.sized(recorder, scene_depth.size)?);
        let (clipmap, search) =
            resources.clipmap.prepare(recorder, &self.clipmap, &setup, water, bodies, scene_depth)?;
        let mut surface =
            self.surface.prepare(recorder, &setup, (search, resources.sample_bindings(&setup)), desc, images)?;
        gbuffer.written_in = Some(recorder.frame());
        phases::record(recorder, loans, &mut [(c"water/shape", &mut [clipmap]), (c"water/surface", &mut surface)])
    }

    pub fn record_lighting(
        &self,
        recorder: &mut Recorder<'_>,
        resources: &mut Resources,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, LightingTargets>,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        let LightingTargets { targets, sun_visibility, reflection } = frame.targets;
        if targets.guides().iter().any(Option::is_some) {
            return Err(Error::misuse("targets", "the normal, motion and reactive mask are in the G-buffer"));
        }
        let loans = &Loans::new(frame.targets.loans().chain(frame.light.loans()));
        let mut setup = Setup::new(recorder, settings, frame, loans, settings.grid_side(), true)?;
        let images = gbuffer.to_light(recorder, targets.scene_depth.size)?;
        let bodies = setup.add_bodies(recorder, &mut resources.bodies)?;
        let output = targets.outputs(&mut setup.data.features);
        setup.add(features::TRACED_SHADOWS, sun_visibility.is_some());
        let screen = Screen { traced_reflection: reflection, ..Screen::of(&targets) };
        let Lit { water, bindings: light, mut steps, mut later } =
            resources.illuminate(recorder, &self.prepasses, &mut setup, bodies, screen)?;
        let inputs = LightingInputs {
            water,
            shore_maps: frame.waves.shore_maps().sampled(Sampler::LinearClamp),
            foam_texture: resources.sample_bindings(&setup).foam_texture,
            shallow_maps: frame.surface().maps()[SHALLOW_MAPS],
            scene_depth: targets.scene_depth.sampled(Sampler::NearestClamp),
            packed_samples: images.packed.sampled(Sampler::NearestClamp),
            layers: images.layers.sampled(Sampler::NearestClamp),
            sun_visibility: resources.blanks.or_flat(sun_visibility),
            bodies,
        };
        let lighting = Step::of(self.lighting.prepare(recorder, &setup, inputs, light, output)?);
        phases::record(
            recorder,
            loans,
            &mut [(c"water/gather", &mut steps), (c"water/spray", &mut later), (c"water/light", &mut [lighting])],
        )
    }
}
