//! The viewer in a real window. It runs under validation, where any message ends it with an error.

mod desktop;

use std::{fs, process::Command};

use ash::vk;
use desktop::{Desktop, difference};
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
    desktop.act("key Escape");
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
    let first = desktop.rendered("cove.toml --size 96x54");
    desktop.expect("the first picture", &first);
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

    // Each of these is another amount of work, from none to all but the sky.
    let (mut text, mut last) = (COVE.to_owned(), home);
    for line in
        ["sea.wind_speed = 16", "sky.sun_elevation = 8", "sea.seed = 5", "buoy = { enabled = true, radius = 20 }"]
    {
        text = format!("{text}{line}\n");
        last = desktop.expect_after(|it| it.folder.write("cove.toml", &text), SHOWN);
    }

    // A mistake, saved by a rename as many editors do, shows in red over a scene that still answers.
    let is_red = |[red, green, _]: [u8; 3]| red > 150 && red - 60 > green;
    desktop.folder.write("cove.new", format!("{text}sea.wind_sped = 3\n"));
    fs::rename(desktop.folder.path("cove.new"), desktop.folder.path("cove.toml")).unwrap();
    desktop.wait_until("the error", |it| count(&it.screenshot((121, 80)), is_red) > count(&last, is_red) + 30);
    desktop.folder.write("cove.toml", format!("{text}model.mesh = 'missing.glb'\n"));
    desktop.wait_until("the missing mesh", |it| it.said().contains("missing.glb"));
    desktop.act("key 4");
    desktop.expect_after(|it| it.folder.write("cove.toml", &text), &format!("{SHOWN} --show normal"));

    // What is saved replaces nothing, and the picture is the one that `render` draws of the scene.
    desktop.folder.write("cove-1.png", "mine");
    desktop.act("key 1 click 4 key ctrl+s key p");
    desktop.wait_until("the screenshot", |it| it.said().contains("Saved cove-2.png"));
    let saved = file::open(&desktop.folder.path("cove-1.toml")).unwrap();
    assert!(saved.sea.seed == 5 && (saved.camera.position.z - 60.0 / 1.12).abs() < 1e-6, "{saved:?}");
    let pictures = [desktop.folder.read("cove-2.png"), desktop.folder.render("cove-1.toml --size 121x80", "again.png")];
    let [screenshot, again] = pictures.map(|png| image::load_from_memory(&png).unwrap().into_rgb8());
    assert!(difference(&screenshot, &again) < 0.25 && desktop.folder.read("cove-1.png") == b"mine");

    desktop.act("key space sleep 0.3");
    let said = close(desktop);
    assert!(said.contains("cove.toml:6: unknown key `sea.wind_sped`") && said.lines().count() == 4, "{said}");
}

#[test]
fn every_built_in_scene_can_be_switched_to() {
    let (folder, first) = (Folder::new(), BuiltIn::ALL[0].name);
    // `cheap` sets only what the first scene uses, and `--set` follows from scene to scene.
    let mut desktop = Desktop::with(folder.cheap(&format!("view {first} {PLAIN}")), folder);
    let expected = desktop.rendered(first);
    desktop.expect(first, &expected);
    desktop.act("windowfocus --sync");
    for scene in &BuiltIn::ALL[1..] {
        desktop.expect_after(|it| it.act("key Next"), scene.name);
    }
    assert_eq!(close(desktop), "");
}

#[test]
fn a_click_splashes_where_it_falls() {
    const SIZE: (u32, u32) = (96, 54);
    let mut desktop = viewing("camera.position = [0, 10, 0.1]\nsea.wind_speed = 0", "--size 96x54");
    let calm = desktop.rendered("cove.toml --size 96x54");
    desktop.expect("calm water", &calm);
    desktop.act("windowfocus --sync mousemove 70 15 click 1 key --delay 200 --repeat 6 period");
    let whitened = |desktop: &Desktop| {
        let shown = desktop.screenshot(SIZE);
        let pixels = shown.enumerate_pixels().filter(|&(x, y, pixel)| pixel[0].saturating_sub(calm[(x, y)][0]) > 60);
        pixels.map(|(x, y, _)| glam::uvec2(x, y).as_vec2()).collect::<Vec<_>>()
    };
    desktop.wait_until("a splash", |it| whitened(it).len() > 8);
    let foam = whitened(&desktop);
    let middle = foam.iter().sum::<glam::Vec2>() / foam.len() as f32;
    assert!(middle.distance(glam::vec2(70.0, 15.0)) < 3.0, "{middle}");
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
    viewer.env("LD_LIBRARY_PATH", folder.path("")).env("REAL_LOADER", real);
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
