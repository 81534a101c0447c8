//! The viewer keeps the user's work: undo, saving in place, and the questions that it asks.

use std::{fs, ops::Range, path::Path};

use tidewater::scene::{Scene, file};

use super::{COVE, close, desktop::Desktop, difference, viewing};
use crate::command::Folder;

const CLEAN: &str = "cove.toml";
const EDITED: &str = r"cove.toml \(edited\)";

impl Desktop {
    /// The share of the pixels in a part of the screen that are as wanted.
    fn share(&self, columns: Range<u32>, rows: Range<u32>, is_wanted: impl Fn([u8; 3]) -> bool) -> f64 {
        let shown = self.screenshot((columns.end, rows.end));
        let wanted = shown
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| x >= columns.start && y >= rows.start && is_wanted(pixel.0));
        wanted.count() as f64 / (columns.len() * rows.len()) as f64
    }

    /// Whether a question's card covers the middle of a window of this size.
    fn is_asking(&self, (width, height): (u32, u32)) -> bool {
        self.share(width / 2..width / 2 + 100, height / 2 - 20..height / 2 + 20, |pixel| pixel == [15, 23, 31]) > 0.25
    }

    /// Clicks a field of the panel, and waits for the white line along its top.
    #[track_caller]
    fn enter_field(&mut self, x: u32, y: u32) {
        self.act(&format!("mousemove {x} {y} click 1"));
        self.wait_until("the field's focus", |it| {
            it.share(x - 20..x + 20, y - 12..y - 7, |pixel| pixel == [255; 3]) > 0.15
        });
    }

    /// `ask` must raise a question, which a key then answers.
    #[track_caller]
    fn answer(&mut self, size: (u32, u32), ask: impl FnOnce(&Self), actions: &str) {
        ask(self);
        self.wait_until("a question", |it| it.is_asking(size));
        self.act(actions);
        self.wait_until("the end of the question", |it| !it.is_asking(size));
    }

    /// Presses Ctrl+S, and returns the file.
    #[track_caller]
    fn save(&mut self, name: &str) -> String {
        let saves = |it: &Self| it.said().matches(&format!("Saved {name}")).count();
        let before = saves(self);
        self.act("key ctrl+s");
        self.wait_until("the saved file", |it| saves(it) > before);
        String::from_utf8(self.folder.read(name)).unwrap()
    }
}

fn scene(text: &str) -> Scene {
    file::parse(text, Path::new(CLEAN)).unwrap()
}

#[test]
fn a_drag_is_one_step_and_saving_changes_only_its_number() {
    const SIZE: (u32, u32) = (860, 520);
    let text =
        |exposure: &str| format!("\u{feff}# Mine.\r\nkind = 'wave-line'\r\ndisplay.exposure = {exposure} # dim\r\n");
    let folder = Folder::new();
    folder.write(CLEAN, text("-1"));
    let mut viewer = folder.plain("view cove.toml --paused --size 860x520");
    viewer.args(crate::command::validation());
    let mut desktop = Desktop::with(viewer, folder);
    desktop.wait_for_scene(CLEAN);
    let is_card = |pixel: [u8; 3]| pixel.iter().all(|&channel| channel < 50);
    desktop.wait_until("the bottom bar", |it| it.share(400..840, 440..510, is_card) > 0.5);

    // The search leaves one slider. Each stop of the drag is seen to be drawn before the next.
    desktop.act("windowfocus --sync");
    desktop.enter_field(300, 126);
    desktop.act("key e x p o s u r e");
    desktop.wait_until("one row", |it| it.share(20..340, 222..240, is_card) < 0.2);
    for stop in ["mousemove 200 198 mousedown 1", "mousemove 212 198", "mousemove 222 198"] {
        let picture = |it: &Desktop| image::imageops::crop_imm(&it.screenshot(SIZE), 500, 0, 300, 100).to_image();
        let before = picture(&desktop);
        desktop.act(stop);
        desktop.wait_until(stop, |it| difference(&picture(it), &before) > 10.0);
    }
    desktop.act("mouseup 1");
    desktop.wait_for_scene(EDITED);
    desktop.act("key ctrl+z");
    desktop.wait_for_scene(CLEAN);
    desktop.act("key ctrl+shift+z");
    desktop.wait_for_scene(EDITED);

    // Reset asks, and can be undone.
    desktop.answer(SIZE, |it| it.act("mousemove 192 59 click 1"), "key Return");
    desktop.wait_for_scene(CLEAN);
    desktop.act("key ctrl+z");
    desktop.wait_for_scene(EDITED);

    // With the keyboard in the search box, and then in a number that is still being typed.
    desktop.enter_field(300, 126);
    let saved = desktop.save(CLEAN);
    let exposure = scene(&saved).display.exposure;
    assert!(exposure > 2.0 && saved == text(&format!("{exposure:?}")), "{saved}");
    desktop.enter_field(310, 198);
    desktop.act("key ctrl+a 0 period 2 5");
    assert_eq!(desktop.save(CLEAN), text("0.25"));
    desktop.wait_for_scene(CLEAN);
    assert_eq!(close(desktop), "Saved cove.toml\n".repeat(2));
}

