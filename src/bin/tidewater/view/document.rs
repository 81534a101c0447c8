//! The scene that is open, as its file has it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use tidewater::scene::{
    Scene,
    file::{self, BuiltIn},
};

use super::save;
use crate::output::Output;

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Default)]
pub struct Document {
    /// A built-in name or a file.
    pub name: PathBuf,
    /// What was read or saved last.
    pub text: String,
    /// What that says, as the command line changes it.
    pub scene: Scene,
    /// Whether the viewer has written it. It then holds what the command line gave, which no longer overrules it.
    pub was_saved: bool,
}

impl Document {
    /// The text is read first, so that a change between the two shows as one that has yet to be taken up.
    pub fn read(name: &Path, scene: impl FnOnce() -> Result<Scene>) -> Result<Self> {
        Ok(Self { name: name.to_owned(), text: file::read(name)?, scene: scene()?, was_saved: false })
    }

    pub fn is_built_in(&self) -> bool {
        self.name.to_str().and_then(BuiltIn::find).is_some()
    }

    /// Whether something else has written the file. One that has gone can simply be saved again.
    pub fn is_stale(&self) -> bool {
        self.name.exists() && !file::read(&self.name).is_ok_and(|text| text == self.text)
    }

    /// Updates the file.
    pub fn save(&mut self, scene: &Scene) -> Result<()> {
        let text = self.text_for(scene, &self.name)?;
        let has_mark = fs::read(&self.name).is_ok_and(|bytes| bytes.starts_with(BYTE_ORDER_MARK.as_bytes()));
        Output::new(&self.name, &[])?
            .write([if has_mark { BYTE_ORDER_MARK } else { "" }, &text].concat().as_bytes())?;
        (self.text, self.scene, self.was_saved) = (text, scene.clone(), true);
        Ok(())
    }

    /// Makes a new file, with this one's comments, and becomes it.
    pub fn save_as(&mut self, scene: &Scene, name: &Path) -> Result<()> {
        let text = self.text_for(scene, name)?;
        save::create(name, text.as_bytes())?;
        *self = Self { name: name.to_owned(), text, scene: scene.clone(), was_saved: true };
        Ok(())
    }

    /// What would not open again is not written.
    fn text_for(&self, scene: &Scene, name: &Path) -> Result<String> {
        scene.check()?;
        Ok(file::updated(&self.text, scene, name)?)
    }
}
