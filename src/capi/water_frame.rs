//! One view of the water, for each way of drawing it.

use std::ffi::c_char;

use super::{
    TwComposite, TwDepthBake, TwDryPlanes, TwDryVolume, TwEnvironment, TwFogVolume, TwImage, TwInland, TwLight,
    TwLocalCubemap, TwPointLight, TwRipples, TwSea, TwSettings, TwShallowWater, TwSprayEmitter, TwSun, TwSunShadow,
    TwView, TwWaves, TwZones,
    arguments::{array, given, option, or_default, refill},
    settings::read,
};
use crate::{
    Error, Result,
    effects::{
        environment::LocalCubemap,
        water::{Daylight, DryVolume, Light, PointLight, SprayEmitter, SunShadow, Targets, WaterFrame, WaterShow},
    },
    glsl::glsl_constant,
    gpu::Recorder,
};

/// The most lights that a frame takes, of both kinds together.
pub const TW_MOST_LIGHTS: usize = 1024;
const _: () = assert!(TW_MOST_LIGHTS == Light::MOST);

/// All that one view of the water is drawn from. The fields as far as `output` are required, but for
/// the images that tw_water_record_surface and tw_water_record_mesh do without.
#[repr(C)]
pub struct TwWaterFrame<'a> {
    /// sizeof(TwWaterFrame).
    pub struct_size: usize,
    /// The sea that `waves` were recorded from.
    pub sea: Option<&'a TwSea>,
    /// Recorded earlier in this frame.
    pub waves: Option<&'a TwWaves>,
    /// The sky, without its sun.
    pub environment: Option<&'a TwEnvironment>,
    /// The camera.
    pub view: TwView,
    /// Your opaque scene in linear light, lit as if there were no water. Sampled; it may have 2, 4 or 8 samples.
    pub scene_colour: TwImage,
    /// Its depth, likewise.
    pub scene_depth: TwImage,
    /// Gets the scene with the water in it. A storage image of any float or UNORM format, and not `scene_colour`.
    pub output: TwImage,
    /// Takes the place of `output` and `output_depth`. Call tw_composite_draw afterwards.
    pub composite: Option<&'a mut TwComposite>,
    /// "water" settings.
    pub settings: Option<&'a TwSettings>,
    /// "fog" settings: your fog in the air.
    pub fog: Option<&'a TwSettings>,
    /// "rain" settings.
    pub rain: Option<&'a TwSettings>,
    /// The sun, with its direction in your axes.
    pub sun: TwSun,
    /// Multiplies the sky, to match your units. Zero means 1.
    pub environment_intensity: f32,
    /// Multiplies all the light, if your colour image already holds its exposure. Zero means 1.
    pub pre_exposure: f32,
    /// Water is lit where all that cover it say so.
    pub shadows: *const TwSunShadow,
    /// Up to 4.
    pub shadow_count: usize,
    /// Lamps with no end to their range.
    pub point_lights: *const TwPointLight,
    /// Up to TW_MOST_LIGHTS, with `light_count`.
    pub point_light_count: usize,
    /// Spaces that water is kept out of, where they are in this frame.
    pub dry_volumes: *const TwDryVolume,
    /// Up to 16.
    pub dry_volume_count: usize,
    /// Lakes and rivers.
    pub inland: Option<&'a TwInland>,
    /// Ripples and wakes, recorded earlier in this frame.
    pub ripples: Option<&'a TwRipples>,
    /// The ground. Shore foam goes by the lesser of its depth and the scene's. It is not read with `shallow_water`.
    pub depth_bake: Option<&'a TwDepthBake>,
    /// Replaces screen-space reflections: what a flat mirror at the sea's level would show, with premultiplied alpha
    /// that is 0 where it shows the sky. Sampled, and of any size.
    pub planar_reflection: TwImage,
    /// Gets the depth of the scene with the water in it. A storage image, such as R32_SFLOAT.
    pub output_depth: TwImage,
    /// Where there is water, gets its normal in your axes, and in alpha its roughness. A float storage image.
    pub output_normal: TwImage,
    /// Where there is water, gets the pixels to where it was in the last frame, without jitter. A float storage image.
    /// The waves must have been made with `motion`.
    pub output_motion: TwImage,
    /// Where there is water, gets how far a temporal upscaler should distrust its history. A storage image.
    pub output_reactive: TwImage,
    /// For motion vectors: the last frame's camera, without its jitter. NULL if it has not moved.
    pub previous_view: Option<&'a TwView>,
    /// For motion vectors: how many pixels this frame's jitter shifts the picture.
    pub jitter: [f32; 2],
    /// A debug view: "foam", "depth", "normal", "position", or "inputs", which shows your scene as it is understood.
    pub show: *const c_char,
    /// Draws lakes and rivers alone. They still take their ripples from the sea's waves.
    pub hide_sea: bool,
    /// NULL, or one for each of `dry_volumes`.
    pub dry_planes: *const TwDryPlanes,
    /// Point and spot lights with a range, which are culled by tile.
    pub lights: *const TwLight,
    /// Up to TW_MOST_LIGHTS, with `point_light_count`.
    pub light_count: usize,
    /// "height_fog" settings: more fog of the colour in `fog`, which thins with height.
    pub height_fog: Option<&'a TwSettings>,
    /// Your volumetric fog.
    pub fog_volume: TwFogVolume,
    /// For tw_water_record_lighting: in red, the share of the sun that reaches each pixel's water. It replaces `shadows`
    /// there, which still shade caustics and shafts. Sampled.
    pub sun_visibility: TwImage,
    /// For tw_water_record_lighting: the radiance that each pixel's water mirrors, before Fresnel's law, with
    /// premultiplied alpha that is 0 where it shows the sky. It replaces screen-space and planar reflections. Sampled.
    pub reflection: TwImage,
    /// For tw_water_record_mesh: leaves out the triangles that none of these sees, such as two eyes and a shadow map.
    pub cull_to: *const TwView,
    /// Up to 16. With none, the mesh is whole, as ray tracing needs.
    pub cull_count: usize,
    /// Your UNORM images hold sRGB codes and not linear light. The scene's colour and any reflection are then decoded,
    /// and the output, or what tw_mesh_colour gives, is encoded. The sky, lights and fog stay linear. An _SRGB view needs
    /// none of this.
    pub gamma_encoded: bool,
    /// Local edits, as they are in this frame.
    pub zones: Option<&'a TwZones>,
    /// Flowing water, once it has been recorded. It takes the place of the depth bake.
    pub shallow_water: Option<&'a TwShallowWater>,
    /// Your own spray and mist, as they are in this frame.
    pub spray_emitters: *const TwSprayEmitter,
    /// Up to TW_MOST_SPRAY_EMITTERS.
    pub spray_emitter_count: usize,
    /// Cubemaps of your scenery, each over those after it. Water mirrors them where the screen shows nothing.
    pub local_cubemaps: *const TwLocalCubemap,
    /// Up to 4.
    pub local_cubemap_count: usize,
}

