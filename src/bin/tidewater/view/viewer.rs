//! An open window: its events and its frames.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::UVec2;
use tidewater::{
    sample::{device::Host, renderer::Screen},
    scene::{Scene, Show},
};
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::ModifiersState,
    window::Window,
};

use super::{
    commands::{Command, Departure},
    painter::Painter,
    panel::Panel,
    state::State,
    steering::Steering,
    swapchain::{Drawn, Swapchain},
};

/// The most seconds that the scene's clock moves in a frame, so that it waits while the window is hidden.
const LONGEST_STEP: f64 = 0.25;
/// How often a still window looks in on work that is under way.
const GLANCE: Duration = Duration::from_millis(100);

pub struct Viewer {
    panel: Panel,
    input: egui_winit::State,
    painter: Painter,
    screen: Option<Screen>,
    swapchain: Swapchain,
    window: Arc<Window>,
    title: String,
    steering: Steering,
    modifiers: ModifiersState,
    /// Keys' commands that wait for the next frame, in which the panel takes what was typed before them.
    waiting: Vec<Command>,
    /// When the last frame began, if the next was asked for at once.
    last_frame: Option<Instant>,
    alarm: Option<Instant>,
    is_covered: bool,
}

impl Viewer {
    pub fn new(host: &mut Host, window: Arc<Window>) -> Result<Self> {
        let (panel, scale) = (Panel::new(host), window.scale_factor() as f32);
        let (context, root) = (panel.context().clone(), egui::ViewportId::ROOT);
        window.request_redraw();
        Ok(Self {
            input: egui_winit::State::new(context, root, &window, Some(scale), None, Some(Painter::WIDEST)),
            panel,
            painter: Painter::default(),
            screen: None,
            swapchain: Swapchain::new(host, window.clone())?,
            window,
            title: String::new(),
            steering: Steering::default(),
            modifiers: ModifiersState::empty(),
            waiting: Vec::new(),
            last_frame: None,
            alarm: None,
            is_covered: false,
        })
    }

    /// When a still window next wants to be woken.
    pub fn alarm(&self) -> Option<Instant> {
        self.alarm
    }

    pub fn wake(&mut self) {
        self.alarm = None;
        self.window.request_redraw();
    }

