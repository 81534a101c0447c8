//! `tidewater view`: a scene in a window.

mod orbit;
mod swapchain;
mod viewer;

use std::{ffi::CStr, panic, path::PathBuf, sync::Arc};

use anyhow::{Result, anyhow};
use clap::Args;
use tidewater::scene::{Frame, Renderer, Scene, host::Host};
use viewer::Viewer;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    raw_window_handle::HasDisplayHandle,
    window::{Window, WindowId},
};

use crate::options::{Options, PICTURE_SIZE};

#[derive(Args)]
#[command(after_help = "Drag to orbit, drag with the right or middle button to pan, and scroll to zoom.\n\
                        Space pauses, R puts the camera back, and Escape closes.")]
pub struct View {
    /// A built-in scene or a TOML file
    #[arg(default_value = "island")]
    pub scene: PathBuf,
    /// Start with the clock stopped
    #[arg(long)]
    pub paused: bool,
}

/// Reaches the window system, if there is one.
pub fn connect() -> Result<EventLoop<()>> {
    // winit panics where libxkbcommon is not installed.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    let cause = match connected {
        Ok(Ok(display)) => return Ok(display),
        // Its errors start with a line of its own source.
        Ok(Err(error)) => error.to_string().splitn(2, ": ").last().unwrap_or_default().to_owned(),
        Err(_) => "a window library such as libxkbcommon-x11 is missing".into(),
    };
    Err(anyhow!("there is no display for a window ({cause}); `tidewater render` needs none"))
}

impl View {
    pub fn run(&self, options: &Options) -> Result<()> {
        self.run_on(connect()?, options)
    }

    pub fn run_on(&self, display: EventLoop<()>, options: &Options) -> Result<()> {
        let scene = options.scene(&self.scene)?;
        let first = options.frame(PICTURE_SIZE);
        let extensions = ash_window::enumerate_required_extensions(display.display_handle()?.as_raw())?;
        // SAFETY: ash-window's names are static C strings.
        let extensions = extensions.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect();
        let mut host = options.host(first.size, extensions)?;
        let waiting = Some((Renderer::new(&mut host, &scene)?, scene));
        let mut application = Application { view: self, first, waiting, viewer: None, host, outcome: Ok(()) };
        display.run_app(&mut application)?;
        application.outcome?;
        Ok(application.host.close()?)
    }
}

/// Holds the scene until the window system allows a window, and the first error until it lets go.
struct Application<'a> {
    view: &'a View,
    first: Frame,
    waiting: Option<(Renderer, Scene)>,
    viewer: Option<Viewer>,
    host: Host,
    outcome: Result<()>,
}

impl Application<'_> {
    fn open(&mut self, display: &ActiveEventLoop) -> Result<()> {
        let Some((renderer, scene)) = self.waiting.take() else { return Ok(()) };
        let attributes = Window::default_attributes()
            .with_title(format!("Tidewater: {}", self.view.scene.display()))
            .with_inner_size(PhysicalSize::new(self.first.size.x, self.first.size.y));
        let window = Arc::new(display.create_window(attributes)?);
        self.viewer = Some(Viewer::new(&self.host, window, renderer, scene, self.first, self.view.paused)?);
        Ok(())
    }

    fn stop(&mut self, display: &ActiveEventLoop, outcome: Result<()>) {
        // The surface must go while its display is still connected.
        self.viewer = None;
        self.outcome = outcome;
        display.exit();
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, display: &ActiveEventLoop) {
        if let Err(error) = self.open(display) {
            self.stop(display, Err(error));
        }
    }

    fn window_event(&mut self, display: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(viewer) = &mut self.viewer else { return };
        match viewer.handle(&mut self.host, event) {
            Ok(flow) if flow.is_continue() => {}
            outcome => self.stop(display, outcome.map(drop)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer = None;
    }
}
