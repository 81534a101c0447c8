//! Each recipe of docs/recipes.md, taken from the page and run as it says, but small.

use std::{fs, io::Cursor, path::Path};

use glam::Vec3;
use image::{Rgb, Rgb32FImage, RgbImage};
use tidewater::{effects::water::WaterSettings, sea::SeaState, settings};
use tiff::{
    encoder::{TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

use super::{Folder, succeed};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn page() -> String {
    fs::read_to_string(Path::new(ROOT).join("docs/recipes.md")).unwrap().replace('\r', "")
}

/// The text between two marks.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// Runs the commands under a heading, which must warn of nothing, beside stand-ins for the user's files.
fn follow(heading: &str) -> Folder {
    let (page, folder) = (page(), Folder::new());
    let recipe = between(&page, &format!("\n## {heading}\n"), "\n## ");
    assert!(Path::new(ROOT).join("docs").join(between(recipe, "](", ")")).is_file(), "it has no picture");
    folder.write(between(recipe, "    tidewater render ", " "), between(recipe, "```toml\n", "```"));
    folder.write("pool.glb", include_bytes!("../../../scenes/pool.glb"));
    folder.write("ship.gltf", include_bytes!("../../fixtures/saddle-draco.glb"));
    folder.write("coast.tif", beach());
    Rgb32FImage::from_fn(32, 16, |_, row| Rgb([0.1 * row as f32, 1.0, 2.0])).save(folder.path("sky.hdr")).unwrap();
    for command in recipe.lines().filter_map(|line| line.strip_prefix("    tidewater ")) {
        let frames = if command.contains('#') || command.ends_with(".mp4") { "--frames 2" } else { "" };
        let (_, said) = succeed(&mut folder.cheap(&format!("{command} {frames}")));
        assert!(!said.contains("warning"), "{command}: {said}");
    }
    folder
}

/// 640 m of a shore that faces west, with its waterline at x = 120 m.
fn beach() -> Vec<u8> {
    const CELLS: u32 = 64;
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Gray32Float>(CELLS, CELLS).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
    image.write_data(&Vec::from_iter((0..CELLS * CELLS).map(|at| 0.3 * ((at % CELLS) as f32 - 43.5)))).unwrap();
    bytes.into_inner()
}

fn picture(folder: &Folder, name: &str) -> RgbImage {
    image::open(folder.path(name)).unwrap().into_rgb8()
}

/// The mean colour of a patch below the middle of a 64x36 picture, about this column.
fn foreground(picture: &RgbImage, column: u32) -> Vec3 {
    let pixels = (column - 4..column + 4).flat_map(|x| (24..28).map(move |y| picture[(x, y)].0));
    pixels.map(|pixel| Vec3::from(pixel.map(f32::from))).sum::<Vec3>() / 32.0
}

#[test]
fn the_page_has_no_recipe_that_is_not_run() {
    assert_eq!(page().matches("```toml").count(), include_str!("recipes.rs").matches("follow(\"").count());
}

#[test]
fn the_pool_is_full_of_clear_blue_water() {
    let water = foreground(&picture(&follow("A pool"), "pool.png"), 36);
    assert!(water.z > 100.0 && water.z > water.x + 30.0, "{water}");
}

#[test]
fn the_river_is_brown() {
    let water = foreground(&picture(&follow("A muddy river"), "river.png"), 32);
    assert!(water.x > water.y + 8.0 && water.y > water.z + 8.0, "{water}");
}

#[test]
fn the_harbour_is_dark_but_for_its_lamps() {
    let night = picture(&follow("A night harbour"), "harbour.png");
    let count = |is_so: fn([i32; 3]) -> bool| night.pixels().filter(|pixel| is_so(pixel.0.map(i32::from))).count();
    // By day the sky, which is half of the picture, would be bright.
    let (bright, lamplit) = (count(|[.., blue]| blue > 140), count(|[red, _, blue]| red > blue + 50));
    assert!(bright < 64 * 36 / 6 && lamplit > 20, "{bright} and {lamplit}");
}

#[test]
fn the_coast_has_the_sea_to_its_west() {
    let shore = picture(&follow("A real coast"), "coast.png");
    let (sea, land) = (foreground(&shore, 4), foreground(&shore, 60));
    assert!(sea.z > sea.x && land.x > land.z, "{sea} and {land}");
}

#[test]
fn the_shot_becomes_a_video() {
    assert_eq!(&follow("A shot").read("shot.mp4")[4..8], b"ftyp");
}

#[test]
fn a_game_reads_the_scene_s_file_and_another_takes_its_maps() -> Result<(), Box<dyn std::error::Error>> {
    let folder = follow("Into a game");
    for map in ["displacement-", "normal-", "foam-"] {
        assert_eq!(folder.names().iter().filter(|name| name.starts_with(map)).count(), 2, "{map}");
    }

    let path = folder.path("game.toml");
    let file = std::fs::read(path)?;
    let weather: SeaState = settings::from_toml(&file)?;
    let look: WaterSettings = settings::from_toml(&file)?;
    assert_eq!((weather.wind_speed, look.medium.visibility), (12.0, 12.0));
    assert!(between(&page(), "```rust\n", "```").lines().all(|line| include_str!("recipes.rs").contains(line)));
    Ok(())
}
