//! All that lighting reads besides the surface: the host's light, and what the prepasses make of it for one view.

use glam::{UVec2, Vec2Swizzles};

use super::{
    atlas_data::AtlasData,
    bindings::{Blanks, Frame, LightBindings, PuffLight},
    bodies::BodyBindings,
    caustics::{CausticMaps, CausticsPass},
    features,
    light_tiles::{self, LightTilePass},
    lights::LightData,
    phases::Step,
    reflection_atlas::{self, AtlasPass},
    setup::Setup,
    spray::{Spray, SprayPasses, SpraySteps},
    targets::{SceneImages, Targets},
};
use crate::{
    Error, Result,
    gpu::{Buffer, Gpu, HostImage, Image, Recorder, Sampler},
};

pub(super) struct Prepasses {
    spray: SprayPasses,
    reflection_atlas: AtlasPass,
    light_tiles: LightTilePass,
    caustics: CausticsPass,
}

impl Prepasses {
    pub fn new(gpu: &Gpu, multisampled: bool) -> Result<Self> {
        Ok(Self {
            spray: SprayPasses::new(gpu)?,
            reflection_atlas: AtlasPass::new(gpu, multisampled)?,
            light_tiles: LightTilePass::new(gpu)?,
            caustics: CausticsPass::new(gpu)?,
        })
    }
}

/// What a view has of the host's picture.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub scene: Option<SceneImages>,
    pub planar_reflection: Option<HostImage>,
    pub traced_reflection: Option<HostImage>,
    pub gamma_encoded: bool,
    /// Of the image that a planar reflection covers.
    pub size: UVec2,
}

impl Screen {
    pub fn of(targets: &Targets) -> Self {
        let Targets { planar_reflection, output, gamma_encoded, .. } = *targets;
        Self {
            scene: Some(targets.scene()),
            planar_reflection,
            traced_reflection: None,
            gamma_encoded,
            size: output.size,
        }
    }
}

/// A view's first frame makes all of these, whatever it shows, and they only grow. So no later frame allocates.
pub(super) struct Illumination {
    pub caustics: CausticMaps,
    spray: Spray,
    reflection_atlas: Option<Image>,
    light_tiles: Option<Buffer<u32>>,
    lights: Vec<LightData>,
}

/// One view's lighting, ready to be recorded.
pub(super) struct Lit {
    /// The view's data, which is now whole.
    pub water: Frame,
    pub bindings: LightBindings,
    pub steps: [Step; 5],
    /// What has to wait for those.
    pub later: [Step; 1],
}

