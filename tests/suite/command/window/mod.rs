//! The viewer in a real window. It runs under validation, where any message ends it with an error.

mod desktop;
mod edits;
mod manager;

use std::{collections::HashSet, fs, process::Command};

use ash::vk;
use desktop::{Desktop, difference, has_card};
use image::{Rgb, RgbImage};
use tidewater::scene::file::{self, BuiltIn};

use super::{Folder, succeed};

/// With no smoothing and no panel, a window holds exactly what `render` draws.
const PLAIN: &str = "--paused --no-panel --set display.smooth_edges=false";
const COVE: &str = "camera = { position = [0, 6, 60], target = [0, 6, 0], field_of_view = 90 }\n";

fn viewing(scene: &str, arguments: &str) -> Desktop {
    let folder = Folder::new();
    folder.write("cove.toml", scene);
    Desktop::with(folder.cheap(&format!("view cove.toml {PLAIN} {arguments}")), folder)
}

fn close(mut desktop: Desktop) -> String {
    // The window may be gone before the key could be let go.
    desktop.act("keydown Escape");
    assert!(desktop.wait_for_the_end().success(), "{}", desktop.said());
    desktop.said()
}

fn count(picture: &RgbImage, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels().filter(|&&Rgb(pixel)| is_wanted(pixel)).count()
}

#[test]
fn the_window_shows_what_render_draws_as_it_is_resized_dragged_hidden_and_edited() {
    const SHOWN: &str = "cove.toml --size 121x80";
    let mut desktop = viewing(COVE, "--size 96x54");
    desktop.wait_for_scene("cove.toml");
    let home = desktop.expect_after(|it| it.act("windowsize 121 80 windowfocus --sync"), SHOWN);

    // Half the window's height to the right is a quarter turn. That height spans 120 m, so a tenth of it is 12 m.
    let drags = "mousemove 20 40 mousedown 1 mousemove 60 40 mouseup 1 mousedown 3 mousemove 60 48 mouseup 3";
    desktop.expect_after(
        |it| it.act(drags),
        &format!("{SHOWN} --set camera.position=-60,18,0 --set camera.target=0,18,0"),
    );

    // With no window manager, a window is minimised by unmapping it.
    desktop.act("windowunmap --sync");
    desktop.expect("the bare screen", &RgbImage::new(121, 80));
    desktop.act("windowmap --sync windowfocus --sync key r key v");
    desktop.expect("the first camera, without vsync", &home);

    // Each is less work than the one before, so none can hide a fault in another.
    let mut text = COVE.to_owned();
    for line in ["buoy = { enabled = true, radius = 20 }", "sea.seed = 5", "sky.sun_elevation = 8"] {
        text = format!("{text}{line}\n");
        desktop.wait_for_change(line, (121, 80), |it| it.folder.write("cove.toml", &text));
    }
    text += "sea.wind_speed = 16\n";
    let last = desktop.expect_after(|it| it.folder.write("cove.toml", &text), SHOWN);

    // A mistake, saved by a rename as many editors do, shows in red over a scene that still answers.
    let is_red = |[red, green, _]: [u8; 3]| red > 150 && red - 60 > green;
    desktop.folder.write("cove.new", format!("{text}sea.wind_sped = 3\n"));
    fs::rename(desktop.folder.path("cove.new"), desktop.folder.path("cove.toml")).unwrap();
    desktop.wait_until("the error", |it| count(&it.screenshot((121, 80)), is_red) > count(&last, is_red) + 30);
    desktop.folder.write("cove.toml", format!("{text}model.mesh = 'missing.glb'\n"));
    desktop.wait_until("the missing mesh", |it| it.said().contains("missing.glb"));
    // Normals that point up are green.
    desktop.act("key 4");
    desktop.wait_until("the normals", |it| {
        count(&it.screenshot((121, 80)), |[red, green, _]| green > 230 && red < 180) > 50
    });
    desktop.folder.write("cove.toml", &text);
    desktop.act("key 1");
    desktop.expect("the mended scene", &last);

    // A screenshot replaces nothing, and differs from the window only by its supersampling.
    desktop.folder.write("cove-1.png", "mine");
    desktop.act("key p click 4 key ctrl+s");
    desktop.wait_until("the saved scene", |it| it.said().contains("Saved cove.toml"));
    let saved = file::open(&desktop.folder.path("cove.toml")).unwrap();
    assert!(saved.sea.seed == 5 && saved.camera.position.z < 55.0, "{:?}", saved.camera);
    let screenshot = image::load_from_memory(&desktop.folder.read("cove-2.png")).unwrap().into_rgb8();
    assert!(difference(&screenshot, &last) < 8.0 && desktop.folder.read("cove-1.png") == b"mine");

    desktop.act("key h");
    desktop.wait_until("the panel", |it| has_card(&it.screenshot((121, 80))));

    desktop.act("key space sleep 0.3");
    let said = close(desktop);
    assert!(said.contains("cove.toml:6: unknown key `sea.wind_sped`") && said.lines().count() == 4, "{said}");
}

