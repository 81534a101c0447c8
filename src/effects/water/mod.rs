//! Draws water into a host's picture: one phase shapes the surface, and one finds and shades it.

mod bodies;
mod caustics;
mod composite;
mod features;
mod grid;
mod guides;
mod inputs;
mod light;
mod look;
mod settings;
mod shape;
mod spray;

use ash::vk;
pub use bodies::{DryShape, DryVolume, Freshwater, Lake, River};
pub use composite::Composite;
use glam::{UVec2, UVec4, Vec4};
pub use inputs::{Targets, WaterFrame, WaterShow};
pub use light::{Daylight, Fog, PointLight, SunShadow};
pub use settings::{Clarity, Medium, MediumData, WaterSettings};

use self::{
    bodies::{Bodies, BodyList},
    features::Programs,
    grid::SurfaceGrid,
    guides::Guides,
    look::Look,
    shape::{Motion, Shaper},
    spray::Spray,
};
use super::{
    depth_bake::{DepthBake, DepthMapData},
    foam::foam_texture,
    ripples::{RainData, RippleData},
    view::{ResolvedView, ViewData},
    waves::SeaData,
};
use crate::{
    Result,
    gpu::{Access, HostImage, Image, Recorder, Sampled, Sampler, Storage, StorageImage, Transition, Uniform, Variants},
    parameters::Parameters,
    program, shader_struct,
};

shader_struct! {
    struct Shading {
        sea: SeaData,
        grid: SurfaceGrid,
        view: ViewData,
        look: Look,
        guides: Guides,
        depth_map: DepthMapData,
        ripples: RippleData,
        rain: RainData,
    }
}

