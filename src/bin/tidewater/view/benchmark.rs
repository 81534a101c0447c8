//! `view --benchmark`: a window for the benchmark's tour, which sets the pace and asks for events between frames.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use glam::{UVec2, Vec2};
use tidewater::{
    gpu::Image,
    sample::{
        device::Host,
        renderer::{Overlay, OverlayVertex, Screen},
    },
};
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    error::OsError,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{Key, NamedKey},
    platform::pump_events::{EventLoopExtPumpEvents, PumpStatus},
    window::{Window, WindowId},
};

use super::swapchain::Swapchain;
use crate::bench::{self, Drawing};

/// The share of a monitor that the window may start with.
const MOST_OF_A_MONITOR: f32 = 0.9;

pub struct TourWindow {
    screen: Option<Screen>,
    swapchain: Swapchain,
    window: Arc<Window>,
    events: Events,
    /// Last, as the surface must go while its display is still connected.
    display: EventLoop<()>,
}

#[derive(Default)]
struct Events {
    /// Of a window that is yet to be opened.
    wanted_size: Option<UVec2>,
    opened: Option<Result<Window, OsError>>,
    was_resized: bool,
    is_covered: bool,
    is_closed: bool,
}

impl TourWindow {
    pub fn open(mut display: EventLoop<()>, host: &Host, size: UVec2, vsync: bool) -> Result<Self> {
        let mut events = Events { wanted_size: Some(size), ..Default::default() };
        while events.wanted_size.is_some() && !events.is_closed {
            events.take_from(&mut display);
        }
        let window = Arc::new(events.opened.take().context("the display was lost")??);
        let mut swapchain = Swapchain::new(host, window.clone())?;
        swapchain.set_vsync(vsync);
        Ok(Self { screen: None, swapchain, window, events, display })
    }
}

impl bench::Window for TourWindow {
    fn show(&mut self, host: &mut Host, drawing: Drawing<'_>) -> Result<()> {
        self.events.take_from(&mut self.display);
        if std::mem::take(&mut self.events.was_resized) {
            self.swapchain.mark_stale();
        }
        let mut drawing = Some(drawing);
        if !self.events.is_covered && !self.events.is_closed {
            self.swapchain.draw(host, |recorder, target| {
                let fitting = self.screen.take().filter(|screen| screen.format() == target.format);
                let screen =
                    self.screen.insert(fitting.map_or_else(|| Screen::new(recorder.gpu(), target.format), Ok)?);
                let picture = drawing.take().map(|drawing| drawing(recorder)).transpose()?;
                let overlay = picture.map(|picture| fitted(picture, target.size));
                Ok(screen.draw(recorder, None, target, false, overlay.as_slice())?)
            })?;
        }
        // The tour goes on where it cannot be seen.
        if let Some(drawing) = drawing {
            // SAFETY: a renderer records valid commands for the host that it was made on.
            unsafe { host.frame(|recorder| drawing(recorder).map(drop)) }?;
        }
        Ok(())
    }

    fn name(&mut self, title: &str) {
        self.window.set_title(&format!("Tidewater: {title}"));
    }

    fn is_closed(&self) -> bool {
        self.events.is_closed
    }
}

/// The picture keeps the preset's size, so that the work is the same in any window, and is scaled to fit.
fn fitted(picture: &Image, window: UVec2) -> Overlay<'_> {
    let share = picture.size().as_vec2() / window.as_vec2();
    let corner = |uv: Vec2| OverlayVertex::new(0.5 + (uv - 0.5) * share / share.max_element(), uv, [u8::MAX; 4]);
    let vertices = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::Y, Vec2::X, Vec2::ONE].map(corner).into();
    Overlay { vertices, atlas: picture, clip: [UVec2::ZERO, window] }
}

impl Events {
    fn take_from(&mut self, display: &mut EventLoop<()>) {
        if let PumpStatus::Exit(_) = display.pump_app_events(Some(Duration::ZERO), self) {
            self.is_closed = true;
        }
    }
}

impl ApplicationHandler for Events {
    fn resumed(&mut self, display: &ActiveEventLoop) {
        let Some(size) = self.wanted_size.take().map(|size| size.as_vec2()) else { return };
        let monitor = display.primary_monitor().or_else(|| display.available_monitors().next());
        let room = monitor.map_or(size, |monitor| MOST_OF_A_MONITOR * Vec2::from(<[f32; 2]>::from(monitor.size())));
        let UVec2 { x, y } = (size * (room / size).min_element().min(1.0)).as_uvec2().max(UVec2::ONE);
        let attributes = Window::default_attributes().with_title("Tidewater").with_inner_size(PhysicalSize::new(x, y));
        self.opened = Some(display.create_window(attributes));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Resized(_) => self.was_resized = true,
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closed = true,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                self.is_closed |= event.logical_key == Key::Named(NamedKey::Escape);
            }
            _ => {}
        }
    }
}
