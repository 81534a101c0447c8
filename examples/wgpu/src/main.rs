//! Tidewater inside a wgpu program, through wgpu's Vulkan hal. All that touches Vulkan is in `ocean.rs`.
//!
//!     cargo run -- [PICTURE.ppm]

#[path = "../../minimal/check.rs"]
mod check;
mod ocean;
#[path = "../../minimal/picture.rs"]
mod picture;
mod scene;

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicUsize, Ordering},
};

use ocean::{FRAMES_IN_FLIGHT, Ocean};
use scene::Scene;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// wgpu passes the validation layer's messages to `log`.
struct Messages(AtomicUsize);

static MESSAGES: Messages = Messages(AtomicUsize::new(0));

impl log::Log for Messages {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        eprintln!("{}", record.args());
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn flush(&self) {}
}

fn main() -> Result<()> {
    log::set_logger(&MESSAGES).map_err(|error| error.to_string())?;
    log::set_max_level(log::LevelFilter::Warn);
    let (dry, wet) = draw()?;
    wet.save(std::env::args_os().nth(1).unwrap_or("wgpu.ppm".into()).as_ref())?;
    match MESSAGES.0.load(Ordering::Relaxed) {
        0 => check::sea_was_added(&dry, &wet),
        count => Err(format!("{count} lines of warnings").into()),
    }
}

/// The scene without its water and with it.
fn draw() -> Result<(picture::Picture, picture::Picture)> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::VULKAN,
        flags: wgpu::InstanceFlags::DEBUG | wgpu::InstanceFlags::VALIDATION,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    println!("device: {}", adapter.get_info().name);
    let (device, queue) = ocean::open_device(&adapter)?;
    let scene = Scene::new(&device);
    let mut ocean = Ocean::new(&device, &queue)?;

    let mut in_flight = VecDeque::new();
    for frame in 0..4 {
        if in_flight.len() == FRAMES_IN_FLIGHT as usize {
            device.poll(wgpu::PollType::Wait { submission_index: in_flight.pop_front().flatten(), timeout: None })?;
        }
        let mut encoder = device.create_command_encoder(&Default::default());
        scene.draw(&mut encoder);
        // SAFETY: the wait above keeps to FRAMES_IN_FLIGHT, and the commands are submitted at once.
        let commands = unsafe { ocean.draw(encoder, &scene, 20.0 + f64::from(frame) / 60.0) }?;
        in_flight.push_back(queue.submit(commands));
    }
    let pictures = (scene.present(&device, &queue, &scene.colour)?, scene.present(&device, &queue, &ocean.output)?);
    ocean.close()?;
    Ok(pictures)
}