impl Illumination {
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        let spray = Spray::new(recorder)?;
        Ok(Self {
            caustics: CausticMaps::default(),
            spray,
            reflection_atlas: None,
            light_tiles: None,
            lights: Vec::new(),
        })
    }

    /// Adds the light's features to a setup that has all its others, and uploads it.
    pub fn prepare(
        &mut self,
        recorder: &mut Recorder<'_>,
        passes: &Prepasses,
        (blanks, foam): (&Blanks, &Image),
        setup: &mut Setup<'_>,
        bodies: BodyBindings,
        screen: Screen,
    ) -> Result<Lit> {
        let (gpu, light, settings) = (recorder.gpu(), setup.frame.light, setup.settings);
        let Screen { scene, planar_reflection, traced_reflection, gamma_encoded, size } = screen;
        let of_the_screen =
            [("planar_reflection", planar_reflection.is_some()), ("fog_volume", light.fog_volume.is_some())];
        if let Some((name, _)) = of_the_screen.into_iter().find(|&(_, present)| present && scene.is_none()) {
            return Err(Error::misuse(name, "it belongs to one view of the scene, so it needs the scene's images"));
        }
        let pixels = scene.map_or(UVec2::ONE, |scene| scene.depth.size);
        let atlas = Image::grown(&mut self.reflection_atlas, gpu, reflection_atlas::image_desc(pixels))?;
        let lists = light_tiles::lists(&mut self.light_tiles, gpu, pixels)?;
        let caustics = self.caustics.of_side(gpu, settings.caustics_side())?;
        light_tiles::list_lights(setup, &mut self.lights);

        let has_scenery = scene.is_some() && settings.screen_reflections || !light.local_cubemaps.is_empty();
        let (reflection, source) = match (traced_reflection, planar_reflection) {
            (Some(image), _) => (features::TRACED_REFLECTION, image.sampled(Sampler::NearestClamp)),
            (_, Some(image)) => (features::PLANAR_REFLECTION, image.sampled(Sampler::LinearClamp)),
            _ if has_scenery && setup.budget.screen_reflections > 0.0 => {
                setup.data.reflection_atlas = AtlasData::new(setup, atlas, scene.is_some());
                (features::SSR, atlas.sampled(Sampler::LinearClamp))
            }
            _ => (0, blanks.flat()),
        };
        setup.data.reflection_from_pixel =
            traced_reflection.map_or(size, |image| image.size).max(UVec2::ONE).as_vec2().recip().xyxy();
        setup.data.light_count = self.lights.len() as u32;
        setup.add(reflection, true);
        setup.add(features::SCENE, scene.is_some());
        setup.add(features::SPRAY, scene.is_some() && self.spray.list(setup));
        setup.add(features::LIGHTS, !self.lights.is_empty());
        let highest_water = setup.highest_water();
        setup.add(features::SUNKEN_LIGHTS, self.lights.iter().any(|light| light.height() < highest_water));
        setup.add(features::GAMMA, gamma_encoded);
        setup.add(features::FOG_VOLUME, light.fog_volume.is_some());
        setup.add(
            features::CAUSTICS,
            settings.caustics * setup.budget.caustics > 0.0
                && light.sun.is_some_and(|sun| sun.irradiance.max_element() > 0.0),
        );

        let (water, lights) = (recorder.uniform(&setup.data)?, recorder.storage(&self.lights)?);
        let scene_depth = blanks.or_flat(scene.map(|scene| scene.depth));
        let scene_colour = blanks.or_flat(scene.map(|scene| scene.colour));
        let fog_volume = blanks.or_volume(light.fog_volume.map(|volume| volume.image));
        let mut steps: [Step; 5] = Default::default();
        let mut caustics_map = blanks.flat();
        if setup.has(features::SSR) {
            steps[2] = passes.reflection_atlas.prepare(
                recorder,
                setup,
                (water, bodies),
                [scene_depth, scene_colour],
                atlas,
            )?;
        }
        if setup.has(features::LIGHTS) {
            steps[3] = passes.light_tiles.prepare(recorder, setup, water, lights, lists)?;
        }
        if setup.has(features::CAUSTICS) {
            let wave_maps = setup.frame.waves.maps().sampled(Sampler::LinearRepeat);
            steps[4] = passes.caustics.prepare(recorder, &setup.data.surface.sea, wave_maps, caustics)?;
            caustics_map = caustics.sampled(Sampler::LinearRepeat);
            self.caustics.written = Some(caustics.size().x);
        }
        let bindings = LightBindings {
            scene_colour,
            sky_map: light.environment.cubemap(),
            caustics_map,
            shadow_maps: std::array::from_fn(|index| blanks.or_flat(light.shadows.get(index).map(|map| map.depth))),
            reflection_source: source,
            fog_volume,
            lights,
            light_tiles: lists.storage(),
            spray: self.spray.image.storage(0),
        };
        let mut spray = SpraySteps::default();
        if setup.has(features::SPRAY) {
            let LightBindings { sky_map, shadow_maps, .. } = bindings;
            let (surface, light) = (
                (water, bodies, foam.sampled(Sampler::LinearRepeat)),
                PuffLight { sky_map, shadow_maps, fog_volume, lights },
            );
            spray = self.spray.prepare(recorder, &passes.spray, setup, surface, light)?;
        }
        // The spray goes first, since a few of its threads run long and the rest can fill in round them.
        (steps[0], steps[1]) = (spray.sea, spray.emitters);
        Ok(Lit { water, bindings, steps, later: [spray.tiles] })
    }
}