/// A frame's arrays as Rust takes them.
pub(super) struct Lists {
    shadows: Vec<SunShadow>,
    local_cubemaps: Vec<LocalCubemap>,
    lights: Vec<Light>,
    point_lights: Vec<PointLight>,
    dry_volumes: Vec<DryVolume>,
    spray_emitters: Vec<SprayEmitter>,
}

impl Lists {
    /// With room for the most that a frame can hold, so that none allocates.
    pub fn new() -> Self {
        Self {
            shadows: Vec::with_capacity(glsl_constant!("include/shadow.glsl", TW_SHADOW_MAPS) as usize),
            local_cubemaps: Vec::with_capacity(LocalCubemap::MOST),
            lights: Vec::with_capacity(Light::MOST),
            point_lights: Vec::with_capacity(Light::MOST),
            dry_volumes: Vec::with_capacity(DryVolume::MOST),
            spray_emitters: Vec::with_capacity(SprayEmitter::MOST),
        }
    }

    unsafe fn refill(&mut self, frame: &TwWaterFrame<'_>) -> Result<()> {
        refill(&mut self.shadows, array("shadows", frame.shadows, frame.shadow_count)?, TwSunShadow::shadow);
        let cubemaps = array("local_cubemaps", frame.local_cubemaps, frame.local_cubemap_count)?;
        refill(&mut self.local_cubemaps, cubemaps, TwLocalCubemap::cubemap);
        refill(&mut self.lights, array("lights", frame.lights, frame.light_count)?, TwLight::light);
        let lamps = array("point_lights", frame.point_lights, frame.point_light_count)?;
        refill(&mut self.point_lights, lamps, TwPointLight::light);
        let emitters = array("spray_emitters", frame.spray_emitters, frame.spray_emitter_count)?;
        refill(&mut self.spray_emitters, emitters, TwSprayEmitter::emitter);
        let cut_count = if frame.dry_planes.is_null() { 0 } else { frame.dry_volume_count };
        let cuts = array("dry_planes", frame.dry_planes, cut_count)?;
        self.dry_volumes.clear();
        for (index, dry) in array("dry_volumes", frame.dry_volumes, frame.dry_volume_count)?.iter().enumerate() {
            self.dry_volumes.push(dry.volume(cuts.get(index))?);
        }
        Ok(())
    }
}

