use image::{ImageBuffer, Luma, load_from_memory};
use tidewater::scene::file::BuiltIn;

use super::{Folder, succeed};

#[test]
fn every_scene_draws_the_same_light_again_from_its_printed_file_with_full_barriers() {
    let folder = Folder::new();
    for BuiltIn { name, .. } in BuiltIn::ALL {
        let tuned = folder.render(&format!("{name} --time 1 --samples 2"), "tuned.exr");
        folder.write("copy.toml", succeed(&mut folder.plain(&format!("scenes {name}"))).0);
        let full = folder.render("copy.toml --time 1 --samples 2 --barriers full", "full.exr");
        assert!(tuned == full, "{name} is not repeatable, or changes with full barriers");
        let light = load_from_memory(&tuned).unwrap().into_rgb32f();
        assert_eq!(light.dimensions(), (64, 36));
        assert!(light.iter().all(|channel| channel.is_finite() && *channel >= 0.0), "{name}");
        assert!(light.pixels().any(|pixel| pixel != light.get_pixel(0, 0)), "{name} is one flat colour");
    }
}

#[test]
fn the_same_command_gives_the_same_bytes() {
    let folder = Folder::new();
    assert!(folder.render("island --samples 2", "first.png") == folder.render("island --samples 2", "second.png"));
}

#[test]
fn scenes_are_listed_by_name_with_a_summary() {
    let (listing, _) = succeed(&mut Folder::new().plain("scenes"));
    let lines: Vec<_> = listing.lines().map(|line| line.split_once("  ").unwrap()).collect();
    assert!(lines.iter().all(|(_, summary)| summary.trim().len() > 10), "{listing}");
    let mut listed: Vec<_> = lines.iter().map(|(name, _)| format!("{name}.toml")).collect();
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.retain(|name| name.ends_with(".toml"));
    listed.sort();
    files.sort();
    assert_eq!(listed, files);
}

#[test]
#[cfg_attr(any(windows, target_os = "macos"), ignore = "there is always a display")]
fn with_no_command_and_no_display_the_island_goes_to_a_file() {
    let folder = Folder::new();
    let (_, said) = succeed(&mut folder.cheap("--size 33x17"));
    assert!(said.contains("no display") && said.contains("island.png"), "{said}");
    assert_eq!(folder.names(), ["island.png"]);
    assert_eq!(image::image_dimensions(folder.path("island.png")).unwrap(), (33, 17));
}

#[test]
fn a_users_noise_makes_the_shimmer() {
    let folder = Folder::new();
    let [black, white] = [0, u16::MAX].map(|code| {
        ImageBuffer::from_pixel(3, 2, Luma::<u16>([code])).save(folder.path("noise.png")).unwrap();
        folder.render("reef --samples 1 --set shimmer_noise.file=noise.png", "reef.exr");
        folder.light("reef.exr").iter().map(|&light| f64::from(light)).sum::<f64>()
    });
    assert!(white > 1.1 * black, "{white} and {black}");
}
