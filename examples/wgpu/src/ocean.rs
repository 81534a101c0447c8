//! Lends wgpu's device, textures and command buffer to Tidewater.

use tidewater::{
    ash::vk::{self, AccessFlags2, ImageLayout, ImageUsageFlags as Usage, PipelineStageFlags2},
    effects::{
        environment::{Environment, Panorama},
        view::View,
        water::{Daylight, Targets, Water, WaterFrame, WaterSettings},
        waves::Waves,
    },
    glam::UVec2,
    gpu::{Access, Features, Gpu, HostImage, Recorder},
    sea::{Sea, SeaState},
};
use wgpu::{TextureUses, hal::api::Vulkan};

use crate::{
    Result,
    scene::{self, SIZE, Scene},
};

pub const FRAMES_IN_FLIGHT: u32 = 2;
const NOT_VULKAN: &str = "wgpu is not running on Vulkan";

/// What `request_device` gives, but with synchronization2, which wgpu does not ask for.
pub fn open_device(adapter: &wgpu::Adapter) -> Result<(wgpu::Device, wgpu::Queue)> {
    let wanted = wgpu::DeviceDescriptor::default();
    // wgpu chains a structure for each feature, which rules out `VkPhysicalDeviceVulkan13Features`.
    let mut feature = vk::PhysicalDeviceSynchronization2Features::default().synchronization2(true);
    // SAFETY: the feature is checked to be there, and the device is made from this adapter as `wanted` says.
    unsafe {
        let hal = adapter.as_hal::<Vulkan>().ok_or(NOT_VULKAN)?;
        Features::supported(hal.shared_instance().raw_instance(), hal.raw_physical_device())?
            .require(Features::REQUIRED)?;
        let opened = hal.open_with_callback(
            wanted.required_features,
            &wanted.required_limits,
            &wanted.memory_hints,
            Some(Box::new(|device| *device.create_info = device.create_info.push_next(&mut feature))),
        )?;
        Ok(adapter.create_device_from_hal(opened, &wanted)?)
    }
}

pub struct Ocean {
    /// The scene with the water in it.
    pub output: wgpu::TextureView,
    sea: Sea,
    waves: Waves,
    water: Water,
    sky: Environment,
    gpu: Gpu,
    frame: u64,
    /// Last, so that it outlives the rest.
    device: wgpu::Device,
}

impl Ocean {
    /// For a device from [`open_device`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        // SAFETY: the handles are the device's own, and `self` keeps it alive.
        let gpu = unsafe {
            let hal = device.as_hal::<Vulkan>().ok_or(NOT_VULKAN)?;
            let (instance, adapter) = (hal.shared_instance().raw_instance(), hal.raw_physical_device());
            Gpu::with_defaults(instance, adapter, hal.raw_device(), Features::REQUIRED, FRAMES_IN_FLIGHT)?
        };
        let panorama = Panorama::from_fn(UVec2::new(256, 128), scene::sky_radiance);
        // SAFETY: this is the first frame, and is submitted below.
        let (loading, (water, sky)) = unsafe {
            record(device, &gpu, 0, |recorder| {
                Ok((Water::new(recorder)?, Environment::from_panorama(recorder, &panorama)?))
            })
        }?;

        // wgpu zeroes a texture that it has never written before it first reads it, which would wipe the water.
        let output = scene::texture(device, scene::COLOUR, wgpu::TextureUsages::STORAGE_BINDING);
        let mut clearing = device.create_command_encoder(&Default::default());
        drop(scene::begin_pass(&mut clearing, &output, None));
        let submission_index = queue.submit([loading, clearing.finish()]);
        device.poll(wgpu::PollType::Wait { submission_index, timeout: None })?;

