//! Files that users have saved, which every later version must read with the same meaning.

use std::path::{Path, PathBuf};

use glam::{DVec2, DVec3};
use tidewater::{assets::load_depth_map, sample::content::Waters, scene::file, sea::Queries};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[test]
fn a_scene_file_of_the_first_version_means_the_same() {
    let scene = file::open(&fixture("scene-1.toml")).unwrap();
    assert_eq!((scene.camera.position, scene.sky.sun_azimuth), (DVec3::new(46.0, 11.0, 186.0), 84.0));
    assert_eq!((scene.crates.len(), scene.model.course.speed, scene.rain.rate), (1, 3.8, 9.0));
    assert_eq!(scene.depth_map.file, Some(fixture("depth-map-1.png")));
    // Its one wave has a crest a quarter of its length along +Z.
    let (sea, mut queries) = (Waters::of(&scene).unwrap().sea.unwrap(), Queries::default());
    let surface = queries.surface(&sea, 60.0).unwrap();
    for (z, height) in [(10.0, 1.25), (20.0, 0.25), (30.0, -0.75)] {
        assert!((surface.height(DVec2::new(7.0, z)) - height).abs() < 1e-3, "{z}");
    }
}

#[test]
fn a_depth_map_of_the_first_version_means_the_same() {
    let map = load_depth_map(&fixture("depth-map-1.png")).unwrap();
    assert_eq!((map.size.to_array(), map.min, map.max), ([8, 4], DVec2::new(-8.0, -4.0), DVec2::new(8.0, 4.0)));
    for x in [-7.0, 0.5, 7.0] {
        assert!((map.height(DVec2::new(x, 1.0)) - (-2.0 - x / 4.0)).abs() < 1e-3, "{x}");
    }
}
