//! What the viewer shows, and what it does when it is told to.

mod files;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, ensure};
use tidewater::{
    sample::{
        device::Host,
        renderer::live::{self, Live},
    },
    scene::{Camera, Frame, file::BuiltIn},
};
use winit::event_loop::EventLoopProxy;

use super::{
    View,
    commands::{Command, Departure},
    document::Document,
    dropped,
    editor::{self, Editor},
    history::History,
    questions::Question,
    save,
    watch::Watch,
};
use crate::{
    options::{self, Options, PICTURE_SIZE},
    report,
};

/// Seconds in one step of the clock.
const STEP: f64 = 1.0 / 60.0;
/// Seconds that a stopped clock moves on by after a shot's last keyframe, ready for the next.
const KEYFRAME_SPACING: f64 = 3.0;
/// A keyframe's time is rounded to the hundredths that the clock shows.
const TICKS_A_SECOND: f64 = 100.0;

pub struct State<'a> {
    pub live: Live,
    pub editor: Editor,
    /// The first is the one that is open.
    pub questions: VecDeque<Question>,
    /// The scene files that have been opened or saved.
    pub files: Vec<PathBuf>,
    pub frame: Frame,
    pub is_paused: bool,
    pub flies: bool,
    pub vsync: bool,
    pub shows_panel: bool,
    pub shows_keys: bool,
    pub is_closing: bool,
    /// Why a file could not be read or written. [`Live::problem`] has the scene's own.
    pub problem: Option<String>,
    /// Good news, and when it came.
    pub notice: Option<(String, Instant)>,
    /// The document of the scene that is drawn, while another is being opened.
    outgoing: Option<Document>,
    said: Option<String>,
    watch: Watch,
    #[cfg(feature = "shaderc")]
    shaders: super::shaders::Shaders,
    view: &'a View,
    options: &'a Options,
}

impl<'a> State<'a> {
    pub fn new(view: &'a View, options: &'a Options, document: Document, waker: EventLoopProxy<()>) -> Self {
        let mut state = Self {
            live: Live::default(),
            editor: Editor::new(document),
            questions: VecDeque::new(),
            files: Vec::new(),
            frame: options.frame(PICTURE_SIZE),
            is_paused: view.paused,
            flies: false,
            vsync: !view.no_vsync,
            shows_panel: !view.no_panel,
            shows_keys: false,
            is_closing: false,
            problem: None,
            notice: None,
            outgoing: None,
            said: None,
            #[cfg(feature = "shaderc")]
            shaders: super::shaders::Shaders::new(view.shaders.as_deref(), waker.clone()),
            watch: Watch::new(notify::RecursiveMode::NonRecursive, waker),
            view,
            options,
        };
        state.live.open(state.editor.edited().clone());
        state.list_file();
        state
    }

    /// The built-in name or the file of the scene that is open.
    pub fn name(&self) -> &Path {
        &self.editor.document.name
    }

