//! The compute path: one phase shapes the surface and gathers its light, and one finds and shades it. At half
//! size, a third finishes the picture.

mod debug;
mod guides;
mod shade;
mod upsample;

use self::{debug::DebugPass, guides::GuidePass, shade::ShadePass, upsample::UpsamplePass};
use super::{
    clipmap::ClipmapPass,
    compiler::Pending,
    frame::{WaterFrame, WaterShow},
    illumination::{Lit, Prepasses, Screen},
    loans::Loans,
    phases::{self, Step},
    resources::Resources,
    settings::WaterSettings,
    setup::Setup,
};
use crate::{
    Result,
    gpu::{Gpu, Recorder},
};

pub(super) struct ComputePath {
    prepasses: Prepasses,
    clipmap: ClipmapPass,
    shade: ShadePass,
    upsample: UpsamplePass,
    debug: DebugPass,
    guides: GuidePass,
}

impl ComputePath {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        std::thread::scope(|scope| {
            let shade = Pending::start(scope, || ShadePass::new(gpu, multisampled));
            let upsample = Pending::start(scope, || UpsamplePass::new(gpu, multisampled));
            let debug = Pending::start(scope, || DebugPass::new(gpu, multisampled));
            let guides = Pending::start(scope, || GuidePass::new(gpu, multisampled));
            let (prepasses, clipmap) = (Prepasses::new(gpu, multisampled)?, ClipmapPass::new(gpu)?);
            Ok(Self {
                prepasses,
                clipmap,
                shade: shade.wait()?,
                upsample: upsample.wait()?,
                debug: debug.wait()?,
                guides: guides.wait()?,
            })
        })
    }

    pub fn record(
        &self,
        recorder: &mut Recorder<'_>,
        resources: &mut Resources,
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
    ) -> Result<()> {
        let (targets, loans) = (&frame.targets, &Loans::new(frame.targets.loans().chain(frame.light.loans())));
        let mut setup = Setup::new(recorder, settings, frame, loans, settings.grid_side(), true)?;
        let is_half_size = setup.budget.shading < 1.0 && frame.show == WaterShow::Final;
        setup.data.half_size = is_half_size.into();
        let bodies = setup.add_bodies(recorder, &mut resources.bodies)?;
        let output = targets.outputs(&mut setup.data.features);
        let Lit { water, bindings: light, steps: [spray, emitters, reflections, light_tiles, caustics], mut later } =
            resources.illuminate(recorder, &self.prepasses, &mut setup, bodies, Screen::of(targets))?;
        let (clipmap, search) =
            resources.clipmap.prepare(recorder, &self.clipmap, &setup, water, bodies, targets.scene_depth)?;
        let surface = (search, resources.sample_bindings(&setup));
        let guides = self.guides.prepare(recorder, &setup, surface, targets)?.map(Step::of).unwrap_or_default();
        let shape = (c"water/shape", &mut [spray, emitters, reflections, light_tiles, caustics, clipmap][..]);
        let listing = (c"water/spray", &mut later[..]);
        if is_half_size {
            let blocks = resources.half_size.blocks(recorder.gpu(), targets.scene_depth.size)?;
            let shade =
                &mut blocks.filled_by(self.shade.prepare(recorder, &setup, surface, light, blocks.outputs())?);
            let picture = self.upsample.prepare(recorder, &setup, surface, light, &blocks, output)?;
            let finish = &mut [Step::of(picture), guides];
            return phases::record(
                recorder,
                loans,
                &mut [shape, listing, (c"water/shade", shade), (c"water/upsample", finish)],
            );
        }
        let picture = match frame.show {
            WaterShow::Final => self.shade.prepare(recorder, &setup, surface, light, output)?,
            _ => self.debug.prepare(recorder, &setup, surface, light.scene_colour, output)?,
        };
        phases::record(recorder, loans, &mut [shape, listing, (c"water/shade", &mut [Step::of(picture), guides])])
    }
}