impl<'a> TwWaterFrame<'a> {
    /// All of it but the targets.
    pub(super) unsafe fn whole(&self, lists: &'a mut Lists) -> Result<WaterFrame<'a, ()>> {
        lists.refill(self)?;
        let light = Daylight {
            environment: &given("environment", self.environment)?.0.effect,
            environment_intensity: or_default(self.environment_intensity, 1.0),
            local_cubemaps: &lists.local_cubemaps,
            pre_exposure: or_default(self.pre_exposure, 1.0),
            sun: self.sun.optional(),
            shadows: &lists.shadows,
            lights: &lists.lights,
            point_lights: &lists.point_lights,
            fog: *read(self.fog)?,
            height_fog: *read(self.height_fog)?,
            fog_volume: self.fog_volume.optional(),
        };
        let (sea, waves) = (&given("sea", self.sea)?.0, &given("waves", self.waves)?.0.effect);
        Ok(WaterFrame {
            previous_view: self.previous_view.map(TwView::view),
            jitter: self.jitter.into(),
            depth_map: self.depth_bake.map(|bake| &bake.bake.effect),
            ripples: self.ripples.map(|ripples| &ripples.ripples.effect),
            rain: *read(self.rain)?,
            show: option("show", self.show, WaterShow::Final)?,
            draws_sea: !self.hide_sea,
            lakes: self.inland.map_or(&[], |inland| &inland.lakes),
            rivers: self.inland.map_or(&[], |inland| &inland.rivers),
            dry_volumes: &lists.dry_volumes,
            spray_emitters: &lists.spray_emitters,
            shallow_water: self.shallow_water.map(|water| &water.water.effect),
            zones: self.zones.map(|zones| &zones.zones),
            ..WaterFrame::new(sea, waves, self.view.view(), light, ())
        })
    }

    pub(super) fn targets(&mut self, recorder: &mut Recorder<'_>) -> Result<Targets> {
        let (colour, depth) = (self.scene_colour.host(), self.scene_depth.host());
        let outputs = match &mut self.composite {
            Some(composite) => composite.0.effect.targets(recorder, colour, depth)?,
            None => Targets {
                output_depth: self.output_depth.optional(),
                ..Targets::new(colour, depth, self.output.host())
            },
        };
        Ok(Targets {
            planar_reflection: self.planar_reflection.optional(),
            output_normal: self.output_normal.optional(),
            output_motion: self.output_motion.optional(),
            output_reactive: self.output_reactive.optional(),
            gamma_encoded: self.gamma_encoded,
            ..outputs
        })
    }

    /// Refuses the deferred path's images, which another would leave unread and not ready for their exit.
    pub(super) fn require_nothing_traced(&self) -> Result<()> {
        let traced = [("sun_visibility", &self.sun_visibility), ("reflection", &self.reflection)];
        require_none(traced, "only tw_water_record_lighting reads it")
    }

    /// Likewise for those that the mesh path would leave unwritten.
    pub(super) fn require_no_outputs(&self) -> Result<()> {
        const PROBLEM: &str = "your own pass draws the mesh, so nothing is written to it";
        if self.composite.is_some() {
            return Err(Error::misuse("composite", PROBLEM));
        }
        let outputs = [
            ("output", &self.output),
            ("output_depth", &self.output_depth),
            ("output_normal", &self.output_normal),
            ("output_motion", &self.output_motion),
            ("output_reactive", &self.output_reactive),
        ];
        require_none(outputs, PROBLEM)
    }
}

fn require_none<const N: usize>(images: [(&'static str, &TwImage); N], problem: &str) -> Result<()> {
    let given = images.into_iter().find(|(_, image)| image.optional().is_some());
    given.map_or(Ok(()), |(name, _)| Err(Error::misuse(name, problem)))
}
