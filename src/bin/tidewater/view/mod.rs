//! `tidewater view`: a scene in a window.

mod arguments;
mod benchmark;
mod commands;
mod document;
mod dropped;
mod editor;
mod history;
mod orbit;
mod painter;
mod panel;
mod questions;
mod save;
#[cfg(feature = "shaderc")]
mod shaders;
mod state;
mod steering;
mod swapchain;
mod viewer;
mod watch;

pub use arguments::View;

use std::{ffi::CStr, panic, sync::Arc};

use anyhow::{Result, anyhow};
use ash::vk;
use benchmark::TourWindow;
use document::Document;
use state::State;
use tidewater::{sample::device::Host, scene};
use viewer::Viewer;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::{StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    raw_window_handle::HasDisplayHandle,
    window::{Window, WindowId},
};

use crate::{
    bench,
    options::{Options, PICTURE_SIZE},
};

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
        let extensions = ash_window::enumerate_required_extensions(display.display_handle()?.as_raw())?;
        // SAFETY: ash-window's names are static C strings.
        let extensions = extensions.iter().map(|&name| unsafe { CStr::from_ptr(name) }).collect();
        if let Some(preset) = self.benchmark {
            let open = |host: &Host, size| TourWindow::open(display, host, size, !self.no_vsync);
            return bench::show(preset, options, extensions, open).map_err(explain);
        }
        let document = Document::read(&self.scene, || options.scene(&self.scene))?;
        let mut host = options.host(options.frame(PICTURE_SIZE).size, extensions)?;
        let mut state = State::new(self, options, document, display.create_proxy());
        // The scene loads while the window opens.
        state.update(&mut host, false)?;
        let mut application = Application { options, viewer: None, state, host, outcome: Ok(()) };
        let ran = display.run_app(&mut application);
        let Application { viewer, mut state, host, outcome, .. } = application;
        state.rescue();
        drop((viewer, state));
        outcome.and(ran.map_err(Into::into)).and_then(|()| Ok(host.close()?)).map_err(explain)
    }
}

/// Puts a lost device into plain words.
fn explain(error: anyhow::Error) -> anyhow::Error {
    let cause = match error.downcast_ref() {
        Some(scene::Error::Library(cause)) => Some(cause),
        _ => error.downcast_ref(),
    };
    match cause {
        Some(tidewater::Error::Vulkan { code: vk::Result::ERROR_DEVICE_LOST, .. }) => {
            anyhow!("the GPU was lost, as when its driver is reset or a frame takes too long ({error})")
        }
        _ => error,
    }
}

/// Waits until the window system allows a window, and holds the first error until it lets go.
struct Application<'a> {
    options: &'a Options,
    viewer: Option<Viewer>,
    state: State<'a>,
    host: Host,
    outcome: Result<()>,
}

impl Application<'_> {
    fn open(&mut self, display: &ActiveEventLoop) -> Result<()> {
        let size = match self.options.size {
            Some(size) => Size::from(PhysicalSize::new(size.x, size.y)),
            None => LogicalSize::new(PICTURE_SIZE.x, PICTURE_SIZE.y).into(),
        };
        let attributes = Window::default_attributes().with_title("Tidewater").with_inner_size(size);
        self.viewer = Some(Viewer::new(&mut self.host, Arc::new(display.create_window(attributes)?))?);
        Ok(())
    }

    fn stop(&mut self, display: &ActiveEventLoop, outcome: Result<()>) {
        // The surface must go while its display is still connected.
        self.viewer = None;
        self.outcome = outcome;
        display.exit();
    }

    fn wake(&mut self) {
        self.viewer.iter_mut().for_each(Viewer::wake);
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, display: &ActiveEventLoop) {
        if self.viewer.is_none()
            && let Err(error) = self.open(display)
        {
            self.stop(display, Err(error));
        }
    }

    fn window_event(&mut self, display: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(viewer) = &mut self.viewer else { return };
        let outcome = viewer.handle(&mut self.host, &mut self.state, &event);
        if outcome.is_err() || self.state.is_closing || event == WindowEvent::Destroyed {
            self.stop(display, outcome);
        }
    }

    /// A watched file has changed.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.wake();
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            self.wake();
        }
    }

    fn about_to_wait(&mut self, display: &ActiveEventLoop) {
        let alarm = self.viewer.as_ref().and_then(Viewer::alarm);
        display.set_control_flow(alarm.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer = None;
    }
}
