use ash::vk::SampleCountFlags;
use glam::Vec2;

use super::{Daylight, DryVolume, Lake, River, WaterSettings};
use crate::{
    Error, Result, choice,
    effects::{
        depth_bake::DepthBake,
        ripples::{Rain, Ripples},
        view::{ResolvedView, View},
        waves::Waves,
    },
    gpu::{Access, Gpu, HostImage},
    parameters::Parameters,
    sea::Sea,
};

choice! {
    /// What the water pass writes. The debug views are zero where there is no water.
    #[derive(Default)]
    pub enum WaterShow {
        /// The host's picture with the water in it.
        #[default]
        Final = "final",
        /// The share of each pixel that foam hides.
        Foam = "foam",
        /// 1 − e^(−depth / 10 m), from the depth prepass.
        Depth = "depth",
        /// 0.5 + 0.5 × the normal with Y up, and in alpha the mean square slope within the pixel.
        Normal = "normal",
        /// The surface's offset from the eye in metres with Y up, and 1 in alpha.
        Position = "position",
        /// No water, but the host's scene as the library understands it: metre cubes, green above
        /// the sea's level and blue below, on black where nothing was drawn. Cubes that slide or
        /// stretch as the camera moves mean that the matrices are not those of the depth. Red is
        /// depth that the projection cannot give, and magenta a NaN or negative colour.
        Inputs = "inputs",
    }
}

/// The host's images for one view. The scene's two may both have 2, 4 or 8 samples; the rest have one.
#[derive(Clone, Copy, Debug)]
pub struct Targets {
    /// The opaque scene in linear light, lit as if there were no water. Sampled.
    pub scene_colour: HostImage,
    /// Its depth. Sampled.
    pub scene_depth: HostImage,
    /// Gets the scene with the water in it. A storage image of any float or UNORM format, and not
    /// `scene_colour`, whose other pixels refraction and reflection read.
    pub output: HostImage,
    /// Gets the depth of the scene with the water in it. A storage image, such as `R32_SFLOAT`.
    pub output_depth: Option<HostImage>,
    /// Replaces screen-space reflections: what a flat mirror at the sea's level would show at each
    /// pixel, with premultiplied alpha that is 0 where it shows the sky. Sampled, and of any size.
    pub planar_reflection: Option<HostImage>,
    /// Where there is water, gets its unit normal in the host's axes, and in alpha its perceptual
    /// roughness. A float storage image.
    pub output_normal: Option<HostImage>,
    /// Where there is water, gets the pixels from there to where that water was in the last frame,
    /// without jitter. A float storage image. The waves need `WaveOptions::motion`.
    pub output_motion: Option<HostImage>,
    /// Where there is water, gets from 0.2 to 0.9: how far a temporal upscaler should distrust its
    /// history. A storage image.
    pub output_reactive: Option<HostImage>,
    /// Set by [`Composite::targets`](super::Composite::targets).
    pub for_composite: bool,
}

impl Targets {
    /// With nothing optional.
    pub fn new(scene_colour: HostImage, scene_depth: HostImage, output: HostImage) -> Self {
        Self {
            scene_colour,
            scene_depth,
            output,
            output_depth: None,
            planar_reflection: None,
            output_normal: None,
            output_motion: None,
            output_reactive: None,
            for_composite: false,
        }
    }

    pub(super) fn guides(&self) -> [Option<HostImage>; 3] {
        [self.output_normal, self.output_motion, self.output_reactive]
    }
}

