//! Work on speed must not change what is seen. After a change that is meant to, look at the new
//! pictures and keep them by running these tests with `TIDEWATER_KEEP_PICTURES` set.

use std::{env, path::PathBuf};

use image::{RgbImage, imageops::FilterType};

use super::{Folder, succeed};

/// Tall enough that reflections search a smaller copy of the screen.
const OPTIONS: &str = "--size 512x288 --samples 2 --time 3 --set sky.resolution=512 --set terrain.resolution=256 \
    --set sea.foam_life=0.5 --set ripples.history=2";
const LEAST_SIMILARITY: f64 = 0.97;

/// At half size, where the grain of the ray steps has averaged out.
fn draw(arguments: &str) -> RgbImage {
    let folder = Folder::new();
    succeed(&mut folder.plain(&format!("render {arguments} {OPTIONS} --out picture.png")));
    image::open(folder.path("picture.png")).unwrap().resize_exact(256, 144, FilterType::Triangle).into_rgb8()
}

fn kept(scene: &str) -> PathBuf {
    format!("{}/tests/pictures/{scene}.png", env!("CARGO_MANIFEST_DIR")).into()
}

/// Structural similarity of the brightness, with the colours' distance.
fn similarity(scene: &str, picture: &RgbImage) -> f64 {
    image_compare::rgb_hybrid_compare(&image::open(kept(scene)).unwrap().into_rgb8(), picture).unwrap().score
}

#[test]
fn the_scenes_look_as_they_are_meant_to() {
    let scores = ["island", "storm", "underwater", "harbour", "river"].map(|scene| {
        let picture = draw(scene);
        if env::var_os("TIDEWATER_KEEP_PICTURES").is_some() {
            picture.save(kept(scene)).unwrap();
        }
        (scene, similarity(scene, &picture))
    });
    println!("{scores:?}");
    assert!(scores.iter().all(|&(_, score)| score >= LEAST_SIMILARITY), "{scores:?}");
}

#[test]
fn fainter_caustics_are_noticed() {
    let score = similarity("island", &draw("island --set water.caustics=0.3"));
    assert!(score < LEAST_SIMILARITY, "{score}");
}