    pub fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        self.editor.steer(self.live.scene(), change);
    }

    /// Whether something is under way that will change the window.
    pub fn is_busy(&self) -> bool {
        #[cfg(feature = "shaderc")]
        if self.shaders.is_busy() {
            return true;
        }
        self.live.work().is_some() || self.watch.is_busy()
    }

    /// Follows the files and the edits. With `wait`, as while a slider is held, the step that is being made goes on
    /// and nothing slow is started.
    pub fn update(&mut self, host: &mut Host, wait: bool) -> Result<()> {
        if !wait {
            self.editor.record(self.live.scene());
        }
        self.watch.follow(options::inputs(&self.editor.document.name, self.live.scene()));
        for changed in self.watch.changes() {
            if changed != self.name() {
                self.live.read_again();
            } else if let Err(error) = self.follow_file().map_err(|error| error.to_string()) {
                // A save that has just failed for this reason says more.
                self.problem = self.problem.take().filter(|known| known.ends_with(&error)).or(Some(error));
            }
        }
        #[cfg(feature = "shaderc")]
        match self.shaders.update(host.gpu()) {
            Some(Ok(())) => {
                self.problem = None;
                self.live.read_again();
            }
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        let camera = self.live.scene().camera.clone();
        let outcome = self.live.update(host, &self.frame, wait);
        self.editor.note_steering(&camera, &self.live.scene().camera);
        outcome?;
        if !self.live.is_opening() {
            self.outgoing = None;
        }
        let problem = self.problem.clone().or_else(|| self.live.problem().map(ToString::to_string));
        if problem != self.said {
            problem.iter().for_each(|problem| report::say(&format!("warning: {problem}")));
            self.said = problem;
        }
        Ok(())
    }

    /// A command that fails says so in the window. Only what ends the viewer is an error.
    pub fn obey(&mut self, host: &mut Host, command: Command) -> Result<()> {
        self.editor.record(self.live.scene());
        let outcome = self.try_to_obey(host, command);
        self.editor.record(self.live.scene());
        match outcome {
            Err(error) if error.downcast_ref().is_some_and(live::is_fatal) => return Err(error),
            Err(error) => self.problem = Some(error.to_string()),
            Ok(()) => {}
        }
        Ok(())
    }

    fn try_to_obey(&mut self, host: &mut Host, command: Command) -> Result<()> {
        match command {
            Command::Escape if self.shows_keys => self.shows_keys = false,
            Command::Escape => self.ask_to_leave(Departure::Close)?,
            Command::AskToLeave(departure) => self.ask_to_leave(departure)?,
            Command::Leave(departure) => self.leave(departure)?,
            Command::Answer(index) => {
                let answer = self.questions.pop_front().and_then(|question| question.answers().into_iter().nth(index));
                answer.and_then(|answer| answer.command).map_or(Ok(()), |command| self.try_to_obey(host, command))?;
            }
            Command::Pause => self.is_paused ^= true,
            Command::Step(steps) => {
                (self.is_paused, self.frame.time) = (true, self.frame.time + STEP * f64::from(steps))
            }
            Command::Rewind => {
                self.frame.time = self.options.time;
                self.live.follow_keyframes();
            }
            Command::Fly => self.flies ^= true,
            Command::Vsync => self.vsync ^= true,
            Command::Panel => self.shows_panel ^= true,
            Command::Keys => self.shows_keys ^= true,
            Command::Show(show) => self.frame.show = show,
            Command::ResetCamera => {
                self.editor.stop_steering(self.live.scene());
                self.live.follow_keyframes();
            }
            Command::Keyframe => self.add_keyframe()?,
            Command::AskToReset if self.editor.has_edits() => self.ask(Question::Reset),
            Command::AskToReset => {}
            Command::TakeFile => self.editor.replace(self.live.scene(), self.editor.document.scene.clone()),
            Command::Reload(keep) => self.reload(keep)?,
            Command::Undo => self.travel(History::before, History::undo)?,
            Command::Redo => self.travel(History::after, History::redo)?,
            Command::GoBack => {
                self.live.go_back();
                if let Some(document) = self.outgoing.take() {
                    self.editor.return_to(document, self.live.scene());
                }
            }
            Command::Splash(pixel) => self.live.splash(host.gpu(), &self.frame, pixel)?,
            Command::NextScene(steps) => {
                let built_in = BuiltIn::ALL.iter().map(|scene| PathBuf::from(scene.name));
                let all: Vec<_> = built_in.chain(self.files.iter().cloned()).collect();
                let index = all.iter().position(|name| name == self.name()).unwrap_or_default() as i32 + steps;
                self.ask_to_leave(Departure::Open(all[index.rem_euclid(all.len() as i32) as usize].clone()))?;
            }
            Command::Load(file) if dropped::is_scene(&file) => self.ask_to_leave(Departure::Open(file))?,
            Command::Load(file) if dropped::needs_a_role(self.live.scene(), &file) => {
                self.questions.push_back(Question::Mesh(file));
            }
            Command::Load(file) => dropped::put_into(self.live.scene(), &file)?,
            Command::Place(file, role) => dropped::place(self.live.scene(), &file, role)?,
            Command::Screenshot => {
                let file = save::screenshot(host, &mut self.live, &self.frame, &self.editor.document.name)?;
                self.announce(format!("Saved {}", file.display()));
            }
            Command::Save(then) => self.save(then)?,
            Command::SaveAs(name, then) => self.save_as(name, then)?,
            Command::AskForName => self.ask_for_name(None),
        }
        Ok(())
    }

    /// Keeps the camera as it stands, at the clock's time.
    fn add_keyframe(&mut self) -> Result<()> {
        ensure!(self.live.scene().kind.uses("camera"), "a 2D scene has no camera to keep in a keyframe");
        self.steer(|camera| *camera = editor::rounded(camera));
        let (scene, time) = (self.live.scene(), (self.frame.time * TICKS_A_SECOND).round() / TICKS_A_SECOND);
        let mut keys = vec!["camera.position", "camera.target", "camera.field_of_view"];
        keys.extend((scene.camera.roll != 0.0 || scene.is_keyed("camera.roll")).then_some("camera.roll"));
        let is_last = scene.last_keyframe_time().is_none_or(|last| last < time);
        scene.add_keyframe(time, &keys)?;
        if self.is_paused {
            self.frame.time = if is_last { time + KEYFRAME_SPACING } else { time };
        }
        self.announce(format!("Kept the camera as a keyframe at {time} s"));
        Ok(())
    }

    /// It takes the place of any question of its kind.
    fn ask(&mut self, question: Question) {
        self.questions.retain(|other| std::mem::discriminant(other) != std::mem::discriminant(&question));
        self.questions.push_front(question);
    }

    fn announce(&mut self, notice: String) {
        report::say(&notice);
        self.notice = Some((notice, Instant::now()));
    }
}
