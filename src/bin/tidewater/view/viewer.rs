//! An open window: its events and its frames.

use std::{ops::ControlFlow, sync::Arc, time::Instant};

use anyhow::Result;
use glam::DVec2;
use tidewater::scene::{Frame, Renderer, Scene, Screen, Show, camera::Camera, host::Host};
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, NamedKey},
    window::Window,
};

use super::{orbit, swapchain::Swapchain};

/// The most seconds that the scene's clock moves in a frame, so that it waits while the window is hidden.
const LONGEST_STEP: f64 = 0.25;
/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;

pub struct Viewer {
    renderer: Renderer,
    screen: Screen,
    swapchain: Swapchain,
    window: Arc<Window>,
    scene: Scene,
    home: Camera,
    frame: Frame,
    last_drawn: Instant,
    paused: bool,
    hidden: bool,
    cursor: Option<DVec2>,
    held: Option<MouseButton>,
}

impl Viewer {
    pub fn new(
        host: &Host,
        window: Arc<Window>,
        renderer: Renderer,
        scene: Scene,
        frame: Frame,
        paused: bool,
    ) -> Result<Self> {
        let swapchain = Swapchain::new(host, window.clone())?;
        window.request_redraw();
        Ok(Self {
            renderer,
            screen: Screen::new(host.gpu(), swapchain.format())?,
            swapchain,
            window,
            home: scene.camera.clone(),
            scene,
            frame,
            last_drawn: Instant::now(),
            paused,
            hidden: false,
            cursor: None,
            held: None,
        })
    }

    /// Breaks when the window should close.
    pub fn handle(&mut self, host: &mut Host, event: WindowEvent) -> Result<ControlFlow<()>> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return Ok(ControlFlow::Break(())),
            WindowEvent::RedrawRequested => return self.draw(host).map(ControlFlow::Continue),
            WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key, state: ElementState::Pressed, repeat: false, .. },
                is_synthetic: false,
                ..
            } => match logical_key.as_ref() {
                Key::Named(NamedKey::Escape) => return Ok(ControlFlow::Break(())),
                Key::Named(NamedKey::Space) => (self.paused, self.last_drawn) = (!self.paused, Instant::now()),
                Key::Character("r" | "R") => self.scene.camera = self.home.clone(),
                _ => {}
            },
            WindowEvent::Resized(_) => self.swapchain.mark_stale(),
            WindowEvent::Occluded(hidden) => self.hidden = hidden,
            WindowEvent::Focused(false) => self.held = None,
            WindowEvent::Focused(true) => {}
            WindowEvent::MouseInput { state, button, .. } => self.held = state.is_pressed().then_some(button),
            WindowEvent::CursorMoved { position, .. } => self.drag_to(DVec2::new(position.x, position.y)),
            WindowEvent::MouseWheel { delta, .. } => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
                };
                orbit::zoom(&mut self.scene.camera, notches);
            }
            _ => return Ok(ControlFlow::Continue(())),
        }
        self.window.request_redraw();
        Ok(ControlFlow::Continue(()))
    }

    fn drag_to(&mut self, cursor: DVec2) {
        let Some(before) = self.cursor.replace(cursor) else { return };
        let drag = (cursor - before) / f64::from(self.frame.size.y);
        match self.held {
            Some(MouseButton::Left) => orbit::turn(&mut self.scene.camera, drag),
            Some(MouseButton::Right | MouseButton::Middle) => orbit::pan(&mut self.scene.camera, drag),
            _ => {}
        }
    }

    fn draw(&mut self, host: &mut Host) -> Result<()> {
        if self.hidden {
            return Ok(());
        }
        let elapsed = std::mem::replace(&mut self.last_drawn, Instant::now()).elapsed();
        if !self.paused {
            self.frame.time += elapsed.as_secs_f64().min(LONGEST_STEP);
        }
        let smooth = self.scene.display.smooth_edges && self.frame.show == Show::Final;
        let has_area = self.swapchain.draw(host, |recorder, target| {
            self.frame.size = target.size;
            let picture = self.renderer.record(recorder, &self.scene, &self.frame)?;
            Ok(self.screen.draw(recorder, picture, target, smooth)?)
        })?;
        // A still or minimised window waits for its next event.
        if has_area && (!self.paused || self.swapchain.is_stale()) {
            self.window.request_redraw();
        }
        Ok(())
    }
}