        let sea = Sea::new(&SeaState::beaufort(3.0))?;
        let waves = Waves::new(&gpu, sea.state().resolution)?;
        Ok(Self { output, sea, waves, water, sky, gpu, frame: 0, device: device.clone() })
    }

    /// Finishes the encoder that drew the scene, and adds the water's commands.
    ///
    /// # Safety
    /// The result of the call [`FRAMES_IN_FLIGHT`] before this one has finished on the GPU, and this one's is
    /// submitted before the next call.
    pub unsafe fn draw(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        scene: &Scene,
        seconds: f64,
    ) -> Result<[wgpu::CommandBuffer; 2]> {
        // wgpu cannot see raw commands, so it puts each texture in a known state, and gets it back in the same one.
        let states = [
            (&scene.colour, TextureUses::RESOURCE),
            (&scene.depth, TextureUses::RESOURCE),
            (&self.output, TextureUses::STORAGE_WRITE_ONLY),
        ];
        let transitions =
            states.map(|(view, state)| wgpu::TextureTransition { texture: view.texture(), selector: None, state });
        encoder.transition_resources(std::iter::empty(), transitions.into_iter());
        let depth_read = Access::new(
            PipelineStageFlags2::COMPUTE_SHADER,
            AccessFlags2::SHADER_READ,
            ImageLayout::DEPTH_STENCIL_READ_ONLY_OPTIMAL,
        );
        let targets = Targets::new(
            lend(&scene.colour, vk::Format::R16G16B16A16_SFLOAT, Usage::SAMPLED, Access::COMPUTE_READ)?,
            lend(&scene.depth, vk::Format::D32_SFLOAT, Usage::SAMPLED, depth_read)?,
            lend(&self.output, vk::Format::R16G16B16A16_SFLOAT, Usage::STORAGE, Access::COMPUTE_WRITE)?,
        );

        // wgpu's clip space has Y up, because its Vulkan viewport has a negative height.
        let (view_from_world, clip_from_view) = scene::camera();
        let mut view = View::new(view_from_world, clip_from_view, SIZE);
        (view.viewport.y, view.viewport.height) = (view.viewport.height, -view.viewport.height);

        self.frame += 1;
        // SAFETY: the caller's guarantee.
        let (water, ()) = unsafe {
            record(&self.device, &self.gpu, self.frame, |recorder| {
                self.waves.record(recorder, &self.sea, seconds)?;
                let light = Daylight::new(&self.sky, Some(scene::sun()));
                let inputs = WaterFrame::new(&self.sea, &self.waves, view, light, targets);
                self.water.record(recorder, &WaterSettings::default(), &inputs)
            })
        }?;
        Ok([encoder.finish(), water])
    }

    pub fn close(self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        drop((self.waves, self.water, self.sky));
        Ok(self.gpu.close()?)
    }
}

/// Records into an encoder of its own, because one encoder cannot hold both wgpu's commands and raw ones.
///
/// # Safety
/// As for [`Gpu::record_frame`].
unsafe fn record<T>(
    device: &wgpu::Device,
    gpu: &Gpu,
    frame: u64,
    body: impl FnOnce(&mut Recorder<'_>) -> tidewater::Result<T>,
) -> Result<(wgpu::CommandBuffer, T)> {
    let mut encoder = device.create_command_encoder(&Default::default());
    // SAFETY: the caller's guarantee; wgpu has begun the command buffer, and will end it.
    let made = unsafe {
        encoder.as_hal_mut::<Vulkan, _, Result<T>>(|hal| {
            Ok(body(&mut gpu.record_frame(frame, hal.ok_or(NOT_VULKAN)?.raw_handle())?)?)
        })
    }?;
    Ok((encoder.finish(), made))
}

/// wgpu does not know that raw commands use the texture, so it must be kept until they have finished.
fn lend(view: &wgpu::TextureView, format: vk::Format, usage: Usage, state: Access) -> Result<HostImage> {
    // SAFETY: the handles are only read, and Tidewater destroys none of a host's.
    let image = unsafe { view.texture().as_hal::<Vulkan>().ok_or(NOT_VULKAN)?.raw_handle() };
    // SAFETY: as above.
    let view = unsafe { view.as_hal::<Vulkan>().ok_or(NOT_VULKAN)?.raw_handle() };
    Ok(HostImage::new(image, view, format, SIZE, usage, state, state))
}