#[test]
fn nothing_loses_an_edit_without_asking() {
    const SIZE: (u32, u32) = (320, 200);
    let mut desktop = viewing(&format!("# Mine.\n{COVE}"), "--size 320x200");
    desktop.wait_for_scene(CLEAN);
    // Half the window's height to the right is a quarter turn.
    desktop.act("windowfocus --sync key k mousemove 20 180 mousedown 1 mousemove 120 180 mouseup 1 key k");
    desktop.wait_for_scene(EDITED);

    desktop.answer(SIZE, |it| it.act("key Escape"), "key Escape");
    desktop.answer(SIZE, Desktop::ask_to_close, "key Escape");
    desktop.answer(SIZE, |it| it.act("key Next"), "key Escape");

    // The file changes too. Its version alone is taken and undone, and then both are kept.
    let rewrite = |line: &'static str| move |it: &Desktop| it.folder.write(CLEAN, format!("# Mine.\n{COVE}{line}\n"));
    desktop.answer(SIZE, rewrite("display.exposure = 1"), "key f");
    desktop.wait_for_scene(CLEAN);
    desktop.act("key ctrl+z");
    desktop.wait_for_scene(EDITED);
    desktop.answer(SIZE, rewrite("display.exposure = 1\nwater.caustics = 0.5 # theirs"), "key Return");
    let saved = desktop.save(CLEAN);
    assert!(saved.starts_with(&format!("# Mine.\n{COVE}")) && saved.contains("= 0.5 # theirs\n"), "{saved}");
    let shot = scene(&saved).keyframes;
    let places: Vec<_> = shot.iter().map(|it| (it.time, it.values["camera.position"].clone())).collect();
    assert_eq!(places, [(0.0, vec![0.0, 6.0, 60.0]), (3.0, vec![-60.0, 6.0, 0.0])]);

    // A file that cannot be read is someone's work too.
    desktop.folder.write(CLEAN, "[half");
    desktop.act("key ctrl+s");
    desktop.wait_until("the refusal", |it| it.said().contains("not saved"));
    assert_eq!(desktop.folder.read(CLEAN), b"[half");

    // Save As replaces nothing, and goes on in the new file.
    desktop.act("key ctrl+shift+s");
    desktop.wait_until("the question of a name", |it| it.is_asking(SIZE));
    desktop.act("key c o v e Return");
    desktop.wait_until("the name's refusal", |it| it.said().contains("of that name already"));
    desktop.act("key End 2 Return");
    desktop.wait_for_scene("cove2.toml");
    assert_eq!(
        (desktop.folder.read("cove2.toml"), desktop.folder.read(CLEAN)),
        (saved.clone().into(), b"[half".into())
    );

    // The answer to closing can be to save.
    desktop.act("key k");
    desktop.wait_for_scene(r"cove2.toml \(edited\)");
    desktop.ask_to_close();
    desktop.wait_until("the last question", |it| it.is_asking(SIZE));
    desktop.act("keydown s");
    assert!(desktop.wait_for_the_end().success(), "{}", desktop.said());
    assert_eq!(file::open(&desktop.folder.path("cove2.toml")).unwrap().keyframes.len(), 3);
}

#[test]
fn a_dropped_mesh_is_a_level_or_a_vessel_and_any_drop_can_be_undone() {
    const SIZE: (u32, u32) = (240, 200);
    let mut desktop = viewing(COVE, "--size 240x200");
    desktop.folder.write("wedge.obj", "v 0 0 0\nv 4 0 0\nv 0 0 2\nv 0 2 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
    desktop.folder.write("other.toml", COVE);
    desktop.wait_for_scene(CLEAN);
    desktop.act("windowfocus --sync");
    let names = |text: &str| {
        let Scene { meshes, model, .. } = scene(text);
        (Vec::from_iter(meshes.into_iter().flat_map(|mesh| mesh.file)), model.mesh.clone())
    };

    desktop.answer(SIZE, |it| it.drop_file("wedge.obj"), "key l");
    assert_eq!(names(&desktop.save(CLEAN)), (vec!["wedge.obj".into()], None));
    desktop.act("key ctrl+z");
    desktop.answer(SIZE, |it| it.drop_file("wedge.obj"), "key v");

    // Edits that were given up for another scene come back with their own.
    desktop.answer(SIZE, |it| it.drop_file("other.toml"), "key d");
    desktop.wait_for_scene(".*other.toml");
    desktop.act("key ctrl+z");
    desktop.wait_for_scene(EDITED);
    assert_eq!(names(&desktop.save(CLEAN)), (vec![], Some("wedge.obj".into())));
    assert_eq!(fs::read_to_string(desktop.folder.path("other.toml")).unwrap(), COVE);

    // A window that is destroyed cannot ask.
    desktop.act("key k");
    desktop.wait_for_scene(EDITED);
    desktop.act("windowclose");
    desktop.wait_for_the_end();
    assert_eq!(file::open(&desktop.folder.path("cove-1.toml")).unwrap().keyframes.len(), 1, "{}", desktop.said());
}
