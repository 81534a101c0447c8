//! What the viewer shows, and what it does when it is told to.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Result;
use tidewater::{
    sample::{
        device::Host,
        renderer::live::{self, Live},
    },
    scene::{
        Frame, Scene,
        file::{self, BuiltIn},
    },
};
use winit::event_loop::EventLoopProxy;

use super::{View, commands::Command, dropped, save, watch::Watch};
use crate::{
    options::{self, Options, PICTURE_SIZE},
    report,
};

/// Seconds in one step of the clock.
const STEP: f64 = 1.0 / 60.0;

pub struct State<'a> {
    pub live: Live,
    /// A built-in name or a file: that of the scene that is wanted, and that of the one that is drawn.
    pub name: PathBuf,
    pub shown_name: Option<PathBuf>,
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
    /// The scene as its file has it, and that of the scene that is drawn.
    as_read: Scene,
    shown_as_read: Scene,
    said: Option<String>,
    watch: Watch,
    #[cfg(feature = "shaderc")]
    shaders: super::shaders::Shaders,
    view: &'a View,
    options: &'a Options,
}

impl<'a> State<'a> {
    pub fn new(view: &'a View, options: &'a Options, scene: Scene, waker: EventLoopProxy<()>) -> Self {
        let mut state = Self {
            live: Live::default(),
            name: PathBuf::new(),
            shown_name: None,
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
            as_read: Scene::default(),
            shown_as_read: Scene::default(),
            said: None,
            #[cfg(feature = "shaderc")]
            shaders: super::shaders::Shaders::new(view.shaders.as_deref(), waker.clone()),
            watch: Watch::new(notify::RecursiveMode::NonRecursive, waker),
            view,
            options,
        };
        state.open(&view.scene, scene);
        state
    }

    /// Whether something is under way that will change the window.
    pub fn is_busy(&self) -> bool {
        #[cfg(feature = "shaderc")]
        if self.shaders.is_busy() {
            return true;
        }
        self.live.work().is_some() || self.watch.is_busy()
    }

    /// Follows the files and the edits. With `wait`, nothing slow is started.
    pub fn update(&mut self, host: &mut Host, wait: bool) -> Result<()> {
        self.watch.follow(options::inputs(&self.name, self.live.scene()));
        for changed in self.watch.changes() {
            if changed == self.name { self.reload() } else { self.live.read_again() }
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
        self.live.update(host, &self.frame, wait)?;
        if !self.live.is_opening() {
            self.shown_name = Some(self.name.clone());
            self.shown_as_read.clone_from(&self.as_read);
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
        match self.try_to_obey(host, command) {
            Err(error) if error.downcast_ref().is_some_and(live::is_fatal) => return Err(error),
            Err(error) => self.problem = Some(error.to_string()),
            Ok(()) => {}
        }
        Ok(())
    }

    fn try_to_obey(&mut self, host: &mut Host, command: Command) -> Result<()> {
        match command {
            Command::Close if self.shows_keys => self.shows_keys = false,
            Command::Close => self.is_closing = true,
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
                self.live.scene().camera = self.as_read.camera.clone();
                self.live.follow_keyframes();
            }
            Command::ResetSettings => self.take_all_but_the_camera(self.as_read.clone()),
            Command::GoBack => {
                self.live.go_back();
                self.as_read.clone_from(&self.shown_as_read);
                self.name = self.shown_name.clone().unwrap_or_default();
            }
            Command::Splash(pixel) => self.live.splash(host.gpu(), &self.frame, pixel)?,
            Command::Open(name) => self.open(&name, self.read(&name)?),
            Command::NextScene(steps) => {
                let built_in = BuiltIn::ALL.iter().map(|scene| PathBuf::from(scene.name));
                let all: Vec<_> = built_in.chain(self.files.iter().cloned()).collect();
                let index = all.iter().position(|name| *name == self.name).unwrap_or_default() as i32 + steps;
                let name = &all[index.rem_euclid(all.len() as i32) as usize];
                self.open(name, self.read(name)?);
            }
            Command::Load(file) if dropped::is_scene(&file) => self.open(&file, self.read(&file)?),
            Command::Load(file) => dropped::put_into(self.live.scene(), &file)?,
            Command::Screenshot => {
                let file = save::screenshot(host, &mut self.live, &self.frame, &self.name)?;
                self.announce_saved(&file);
            }
            Command::Save => {
                let file = save::scene(self.live.scene(), &self.name)?;
                self.announce_saved(&file);
                self.files.push(file);
            }
        }
        Ok(())
    }

    /// The file options belong to the scene on the command line, and `--set` holds for every scene.
    fn read(&self, name: &Path) -> Result<Scene> {
        if name == self.view.scene {
            return self.options.scene(name);
        }
        let mut scene = file::open(name)?;
        self.options.set.iter().try_for_each(|assignment| file::set(&mut scene, assignment))?;
        Ok(scene)
    }

    fn open(&mut self, name: &Path, scene: Scene) {
        if name.to_str().and_then(BuiltIn::find).is_none() && !self.files.iter().any(|known| known == name) {
            self.files.push(name.to_owned());
        }
        (self.name, self.as_read, self.problem) = (name.to_owned(), scene.clone(), None);
        self.live.open(scene);
    }

    /// The camera stays where it has been taken, unless the edit moved it.
    fn reload(&mut self) {
        match self.read(&self.name) {
            Ok(scene) => {
                if scene.camera != self.as_read.camera {
                    self.live.scene().camera = scene.camera.clone();
                }
                self.take_all_but_the_camera(scene.clone());
                (self.as_read, self.problem) = (scene, None);
            }
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    fn take_all_but_the_camera(&mut self, scene: Scene) {
        let wanted = self.live.scene();
        *wanted = Scene { camera: wanted.camera.clone(), ..scene };
    }

    fn announce_saved(&mut self, file: &Path) {
        let notice = format!("Saved {}", file.display());
        report::say(&notice);
        self.notice = Some((notice, Instant::now()));
    }
}
