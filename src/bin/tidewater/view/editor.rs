//! The edits to the open scene: whether there are any, and the way back through them.
//!
//! Steering is looking, and not an edit. It makes no step to undo and nothing to ask about, but Save writes the camera
//! where it stands. What keyframes do to the camera is no edit either, and is not written.

use std::path::{Path, PathBuf};

use glam::DVec3;
use tidewater::scene::{Camera, Scene};

use super::{document::Document, history::History};

/// A steered camera is written to a tenth of a millimetre.
const STEPS_A_METRE: f64 = 1e4;

#[derive(Clone, Default, PartialEq)]
pub struct Version {
    /// That of its document.
    pub name: PathBuf,
    pub scene: Scene,
}

/// Its methods take the scene that the window is to show.
pub struct Editor {
    pub document: Document,
    pub history: History<Version>,
    /// Where steering, or else the last step, left the camera. Anything that moves it from there is an edit.
    steered: Camera,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let history = History::starting_at(Version { name: document.name.clone(), scene: document.scene.clone() });
        Self { steered: document.scene.camera.clone(), document, history }
    }

    /// The scene as of the last step, and so with no steering.
    pub fn edited(&self) -> &Scene {
        &self.history.present().scene
    }

    pub fn has_edits(&self) -> bool {
        *self.edited() != self.document.scene
    }

    pub fn steer(&mut self, scene: &mut Scene, change: impl FnOnce(&mut Camera)) {
        let before = scene.camera.clone();
        change(&mut scene.camera);
        self.note_steering(&before, &scene.camera);
    }

    /// Takes a move of the camera for no edit.
    pub fn note_steering(&mut self, from: &Camera, to: &Camera) {
        self.steered = moved_likewise(&self.steered, from, to);
    }

    /// Puts the camera back where the last step has it.
    pub fn stop_steering(&mut self, scene: &mut Scene) {
        let home = self.edited().camera.clone();
        self.steer(scene, |camera| *camera = home);
    }

    /// Makes one step of all that has been done to the scene since the last.
    pub fn record(&mut self, scene: &Scene) {
        let camera = moved_likewise(&self.edited().camera, &self.steered, &scene.camera);
        self.steered = scene.camera.clone();
        self.step_to(Scene { camera, ..scene.clone() });
    }

    /// The same, with the camera where it has been steered to, unless keyframes place it.
    pub fn record_for_saving(&mut self, scene: &mut Scene) -> Scene {
        self.record(scene);
        let mut edited = self.edited().clone();
        let is_keyed = scene.is_keyed("camera.position") || scene.is_keyed("camera.target");
        if !is_keyed && viewpoint(&scene.camera) != viewpoint(&edited.camera) {
            self.steer(scene, |camera| *camera = rounded(camera));
            (edited.camera.position, edited.camera.target) = viewpoint(&scene.camera);
            self.step_to(edited.clone());
        }
        edited
    }

    /// Changes to another document in one step.
    pub fn open(&mut self, document: Document) {
        let scene = document.scene.clone();
        (self.steered, self.document) = (scene.camera.clone(), document);
        self.step_to(scene);
    }

    /// Goes back to the last step of a document that was left for one that could not be shown.
    pub fn return_to(&mut self, document: Document, scene: &mut Scene) {
        while self.history.present().name != document.name && self.history.before().is_some() {
            self.history.undo();
        }
        self.document = document;
        self.show(scene, scene.camera.clone());
    }

    /// Changes to another version in one step.
    pub fn replace(&mut self, scene: &mut Scene, with: Scene) {
        let version = Version { name: self.document.name.clone(), scene: with };
        self.travel(scene, |history| history.record(version));
    }

    /// Shows the version that `go` makes the present. The camera stays where it is unless that version moved it.
    pub fn travel(&mut self, scene: &mut Scene, go: impl FnOnce(&mut History<Version>)) {
        let before = self.history.present().clone();
        go(&mut self.history);
        let Version { name, scene: Scene { camera, .. } } = self.history.present();
        let is_same_file = *name == before.name;
        self.show(
            scene,
            if is_same_file { moved_likewise(&scene.camera, &before.scene.camera, camera) } else { camera.clone() },
        );
    }

    /// After Save As, the steps so far belong to the new file.
    pub fn rename(&mut self, old: &Path) {
        let versions = self.history.versions_mut().filter(|version| version.name == old);
        versions.for_each(|version| version.name.clone_from(&self.document.name));
    }

    fn step_to(&mut self, scene: Scene) {
        self.history.record(Version { name: self.document.name.clone(), scene });
    }

    fn show(&mut self, scene: &mut Scene, camera: Camera) {
        self.steered = camera.clone();
        *scene = Scene { camera, ..self.edited().clone() };
    }
}

fn viewpoint(camera: &Camera) -> (DVec3, DVec3) {
    (camera.position, camera.target)
}

/// `camera`, with each part that differs between two others taken from the second.
fn moved_likewise(camera: &Camera, from: &Camera, to: &Camera) -> Camera {
    fn part<T: PartialEq>([camera, from, to]: [T; 3]) -> T {
        if from == to { camera } else { to }
    }
    let all = [camera, from, to];
    let (position, target) = part(all.map(viewpoint));
    Camera {
        position,
        target,
        field_of_view: part(all.map(|it| it.field_of_view)),
        roll: part(all.map(|it| it.roll)),
        near: part(all.map(|it| it.near)),
    }
}

/// With no more digits than are worth writing.
pub fn rounded(camera: &Camera) -> Camera {
    let round = |point: DVec3| (point * STEPS_A_METRE).round() / STEPS_A_METRE;
    Camera { position: round(camera.position), target: round(camera.target), ..*camera }
}

#[test]
fn steering_is_no_edit_and_outlasts_undo_but_a_typed_position_is_undone() {
    let (mut editor, mut scene) = (Editor::new(Document::default()), Scene::default());
    editor.steer(&mut scene, |camera| camera.position.x = 5.0);
    editor.record(&scene);
    assert!(!editor.has_edits() && editor.history.before().is_none());

    scene.camera.field_of_view = 20.0;
    editor.record(&scene);
    assert!(editor.has_edits());
    editor.travel(&mut scene, History::undo);
    assert_eq!((scene.camera.position.x, scene.camera.field_of_view, editor.has_edits()), (5.0, 50.0, false));

    scene.camera.position.x = 7.0;
    editor.record(&scene);
    editor.travel(&mut scene, History::undo);
    assert_eq!(scene, Scene::default());
    editor.travel(&mut scene, History::redo);
    assert_eq!((scene.camera.position.x, editor.has_edits()), (7.0, true));
}
