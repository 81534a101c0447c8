//! Draws water into a host's picture, in any of three ways: in compute, through a G-buffer, or as a mesh.

mod atlas_data;
mod bindings;
mod bodies;
mod caustics;
mod clipmap;
mod compiler;
mod composite;
mod compute;
mod daylight;
mod deferred;
mod fan;
mod features;
mod fog;
mod frame;
mod half_size;
mod illumination;
mod light_tiles;
mod lights;
mod loans;
mod lod;
mod material;
mod mesh;
mod motion;
mod optics;
mod phases;
mod pipelines;
mod quality;
mod reflection_atlas;
mod resources;
mod screen;
mod settings;
mod setup;
mod shadows;
mod spray;
mod spray_layout;
mod targets;

use ash::vk::SampleCountFlags;

pub use self::{
    bodies::{DryPlanes, DryShape, DryVolume},
    composite::Composite,
    daylight::Daylight,
    deferred::{GBuffer, GBufferDesc},
    fog::{Fog, FogSlices, FogVolume, HeightFog},
    frame::{WaterFrame, WaterShow},
    lights::{Light, LightData, PointLight},
    mesh::{MeshBindings, MeshDesc, MeshDraw, MeshVertex, WaterMesh},
    optics::{DyeData, MediumData},
    pipelines::{PipelineDesc, WaterPath, WaterPipelines},
    quality::{Budget, Quality},
    settings::WaterSettings,
    shadows::SunShadow,
    spray::SprayEmitter,
    targets::{LightingTargets, MeshTargets, SceneImages, SurfaceTargets, Targets},
};
use self::{
    compute::ComputePath,
    deferred::DeferredPath,
    mesh::MeshPath,
    pipelines::{PipelineSets, for_samples},
    resources::Resources,
};
use super::foam::FoamPattern;
pub use crate::sea::{Clarity, Freshwater, Lake, Medium, River};
use crate::{
    Error, Result,
    gpu::{Image, Recorder},
};

/// Draws water. It keeps nothing from one view to the next, so one serves any number of them, at any size and with any
/// settings.
///
/// A view's first frame makes every pipeline and image that its targets can need, so no later frame compiles or
/// allocates, whatever it shows. Each call is made outside any render pass. One that fails leaves the host's images
/// untouched, and no caustics.
pub struct Water {
    pipelines: PipelineSets,
    resources: Resources,
    has_unfinished_mesh: bool,
}

impl Water {
    /// Records the upload of the foam texture, which needs a graphics queue.
    pub fn new(recorder: &mut Recorder<'_>) -> Result<Self> {
        Self::with_foam(recorder, &FoamPattern::generate())
    }

    /// [`Self::new`] without its slow part, for a host that has made the pattern already.
    pub fn with_foam(recorder: &mut Recorder<'_>, foam: &FoamPattern) -> Result<Self> {
        Ok(Self {
            pipelines: PipelineSets::default(),
            resources: Resources::new(recorder, foam)?,
            has_unfinished_mesh: false,
        })
    }

    /// Records the upload of another foam texture, which every later view has. It needs a graphics queue.
    pub fn set_foam(&mut self, recorder: &mut Recorder<'_>, foam: &FoamPattern) -> Result<()> {
        self.attempt(recorder, |recorder, _, resources| foam.upload(recorder).map(|image| resources.foam = image))
    }

    /// Takes pipelines that were made ahead, so that not even a first frame compiles.
    pub fn use_pipelines(&mut self, pipelines: &WaterPipelines) -> Result<()> {
        if !pipelines.gpu.is(self.resources.foam.gpu()) {
            return Err(Error::misuse("pipelines", "they belong to another Gpu than the water"));
        }
        self.pipelines.insert(pipelines.clone());
        Ok(())
    }

    /// Records the upload of rivers' flow maps, which would otherwise happen in the first frame that has them. They
    /// are kept for as long as the host holds them.
    pub fn load_rivers(&mut self, recorder: &mut Recorder<'_>, rivers: &[River]) -> Result<()> {
        self.attempt(recorder, |recorder, _, resources| resources.bodies.load(recorder, rivers))
    }

