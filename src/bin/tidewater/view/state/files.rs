//! Opening, reloading and saving the scene's file, none of which loses an edit without asking.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use tidewater::scene::file;

use super::State;
use crate::{
    report,
    view::{
        commands::{Departure, Keep},
        document::Document,
        dropped,
        editor::Version,
        history::History,
        questions::Question,
        save,
    },
};

impl State<'_> {
    pub(super) fn ask_to_leave(&mut self, departure: Departure) -> Result<()> {
        if !self.editor.has_edits() {
            return self.leave(departure);
        }
        self.ask(Question::Leave(departure));
        Ok(())
    }

    pub(super) fn leave(&mut self, departure: Departure) -> Result<()> {
        match departure {
            Departure::Close => self.is_closing = true,
            Departure::Open(name) => {
                let document = self.read(&name)?;
                self.begin_opening();
                self.live.open(document.scene.clone());
                self.editor.open(document);
                self.list_file();
            }
        }
        Ok(())
    }

    /// Undoes or redoes a step. One that changed the scene's file opens the other again, with the edits that it had.
    pub(super) fn travel(
        &mut self,
        next: fn(&History<Version>) -> Option<&Version>,
        go: fn(&mut History<Version>),
    ) -> Result<()> {
        if let Some(other) = next(&self.editor.history).filter(|version| version.name != self.name()).cloned() {
            let document = self.read(&other.name)?;
            self.begin_opening();
            self.editor.document = document;
            self.live.open(other.scene);
        }
        self.editor.travel(self.live.scene(), go);
        Ok(())
    }

    /// Takes up what something else has written to the file. Returns false if that had to be asked about.
    pub(super) fn follow_file(&mut self) -> Result<bool> {
        if file::read(self.name())? == self.editor.document.text {
            self.problem = None;
            return Ok(true);
        }
        let scene = self.read(self.name())?.scene;
        self.editor.record(self.live.scene());
        if !self.editor.has_edits() {
            self.reload(Keep::Theirs)?;
        } else if scene == self.editor.document.scene || scene == *self.editor.edited() {
            self.reload(Keep::Ours)?;
        } else {
            self.problem = None;
            if !self.questions.contains(&Question::Reload) {
                self.questions.push_back(Question::Reload);
            }
            return Ok(false);
        }
        Ok(true)
    }

    pub(super) fn reload(&mut self, keep: Keep) -> Result<()> {
        let (document, ours) = (self.read(self.name())?, self.editor.edited());
        let scene = match keep {
            Keep::Both => file::merged(&self.editor.document.scene, ours, &document.scene)?,
            Keep::Theirs => document.scene.clone(),
            Keep::Ours => ours.clone(),
        };
        (self.editor.document, self.problem) = (document, None);
        self.editor.replace(self.live.scene(), scene);
        Ok(())
    }

    pub(super) fn save(&mut self, then: Option<Departure>) -> Result<()> {
        if self.editor.document.is_built_in() {
            self.ask_for_name(then);
            return Ok(());
        }
        if self.editor.document.is_stale() {
            let is_settled = self
                .follow_file()
                .map_err(|error| anyhow!("not saved, since the file has changed; mend it or use Save as. {error}"))?;
            ensure!(is_settled, "not saved, since the file has changed");
        }
        let scene = self.editor.record_for_saving(self.live.scene());
        self.editor.document.save(&scene).map_err(|error| anyhow!("not saved: {error}"))?;
        self.finish_saving(then)
    }

    pub(super) fn ask_for_name(&mut self, then: Option<Departure>) {
        let typed = save::free_name(self.name(), "toml").display().to_string();
        self.ask(Question::Name { typed, problem: None, then });
    }

    /// Asks again if the name will not do.
    pub(super) fn save_as(&mut self, typed: String, then: Option<Departure>) -> Result<()> {
        match self.save_under(typed.trim()) {
            Ok(()) => self.finish_saving(then),
            Err(error) => {
                report::say(&format!("warning: {error}"));
                self.ask(Question::Name { typed, problem: Some(error.to_string()), then });
                Ok(())
            }
        }
    }

    /// Keeps the edits in a new file when the viewer ends with no chance to ask.
    pub fn rescue(&mut self) {
        self.editor.record(self.live.scene());
        if !self.is_closing && self.editor.has_edits() {
            let name = save::free_name(self.name(), "toml");
            let scene = self.editor.record_for_saving(self.live.scene());
            report::say(&match self.editor.document.save_as(&scene, &name) {
                Ok(()) => format!("Saved your edits as {}", name.display()),
                Err(error) => format!("warning: your edits could not be saved: {error}"),
            });
        }
    }

    pub(super) fn list_file(&mut self) {
        if !self.editor.document.is_built_in() && !self.files.contains(&self.editor.document.name) {
            self.files.push(self.name().to_owned());
        }
    }

    fn save_under(&mut self, typed: &str) -> Result<()> {
        ensure!(!typed.is_empty() && !typed.ends_with(std::path::is_separator), "the file needs a name");
        let name =
            PathBuf::from(if dropped::is_scene(typed.as_ref()) { typed.into() } else { format!("{typed}.toml") });
        let old = self.name().to_owned();
        let scene = self.editor.record_for_saving(self.live.scene());
        self.editor.document.save_as(&scene, &name)?;
        self.editor.rename(&old);
        self.list_file();
        Ok(())
    }

    fn finish_saving(&mut self, then: Option<Departure>) -> Result<()> {
        self.problem = None;
        self.questions.retain(|question| *question != Question::Reload);
        self.announce(format!("Saved {}", self.name().display()));
        then.map_or(Ok(()), |departure| self.leave(departure))
    }

    /// What was asked about the scene that is left no longer matters.
    fn begin_opening(&mut self) {
        self.outgoing.get_or_insert_with(|| self.editor.document.clone());
        self.questions.retain(|question| matches!(question, Question::Mesh(_)));
        self.problem = None;
    }

    /// The file options belong to the scene on the command line, and `--set` holds for every scene, until it is saved.
    fn read(&self, name: &Path) -> Result<Document> {
        if name == self.name() && self.editor.document.was_saved {
            return Ok(Document { was_saved: true, ..Document::read(name, || Ok(file::open(name)?))? });
        }
        Document::read(name, || {
            if name == self.view.scene {
                return self.options.scene(name);
            }
            let mut scene = file::open(name)?;
            self.options.set.iter().try_for_each(|assignment| file::set(&mut scene, assignment))?;
            Ok(scene)
        })
    }
}
