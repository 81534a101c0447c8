//! Any number of vessels, and their courses.

use std::path::Path;

use glam::{Vec2, Vec3Swizzles};
use tidewater::{
    sample::content::Set,
    scene::{Route, Scene, Work, file},
};

fn scene(text: &str, assignments: &str) -> Scene {
    let mut scene = file::parse(text, Path::new("a.toml")).unwrap();
    assignments.split_whitespace().for_each(|assignment| file::set(&mut scene, assignment).unwrap());
    scene
}

fn sizes(scene: &Scene) -> Vec<f32> {
    scene.model.present().map(|model| model.size).collect()
}

/// Its x and z, and the way that its bow points.
fn pose(route: &Route, time: f64) -> [Vec2; 2] {
    [route.at(time).w_axis, route.at(time).x_axis].map(|axis| axis.truncate().xz())
}

#[test]
fn a_model_is_one_table_or_a_list_and_set_reaches_either() {
    let (one, two) = ("[model]\nenabled = true\nsize = 9", "[[model]]\nsize = 9\n[[model]]\nsize = 300");
    for (text, assignments, expected) in [
        ("[model]\nsize = 9", "", vec![]),
        (one, "", vec![9.0]),
        (one, "model.size=5", vec![5.0]),
        (one, "model.0.size=5", vec![5.0]),
        (one, "model.1.size=5", vec![9.0, 5.0]),
        (two, "", vec![9.0, 300.0]),
        (two, "model.size=5 model.1.size=6", vec![5.0, 6.0]),
        (two, "model.0.enabled=false", vec![300.0]),
        (two, "model=[]", vec![]),
        (two, "model=[] model.enabled=true", vec![24.0]),
    ] {
        let scene = scene(text, assignments);
        assert_eq!(sizes(&scene), expected, "{text} {assignments}");
        let saved = file::text(&scene, Path::new("")).unwrap();
        assert_eq!(file::parse(&saved, Path::new("a.toml")).unwrap(), scene, "{saved}");
    }
    assert_eq!(Work::between(&scene(one, ""), &scene(two, "")), Some(Work::Scenery));
    assert!(scene(two, "").ignores("model.1.up").is_some() && scene(two, "").ignores("model.1.size").is_none());
    let misspelled = file::parse("[[model]]\n[[model]]\nsise = 3", Path::new("a.toml")).unwrap_err();
    assert_eq!(misspelled.to_string(), "a.toml:3: unknown key `model.1.sise`; the nearest is `model.1.size`");
}

#[test]
fn each_vessel_has_its_own_place_length_and_dry_hull() {
    let text = "crates = [{}]\n[[model]]\nsize = 9\nposition = [5, 6]\n[[model]]\ngenerated = 'trawler'\nsize = 300";
    let set = Set::of_scene(&scene(text, "")).unwrap();
    let places: Vec<_> = set.routes.iter().map(|route| pose(route, 7.0)[0]).collect();
    assert_eq!(places, [Vec2::new(5.0, 6.0), Vec2::new(0.0, -60.0), Vec2::ZERO]);
    let bow = set.meshes[set.objects[1].mesh].vertices.iter().map(|vertex| vertex.position.x).fold(0.0, f32::max);
    assert!((bow - 150.0).abs() < 0.01, "{bow}");
    assert_eq!(Vec::from_iter(set.dry_volumes.iter().map(|(object, _)| *object)), [0, 1]);
}

#[test]
fn a_straight_course_holds_its_heading() {
    let route = scene("model = { position = [1, 2], heading = 90, course = { speed = 10, straight = true } }", "");
    let [place, bow] = pose(&route.model.route(), 300.0);
    assert!(place.distance(Vec2::new(1.0, -2998.0)) < 0.01 && bow.distance(Vec2::NEG_Y) < 1e-5, "{place}");
}

#[test]
fn a_course_goes_bow_first_through_its_points_at_an_even_speed() {
    let corners = [[0.0, 0.0], [100.0, 0.0], [100.0, 80.0], [0.0, 120.0], [0.0, 0.0]].map(Vec2::from);
    for (points, is_loop) in [(&corners[..4], false), (&corners[..], true)] {
        let list: String = points.iter().map(|point| format!("{{ x = {}, z = {} }},", point.x, point.y)).collect();
        let route = scene(&format!("model.course = {{ speed = 5, points = [{list}] }}"), "").model.route();
        let poses: Vec<_> = (-100..2000).map(|step| pose(&route, 0.1 * f64::from(step))).collect();
        assert!(poses[100][0].length() < 0.05, "{}", poses[100][0]);
        assert!(points.iter().all(|point| poses.iter().any(|[place, _]| place.distance(*point) < 0.3)));
        for [[from, bow], [to, next_bow]] in poses.array_windows() {
            let velocity = (to - from) / 0.1;
            assert!(velocity.distance(2.5 * (bow + next_bow)) < 0.15 && bow.distance(*next_bow) < 0.06, "{from}");
        }
        // No shorter than its legs, and it comes round only if it is a loop.
        assert_eq!(route.lap().map(|lap| (407.7..450.0).contains(&lap)), is_loop.then_some(true));
    }
    let lone = scene("[[model]]\n[[model]]\ncourse.points = [{ x = 1 }, { x = 1 }]", "").check().unwrap_err();
    assert_eq!(lone.to_string(), "model.1.course.points: it needs points in two places or more");
}
