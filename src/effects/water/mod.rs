//! Draws the sea into a host's picture: one dispatch shapes the surface, and one finds and shades it.

mod grid;
mod inputs;
mod look;
mod settings;

use glam::{UVec2, UVec3, Vec2};
pub use inputs::{Daylight, Fog, SunShadow, Targets, WaterFrame, WaterShow};
pub use settings::{Clarity, Medium, MediumData, WaterSettings};

use self::{grid::SurfaceGrid, look::Look};
use super::{
    foam::foam_texture,
    view::{ResolvedView, ViewData},
    waves::SeaData,
};
use crate::{
    Result,
    gpu::{Access, Image, ImageDesc, ImageKind, Recorder, Sampled, Sampler, Storage, StorageImage, Uniform, Variants},
    parameters::Parameters,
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
    }
}

program! {
    const SHADE = ["water/shade.comp"];
    struct ShadeBindings {
        0 => sea: Uniform<SeaData>,
        1 => grid: Uniform<SurfaceGrid>,
        2 => view: Uniform<ViewData>,
        3 => look: Uniform<Look>,
        4 => wave_maps: Sampled,
        5 => surface: Sampled,
        6 => environment: Sampled,
        7 => foam_texture: Sampled,
        8 => scene_colour: Sampled,
        9 => scene_depth: Sampled,
        10 => sun_shadows: [Sampled; 4],
        11 => target: StorageImage,
        12 => target_depth: StorageImage,
    }
}

/// The bits of `FEATURES` in `shaders/water/features.glsl`.
mod feature {
    pub(super) const GERSTNER: u32 = 1;
    pub(super) const SCREEN_REFLECTIONS: u32 = 2;
    pub(super) const SUBMERGED: u32 = 8;
    pub(super) const WRITES_DEPTH: u32 = 16;
}

/// Draws water. It keeps nothing from one view to the next, so one serves any number of them, at
/// any size.
pub struct Water {
    bake: Variants<BakeBindings, 1>,
    shade: Variants<ShadeBindings, 3>,
    foam: Image,
    surface: Option<Image>,
    tiles: Vec<u32>,
}

impl Water {
    /// Records the upload of the foam texture, which needs a graphics queue.
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        let foam = foam_texture(recorder)?;
        Ok(Self { bake: Variants::new(BAKE), shade: Variants::new(SHADE), foam, surface: None, tiles: Vec::new() })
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
        let sea = frame.waves.data(frame.sea, view.eye)?;
        let time = frame.waves.time().unwrap_or_default();
        let conditions = frame.sea.conditions(time);
        let reach = frame.sea.reach(time);

        let side = settings.grid_resolution.next_multiple_of(2 * grid::TILE.x);
        let desc = ImageDesc::computed("water surface", UVec2::splat(side));
        let surface = Image::sized(&mut self.surface, gpu, ImageDesc { kind: ImageKind::Array(grid::LEVELS), ..desc })?;
        let grid = SurfaceGrid::new(&view, sea.level, reach, side);
        grid.list_tiles(&view.data, sea.level, &mut self.tiles);

        let shadows = frame.light.shadows;
        let on = |bit: u32, is_on: bool| if is_on { bit } else { 0 };
        let shape = on(feature::GERSTNER, sea.gerstner_count > 0);
        let features = shape
            | on(feature::SCREEN_REFLECTIONS, settings.screen_reflections)
            | on(feature::WRITES_DEPTH, frame.targets.output_depth.is_some());
        // Both sides are compiled at once, so that a first dive does not stall.
        let submerged = on(feature::SUBMERGED, lowest_ray_start(&view) < sea.level + reach);
        self.shade.get(gpu, [features | (submerged ^ feature::SUBMERGED), frame.show as u32, shadows.len() as u32])?;
        let shade = self.shade.get(gpu, [features | submerged, frame.show as u32, shadows.len() as u32])?;
        let bake = self.bake.get(gpu, [shape])?;

        let targets = &frame.targets;
        let (sea, grid) = (recorder.uniform(&sea)?, recorder.uniform(&grid)?);
        let wave_maps = frame.waves.maps().sampled(Sampler::LinearRepeat);
        let baking =
            BakeBindings { sea, grid, tiles: recorder.storage(&self.tiles)?, wave_maps, surface: surface.storage(0) };
        let shading = ShadeBindings {
            sea,
            grid,
            view: recorder.uniform(&view.data)?,
            look: recorder.uniform(&Look::new(settings, frame, &view, &conditions, time))?,
            wave_maps,
            surface: surface.sampled(Sampler::LinearClamp),
            environment: frame.light.environment.cubemap(),
            foam_texture: self.foam.sampled(Sampler::LinearRepeat),
            scene_colour: targets.scene_colour.sampled(Sampler::NearestClamp),
            scene_depth: targets.scene_depth.sampled(Sampler::NearestClamp),
            // A binding that the pipeline never reads must still hold something of its type.
            sun_shadows: [0, 1, 2, 3].map(|index| {
                shadows.get(index).map_or(targets.scene_depth, |shadow| shadow.depth).sampled(Sampler::NearestClamp)
            }),
            target: targets.output.storage(),
            target_depth: targets.output_depth.unwrap_or(targets.output).storage(),
        };
        recorder.pass(c"water", |recorder| {
            recorder.pass(c"water/shape", |recorder| {
                recorder.barrier([surface.transition(Access::COMPUTE_READ.discarded(), Access::COMPUTE_WRITE)]);
                bake.dispatch_groups(recorder, &baking, UVec3::new(self.tiles.len() as u32, 1, 1))
            })?;
            recorder.pass(c"water/shade", |recorder| {
                let acquired = frame.host_images().map(|(_, image, access)| image.acquire(access));
                recorder.barrier(acquired.chain([surface.transition(Access::COMPUTE_WRITE, Access::COMPUTE_READ)]));
                let shaded = shade.dispatch(recorder, &shading, view.data.size.as_uvec2().extend(1));
                recorder.barrier(frame.host_images().map(|(_, image, access)| image.release(access)));
                shaded
            })
        })
    }
}

/// The height over the eye of the near plane's lowest corner.
fn lowest_ray_start(view: &ResolvedView) -> f32 {
    let data = &view.data;
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        let (origin, direction) = grid::ray(data, data.corner.as_vec2() + corner * data.size.as_vec2());
        let (start, rate) = (data.pixel_from_local * origin.extend(1.0), data.pixel_from_local * direction.extend(0.0));
        origin.y + direction.y * (start.z - data.near_depth * start.w) / (data.near_depth * rate.w - rate.z)
    });
    corners.into_iter().fold(f32::MAX, f32::min)
}
