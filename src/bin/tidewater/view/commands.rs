//! What a key or a button asks for.

use std::path::PathBuf;

use glam::Vec2;
use tidewater::scene::Show;
use winit::{
    event::KeyEvent,
    keyboard::{Key, ModifiersState, NamedKey},
};

use super::dropped::Role;

/// What would leave the open scene behind.
#[derive(Clone, PartialEq)]
pub enum Departure {
    Close,
    /// A built-in name or a scene file.
    Open(PathBuf),
}

/// Whose changes outlast a reload.
#[derive(Clone, Copy)]
pub enum Keep {
    Both,
    Theirs,
    Ours,
}

pub enum Command {
    /// Closes the list of keys, or else the window.
    Escape,
    /// Asks first, if there are edits.
    AskToLeave(Departure),
    Leave(Departure),
    /// Gives the open question the answer of this number.
    Answer(usize),
    Pause,
    Step(i32),
    Rewind,
    Fly,
    Vsync,
    Panel,
    Keys,
    Show(Show),
    ResetCamera,
    Keyframe,
    AskToReset,
    /// Puts the scene back as it was read or saved last.
    TakeFile,
    Reload(Keep),
    Undo,
    Redo,
    /// Gives up an edit that could not be shown.
    GoBack,
    Splash(Vec2),
    NextScene(i32),
    /// A file of any kind.
    Load(PathBuf),
    /// A mesh.
    Place(PathBuf, Role),
    Screenshot,
    /// Each leaves afterwards, if it is given somewhere to go and succeeds.
    Save(Option<Departure>),
    SaveAs(String, Option<Departure>),
    AskForName,
}

/// Each input and what it does, by subject.
pub const HELP: [(&str, &[(&str, &str)]); 5] = [
    (
        "Camera",
        &[
            ("Drag", "Orbit, or look round when flying"),
            ("Right drag", "Pan"),
            ("Scroll", "Zoom, or move ahead when flying"),
            ("W A S D", "Move; faster with Shift"),
            ("Q E", "Dive and rise"),
            ("F", "Fly or orbit"),
            ("R", "Put the camera back"),
            ("K", "Keep the camera as a keyframe"),
        ],
    ),
    (
        "Time",
        &[
            ("Space", "Pause or play"),
            ("Comma, full stop", "Step back or on by 1/60 s"),
            ("Home", "Go back to the start"),
        ],
    ),
    (
        "Scene",
        &[
            ("Click", "Drop a splash"),
            ("Hold a click", "Pour shallow water"),
            ("Page Up, Page Down", "The scene before or after"),
            ("1 2 3 4", "The picture, foam, depth or normals"),
            ("P", "Save a screenshot"),
        ],
    ),
    (
        "Edits",
        &[
            ("Ctrl+Z", "Undo"),
            ("Ctrl+Shift+Z, Ctrl+Y", "Redo"),
            ("Ctrl+S", "Save"),
            ("Ctrl+Shift+S", "Save as a new file"),
        ],
    ),
    (
        "Window",
        &[("H", "Hide or show the panel"), ("V", "Vsync on or off"), ("F1", "List the keys"), ("Escape", "Close")],
    ),
];

impl Command {
    pub fn of_key(event: &KeyEvent, modifiers: ModifiersState) -> Option<Self> {
        let command = match &event.logical_key {
            _ if !event.state.is_pressed() => return None,
            Key::Character(letter) if modifiers.control_key() || modifiers.super_key() => {
                match (letter.to_lowercase().as_str(), modifiers.shift_key()) {
                    ("s", false) => Self::Save(None),
                    ("s", true) => Self::AskForName,
                    ("z", false) => Self::Undo,
                    ("z", true) | ("y", _) => Self::Redo,
                    _ => return None,
                }
            }
            Key::Named(NamedKey::Escape) => Self::Escape,
            Key::Named(NamedKey::Space) => Self::Pause,
            Key::Named(NamedKey::Home) => Self::Rewind,
            Key::Named(NamedKey::PageUp) => Self::NextScene(-1),
            Key::Named(NamedKey::PageDown) => Self::NextScene(1),
            Key::Named(NamedKey::F1) => Self::Keys,
            Key::Character(letter) => match letter.to_lowercase().as_str() {
                "," => Self::Step(-1),
                "." => Self::Step(1),
                "1" => Self::Show(Show::Final),
                "2" => Self::Show(Show::Foam),
                "3" => Self::Show(Show::Depth),
                "4" => Self::Show(Show::Normal),
                "?" => Self::Keys,
                "f" => Self::Fly,
                "h" => Self::Panel,
                "k" => Self::Keyframe,
                "p" => Self::Screenshot,
                "r" => Self::ResetCamera,
                "v" => Self::Vsync,
                _ => return None,
            },
            _ => return None,
        };
        (!event.repeat || matches!(command, Self::Step(_) | Self::Undo | Self::Redo)).then_some(command)
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../../docs/viewer.md");
    for (input, effect) in HELP.iter().flat_map(|(_, lines)| *lines) {
        assert!(manual.contains(&format!("| {input} | {effect} |")), "{input}");
    }
}
