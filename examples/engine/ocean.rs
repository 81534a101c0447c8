//! All that the engine asks of Tidewater.

use tidewater::{
    Result,
    ash::vk,
    effects::{
        environment::{Environment, Panorama},
        view::{Up, View},
        water::{Composite, Daylight, Water, WaterFrame, WaterSettings},
        waves::{WaveOptions, Waves},
    },
    glam::{DVec3, UVec2},
    gpu::{Access, Features, Gpu, GpuDesc, HostImage, Pass, PassKind, Recorder, Sampler},
    sea::{Resolution, Sea, SeaState},
};

use crate::{
    device::Device,
    frames::FRAMES_IN_FLIGHT,
    materials::FrameBlock,
    passes::{COLOUR, Passes, SAMPLES, Screen, Texture},
    scene::{Camera, Hour},
    vulkan::Vulkan,
};

/// # Safety
/// The device outlives the result, and `debug_utils` says whether the instance has that extension.
pub unsafe fn lend_device(vulkan: &Vulkan, device: &Device, debug_utils: bool) -> Result<Gpu> {
    // SAFETY: the caller's guarantee.
    unsafe {
        Gpu::new(GpuDesc {
            instance: &vulkan.instance,
            physical_device: vulkan.adapter,
            device: &device.raw,
            enabled: Features::REQUIRED,
            allocator: Box::new(device.heap.clone()),
            pipeline_cache: vk::PipelineCache::null(),
            frames_in_flight: FRAMES_IN_FLIGHT as u32,
            debug_utils,
        })
    }
}

pub struct Ocean {
    pub composite: Composite,
    water: Water,
    settings: WaterSettings,
    sea: Sea,
    waves: Waves,
    hour: Hour,
    environment: Environment,
}

impl Ocean {
    /// `recorder` is for the main queue.
    pub fn new(
        recorder: &mut Recorder<'_>,
        device: &Device,
        passes: Passes,
        quality: Resolution,
        hour: Hour,
    ) -> Result<Self> {
        let kind = PassKind::RenderPass { render_pass: passes.blended, subpass: 0 };
        // SAFETY: that is the blended pass, whose depth is writable.
        let composite = unsafe { Composite::new(recorder.gpu(), &Pass { kind, colour: COLOUR, samples: SAMPLES }) }?;
        let (sea, waves, settings) = simulation(recorder.gpu(), device, quality)?;
        Ok(Self {
            composite,
            water: Water::new(recorder)?,
            settings,
            sea,
            waves,
            hour,
            environment: sky(recorder, hour)?,
        })
    }

    /// What is replaced is simply dropped: Tidewater keeps it until the frames that use it have finished.
    pub fn change(
        &mut self,
        recorder: &mut Recorder<'_>,
        device: &Device,
        quality: Resolution,
        hour: Hour,
    ) -> Result<()> {
        if quality != self.sea.state().resolution {
            (self.sea, self.waves, self.settings) = simulation(recorder.gpu(), device, quality)?;
        }
        if hour != self.hour {
            (self.hour, self.environment) = (hour, sky(recorder, hour)?);
        }
        Ok(())
    }

    /// `recorder` is for the waves' queue.
    pub fn simulate(&mut self, recorder: &mut Recorder<'_>, seconds: f64) -> Result<()> {
        self.waves.record(recorder, &self.sea, seconds)
    }

    /// The height of the still surface.
    pub fn level(&self) -> f32 {
        self.sea.state().level as f32
    }

    /// What the engine's own shaders need, once this frame's waves have been recorded.
    pub fn shader_inputs(&self, gpu: &Gpu) -> Result<(FrameBlock, [vk::DescriptorImageInfo; 3])> {
        let sun = self.hour.sun();
        let block = FrameBlock {
            sea: self.waves.data(&self.sea, DVec3::ZERO)?,
            medium: self.settings.medium.data(sun.direction.z),
            to_sun: sun.direction.extend(0.0),
            sunlight: sun.irradiance.extend(0.0),
        };
        let images = [
            self.environment.cubemap(),
            self.waves.maps().sampled(Sampler::LinearRepeat),
            self.waves.shore_maps().sampled(Sampler::LinearClamp),
        ];
        Ok((block, images.map(|image| image.descriptor_info(gpu))))
    }

    /// Shades one camera's water between the two passes, for the composite to draw in the second.
    pub fn shade(&mut self, recorder: &mut Recorder<'_>, screen: &Screen, camera: &Camera) -> Result<()> {
        let lend = |texture: &Texture, as_attachment| {
            let Texture { image, sampled, format, usage, .. } = *texture;
            let lent = HostImage::new(image, sampled, format, screen.size, usage, as_attachment, as_attachment);
            HostImage { samples: SAMPLES, ..lent }
        };
        let (colour, depth) =
            (lend(&screen.colour, Access::COLOUR_ATTACHMENT), lend(&screen.depth, Access::DEPTH_ATTACHMENT));
        let targets = self.composite.targets(recorder, colour, depth)?;
        let light = Daylight::new(&self.environment, Some(self.hour.sun()));
        self.water.record(
            recorder,
            &self.settings,
            &WaterFrame::new(&self.sea, &self.waves, view(camera), light, targets),
        )
    }

    /// Lets the fragment shaders in `draws` sample the wave maps, which rest ready for compute shaders alone.
    pub fn share_maps(
        &self,
        recorder: &mut Recorder<'_>,
        draws: impl FnOnce(&mut Recorder<'_>) -> Result<()>,
    ) -> Result<()> {
        // This sea has no shore. One that has needs the same for `shore_maps`.
        recorder.barrier([self.waves.maps().transition(Waves::READY, Access::FRAGMENT_READ)]);
        draws(recorder)?;
        recorder.barrier([self.waves.maps().transition(Access::FRAGMENT_READ, Waves::READY)]);
        Ok(())
    }
}

pub fn view(camera: &Camera) -> View {
    let Camera { view_from_world, clip_from_view, viewport, .. } = *camera;
    View { view_from_world, clip_from_view, viewport, origin: DVec3::ZERO, up: Up::Z }
}

fn simulation(gpu: &Gpu, device: &Device, resolution: Resolution) -> Result<(Sea, Waves, WaterSettings)> {
    let sea = Sea::new(&SeaState { resolution, ..SeaState::beaufort(2.5) })?;
    let options = WaveOptions { queue_families: Some([device.waves.family, device.main.family]), ..Default::default() };
    let texels = resolution.texels() * 3 / 2;
    let settings = WaterSettings { grid_resolution: texels, caustics_resolution: texels, ..Default::default() };
    Ok((sea, Waves::with_options(gpu, resolution, options)?, settings))
}

fn sky(recorder: &mut Recorder<'_>, hour: Hour) -> Result<Environment> {
    // A panorama has Y up in any world.
    Environment::from_panorama(recorder, &Panorama::from_fn(UVec2::new(256, 128), |direction| hour.sky(direction.y)))
}
