//! A cheap stylised sea on a flat surface, in one dispatch. A host's own shader can call
//! `shaders/include/classic_sea.glsl` instead.

mod settings;
mod textures;

use ash::vk::FormatFeatureFlags2;
use glam::Vec3;
pub use settings::{ClassicSeaData, ClassicSeaSettings, DepthSource, Scroll};

use super::{
    depth_bake::{DepthBake, DepthMapData},
    view::{ResolvedView, View, ViewData},
    water::WaterShow,
};
use crate::{
    Error, Result,
    gpu::{Access, Gpu, HostImage, Image, Recorder, Sampled, Sampler, StorageImage, Uniform, Variants},
    program, shader_struct,
};

shader_struct! {
    struct FrameData {
        view: ViewData,
        sea: ClassicSeaData,
        depth_map: DepthMapData,
    }
}

program! {
    const DRAW = ["classic_sea/draw.comp"];
    struct DrawBindings {
        0 => frame: Uniform<FrameData>,
        1 => scene_colour: Sampled,
        2 => scene_depth: Sampled,
        3 => depth_values: Sampled,
        4 => base: Sampled,
        5 => normals: Sampled,
        6 => foam: Sampled,
        7 => target: StorageImage,
    }
}

/// All that one view of the classic sea is drawn from. Images are single-sampled and all different.
#[derive(Clone, Copy)]
pub struct ClassicSeaFrame<'a> {
    /// The camera. From under the surface, no sea shows.
    pub view: View,
    /// Seconds.
    pub time: f64,
    /// Towards the light, in the host's axes.
    pub to_light: Vec3,
    /// The opaque scene in linear light. Sampled.
    pub scene_colour: HostImage,
    /// Its depth. Sampled. Without it nothing hides the sea, which shows wherever `depth_map` has water.
    pub scene_depth: Option<HostImage>,
    /// The ground, for [`DepthSource::Baked`] and [`DepthSource::Both`].
    pub depth_map: Option<&'a DepthBake>,
    /// Gets the scene with the sea in it. A storage image of any float or UNORM format.
    pub output: HostImage,
    /// Replaces the generated base colour. Like the next two it tiles, is sampled, and should have mips.
    pub base: Option<HostImage>,
    /// Replaces the generated tangent-space normal map.
    pub normals: Option<HostImage>,
    /// Replaces the generated foam: lace in red, and the bands' noise in green. Grey serves for both.
    pub foam: Option<HostImage>,
    /// The picture or a debug view.
    pub show: WaterShow,
}

impl ClassicSeaFrame<'_> {
    /// With generated textures. It still needs `scene_depth`, `depth_map` or both.
    pub fn new(view: View, time: f64, to_light: Vec3, scene_colour: HostImage, output: HostImage) -> Self {
        let (scene_depth, depth_map, base, normals, foam) = (None, None, None, None, None);
        Self {
            view,
            time,
            to_light,
            scene_colour,
            scene_depth,
            depth_map,
            output,
            base,
            normals,
            foam,
            show: WaterShow::Final,
        }
    }

    fn textures(&self) -> [(&'static str, Option<HostImage>); 3] {
        [("base", self.base), ("normals", self.normals), ("foam", self.foam)]
    }

    fn screens(&self) -> impl Iterator<Item = (&'static str, HostImage, Access)> + Clone {
        let depth = self.scene_depth.map(|image| ("scene_depth", image, Access::COMPUTE_READ));
        [("scene_colour", self.scene_colour, Access::COMPUTE_READ), ("output", self.output, Access::COMPUTE_WRITE)]
            .into_iter()
            .chain(depth)
    }

    fn host_images(&self) -> impl Iterator<Item = (&'static str, HostImage, Access)> + Clone {
        let textures = self.textures().into_iter();
        self.screens().chain(textures.filter_map(|(name, image)| Some((name, image?, Access::COMPUTE_READ))))
    }

    fn check(&self, gpu: &Gpu, view: &ResolvedView) -> Result<()> {
        HostImage::require_for_compute(gpu, self.host_images())?;
        self.screens().try_for_each(|(name, image, _)| view.require_inside(name, image.size))?;
        for (name, image) in self.textures() {
            let filters = FormatFeatureFlags2::SAMPLED_IMAGE_FILTER_LINEAR;
            if let Some(image) = image.filter(|image| !gpu.format_features(image.format).contains(filters)) {
                return Err(Error::Unsupported(format!("filtering of {:?}, for {name}", image.format)));
            }
        }
        Ok(())
    }
}

/// Draws the classic sea. It keeps nothing from one view to the next.
pub struct ClassicSea {
    gpu: Gpu,
    draw: Variants<DrawBindings, 4>,
    textures: [Image; 3],
}

impl ClassicSea {
    /// Records the upload of the generated textures, which needs a graphics queue.
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        Ok(Self { gpu: recorder.gpu().clone(), draw: Variants::new(DRAW), textures: textures::generate(recorder)? })
    }

    /// The generated base, normal and foam textures, in [`Access::COMPUTE_READ`], for a host's own shader.
    pub fn textures(&self) -> &[Image; 3] {
        &self.textures
    }

    /// Draws one view, outside any render pass. A refused call records nothing.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &ClassicSeaSettings,
        frame: &ClassicSeaFrame<'_>,
    ) -> Result<()> {
        recorder.require_same_gpu(&self.gpu)?;
        let view = frame.view.resolve()?;
        let sea = settings.data(view.eye, frame.view.up.level(frame.to_light), frame.time)?;
        frame.check(&self.gpu, &view)?;
        let (from_prepass, from_map) =
            (settings.depth_from != DepthSource::Baked, settings.depth_from != DepthSource::Prepass);
        let depth_map = frame.depth_map.filter(|_| from_map);
        for (name, missing) in [
            ("scene_depth", from_prepass && frame.scene_depth.is_none()),
            ("depth_map", from_map && depth_map.is_none()),
        ] {
            if missing {
                return Err(Error::misuse(name, "there is none, but depth_from asks for it"));
            }
        }
        depth_map.map(|map| map.check(recorder)).transpose()?;

        let constants = [frame.scene_depth.is_some().into(), from_prepass.into(), from_map.into(), frame.show as u32];
        let pipeline = self.draw.get(&self.gpu, constants)?;
        let [base, normals, foam] = std::array::from_fn(|index| {
            let generated = self.textures[index].sampled(Sampler::LinearRepeat);
            frame.textures()[index].1.map_or(generated, |own| own.sampled(Sampler::LinearRepeat))
        });
        let data =
            FrameData { view: view.data, sea, depth_map: depth_map.map(|map| map.data(view.eye)).unwrap_or_default() };
        let bindings = DrawBindings {
            frame: recorder.uniform(&data)?,
            scene_colour: frame.scene_colour.sampled(Sampler::NearestClamp),
            // A binding that the pipeline never reads must still hold something of its type.
            scene_depth: frame.scene_depth.map_or(base, |depth| depth.sampled(Sampler::NearestClamp)),
            depth_values: depth_map.map_or(base, DepthBake::values),
            base,
            normals,
            foam,
            target: frame.output.storage(),
        };
        recorder.pass(c"classic sea", |recorder| {
            let dispatch = pipeline.prepare(recorder, &bindings, view.data.size.as_uvec2().extend(1))?;
            recorder.barrier(frame.host_images().map(|(_, image, access)| image.acquire(access)));
            dispatch.record(recorder);
            recorder.barrier(frame.host_images().map(|(_, image, access)| image.release(access)));
            Ok(())
        })
    }
}
