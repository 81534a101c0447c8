//! An X server of the test's own, with the viewer on it.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};

use crate::command::{Folder, succeed};

const SCREEN: (u32, u32) = (880, 540);
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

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

pub struct Desktop {
    viewer: Process,
    _server: Process,
    pub display: String,
    pub folder: Folder,
}

impl Desktop {
    pub fn with(mut viewer: Command, folder: Folder) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 880x540x24 -nolisten tcp -noreset -nocursor -fbdir".split(' '));
        let server = server.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is not installed; scripts/test installs it"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        viewer.env("DISPLAY", &display).stderr(File::create(folder.path("said")).unwrap());
        Self { viewer: Process(viewer.spawn().unwrap()), _server: server, display, folder }
    }

    /// Runs xdotool with the viewer's window chosen.
    pub fn act(&self, actions: &str) {
        let arguments = "search --sync --name Tidewater".split(' ').chain(actions.split(' '));
        succeed(Command::new("xdotool").args(arguments).env("DISPLAY", &self.display));
    }

    /// The viewer's standard error so far.
    pub fn said(&self) -> String {
        String::from_utf8(self.folder.read("said")).unwrap()
    }

    /// The screen's top left corner, where a window opens when there is no window manager.
    pub fn screenshot(&self, (width, height): (u32, u32)) -> RgbImage {
        let dump = self.folder.read("Xvfb_screen0");
        // XWD: a header of big-endian words, twelve bytes for each colour, and rows of BGRX.
        let word = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (start, row_bytes) = (word(0) + 12 * word(19), word(12));
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = &dump[(start + y * row_bytes + 4 * x) as usize..];
            Rgb([pixel[2], pixel[1], pixel[0]])
        })
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        loop {
            let ended = self.viewer.0.try_wait().unwrap();
            if is_so(self) {
                return;
            }
            if ended.is_some() || start.elapsed() > PATIENCE {
                let kept = format!("{}/window.png", env!("CARGO_TARGET_TMPDIR"));
                self.screenshot(SCREEN).save(&kept).unwrap();
                panic!("no sign of {what} in {kept}; the viewer's status is {ended:?}, and it said:\n{}", self.said());
            }
            sleep(Duration::from_millis(100));
        }
    }

    pub fn window(&self) -> u32 {
        let mut search = Command::new("xdotool");
        succeed(search.args(["search", "--sync", "--name", "Tidewater"]).env("DISPLAY", &self.display))
            .0
            .trim()
            .parse()
            .unwrap()
    }

    /// The title names a scene once it has been drawn.
    #[track_caller]
    pub fn wait_for_scene(&mut self, name: &str) {
        let mut search = Command::new("xdotool");
        search.args(["search", "--name", &format!("^Tidewater: {name}$")]).env("DISPLAY", &self.display);
        self.wait_until(name, |_| search.output().unwrap().status.success());
    }

    /// Waits for another picture in a window of this size, with no message over its sky.
    #[track_caller]
    pub fn wait_for_change(&mut self, what: &str, size: (u32, u32), change: impl FnOnce(&Self)) {
        let before = self.screenshot(size);
        change(self);
        self.wait_until(what, |it| {
            let shown = it.screenshot(size);
            difference(&shown, &before) > 0.5 && !has_card(&shown)
        });
    }

    pub fn wait_for_the_end(&mut self) -> ExitStatus {
        self.wait_until("the end", |desktop| desktop.viewer.0.try_wait().unwrap().is_some());
        self.viewer.0.wait().unwrap()
    }

    /// What `render` draws with these arguments, from one sample as a window does.
    pub fn rendered(&self, arguments: &str) -> RgbImage {
        image::load_from_memory(&self.folder.render(&format!("{arguments} --samples 1"), "expected.png"))
            .unwrap()
            .into_rgb8()
    }

    #[track_caller]
    pub fn expect(&mut self, what: &str, expected: &RgbImage) {
        self.wait_until(what, |desktop| difference(&desktop.screenshot(expected.dimensions()), expected) < 0.25);
    }

    /// Waits until the window shows what `render` draws with these arguments, which it did not before `change`.
    #[track_caller]
    pub fn expect_after(&mut self, change: impl FnOnce(&Self), arguments: &str) -> RgbImage {
        let before = self.screenshot(SCREEN);
        change(self);
        let expected = self.rendered(arguments);
        assert!(difference(&before, &expected) > 0.5, "`{arguments}` is no change");
        self.expect(arguments, &expected);
        expected
    }
}

/// Whether one of the panel's dark cards covers much of the top 36 rows.
pub fn has_card(shown: &RgbImage) -> bool {
    let dark = shown.rows().take(36).flatten().filter(|pixel| pixel.0.iter().all(|&channel| channel < 50));
    dark.count() > 6 * shown.width() as usize
}

/// The mean over the channels of the second picture, which may be the smaller.
pub fn difference(shown: &RgbImage, expected: &RgbImage) -> f64 {
    let channels = expected.enumerate_pixels().flat_map(|(x, y, pixel)| pixel.0.into_iter().zip(shown[(x, y)].0));
    channels.map(|(wanted, shown)| f64::from(shown.abs_diff(wanted))).sum::<f64>() / expected.len() as f64
}
