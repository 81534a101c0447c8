//! The viewer in a real window, on an X server of its own.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};

use super::{Folder, succeed};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(180);
const SCENE: &str = "open-sea --set camera.position=0,6,60 --set camera.target=0,6,0 --set camera.field_of_view=90";

/// Stopped when the test ends, however it does.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Xvfb removes its socket and lock when asked to stop, but not when killed.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        }
        let _ = self.0.wait();
    }
}

struct Desktop {
    viewer: Process,
    _server: Process,
    display: String,
    folder: Folder,
}

impl Desktop {
    fn with_viewer(arguments: &str) -> Self {
        let folder = Folder::new();
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 320x240x24 -nolisten tcp -noreset -nocursor -fbdir".split(' '));
        let server = server.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is not installed; scripts/test installs it"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let viewer = Process(folder.cheap(arguments).env("DISPLAY", &display).spawn().unwrap());
        Self { viewer, _server: server, display, folder }
    }

    fn xdotool(&self, arguments: &str) {
        succeed(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display));
    }

    /// The screen's top left corner, where a window opens when there is no window manager.
    fn screenshot(&self, width: u32, height: u32) -> RgbImage {
        let dump = self.folder.read("Xvfb_screen0");
        // XWD: a header of big-endian words, twelve bytes for each colour, and rows of BGRX.
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (start, row_bytes) = (word(0) + 12 * word(19), word(12));
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = &dump[(start + y * row_bytes + 4 * x) as usize..];
            Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }

    /// Waits until the window shows what `render` draws with these arguments.
    fn expect_picture(&mut self, arguments: &str) {
        let file = self.folder.render(&format!("{SCENE} --samples 1 {arguments}"), "expected.png");
        let expected = image::load_from_memory(&file).unwrap().into_rgb8();
        let start = Instant::now();
        loop {
            let shown = self.screenshot(expected.width(), expected.height());
            let total: u32 =
                shown.iter().zip(&*expected).map(|(shown, &wanted)| u32::from(shown.abs_diff(wanted))).sum();
            let difference = f64::from(total) / expected.len() as f64;
            if difference < 0.5 {
                return;
            }
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer ended");
            assert!(start.elapsed() < PATIENCE, "the window differs from `{arguments}` by {difference} a channel");
            sleep(Duration::from_millis(50));
        }
    }
}

#[test]
fn the_window_shows_what_render_draws_as_it_is_resized_dragged_and_hidden() {
    const WINDOW: &str = "search --name Tidewater";
    let mut desktop =
        Desktop::with_viewer(&format!("view {SCENE} --paused --size 96x54 --set display.smooth_edges=false"));
    desktop.expect_picture("--size 96x54");

    desktop.xdotool(&format!("{WINDOW} windowsize 121 80"));
    desktop.expect_picture("--size 121x80");

    // Half the window's height to the right is a quarter turn.
    desktop.xdotool("mousemove 20 40 mousedown 1 mousemove 60 40 mouseup 1");
    desktop.expect_picture("--size 121x80 --set camera.position=-60,6,0");

    // The window's height spans 120 m at the target, so a tenth of it is 12 m.
    desktop.xdotool("mousedown 3 mousemove 60 48 mouseup 3");
    desktop.expect_picture("--size 121x80 --set camera.position=-60,18,0 --set camera.target=0,18,0");

    desktop.xdotool(&format!("{WINDOW} windowunmap --sync windowmap --sync windowfocus --sync key r"));
    desktop.expect_picture("--size 121x80");

    desktop.xdotool("key space sleep 0.5 key Escape");
    let start = Instant::now();
    while desktop.viewer.0.try_wait().unwrap().is_none() {
        assert!(start.elapsed() < PATIENCE, "Escape did not close the window");
        sleep(Duration::from_millis(50));
    }
    assert!(desktop.viewer.0.wait().unwrap().success());
}
