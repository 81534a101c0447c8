//! Spray, mist and bubbles. Puffs become splats on the screen, which are listed by tile for shading to lay over a pixel.

mod emitter;
mod emitters;
mod falls;
mod puffs;
mod sea;

use ash::vk;
use glam::UVec2;

pub use self::emitter::SprayEmitter;
pub(super) use self::emitter::check_emitters;
use self::{
    emitters::{Batch, EmitterPass},
    puffs::{AirData, PuffBindings, wind},
    sea::{Block, SeaPass},
};
use super::{
    bindings::{Frame, PuffLight},
    bodies::BodyBindings,
    frame::WaterShow,
    phases::Step,
    setup::Setup,
    spray_layout::{HEIGHT, MOST_GROUPS, WIDTH},
};
use crate::{
    Result,
    gpu::{Access, ComputePipeline, Gpu, Image, ImageDesc, Recorder, Sampled, StorageImage, Uniform},
    program,
};

/// The only use of the image.
const IN_USE: Access = Access::COMPUTE_READ_WRITE;
program! {
    const TILES = ["water/spray_tiles.comp"];
    struct TileBindings {
        0 => water: Frame,
        15 => spray: StorageImage,
        16 => groups: Uniform<u32>,
    }
}

pub(super) struct SprayPasses {
    emitters: EmitterPass,
    sea: SeaPass,
    tiles: ComputePipeline<TileBindings>,
}

impl SprayPasses {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            emitters: EmitterPass::new(gpu)?,
            sea: SeaPass::new(gpu)?,
            tiles: ComputePipeline::new(gpu, &TILES, &[])?,
        })
    }
}

/// One view's spray, ready to be recorded.
#[derive(Default)]
pub(super) struct SpraySteps {
    pub sea: Step,
    pub emitters: Step,
    /// It follows the others.
    pub tiles: Step,
}

/// Its memory is the same for any view, so no later frame allocates.
pub(super) struct Spray {
    pub image: Image,
    batches: Vec<Batch>,
    blocks: Vec<Block>,
}

impl Spray {
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        let (format, usage) = (vk::Format::R32G32B32A32_UINT, vk::ImageUsageFlags::STORAGE);
        let image = Image::new(recorder.gpu(), ImageDesc::new("spray", UVec2::new(WIDTH, HEIGHT), format, usage))?;
        recorder.barrier([image.transition(Access::NONE, IN_USE)]);
        let (batches, blocks) = (Vec::with_capacity(emitters::MOST_BATCHES), Vec::with_capacity(MOST_GROUPS));
        Ok(Self { image, batches, blocks })
    }

    /// Lists what may throw spray into a view that has the host's scene, and returns whether anything does.
    pub fn list(&mut self, setup: &Setup<'_>) -> bool {
        self.batches.clear();
        self.blocks.clear();
        if setup.frame.show == WaterShow::Final && setup.budget.spray > 0.0 {
            emitters::list(setup, falls::emitters(setup), &mut self.batches);
            sea::list(setup, MOST_GROUPS - emitters::groups(&self.batches), &mut self.blocks);
        }
        !self.batches.is_empty() || !self.blocks.is_empty()
    }

    /// For what was last listed.
    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        passes: &SprayPasses,
        setup: &Setup<'_>,
        (water, bodies, foam_texture): (Frame, BodyBindings, Sampled),
        light: PuffLight,
    ) -> Result<SpraySteps> {
        let (spray, surface_maps, view) = (self.image.storage(0), setup.frame.surface().maps(), &setup.view.data);
        let puffs = |recorder: &mut Recorder<'_>, first_group: usize| -> Result<_> {
            let air =
                AirData { wind: wind(setup), lens_reach: view.furthest_ray_start(), first_group: first_group as u32 };
            Ok(PuffBindings { water, surface_maps, spray, air: recorder.uniform(&air)?, light })
        };
        let (mut steps, emitter_groups) = (SpraySteps::default(), emitters::groups(&self.batches));
        if !self.batches.is_empty() {
            let puffs = puffs(recorder, 0)?;
            steps.emitters = Step::of(passes.emitters.prepare(recorder, setup, (puffs, bodies), &self.batches)?);
        }
        if !self.blocks.is_empty() {
            let inputs = (puffs(recorder, emitter_groups)?, bodies.borders, foam_texture);
            steps.sea = Step::of(passes.sea.prepare(recorder, setup, inputs, &self.blocks)?);
        }
        let (groups, tile) =
            (recorder.uniform(&((emitter_groups + self.blocks.len()) as u32))?, setup.data.spray.tile());
        let tiles = ((setup.pixels() + tile - 1) / tile).extend(1);
        let listing = passes.tiles.prepare_groups(recorder, &TileBindings { water, spray, groups }, tiles)?;
        let in_turn = self.image.transition(IN_USE, IN_USE);
        steps.sea.before = Some(in_turn);
        steps.tiles = Step::of(listing).between(in_turn, in_turn);
        Ok(steps)
    }
}
