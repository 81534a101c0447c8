//! What the viewer asks before it goes on, and what each answer does.

use std::path::{Path, PathBuf};

use winit::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
};

use super::{
    commands::{Command, Departure, Keep},
    dropped::Role,
};

#[derive(Clone, PartialEq)]
pub enum Question {
    /// Whether to save the edits first.
    Leave(Departure),
    Reset,
    /// The file has changed, and so has the scene.
    Reload,
    /// What a dropped mesh is.
    Mesh(PathBuf),
    /// The name of a new file, and why the last one would not do.
    Name {
        typed: String,
        problem: Option<String>,
        then: Option<Departure>,
    },
}

pub struct Answer {
    pub label: &'static str,
    /// The letter that gives it.
    pub key: Option<char>,
    pub command: Option<Command>,
}

impl Question {
    /// A heading and a sentence, about the scene of this name.
    pub fn words(&self, scene: &Path) -> (String, &'static str) {
        let short = |file: &Path| file.file_name().unwrap_or_default().display().to_string();
        match self {
            Self::Leave(Departure::Close) => {
                (format!("Save your edits to {}?", short(scene)), "Otherwise they are lost as the window closes.")
            }
            Self::Leave(Departure::Open(_)) => {
                (format!("Save your edits to {}?", short(scene)), "Another scene is about to take its place.")
            }
            Self::Reset => (format!("Give up your edits to {}?", short(scene)), "Undo can bring them back."),
            Self::Reload => (
                format!("{} has changed on the disk", short(scene)),
                "You have edits that are not saved. If you keep both, yours win where the two disagree.",
            ),
            Self::Mesh(file) => (
                format!("What is {}?", short(file)),
                "A level is ground: it stands still, at its own size and origin. A vessel is scaled, and floats.",
            ),
            Self::Name { .. } => ("Save as".into(), "A new scene file, which is then the one that is open."),
        }
    }

    /// Enter gives the first answer. So does Escape, where there is none that does nothing.
    pub fn answer_for(&self, event: &KeyEvent) -> Option<usize> {
        let answers = self.answers();
        match &event.logical_key {
            _ if !event.state.is_pressed() || event.repeat => None,
            Key::Named(NamedKey::Enter) => Some(0),
            Key::Named(NamedKey::Escape) => answers.iter().position(|it| it.command.is_none()).or(Some(0)),
            Key::Character(letter) => answers.iter().position(|it| it.key == letter.to_lowercase().chars().next()),
            _ => None,
        }
    }

    pub fn answers(&self) -> Vec<Answer> {
        let answer = |label, key, command| Answer { label, key, command: Some(command) };
        let mut answers = match self {
            Self::Leave(departure) => vec![
                answer("Save", Some('s'), Command::Save(Some(departure.clone()))),
                answer("Discard", Some('d'), Command::Leave(departure.clone())),
            ],
            Self::Reset => vec![answer("Reset", Some('r'), Command::TakeFile)],
            Self::Reload => {
                return vec![
                    answer("Keep both", Some('b'), Command::Reload(Keep::Both)),
                    answer("Take the file's", Some('f'), Command::Reload(Keep::Theirs)),
                    answer("Keep mine", Some('m'), Command::Reload(Keep::Ours)),
                ];
            }
            Self::Mesh(file) => vec![
                answer("Level", Some('l'), Command::Place(file.clone(), Role::Level)),
                answer("Vessel", Some('v'), Command::Place(file.clone(), Role::Vessel)),
            ],
            Self::Name { typed, then, .. } => vec![answer("Save", None, Command::SaveAs(typed.clone(), then.clone()))],
        };
        answers.push(Answer { label: "Cancel", key: None, command: None });
        answers
    }
}