program! {
    const SINGLE_SAMPLED = ["water/single.comp"];
    const MULTISAMPLED = ["water/multisampled.comp"];
    struct ShadeBindings {
        0 => shading: Uniform<Shading>,
        4 => wave_maps: Sampled,
        5 => surface: Sampled,
        6 => environment: Sampled,
        7 => foam_texture: Sampled,
        8 => scene_colour: Sampled,
        9 => scene_depth: Sampled,
        10 => sun_shadows: [Sampled; 4],
        11 => targets: [StorageImage; 3],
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
/// any size. Views that differ in `grid_resolution` or `caustics_resolution` each need their own.
pub struct Water {
    shaper: Shaper,
    /// For a single-sampled scene and for a multisampled one.
    passes: [Variants<ShadeBindings, 3>; 2],
    spray: Option<Image>,
    foam: Image,
    bodies: Bodies,
}

impl Water {
    /// Records the upload of the foam texture, which needs a graphics queue.
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        Ok(Self {
            shaper: Shaper::new(recorder.gpu())?,
            passes: [SINGLE_SAMPLED, MULTISAMPLED].map(Variants::new),
            spray: None,
            foam: foam_texture(recorder)?,
            bodies: Bodies::default(),
        })
    }

    /// Draws one view, outside any render pass. The first call with each set of features compiles
    /// its pipelines. A call that is refused for its arguments leaves the host's images untouched.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
    ) -> Result<()> {
        let made_on = [
            Some(&self.foam),
            Some(frame.waves.maps()),
            Some(frame.light.environment.image()),
            frame.ripples.map(|ripples| ripples.maps()),
        ];
        made_on.into_iter().flatten().try_for_each(|image| recorder.require_same_gpu(image.gpu()))?;
        settings.validate()?;
        let view = frame.view.resolve()?;
        frame.check(recorder.gpu(), &view)?;
        frame.depth_map.map(|map| map.check(recorder)).transpose()?;
        let time = frame.waves.time().unwrap_or_default();
        let motion = Motion::new(settings, frame, &view, time)?;
        let shading = Shading {
            sea: motion.sea,
            grid: motion.grid,
            view: view.data,
            look: Look::new(settings, frame, &view, motion.grid.centre, time),
            guides: Guides::new(frame, &view, recorder.frame())?,
            depth_map: frame.depth_map.map(|map| map.data(view.eye)).unwrap_or_default(),
            ripples: motion.ripples,
            rain: frame.rain.data(view.eye, time),
        };
        let bodies = self.bodies.prepare(recorder, frame, &view, time)?;
        let features = features::needed(settings, frame, &motion.sea);
        let mut programs = Programs::new(frame, features, bodies.may_be_submerged || motion.may_be_submerged);
        for constants in programs.all_that_may_come() {
            self.passes_for(frame).get(recorder.gpu(), constants)?;
        }
        programs.spray.take_if(|_| !shading.look.spray.flies());
        let spray_size = if programs.spray.is_some() { view.data.size.as_uvec2() } else { UVec2::ONE };
        let spray = spray::cover_image(&mut self.spray, recorder, spray_size)?;
        let (spray, summing) =
            (spray.storage(0), spray.transition(Access::COMPUTE_READ_WRITE, Access::COMPUTE_READ_WRITE));

        recorder.pass(c"water", |recorder| {
            let surface = recorder.pass(c"water/shape", |recorder| {
                self.shaper.record(recorder, settings, frame, &view, &motion, features)
            })?;
            let (targets, foam) = (&frame.targets, self.foam.sampled(Sampler::LinearRepeat));
            // A binding that the pipeline never reads must still hold something of its type.
            let or_foam = |image: Option<HostImage>, sampler| image.map_or(foam, |image| image.sampled(sampler));
            let bindings = ShadeBindings {
                shading: recorder.uniform(&shading)?,
                wave_maps: motion.wave_maps,
                surface,
                environment: frame.light.environment.cubemap(),
                foam_texture: foam,
                scene_colour: targets.scene_colour.sampled(Sampler::NearestClamp),
                scene_depth: targets.scene_depth.sampled(Sampler::NearestClamp),
                sun_shadows: [0, 1, 2, 3]
                    .map(|map| or_foam(frame.light.shadows.get(map).map(|map| map.depth), Sampler::NearestClamp)),
                targets: [None, targets.output_depth, None].map(|image| image.unwrap_or(targets.output).storage()),
                shore_maps: motion.shore_maps,
                caustics: self.caustics().map_or(foam, |map| map.sampled(Sampler::LinearRepeat)),
                planar_reflection: or_foam(targets.planar_reflection, Sampler::LinearClamp),
                spray,
                depth_values: frame.depth_map.map_or(foam, DepthBake::values),
                ripple_maps: motion.ripple_maps,
                bodies: bodies.list,
                borders: bodies.borders,
                flow_cells: bodies.cells,
            };
            recorder.pass(c"water/shade", |recorder| {
                let acquired = frame.host_images().map(|(_, image, access)| image.acquire(access));
                recorder.barrier(acquired.chain(self.shaper.finished()));
                // The host gets its images back as it asked, even if a dispatch is refused.
                let shaded = self.shade(recorder, frame, &view, &programs, &bindings, summing);
                recorder.barrier(frame.host_images().map(|(_, image, access)| image.release(access)).chain([summing]));
                shaded
            })
        })
    }

    fn shade(
        &mut self,
        recorder: &mut Recorder<'_>,
        frame: &WaterFrame<'_>,
        view: &ResolvedView,
        programs: &Programs,
        bindings: &ShadeBindings,
        spray_summed: Transition,
    ) -> Result<()> {
        let (gpu, passes, pixels) = (recorder.gpu(), self.passes_for(frame), view.data.size.as_uvec2().extend(1));
        if let Some(spray) = programs.spray {
            passes.get(gpu, spray)?.dispatch(recorder, bindings, Spray::threads(view))?;
            recorder.barrier([spray_summed]);
        }
        passes.get(gpu, programs.picture)?.dispatch(recorder, bindings, pixels)?;
        let wanted = frame.targets.guides();
        if let Some((guides, any)) = programs.guides.zip(wanted.into_iter().flatten().next()) {
            let targets = wanted.map(|image| image.unwrap_or(any).storage());
            passes.get(gpu, guides)?.dispatch(recorder, &ShadeBindings { targets, ..*bindings }, pixels)?;
        }
        Ok(())
    }

    fn passes_for(&mut self, frame: &WaterFrame<'_>) -> &mut Variants<ShadeBindings, 3> {
        &mut self.passes[usize::from(frame.targets.scene_depth.samples != vk::SampleCountFlags::TYPE_1)]
    }

    /// The map that `shaders/include/caustics.glsl` reads, in [`Access::COMPUTE_READ`], as the last
    /// view with caustics left it. Sample it with [`Sampler::LinearRepeat`].
    pub fn caustics(&self) -> Option<&Image> {
        self.shaper.caustics()
    }
}
