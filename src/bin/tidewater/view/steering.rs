//! The mouse and the keys that move the camera.

use std::collections::HashSet;

use glam::{DVec2, DVec3, Vec2};
use winit::{
    event::{MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
};

use super::{orbit, panel::Panel, state::State};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;
/// A press that moves less than this many pixels is a click.
const SLIP: f64 = 4.0;
/// By their place on the keyboard, whatever its layout: to the right, up and ahead.
const MOVES: [(KeyCode, DVec3); 6] = [
    (KeyCode::KeyW, DVec3::Z),
    (KeyCode::KeyS, DVec3::NEG_Z),
    (KeyCode::KeyA, DVec3::NEG_X),
    (KeyCode::KeyD, DVec3::X),
    (KeyCode::KeyQ, DVec3::NEG_Y),
    (KeyCode::KeyE, DVec3::Y),
];

#[derive(Default)]
pub struct Steering {
    cursor: DVec2,
    /// The button that went down on the picture, and where, until it has moved too far for a click.
    held: Option<(MouseButton, Option<DVec2>)>,
    keys: HashSet<KeyCode>,
    is_hurried: bool,
}

impl Steering {
    /// Returns the pixel of a click on the picture.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        modifiers: ModifiersState,
        panel: &Panel,
        state: &mut State<'_>,
    ) -> Option<Vec2> {
        self.is_hurried = modifiers.shift_key();
        match event {
            WindowEvent::Focused(false) => (self.held, self.keys) = Default::default(),
            WindowEvent::KeyboardInput { event, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                let is_free = !panel.has_keyboard() && state.questions.is_empty();
                let is_ours = is_free && (modifiers - ModifiersState::SHIFT).is_empty();
                if event.state.is_pressed() && is_ours && MOVES.iter().any(|&(known, _)| known == key) {
                    self.keys.insert(key);
                } else {
                    self.keys.remove(&key);
                }
            }
            WindowEvent::MouseInput { state: button_state, button, .. } if button_state.is_pressed() => {
                self.held = (!panel.takes_pointer_at(self.cursor.as_vec2())).then_some((*button, Some(self.cursor)));
            }
            WindowEvent::MouseInput { .. } => {
                let (MouseButton::Left, Some(click)) = self.held.take()? else { return None };
                return Some(click.as_vec2());
            }
            WindowEvent::CursorMoved { position, .. } => self.drag_to(DVec2::new(position.x, position.y), state),
            WindowEvent::MouseWheel { delta, .. } if !panel.takes_pointer_at(self.cursor.as_vec2()) => {
                let notches = match *delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_A_NOTCH,
                };
                if state.flies {
                    self.go(state, 0.25 * notches * DVec3::Z);
                } else {
                    state.steer(|camera| orbit::zoom(camera, notches));
                }
            }
            _ => {}
        }
        None
    }

    /// The pixel of a click that is being held.
    pub fn held_click(&self) -> Option<Vec2> {
        self.held.filter(|&(button, _)| button == MouseButton::Left)?.1.map(|click| click.as_vec2())
    }

    pub fn is_flying(&self) -> bool {
        !self.keys.is_empty()
    }

    /// Moves the camera as the keys that are down say.
    pub fn fly(&self, state: &mut State<'_>, seconds: f64) {
        if self.is_flying() {
            let way: DVec3 = MOVES.iter().filter(|(key, _)| self.keys.contains(key)).map(|(_, way)| way).sum();
            self.go(state, seconds * way.normalize_or_zero());
        }
    }

    /// Near the water the camera is slow enough to stop on the waterline, and higher up it covers ground.
    fn go(&self, state: &mut State<'_>, seconds: DVec3) {
        let scene = state.live.scene();
        let level =
            scene.lakes.first().filter(|_| scene.sea_level().is_none()).map_or(scene.sea.level, |lake| lake.level);
        let speed = (4.0 + (scene.camera.position.y - level).abs()) * if self.is_hurried { 5.0 } else { 1.0 };
        state.steer(|camera| orbit::fly(camera, speed * seconds));
    }

    fn drag_to(&mut self, cursor: DVec2, state: &mut State<'_>) {
        let before = std::mem::replace(&mut self.cursor, cursor);
        let Some((button, click)) = &mut self.held else { return };
        if click.is_some_and(|click| click.distance(cursor) < SLIP) {
            return;
        }
        let drag = (cursor - click.take().unwrap_or(before)) / f64::from(state.frame.size.y);
        let gesture = match button {
            MouseButton::Left if state.flies => orbit::look,
            MouseButton::Left => orbit::turn,
            _ => orbit::pan,
        };
        state.steer(|camera| gesture(camera, drag));
    }
}
