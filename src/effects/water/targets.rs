//! The host's images, for each way of drawing the water.

use super::loans::{Loan, Use};
use crate::{effects::view::View, gpu::HostImage};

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
    /// pixel, with premultiplied alpha that is 0 where it shows the sky. Sampled with a linear filter, and of any size.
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
    /// For an engine whose UNORM images hold sRGB codes and not linear light. The scene's colour and any reflection are
    /// then decoded, and the output is encoded. The sky, lights and fog stay linear. An `_SRGB` view needs none of this.
    pub gamma_encoded: bool,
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
            gamma_encoded: false,
            for_composite: false,
        }
    }

    pub(super) fn guides(&self) -> [Option<HostImage>; 3] {
        [self.output_normal, self.output_motion, self.output_reactive]
    }

    pub(super) fn scene(&self) -> SceneImages {
        SceneImages { colour: self.scene_colour, depth: self.scene_depth }
    }

    pub(super) fn loans(&self) -> impl Iterator<Item = Loan> + use<> {
        let written = [
            ("output", Some(self.output)),
            ("output_depth", self.output_depth),
            ("output_normal", self.output_normal),
            ("output_motion", self.output_motion),
            ("output_reactive", self.output_reactive),
        ];
        let written = written.into_iter().filter_map(|(name, image)| Loan::of(name, image, Use::Written));
        self.scene().loans().into_iter().chain(written).chain(Loan::planar(self.planar_reflection))
    }
}

/// The host's opaque scene. Both images have the same samples: 1, 2, 4 or 8.
#[derive(Clone, Copy, Debug)]
pub struct SceneImages {
    /// In linear light, lit as if there were no water. Sampled.
    pub colour: HostImage,
    /// Sampled.
    pub depth: HostImage,
}

impl SceneImages {
    fn loans(&self) -> [Loan; 2] {
        [("scene_colour", self.colour), ("scene_depth", self.depth)].map(|(name, image)| Loan {
            name,
            image,
            used: Use::Scene,
        })
    }
}

/// For [`Water::record_surface`](super::Water::record_surface).
#[derive(Clone, Copy, Debug)]
pub struct SurfaceTargets {
    /// The depth of the opaque scene, with 1, 2, 4 or 8 samples. Sampled.
    pub scene_depth: HostImage,
}

impl SurfaceTargets {
    pub(super) fn loans(&self) -> impl Iterator<Item = Loan> + use<> {
        Loan::of("scene_depth", Some(self.scene_depth), Use::Scene).into_iter()
    }
}

/// For [`Water::record_lighting`](super::Water::record_lighting).
#[derive(Clone, Copy, Debug)]
pub struct LightingTargets {
    /// With no guides, since the G-buffer holds those.
    pub targets: Targets,
    /// In red, the share of the sun that reaches each pixel's water. It replaces the shadow maps there, which still
    /// shade caustics and shafts. Sampled.
    pub sun_visibility: Option<HostImage>,
    /// The radiance that each pixel's water mirrors, before Fresnel's law, with premultiplied alpha that is 0 where it
    /// shows the sky. It replaces screen-space and planar reflections. Sampled.
    pub reflection: Option<HostImage>,
}

impl LightingTargets {
    /// With nothing traced by the host.
    pub fn new(targets: Targets) -> Self {
        Self { targets, sun_visibility: None, reflection: None }
    }

    pub(super) fn loans(&self) -> impl Iterator<Item = Loan> + use<> {
        let traced = [("sun_visibility", self.sun_visibility), ("reflection", self.reflection)];
        self.targets.loans().chain(traced.into_iter().filter_map(|(name, image)| Loan::of(name, image, Use::Read)))
    }
}

/// For [`Water::record_mesh`](super::Water::record_mesh). Every image, and those of the light, must exit in
/// `SHADER_READ_ONLY_OPTIMAL`, for the stage that will shade the mesh.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshTargets<'a> {
    /// The scene as the frame's view saw it. Without it there is no refraction, screen-space reflection, spray or foam
    /// round objects, and the mesh can be shaded from any eye.
    pub scene: Option<SceneImages>,
    /// As in [`Targets`]. It needs `scene`.
    pub planar_reflection: Option<HostImage>,
    /// Leaves out the triangles that none of these sees, such as two eyes and a shadow map. With none, the mesh is
    /// whole, as ray tracing needs.
    pub cull_to: &'a [View],
    /// As in [`Targets`]; it also encodes what `tw_mesh_colour` gives.
    pub gamma_encoded: bool,
}

impl MeshTargets<'_> {
    pub(super) fn loans(&self) -> impl Iterator<Item = Loan> + use<> {
        self.scene.into_iter().flat_map(|scene| scene.loans()).chain(Loan::planar(self.planar_reflection))
    }
}