#[test]
fn the_next_built_in_scene_can_be_switched_to_whatever_its_kind() {
    // Between them, these runs pass through every kind. Each starts in a seascape, so that all the cheap settings follow.
    for (first, count) in [("pool", 4), ("waterfall", 5)] {
        switch_through(&BuiltIn::ALL[BuiltIn::ALL.iter().position(|scene| scene.name == first).unwrap()..][..count]);
    }
}

fn switch_through(scenes: &[BuiltIn]) {
    let (folder, first) = (Folder::new(), scenes[0].name);
    // `--set` follows from scene to scene.
    let mut desktop = Desktop::with(folder.cheap(&format!("view {first} {PLAIN}")), folder);
    let mut seen: Vec<RgbImage> = Vec::new();
    for (index, scene) in scenes.iter().enumerate() {
        if index > 0 {
            desktop.act("windowfocus --sync key Next");
        }
        desktop.wait_for_scene(scene.name);
        desktop.wait_until(&format!("a new picture of {}", scene.name), |it| {
            let shown = it.screenshot((64, 36));
            shown.pixels().collect::<HashSet<_>>().len() > 300
                && seen.iter().all(|other| difference(&shown, other) > 3.0)
        });
        seen.push(desktop.screenshot((64, 36)));
    }
    // Nothing of the others is left in the last.
    let expected = desktop.rendered(scenes[seen.len() - 1].name);
    desktop.expect("the last scene", &expected);
    assert_eq!(close(desktop), "");
}

#[test]
fn a_click_splashes_where_it_falls() {
    const SIZE: (u32, u32) = (96, 54);
    let mut desktop =
        viewing("camera.position = [0, 10, 0.1]\nsea.wind_speed = 0\nripples.window.width = 16", "--size 96x54");
    desktop.wait_for_scene("cove.toml");
    let calm = desktop.screenshot(SIZE);
    desktop.act("windowfocus --sync mousemove 70 15 click 1");
    let whitened = |desktop: &Desktop| {
        let shown = desktop.screenshot(SIZE);
        let pixels = shown.enumerate_pixels().filter(|&(x, y, pixel)| pixel[0].saturating_sub(calm[(x, y)][0]) > 60);
        pixels.map(|(x, y, _)| glam::uvec2(x, y).as_vec2()).collect::<Vec<_>>()
    };
    desktop.wait_until("a splash", |it| {
        it.act("key period");
        whitened(it).len() > 8
    });
    let foam = whitened(&desktop);
    let middle = foam.iter().sum::<glam::Vec2>() / foam.len() as f32;
    assert!(middle.distance(glam::vec2(70.0, 15.0)) < 3.0, "{middle}");
    assert_eq!(close(desktop), "");
}

