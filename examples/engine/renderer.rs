//! The order of a frame.

use std::collections::VecDeque;

use tidewater::{
    ash::vk,
    glam::UVec2,
    gpu::{Gpu, Location},
    sea::Resolution,
};

use crate::{
    device::Device,
    frames::{FRAMES_IN_FLIGHT, Frames},
    heap::MappedBuffer,
    materials::{Material, Materials},
    ocean::{self, Ocean},
    passes::{Passes, Screen},
    picture::Picture,
    scene::{self, Camera, Hour},
    vulkan::{Result, Vulkan},
};

/// What may change from one frame to the next.
#[derive(Clone, Copy)]
pub struct Settings {
    pub size: UVec2,
    pub quality: Resolution,
    pub hour: Hour,
    pub has_glass: bool,
}

/// What is kept until a frame has finished.
struct InFlight {
    size: UVec2,
    picture: MappedBuffer,
    replaced: Option<Screen>,
}

pub struct Renderer {
    device: Device,
    frames: Frames,
    passes: Passes,
    materials: Materials,
    screen: Screen,
    gpu: Gpu,
    /// Made in the first frame, as that needs a command buffer.
    ocean: Option<Ocean>,
    frame: u64,
    in_flight: VecDeque<InFlight>,
    pictures: Vec<Picture>,
}

impl Renderer {
    pub fn new(vulkan: &Vulkan, debug_utils: bool, settings: Settings) -> Result<Self> {
        let device = Device::new(vulkan)?;
        let passes = Passes::new(&device)?;
        Ok(Self {
            frames: Frames::new(&device)?,
            passes,
            materials: Materials::new(&device, passes)?,
            screen: Screen::new(&device, passes, settings.size)?,
            // SAFETY: `close` destroys the device last.
            gpu: unsafe { ocean::lend_device(vulkan, &device, debug_utils) }?,
            ocean: None,
            frame: 0,
            in_flight: VecDeque::new(),
            pictures: Vec::new(),
            device,
        })
    }

    pub fn draw(&mut self, Settings { size, quality, hour, has_glass }: Settings, seconds: f64) -> Result<()> {
        let commands = self.frames.begin(&self.device, self.frame)?;
        // SAFETY: `begin` has waited for all frames but the last two.
        unsafe { self.collect(FRAMES_IN_FLIGHT - 1) };
        let Self { device, gpu, materials, screen, .. } = self;
        let resized = (size != screen.size).then(|| Screen::new(device, self.passes, size)).transpose()?;
        let replaced = resized.map(|resized| std::mem::replace(screen, resized));
        let bytes = 4 * size.element_product() as usize;
        let picture = MappedBuffer::new(&device.heap, bytes, vk::BufferUsageFlags::TRANSFER_DST, Location::Readback)?;

        // SAFETY: as above, and the three buffers are recording.
        let (mut waves, mut opaque, mut water) = unsafe {
            (gpu.record_frame(self.frame, commands.waves)?, gpu.record(commands.opaque)?, gpu.record(commands.water)?)
        };
        let ocean = match &mut self.ocean {
            Some(ocean) => ocean,
            empty => empty.insert(Ocean::new(&mut opaque, device, self.passes, quality, hour)?),
        };
        ocean.change(&mut opaque, device, quality, hour)?;
        ocean.simulate(&mut waves, seconds)?;
        let (block, images) = ocean.shader_inputs(gpu)?;

        let cameras = Camera::both(size);
        // SAFETY: the slot is free, and the draws are inside their pass.
        unsafe {
            materials.prepare(device, self.frame, &block, &images);
            screen.begin(device, commands.opaque, screen.opaque);
            for camera in &cameras {
                materials.draw(device, (commands.opaque, self.frame), Material::Opaque, camera, scene::opaque_things());
            }
            device.raw.cmd_end_render_pass(commands.opaque);
        }

        for camera in &cameras {
            ocean.shade(&mut water, screen, camera)?;
        }
        ocean.share_maps(&mut water, |water| {
            // SAFETY: the water has left both images as attachments.
            unsafe { screen.begin(device, commands.water, screen.blended) };
            for camera in &cameras {
                let draw_glass = |side| {
                    let things = scene::glass_things().into_iter().filter(|_| has_glass);
                    // SAFETY: this is the glass's pass.
                    unsafe {
                        materials.draw(device, (commands.water, self.frame), Material::Glass { side }, camera, things)
                    }
                };
                let (view, eye_side) = (ocean::view(camera), (camera.eye.z - ocean.level()).signum());
                ocean.composite.draw_colour(water, &view)?;
                draw_glass(-eye_side);
                ocean.composite.draw_depth(water, &view)?;
                draw_glass(eye_side);
            }
            // SAFETY: the pass was begun above.
            unsafe { device.raw.cmd_end_render_pass(commands.water) };
            Ok(())
        })?;

        // SAFETY: the buffer holds a picture of this size, and the frame is complete.
        unsafe {
            screen.copy_out(device, commands.water, picture.handle);
            self.frames.submit(device, self.frame)?;
        }
        self.in_flight.push_back(InFlight { size, picture, replaced });
        self.frame += 1;
        Ok(())
    }

    /// Takes the pictures of finished frames, and frees what they held.
    ///
    /// # Safety
    /// Only the last `running` frames are unfinished.
    unsafe fn collect(&mut self, running: usize) {
        let finished = self.in_flight.len().saturating_sub(running);
        for InFlight { size, mut picture, replaced } in self.in_flight.drain(..finished) {
            // SAFETY: the caller's guarantee.
            unsafe {
                self.pictures.push(Picture { size, pixels: picture.bytes().as_chunks().0.to_vec() });
                picture.destroy(&self.device.heap);
                replaced.into_iter().for_each(|screen| screen.destroy(&self.device));
            }
        }
    }

    /// Destroys everything, and gives the picture of each frame.
    pub fn close(mut self) -> Result<Vec<Picture>> {
        // SAFETY: the device is idle before anything is destroyed, and is destroyed last.
        unsafe {
            self.device.raw.device_wait_idle()?;
            self.collect(0);
            for line in self.gpu.memory_report() {
                println!("{:>6.1} MiB  {}", line.bytes as f64 / f64::from(1 << 20), line.name);
            }
            drop(self.ocean);
            self.gpu.close()?;
            self.screen.destroy(&self.device);
            self.materials.destroy(&self.device);
            self.frames.destroy(&self.device);
            self.device.raw.destroy_render_pass(self.passes.opaque, None);
            self.device.raw.destroy_render_pass(self.passes.blended, None);
            self.device.close()?;
        }
        Ok(self.pictures)
    }
}
