//! The surface grids and the caustics of a view, which need nothing of the host's.

use glam::{UVec2, UVec3};

use super::{
    WaterFrame, WaterSettings,
    caustics::Caustics,
    grid::{self, SurfaceGrid},
};
use crate::{
    Result,
    effects::{ripples::RippleData, view::ResolvedView, waves::SeaData},
    gpu::{
        Access, ComputePipeline, Dispatch, Gpu, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, Storage,
        StorageImage, Transition, Uniform, Variants,
    },
    program,
};

program! {
    const BAKE = ["water/bake.comp"];
    struct BakeBindings {
        0 => sea: Uniform<SeaData>,
        1 => grid: Uniform<SurfaceGrid>,
        2 => tiles: Storage<u32>,
        3 => wave_maps: Sampled,
        4 => surface: StorageImage,
        5 => shore_maps: Sampled,
        6 => ripples: Uniform<RippleData>,
        7 => ripple_maps: Sampled,
    }
}

/// All that moves the surface, as one view sees it.
pub(super) struct Motion {
    pub(super) sea: SeaData,
    pub(super) ripples: RippleData,
    pub(super) grid: SurfaceGrid,
    pub(super) wave_maps: Sampled,
    pub(super) shore_maps: Sampled,
    pub(super) ripple_maps: Sampled,
    /// Whether any ray may start under the sea.
    pub(super) may_be_submerged: bool,
}

impl Motion {
    pub(super) fn new(
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
        view: &ResolvedView,
        time: f64,
    ) -> Result<Self> {
        let sea = frame.waves.data(frame.sea, view.eye)?;
        let reach = frame.sea.reach(time) + frame.ripples.map_or(0.0, |ripples| ripples.settings().highest);
        let wave_maps = frame.waves.maps().sampled(Sampler::LinearRepeat);
        Ok(Self {
            sea,
            ripples: frame.ripples.map(|ripples| ripples.data(view.eye)).transpose()?.unwrap_or_default(),
            grid: SurfaceGrid::new(view, sea.level, reach, grid_side(settings)),
            wave_maps,
            shore_maps: frame.waves.shore_maps().sampled(Sampler::LinearClamp),
            ripple_maps: frame.ripples.map_or(wave_maps, |ripples| ripples.maps().sampled(Sampler::LinearRepeat)),
            may_be_submerged: frame.draws_sea && grid::lowest_ray_start(&view.data) < sea.level + reach,
        })
    }
}

fn grid_side(settings: &WaterSettings) -> u32 {
    settings.grid_resolution.next_multiple_of(2 * grid::TILE.x)
}

pub(super) struct Shaper {
    bake: Variants<BakeBindings, 1>,
    surface: Option<Image>,
    tiles: Vec<u32>,
    caustics: Caustics,
}

impl Shaper {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self { bake: Variants::new(BAKE), surface: None, tiles: Vec::new(), caustics: Caustics::new(gpu)? })
    }

    /// Makes all that a view needs, and records nothing.
    pub(super) fn prepare(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
        view: &ResolvedView,
        motion: &Motion,
        features: u32,
    ) -> Result<Shaping<'_>> {
        let gpu = recorder.gpu();
        let desc = ImageDesc::computed("water surface", UVec2::splat(grid_side(settings)));
        let surface = Image::sized(&mut self.surface, gpu, ImageDesc { kind: ImageKind::Array(grid::LEVELS), ..desc })?;
        self.caustics.resize(gpu, frame.has_caustics(settings).then_some(settings.caustics_resolution))?;
        self.tiles.clear();
        if frame.draws_sea {
            motion.grid.list_tiles(&view.data, motion.sea.level, &mut self.tiles);
        }
        let bindings = BakeBindings {
            sea: recorder.uniform(&motion.sea)?,
            grid: recorder.uniform(&motion.grid)?,
            tiles: recorder.storage(&self.tiles)?,
            wave_maps: motion.wave_maps,
            surface: surface.storage(0),
            shore_maps: motion.shore_maps,
            ripples: recorder.uniform(&motion.ripples)?,
            ripple_maps: motion.ripple_maps,
        };
        let bake = self.bake.get(gpu, [features & super::features::SHAPING])?;
        Ok(Shaping { surface, caustics: &self.caustics, bake, bindings, tiles: self.tiles.len() as u32 })
    }

    pub(super) fn drop_caustics(&mut self) {
        self.caustics.map = None;
    }

    pub(super) fn caustics(&self) -> Option<&Image> {
        self.caustics.map()
    }
}

/// One view's shaping, ready to be recorded.
pub(super) struct Shaping<'a> {
    pub(super) surface: &'a Image,
    pub(super) caustics: &'a Caustics,
    bake: &'a ComputePipeline<BakeBindings>,
    bindings: BakeBindings,
    tiles: u32,
}

impl Shaping<'_> {
    /// Its part in the barrier before its dispatches.
    pub(super) fn starting(&self) -> impl Iterator<Item = Transition> {
        self.written().map(|image| image.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE))
    }

    /// The caustics and the grids.
    pub(super) fn prepare(&self, recorder: &mut Recorder<'_>) -> Result<[Option<Dispatch>; 2]> {
        let caustics = self.caustics.prepare(recorder, self.bindings.sea, self.bindings.wave_maps)?;
        Ok([caustics, Some(self.bake.prepare_groups(recorder, &self.bindings, UVec3::new(self.tiles, 1, 1))?)])
    }

    /// Its part in the barrier before the next phase.
    pub(super) fn finished(&self) -> impl Iterator<Item = Transition> {
        self.written().map(|image| image.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ))
    }

    fn written(&self) -> impl Iterator<Item = &Image> {
        [self.surface].into_iter().chain(self.caustics.written())
    }
}