#[test]
fn a_held_click_pours_water_where_it_points() {
    const SIZE: (u32, u32) = (96, 54);
    let floor = "camera.position = [0, 20, 0.1]\nsea.enabled = false\nshallow_water = { bounds = [-24, -12, 24, 12], friction = 1 }";
    let mut desktop = viewing(floor, "--size 96x54 --show normal");
    desktop.wait_for_scene("cove.toml");
    // Normals that point up are green.
    let wet = |desktop: &Desktop| {
        let shown = desktop.screenshot(SIZE);
        let pixels = shown.enumerate_pixels().filter(|(.., pixel)| pixel[1] > 200 && pixel[0] < 200);
        pixels.map(|(x, y, _)| glam::uvec2(x, y).as_vec2()).collect::<Vec<_>>()
    };
    assert_eq!(wet(&desktop), []);
    desktop.act("windowfocus --sync key space mousemove 66 22 mousedown 1");
    let mut puddle = Vec::new();
    desktop.wait_until("a puddle", |it| {
        puddle = wet(it);
        puddle.len() > 20
    });
    let middle = puddle.iter().sum::<glam::Vec2>() / puddle.len() as f32;
    assert!(middle.distance(glam::vec2(66.0, 22.0)) < 3.0, "{middle}");
    desktop.act("mouseup 1");
    assert_eq!(close(desktop), "");
}

#[test]
fn a_lost_surface_is_replaced_and_a_lost_device_is_reported() {
    let folder = Folder::new();
    folder.write("loader.c", include_str!("loader.c"));
    succeed(
        Command::new("cc")
            .current_dir(folder.path(""))
            .args("-shared -fPIC loader.c -ldl -o libvulkan.so.1".split(' ')),
    );
    // SAFETY: the system's Vulkan loader is trusted.
    let _loaded = unsafe { ash::Entry::load() }.unwrap();
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let real = maps.split_whitespace().find(|word| word.contains("/libvulkan.so")).unwrap();
    let mut viewer = folder.cheap(&format!("view sprites {PLAIN}"));
    let others = std::env::var("LD_LIBRARY_PATH").unwrap_or_default();
    viewer.env("LD_LIBRARY_PATH", format!("{}:{others}", folder.path("").display())).env("REAL_LOADER", real);
    let mut desktop = Desktop::with(viewer, folder);
    let expected = desktop.rendered("sprites");
    desktop.expect("the first picture", &expected);

    // Mapping the window again blanks it, so only a frame after the fault brings the picture back.
    let codes = [vk::Result::ERROR_OUT_OF_DATE_KHR, vk::Result::ERROR_SURFACE_LOST_KHR];
    let presents = codes.into_iter().chain([vk::Result::SUBOPTIMAL_KHR]).map(|code| ("vkQueuePresentKHR", code));
    let acquires = codes.into_iter().chain([vk::Result::TIMEOUT]).map(|code| ("vkAcquireNextImageKHR", code));
    for (call, code) in presents.chain(acquires) {
        desktop.act("windowunmap --sync");
        desktop.folder.write(call, code.as_raw().to_string());
        desktop.act("windowmap --sync");
        desktop.wait_until(call, |it| !it.folder.path(call).exists());
        desktop.expect(&format!("the picture after {code:?} from {call}"), &expected);
    }

    desktop.act("windowfocus --sync key space");
    desktop.folder.write("vkWaitSemaphores", vk::Result::ERROR_DEVICE_LOST.as_raw().to_string());
    let (status, said) = (desktop.wait_for_the_end(), desktop.said());
    assert!(
        status.code() == Some(1) && said.starts_with("error: the GPU was lost") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn the_benchmarks_tour_plays_in_a_window_until_it_is_closed() {
    let folder = Folder::new();
    let mut desktop = Desktop::with(folder.cheap("view --benchmark light"), folder);
    desktop.wait_for_scene("loop 1, storm, light, 64x36");
    desktop.wait_until("the sea", |it| count(&it.screenshot((64, 36)), |pixel| pixel != [0; 3]) > 64 * 30);
    let first = desktop.screenshot((64, 36));
    desktop.wait_until("another frame", |it| difference(&it.screenshot((64, 36)), &first) > 0.5);
    desktop.act("windowfocus --sync");
    close(desktop);
}
