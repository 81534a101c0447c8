use super::{Daylight, DryVolume, Lake, River, WaterSettings};
use crate::{
    Result, choice,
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
    }
}

/// The host's images for one view. All are single-sampled.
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
}

impl Targets {
    /// With nothing optional.
    pub fn new(scene_colour: HostImage, scene_depth: HostImage, output: HostImage) -> Self {
        Self { scene_colour, scene_depth, output, output_depth: None, planar_reflection: None }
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
        let Targets { scene_colour, scene_depth, output, output_depth, planar_reflection } = self.targets;
        [
            Some(("scene_colour", scene_colour, Access::COMPUTE_READ)),
            Some(("scene_depth", scene_depth, Access::COMPUTE_READ)),
            Some(("output", output, Access::COMPUTE_WRITE)),
            output_depth.map(|image| ("output_depth", image, Access::COMPUTE_WRITE)),
            planar_reflection.map(|image| ("planar_reflection", image, Access::COMPUTE_READ)),
        ]
        .into_iter()
        .flatten()
        .chain(self.light.shadows.iter().map(|shadow| ("shadow", shadow.depth, Access::COMPUTE_READ)))
    }

    pub(super) fn check(&self, gpu: &Gpu, view: &ResolvedView) -> Result<()> {
        HostImage::require_for_compute(gpu, self.host_images())?;
        for (name, image, _) in self.host_images().filter(|(name, ..)| !matches!(*name, "shadow" | "planar_reflection"))
        {
            view.require_inside(name, image.size)?;
        }
        self.rain.validate()?;
        super::bodies::check(self)?;
        self.light.check()
    }
}