    pub fn handle(&mut self, host: &mut Host, state: &mut State<'_>, event: &WindowEvent) -> Result<()> {
        match event {
            WindowEvent::RedrawRequested => return self.draw(host, state),
            WindowEvent::CloseRequested => {
                state.obey(host, Command::AskToLeave(Departure::Close))?;
                if !state.is_closing {
                    // The question has to be seen.
                    self.window.set_minimized(false);
                    self.window.focus_window();
                }
            }
            WindowEvent::Resized(_) => self.swapchain.mark_stale(),
            WindowEvent::Occluded(is_covered) => self.is_covered = *is_covered,
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::DroppedFile(file) => state.obey(host, Command::Load(file.clone()))?,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let Some(command) = self.command_of(event, state) {
                    self.window.request_redraw();
                    return self.take(host, state, command);
                }
            }
            _ => {}
        }
        if let Some(pixel) = self.steering.handle(event, self.modifiers, &self.panel, state) {
            state.obey(host, Command::Splash(pixel))?;
        }
        // The panel has nothing to add about when to draw: any event may change what it shows.
        let _ = self.input.on_window_event(&self.window, event);
        self.window.request_redraw();
        Ok(())
    }

    fn command_of(&self, key: &KeyEvent, state: &State<'_>) -> Option<Command> {
        if let Some(question) = state.questions.front() {
            let is_plain = (self.modifiers - ModifiersState::SHIFT).is_empty();
            return question.answer_for(key).filter(|_| is_plain).map(Command::Answer);
        }
        Command::of_key(key, self.modifiers).filter(|command| match command {
            Command::Save(_) | Command::AskForName => true,
            // A field has an undo of its own.
            Command::Undo | Command::Redo => !self.panel.is_typing(),
            _ => !self.panel.has_keyboard(),
        })
    }

    /// A key's command comes after all the input that came before it.
    fn take(&mut self, host: &mut Host, state: &mut State<'_>, command: Command) -> Result<()> {
        let unread = &mut self.input.egui_input_mut().events;
        if self.panel.is_typing() && state.questions.is_empty() {
            // Enter ends the typing, so that a number that is half typed is saved too.
            let (key, modifiers) = (egui::Key::Enter, egui::Modifiers::NONE);
            let enter = |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            unread.extend([enter(true), enter(false)]);
        }
        let is_edit = |event: &egui::Event| match event {
            egui::Event::Key { pressed, .. } => *pressed,
            _ => matches!(event, egui::Event::Text(_) | egui::Event::PointerButton { .. }),
        };
        if self.waiting.is_empty() && !unread.iter().any(is_edit) {
            return state.obey(host, command);
        }
        self.waiting.push(command);
        Ok(())
    }

    fn draw(&mut self, host: &mut Host, state: &mut State<'_>) -> Result<()> {
        let (now, last_frame) = (Instant::now(), self.last_frame.take());
        let size = UVec2::from(<[u32; 2]>::from(self.window.inner_size()));
        if self.is_covered || size.min_element() == 0 || self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        let seconds = last_frame.map_or(0.0, |last| (now - last).as_secs_f64());
        self.steering.fly(state, seconds.min(LONGEST_STEP));
        self.panel.timings.note(host, seconds);

        let (mut output, mut commands) = self.panel.run(self.input.take_egui_input(&self.window), state);
        commands.append(&mut self.waiting);
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        let mut delay = output.viewport_output.values().map(|it| it.repaint_delay).min().unwrap_or(Duration::MAX);
        self.painter.take(self.panel.context(), output);
        if !commands.is_empty() {
            delay = Duration::ZERO;
        }
        commands.into_iter().try_for_each(|command| state.obey(host, command))?;
        let is_held = self.panel.context().egui_is_using_pointer();
        if !state.is_paused && !self.panel.is_scrubbing {
            state.frame.time += seconds.min(LONGEST_STEP);
            self.steering.held_click().map_or(Ok(()), |pixel| state.live.pour(&state.frame, pixel))?;
        }
        let (was_busy, before) = (state.is_busy(), (state.editor.has_edits(), state.questions.len()));
        state.update(host, is_held)?;
        if before != (state.editor.has_edits(), state.questions.len()) {
            delay = Duration::ZERO;
        }

        // A frame that changes anything is followed by another, which starts any work that the change has left.
        let was_behind = state.live.is_behind(&state.frame);
        let drawn = self.present(host, state)?;
        self.name_window(state);
        let is_moving = !state.is_paused || self.steering.is_flying() || was_behind;
        match drawn {
            Drawn::NoArea => {}
            Drawn::Shown if !is_moving && !delay.is_zero() && was_busy == state.is_busy() => {
                self.alarm = now.checked_add(if was_busy { delay.min(GLANCE) } else { delay });
            }
            Drawn::Shown if state.live.shown().is_none() => self.alarm = Some(now + GLANCE),
            _ => {
                self.last_frame = Some(now);
                self.window.request_redraw();
            }
        }
        Ok(())
    }

    fn present(&mut self, host: &mut Host, state: &mut State<'_>) -> Result<Drawn> {
        let is_final = |scene: &Scene| state.frame.show == Show::Final || !scene.kind.has_debug_views();
        let smooth = state.live.shown().is_some_and(|scene| scene.display.smooth_edges && is_final(scene));
        self.swapchain.set_vsync(state.vsync);
        self.swapchain.draw(host, |recorder, target| {
            state.frame.size = target.size;
            let fitting = self.screen.take().filter(|screen| screen.format() == target.format);
            let screen = self.screen.insert(fitting.map_or_else(|| Screen::new(recorder.gpu(), target.format), Ok)?);
            let overlays = self.painter.overlays(recorder, target.size)?;
            let picture = state.live.record(recorder, &state.frame)?;
            Ok(screen.draw(recorder, picture, target, smooth, &overlays)?)
        })
    }

    fn name_window(&mut self, state: &State<'_>) {
        if state.live.is_opening() {
            return;
        }
        let edited = if state.editor.has_edits() { " (edited)" } else { "" };
        let title = format!("Tidewater: {}{edited}", state.name().display());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
