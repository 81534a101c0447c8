//! Bevy with no window, stepped one frame at a time.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    light::cluster::GlobalClusterSettings,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_asset::RenderAssets,
        render_resource::{CachedPipelineState, PipelineCache},
        renderer::{RenderAdapterInfo, RenderDevice, RenderQueue},
        settings::WgpuSettings,
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};
use image::{RgbImage, RgbaImage, buffer::ConvertBuffer, imageops};
use wgpu::{BufferUsages, PollType};

use crate::{island, water::Water};

/// The scene's clock from one frame to the next, as in `tidewater bench`.
const TIME_STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);

pub struct Engine {
    app: App,
    pub device: wgpu::Device,
    queue: RenderQueue,
    target: Handle<Image>,
    /// The end of the newest frame.
    in_flight: Option<wgpu::SubmissionIndex>,
}

impl Engine {
    /// The island with this water, on the Vulkan device of this name.
    pub fn new(device_name: &str, size: UVec2, water: Water) -> Result<Self> {
        let settings = WgpuSettings {
            backends: Some(wgpu::Backends::VULKAN),
            adapter_name: Some(device_name.into()),
            // Even a release build would check indirect draws on the GPU.
            instance_flags: wgpu::InstanceFlags::empty(),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
                .set(RenderPlugin { render_creation: settings.into(), ..default() })
                .disable::<LogPlugin>()
                .disable::<PipelinedRenderingPlugin>()
                .disable::<TerminalCtrlCHandlerPlugin>(),
        );
        app.insert_resource(TimeUpdateStrategy::ManualDuration(TIME_STEP));
        water.add_to(&mut app);
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let found = &world.resource::<RenderAdapterInfo>().name;
        ensure!(found == device_name, "Bevy took {found}, but Tidewater ran on {device_name}");
        // There are no lamps to cluster, and each camera would pay for the passes.
        world.resource_mut::<GlobalClusterSettings>().gpu_clustering = None;
        let mut target = Image::new_target_texture(size.x, size.y, wgpu::TextureFormat::Rgba8UnormSrgb, None);
        target.texture_descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let target = world.add_asset(target);
        island::spawn(world, target.clone());
        let (device, queue) = (world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
        Ok(Self { device: device.clone(), queue: queue.clone(), app, target, in_flight: None })
    }

    pub fn renderer(&mut self) -> &mut SubApp {
        self.app.sub_app_mut(RenderApp)
    }

    /// Nanoseconds in one tick of a timestamp.
    pub fn tick(&self) -> f64 {
        self.queue.get_timestamp_period().into()
    }

    /// Submits a frame, and waits for the one before it, so that the GPU is never left idle for the wait.
    pub fn draw(&mut self) -> Result<()> {
        self.app.update();
        ensure!(self.app.should_exit().is_none(), "Bevy's renderer stopped");
        if let previous @ Some(_) = self.in_flight.replace(self.queue.submit([])) {
            self.device.poll(PollType::Wait { submission_index: previous, timeout: None })?;
        }
        Ok(())
    }

    /// How many pipelines have been asked for, if all of them are compiled. Bevy skips a draw until its own is.
    pub fn compiled_pipelines(&mut self) -> Result<Option<usize>> {
        let cache = self.renderer().world().resource::<PipelineCache>();
        if cache.waiting_pipelines().next().is_some() {
            return Ok(None);
        }
        for pipeline in cache.pipelines() {
            if let CachedPipelineState::Err(error) = &pipeline.state {
                bail!("a pipeline did not compile: {error}");
            }
        }
        Ok(Some(cache.pipelines().count()))
    }

    /// The newest frame.
    pub fn picture(&mut self) -> Result<RgbImage> {
        let target = self.target.id();
        let images = self.renderer().world().resource::<RenderAssets<GpuImage>>();
        let texture = images.get(target).context("nothing was drawn")?.texture.clone();
        let (size, pitch) =
            (texture.size(), (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..default() };
        let bytes = self.read(u64::from(pitch) * u64::from(size.height), |encoder, buffer| {
            encoder.copy_texture_to_buffer(texture.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer, layout }, size);
        })?;
        let padded = RgbaImage::from_raw(pitch / 4, size.height, bytes).expect("every row was read");
        Ok(imageops::crop_imm(&padded, 0, 0, size.width, size.height).to_image().convert())
    }

    /// What `copy` puts in a buffer of `size` bytes, after all that has been submitted.
    pub fn read(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Result<Vec<u8>> {
        let buffer = self.buffer(size, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&default());
        copy(&mut encoder, &buffer);
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the device is not lost"));
        self.device.poll(PollType::wait_indefinitely())?;
        Ok(buffer.get_mapped_range(..).to_vec())
    }

    pub fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }
}
