//! Draws the sea into a host's picture: one phase shapes the surface, and one finds and shades it.

mod bodies;
mod caustics;
mod features;
mod grid;
mod inputs;
mod light;
mod look;
mod settings;
mod spray;

pub use bodies::{DryShape, DryVolume, Freshwater, Lake, River};
use glam::{UVec2, UVec3, UVec4, Vec4};
pub use inputs::{Targets, WaterFrame, WaterShow};
pub use light::{Daylight, Fog, PointLight, SunShadow};
pub use settings::{Clarity, Medium, MediumData, WaterSettings};

use self::{
    bodies::{Bodies, BodyList},
    caustics::Caustics,
    grid::SurfaceGrid,
    look::Look,
    spray::Spray,
};
use super::{
    depth_bake::{DepthBake, DepthMapData},
    foam::foam_texture,
    ripples::{RainData, RippleData},
    view::ViewData,
    waves::SeaData,
};
use crate::{
    Result,
    gpu::{Access, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, Storage, StorageImage, Uniform, Variants},
    parameters::Parameters,
    program, shader_struct,
};

shader_struct! {
    struct Shading {
        sea: SeaData,
        grid: SurfaceGrid,
        view: ViewData,
        look: Look,
        depth_map: DepthMapData,
        ripples: RippleData,
        rain: RainData,
    }
}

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

program! {
    const SHADE = ["water/shade.comp"];
    const SPRAY = ["water/spray.comp"];
    struct ShadeBindings {
        0 => shading: Uniform<Shading>,
        4 => wave_maps: Sampled,
        5 => surface: Sampled,
        6 => environment: Sampled,
        7 => foam_texture: Sampled,
        8 => scene_colour: Sampled,
        9 => scene_depth: Sampled,
        10 => sun_shadows: [Sampled; 4],
        11 => target: StorageImage,
        12 => target_depth: StorageImage,
        13 => shore_maps: Sampled,
        14 => caustics: Sampled,
        15 => planar_reflection: Sampled,
        16 => spray: StorageImage,
        17 => depth_values: Sampled,
        20 => ripple_maps: Sampled,
        24 => bodies: Uniform<BodyList>,
        25 => borders: Storage<Vec4>,
        26 => flow_cells: Storage<UVec4>,
    }
}

/// Draws water. It keeps nothing from one view to the next, so one serves any number of them, at
/// any size.
pub struct Water {
    bake: Variants<BakeBindings, 1>,
    shade: Variants<ShadeBindings, 3>,
    throw_spray: Variants<ShadeBindings, 1>,
    spray: Option<Image>,
    foam: Image,
    surface: Option<Image>,
    caustics: Caustics,
    tiles: Vec<u32>,
    bodies: Bodies,
}