    /// The compute path: draws one view.
    pub fn record(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
    ) -> Result<()> {
        self.attempt(recorder, |recorder, sets, resources| {
            let path =
                for_samples(&mut sets.compute, recorder.gpu(), frame.targets.scene_depth.samples, ComputePath::new)?;
            path.record(recorder, resources, settings, frame)
        })
    }

    /// The deferred path's first half: writes one view's surface to a G-buffer.
    pub fn record_surface(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, SurfaceTargets>,
        gbuffer: &mut GBuffer,
    ) -> Result<()> {
        self.attempt(recorder, |recorder, sets, resources| {
            let path =
                for_samples(&mut sets.deferred, recorder.gpu(), frame.targets.scene_depth.samples, DeferredPath::new)?;
            path.record_surface(recorder, resources, settings, frame, gbuffer)
        })
    }

    /// Its second half, for a host that does not light the G-buffer itself. But for its targets, the frame is the one
    /// that the surface was recorded from.
    pub fn record_lighting(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, LightingTargets>,
        gbuffer: &GBuffer,
    ) -> Result<()> {
        self.attempt(recorder, |recorder, sets, resources| {
            let samples = frame.targets.targets.scene_depth.samples;
            let path = for_samples(&mut sets.deferred, recorder.gpu(), samples, DeferredPath::new)?;
            path.record_lighting(recorder, resources, settings, frame, gbuffer)
        })
    }

    /// The mesh path: displaces a mesh about the frame's view, for the host to draw. Call [`Self::finish_mesh`] after
    /// the last pass that reads it.
    pub fn record_mesh(
        &mut self,
        recorder: &mut Recorder<'_>,
        settings: &WaterSettings,
        frame: &WaterFrame<'_, MeshTargets<'_>>,
        mesh: &mut WaterMesh,
    ) -> Result<MeshDraw> {
        let draw = self.attempt(recorder, |recorder, sets, resources| {
            let samples = frame.targets.scene.map_or(SampleCountFlags::TYPE_1, |scene| scene.depth.samples);
            for_samples(&mut sets.mesh, recorder.gpu(), samples, MeshPath::new)?
                .record(recorder, resources, settings, frame, mesh)
        })?;
        self.has_unfinished_mesh = true;
        Ok(draw)
    }

    /// Makes whatever the library records next, waves and ripples too, wait for the host's use of the mesh.
    pub fn finish_mesh(&mut self, recorder: &mut Recorder<'_>) -> Result<()> {
        recorder.require_same_gpu(self.resources.foam.gpu())?;
        if !std::mem::take(&mut self.has_unfinished_mesh) {
            return Err(Error::misuse("finish_mesh", "call record_mesh first"));
        }
        mesh::finish(recorder);
        Ok(())
    }

    /// The map that `shaders/include/caustics.glsl` reads, in [`Access::COMPUTE_READ`](crate::gpu::Access::COMPUTE_READ), as the last
    /// view with caustics left it. Sample it with [`Sampler::LinearRepeat`](crate::gpu::Sampler::LinearRepeat).
    pub fn caustics(&self) -> Option<&Image> {
        self.resources.illumination.caustics.last_written()
    }

    fn attempt<T>(
        &mut self,
        recorder: &mut Recorder<'_>,
        call: impl FnOnce(&mut Recorder<'_>, &mut PipelineSets, &mut Resources) -> Result<T>,
    ) -> Result<T> {
        recorder.require_same_gpu(self.resources.foam.gpu())?;
        if self.has_unfinished_mesh {
            return Err(Error::misuse("water", "call finish_mesh once its last mesh has been drawn"));
        }
        let result = call(recorder, &mut self.pipelines, &mut self.resources);
        if result.is_err() {
            // A map that was to be written may not have been.
            self.resources.illumination.caustics.written = None;
        }
        result
    }
}
