//! The scene that is open, as its file has it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tidewater::scene::{
    Scene,
    file::{self, BuiltIn},
};

use super::save;
use crate::output::Output;

const BYTE_ORDER_MARK: char = '\u{feff}';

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
        Output::new(&self.name, &[])?.write(&self.encoded(&text))?;
        (self.text, self.scene, self.was_saved) = (text, scene.clone(), true);
        Ok(())
    }

    /// Makes a new file, with this one's comments, and becomes it.
    pub fn save_as(&mut self, scene: &Scene, name: &Path) -> Result<()> {
        let text = self.text_for(scene, name)?;
        save::create(name, &self.encoded(&text))?;
        *self = Self { name: name.to_owned(), text, scene: scene.clone(), was_saved: true };
        Ok(())
    }

    /// What would not open again is not written.
    fn text_for(&self, scene: &Scene, name: &Path) -> Result<String> {
        scene.check()?;
        Ok(file::updated(&self.text, scene, name)?)
    }

    fn encoded(&self, text: &str) -> Vec<u8> {
        encoded_like(&fs::read(&self.name).unwrap_or_default(), text)
    }
}

/// In the encoding of the file that it came from.
fn encoded_like(file: &[u8], text: &str) -> Vec<u8> {
    let marked = format!("{BYTE_ORDER_MARK}{text}");
    match Encoding::for_bom(file).map(|(encoding, _)| encoding) {
        Some(encoding) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Some(_) => with_comments_of(file, &marked),
        None => with_comments_of(file, text),
    }
}

/// A comment that is not UTF-8, as in a Windows code page, was read with U+FFFD for its accents. It gets its bytes back.
fn with_comments_of(file: &[u8], text: &str) -> Vec<u8> {
    let lines = file.split(|byte| b"\r\n".contains(byte));
    let comments = lines.filter_map(|line| Some(&line[line.iter().position(|&byte| byte == b'#')?..]));
    let (mut rest, mut bytes) = (text, Vec::new());
    for comment in comments.filter(|comment| str::from_utf8(comment).is_err()) {
        if let Some((before, after)) = rest.split_once(&*String::from_utf8_lossy(comment)) {
            bytes.extend([before.as_bytes(), comment].concat());
            rest = after;
        }
    }
    [&bytes, rest.as_bytes()].concat()
}

#[test]
fn a_saved_file_keeps_its_encoding() {
    let files = |wind: &str| {
        let text = format!("\u{feff}# 30°\r\nsea.wind_speed = {wind}\r\n");
        [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.into_bytes(),
            [b"# caf\xe9\r\nsea.wind_speed = ", wind.as_bytes(), b" # caf\xe8\r\n"].concat(),
        ]
    };
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("cove.toml");
    for (before, after) in files("3").into_iter().zip(files("4.5")) {
        fs::write(&name, before).unwrap();
        let mut document = Document::read(&name, || Ok(file::open(&name)?)).unwrap();
        let mut scene = document.scene.clone();
        scene.sea.wind_speed = 4.5;
        document.save(&scene).unwrap();
        assert!(fs::read(&name).unwrap() == after && !document.is_stale(), "{after:?}");
    }
}
