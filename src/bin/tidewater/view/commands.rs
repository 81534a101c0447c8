//! What a key or a button asks for.

use std::path::PathBuf;

use glam::Vec2;
use tidewater::scene::Show;
use winit::{
    event::KeyEvent,
    keyboard::{Key, ModifiersState, NamedKey},
};

pub enum Command {
    Close,
    Pause,
    Step(i32),
    Rewind,
    Fly,
    Vsync,
    Panel,
    Keys,
    Show(Show),
    ResetCamera,
    ResetSettings,
    /// Gives up an edit that could not be shown.
    GoBack,
    Splash(Vec2),
    /// A built-in name or a scene file.
    Open(PathBuf),
    NextScene(i32),
    /// A file of any kind.
    Load(PathBuf),
    Screenshot,
    Save,
}

/// Each input and what it does, by subject.
pub const HELP: [(&str, &[(&str, &str)]); 4] = [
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
            ("Page Up, Page Down", "The scene before or after"),
            ("1 2 3 4", "The picture, foam, depth or normals"),
            ("P", "Save a screenshot"),
            ("Ctrl+S", "Save the settings as a scene file"),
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
                letter.eq_ignore_ascii_case("s").then_some(Self::Save)?
            }
            Key::Named(NamedKey::Escape) => Self::Close,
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
                "p" => Self::Screenshot,
                "r" => Self::ResetCamera,
                "v" => Self::Vsync,
                _ => return None,
            },
            _ => return None,
        };
        (!event.repeat || matches!(command, Self::Step(_))).then_some(command)
    }
}

#[test]
fn the_manual_lists_every_key() {
    let manual = include_str!("../../../../docs/viewer.md");
    for (input, effect) in HELP.iter().flat_map(|(_, lines)| *lines) {
        assert!(manual.contains(&format!("| {input} | {effect} |")), "{input}");
    }
}