impl Water {
    /// Records the upload of the foam texture, which needs a graphics queue.
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        Ok(Self {
            bake: Variants::new(BAKE),
            shade: Variants::new(SHADE),
            throw_spray: Variants::new(SPRAY),
            spray: None,
            foam: foam_texture(recorder)?,
            surface: None,
            caustics: Caustics::new(recorder.gpu())?,
            tiles: Vec::new(),
            bodies: Bodies::default(),
        })
    }

    /// Draws one view, outside any render pass. The first call with each set of features compiles
    /// its pipelines. A refused call records nothing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
    ) -> Result<()> {
        let gpu = recorder.gpu();
        settings.validate()?;
        let view = frame.view.resolve()?;
        frame.check(gpu, &view)?;
        frame.depth_map.map(|map| map.check(recorder)).transpose()?;
        let sea = frame.waves.data(frame.sea, view.eye)?;
        let time = frame.waves.time().unwrap_or_default();
        let reach = frame.sea.reach(time) + frame.ripples.map_or(0.0, |ripples| ripples.settings().highest);
        let ripples = frame.ripples.map(|ripples| ripples.data(view.eye)).transpose()?.unwrap_or_default();

        let side = settings.grid_resolution.next_multiple_of(2 * grid::TILE.x);
        let desc = ImageDesc::computed("water surface", UVec2::splat(side));
        let surface = Image::sized(&mut self.surface, gpu, ImageDesc { kind: ImageKind::Array(grid::LEVELS), ..desc })?;
        let grid = SurfaceGrid::new(&view, sea.level, reach, side);
        self.tiles.clear();
        if frame.draws_sea {
            grid.list_tiles(&view.data, sea.level, &mut self.tiles);
        }
        let bodies = self.bodies.prepare(recorder, frame, &view, time)?;
        self.caustics.resize(gpu, frame.has_caustics(settings).then_some(settings.caustics_resolution))?;

        let (shadows, features) = (frame.light.shadows, features::needed(settings, frame, &sea));
        let constants = |submerged: bool| {
            [features | (u32::from(submerged) * features::SUBMERGED), frame.show as u32, shadows.len() as u32]
        };
        // Both sides are compiled at once, so that a first dive does not stall.
        let submerged =
            bodies.may_be_submerged || frame.draws_sea && grid::lowest_ray_start(&view.data) < sea.level + reach;
        self.shade.get(gpu, constants(!submerged))?;
        let shade = self.shade.get(gpu, constants(submerged))?;
        let bake = self.bake.get(gpu, [features & features::SHAPING])?;

        let targets = &frame.targets;
        let look = Look::new(settings, frame, &view, time);
        let throw_spray = self.throw_spray.get(gpu, [features & features::SHAPING])?;
        let spray_size = if look.spray.flies() { view.data.size.as_uvec2() } else { UVec2::ONE };
        let spray = spray::cover_image(&mut self.spray, recorder, spray_size)?;
        let shading = recorder.uniform(&Shading {
            sea,
            grid,
            view: view.data,
            look,
            depth_map: frame.depth_map.map(|map| map.data(view.eye)).unwrap_or_default(),
            ripples,
            rain: frame.rain.data(view.eye, time),
        })?;
        let (sea, grid) = (recorder.uniform(&sea)?, recorder.uniform(&grid)?);
        let wave_maps = frame.waves.maps().sampled(Sampler::LinearRepeat);
        let shore_maps = frame.waves.shore_maps().sampled(Sampler::LinearClamp);
        let ripples = recorder.uniform(&ripples)?;
        let ripple_maps = frame.ripples.map_or(wave_maps, |ripples| ripples.maps().sampled(Sampler::LinearRepeat));
        let tiles = recorder.storage(&self.tiles)?;
        let baking =
            BakeBindings { sea, grid, tiles, wave_maps, surface: surface.storage(0), shore_maps, ripples, ripple_maps };
        // A binding that the pipeline never reads must still hold something of its type.
        let unused = self.foam.sampled(Sampler::LinearRepeat);
        let shading = ShadeBindings {
            shading,
            wave_maps,
            surface: surface.sampled(Sampler::LinearClamp),
            environment: frame.light.environment.cubemap(),
            foam_texture: self.foam.sampled(Sampler::LinearRepeat),
            scene_colour: targets.scene_colour.sampled(Sampler::NearestClamp),
            scene_depth: targets.scene_depth.sampled(Sampler::NearestClamp),
            sun_shadows: [0, 1, 2, 3]
                .map(|map| shadows.get(map).map_or(unused, |map| map.depth.sampled(Sampler::NearestClamp))),
            spray: spray.storage(0),
            depth_values: frame.depth_map.map_or(unused, DepthBake::values),
            target: targets.output.storage(),
            target_depth: targets.output_depth.unwrap_or(targets.output).storage(),
            shore_maps,
            ripple_maps,
            caustics: self.caustics.map().map_or(unused, |map| map.sampled(Sampler::LinearRepeat)),
            planar_reflection: targets.planar_reflection.map_or(unused, |image| image.sampled(Sampler::LinearClamp)),
            bodies: bodies.list,
            borders: bodies.borders,
            flow_cells: bodies.cells,
        };
        let shaped = || [surface].into_iter().chain(self.caustics.map());
        recorder.pass(c"water", |recorder| {
            recorder.pass(c"water/shape", |recorder| {
                recorder.barrier(
                    shaped().map(|image| image.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE)),
                );
                bake.dispatch_groups(recorder, &baking, UVec3::new(self.tiles.len() as u32, 1, 1))?;
                self.caustics.record(recorder, sea, wave_maps)
            })?;
            recorder.pass(c"water/shade", |recorder| {
                let acquired = frame.host_images().map(|(_, image, access)| image.acquire(access));
                recorder.barrier(
                    acquired.chain(shaped().map(|image| image.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ))),
                );
                let summing = spray.transition(Access::COMPUTE_READ_WRITE, Access::COMPUTE_READ_WRITE);
                let mut shaded = Ok(());
                if look.spray.flies() {
                    shaded = throw_spray.dispatch(recorder, &shading, Spray::threads(&view));
                    recorder.barrier([summing]);
                }
                shaded = shaded.and_then(|()| shade.dispatch(recorder, &shading, view.data.size.as_uvec2().extend(1)));
                recorder.barrier(frame.host_images().map(|(_, image, access)| image.release(access)).chain([summing]));
                shaded
            })
        })
    }

    /// The map that `shaders/include/caustics.glsl` reads, in [`Access::COMPUTE_READ`], if the last
    /// view had caustics. Sample it with [`Sampler::LinearRepeat`].
    pub fn caustics(&self) -> Option<&Image> {
        self.caustics.map()
    }
}