/// All that one view of the water is drawn from.
#[derive(Clone, Copy)]
pub struct WaterFrame<'a> {
    /// The sea that `waves` were recorded from.
    pub sea: &'a Sea,
    /// Recorded earlier in this frame.
    pub waves: &'a Waves,
    /// The camera.
    pub view: View,
    /// For motion vectors: the last frame's camera, without its jitter. `None` if it has not moved.
    pub previous_view: Option<View>,
    /// For motion vectors: how many pixels this frame's jitter shifts the picture.
    pub jitter: Vec2,
    /// The light.
    pub light: Daylight<'a>,
    /// The images.
    pub targets: Targets,
    /// The ground. Shore foam goes by the lesser of its depth and the scene's.
    pub depth_map: Option<&'a DepthBake>,
    /// Ripples and wakes, recorded earlier in this frame.
    pub ripples: Option<&'a Ripples>,
    /// The rain that falls on the water.
    pub rain: Rain,
    /// The picture or a debug view.
    pub show: WaterShow,
    /// Off for an inland scene. Lakes and rivers still take their ripples from the sea's waves.
    pub draws_sea: bool,
    /// Lakes and pools.
    pub lakes: &'a [Lake],
    /// Rivers.
    pub rivers: &'a [River],
    /// Spaces that water is kept out of, where they are in this frame.
    pub dry_volumes: &'a [DryVolume],
}

impl<'a> WaterFrame<'a> {
    /// A frame with nothing optional in it.
    pub fn new(sea: &'a Sea, waves: &'a Waves, view: View, light: Daylight<'a>, targets: Targets) -> Self {
        Self {
            sea,
            waves,
            view,
            light,
            targets,
            depth_map: None,
            previous_view: None,
            jitter: Vec2::ZERO,
            ripples: None,
            rain: Rain::default(),
            show: WaterShow::Final,
            draws_sea: true,
            lakes: &[],
            rivers: &[],
            dry_volumes: &[],
        }
    }

    pub(super) fn has_caustics(&self, settings: &WaterSettings) -> bool {
        settings.caustics > 0.0 && self.light.sun.is_some_and(|sun| sun.irradiance.max_element() > 0.0)
    }

    pub(super) fn has_spray(&self, settings: &WaterSettings) -> bool {
        settings.spray > 0.0 && self.draws_sea && self.show == WaterShow::Final
    }

    /// Every host image, with its name and the use that the shading pass makes of it.
    pub(super) fn host_images(&self) -> impl Iterator<Item = (&'static str, HostImage, Access)> + Clone {
        let Targets { scene_colour, scene_depth, output, output_depth, planar_reflection, .. } = self.targets;
        [
            Some(("scene_colour", scene_colour, Access::COMPUTE_READ)),
            Some(("scene_depth", scene_depth, Access::COMPUTE_READ)),
            Some(("output", output, Access::COMPUTE_WRITE)),
            output_depth.map(|image| ("output_depth", image, Access::COMPUTE_WRITE)),
            self.targets.output_normal.map(|image| ("output_normal", image, Access::COMPUTE_WRITE)),
            self.targets.output_motion.map(|image| ("output_motion", image, Access::COMPUTE_WRITE)),
            self.targets.output_reactive.map(|image| ("output_reactive", image, Access::COMPUTE_WRITE)),
            planar_reflection.map(|image| ("planar_reflection", image, Access::COMPUTE_READ)),
        ]
        .into_iter()
        .flatten()
        .chain(self.light.shadows.iter().map(|shadow| ("shadow", shadow.depth, Access::COMPUTE_READ)))
    }

    pub(super) fn check(&self, gpu: &Gpu, view: &ResolvedView) -> Result<()> {
        let samples = self.targets.scene_depth.samples;
        if self.targets.scene_colour.samples != samples || !matches!(samples.as_raw(), 1 | 2 | 4 | 8) {
            return Err(Error::misuse("scene_colour", "it needs the same samples as scene_depth: 1, 2, 4 or 8"));
        }
        // Every other image must have one.
        let mut single = *self;
        single.targets.scene_colour.samples = SampleCountFlags::TYPE_1;
        single.targets.scene_depth.samples = SampleCountFlags::TYPE_1;
        HostImage::require_for_compute(gpu, single.host_images())?;
        for (name, image, _) in self.host_images().filter(|(name, ..)| !matches!(*name, "shadow" | "planar_reflection"))
        {
            view.require_inside(name, image.size)?;
        }
        self.rain.validate()?;
        super::bodies::check(self)?;
        self.light.check()
    }
}
