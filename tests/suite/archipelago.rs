//! The sample engine's streaming, along the flight of the `archipelago` scene.

use glam::{DVec2, Vec3Swizzles};
use tidewater::{
    sample::content::{Set, ShoreStream, Waters},
    scene::{Scene, file},
    sea::{Queries, Sea},
};

fn archipelago(edits: &[&str]) -> Scene {
    let mut scene = file::open("archipelago".as_ref()).unwrap();
    let cheap = ["terrain.resolution=256", "terrain.scatter=0", "sea.resolution=128"];
    cheap.iter().chain(edits).for_each(|edit| file::set(&mut scene, edit).unwrap());
    scene
}

/// Through the surf in the bay of the island at a place.
fn across_the_bay(island: DVec2) -> impl Iterator<Item = DVec2> {
    (0..40).map(move |step| island + DVec2::new(10.0 + f64::from(step), 85.0 + 3.0 * f64::from(step)))
}

fn heights(sea: &Sea, queries: &mut Queries, time: f64, points: &[DVec2]) -> Vec<f64> {
    let surface = queries.surface(sea, time).unwrap();
    points.iter().map(|&point| surface.height(point)).collect()
}

fn widest_gap(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).max_by(f64::total_cmp).unwrap()
}

#[test]
fn the_flight_has_no_jump_in_its_surface_and_keeps_to_its_memory() {
    const ROOM: usize = 32;
    let scene = archipelago(&["surf.tiles=32", "surf.spacing=4"]);
    let islands = scene.islands.iter().map(|island| island.position.as_dvec2());
    let points: Vec<_> = islands.chain([DVec2::ZERO]).flat_map(across_the_bay).collect();
    let mut stream = ShoreStream::of(&scene, Some(&Set::of_scene(&scene).unwrap().ground)).unwrap();
    let (mut sea, mut queries) = (Waters::of(&scene).unwrap().sea, Queries::default());
    let (mut seen, mut levels) = (std::collections::HashSet::new(), Vec::new());
    for time in (0..=90).map(f64::from) {
        // What was under way, against what this frame's tiles and weather make of the next millisecond.
        scene.steer(&mut sea, time).unwrap();
        let before = heights(&sea, &mut queries, time, &points);
        let eye = scene.at(time).unwrap().camera.position;
        stream.follow(&mut sea, eye, time, true).unwrap();
        scene.steer(&mut sea, time + 1e-3).unwrap();
        let jump = widest_gap(&before, &heights(&sea, &mut queries, time + 1e-3, &points));
        assert!(time == 0.0 || jump < 0.02, "{jump} m at {time} s, over {}", eye.xz());
        assert!((1..=ROOM).contains(&sea.shore_tiles().count()), "at {time} s");
        seen.extend(sea.shore_tiles().map(|tile| tile.index()));
        levels.push(sea.level(time));
    }
    assert!(seen.len() > 2 * ROOM && levels[90] - levels[0] > 1.0, "{} tiles", seen.len());
}

#[test]
fn a_probe_far_from_the_camera_finds_the_surf_that_a_camera_there_sees() {
    let scene = archipelago(&["surf.tiles=16"]);
    let island = scene.islands.last().unwrap().position.as_dvec2();
    let (points, mut queries) = (Vec::from_iter(across_the_bay(island)), Queries::default());
    let mut waters = Waters::of(&scene).unwrap();
    let mut seen = waters.sea.clone();
    let open = heights(&seen, &mut queries, 5.0, &points);
    let mut stream = ShoreStream::of(&scene, Some(&Set::of_scene(&scene).unwrap().ground)).unwrap();
    stream.follow(&mut seen, points[0].extend(5.0).xzy(), 5.0, true).unwrap();
    points.iter().for_each(|&point| waters.cover([point; 2]).unwrap());
    let probed = heights(&waters.sea, &mut queries, 5.0, &points);
    assert_eq!(probed, heights(&seen, &mut queries, 5.0, &points));
    assert!(widest_gap(&probed, &open) > 0.3);
}

#[test]
fn islands_that_overlap_are_refused() {
    let error = Set::of_scene(&archipelago(&["islands.1.position=1500,0"])).err().unwrap().to_string();
    assert!(error.contains("islands.1.position") && error.contains("overlaps"), "{error}");
}
