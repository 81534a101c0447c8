//! What the viewer does to a scene, with no window: saving it, describing it and planning its changes.

use std::path::{Path, PathBuf};

use glam::{DVec3, UVec2, Vec2};
use tidewater::{
    parameters::{Parameters, Slot},
    scene::{
        Camera, Frame, Scene, Show, Work,
        file::{self, BuiltIn},
    },
};

/// Gives every value another in its range, and every list some items.
pub fn scramble(parameters: &mut dyn Parameters, random: &mut fastrand::Rng, files: &[PathBuf]) {
    parameters.visit(&mut |description, slot| {
        let (least, most) = description.range.clone().into_inner();
        let mut number = || [least, most, least + (most - least) * random.f64().powi(9)][random.usize(..6).min(2)];
        match slot {
            Slot::Floats(floats) => floats.fill_with(|| number() as f32),
            Slot::Doubles(doubles) => doubles.fill_with(number),
            Slot::Count(count) => *count = number() as u32,
            Slot::Flag(flag) => *flag = random.bool(),
            Slot::Path(path) => *path = random.choice(files).cloned(),
            Slot::Choice(choice) => assert!(choice.choose(random.choice(choice.names()).unwrap())),
            Slot::Table(table) => scramble(table, random, files),
            Slot::List(list) => {
                list.resize(random.usize(least as usize..=most.min(3.0) as usize));
                (0..list.count()).for_each(|index| scramble(list.item(index).unwrap(), random, files));
            }
        }
    });
}

#[test]
fn a_saved_scene_reads_back_the_same() {
    let folder = std::env::temp_dir().join("my scenes");
    let files = [
        folder.join("skies/dusk.hdr"),
        folder.join("a \"b\" 'c'\né.png"),
        folder.clone(),
        folder.with_file_name("ship.glb"),
    ];
    let mut scenes: Vec<_> = BuiltIn::ALL.iter().map(|scene| scene.scene().unwrap()).collect();
    for (seed, mut scene) in scenes.clone().into_iter().enumerate() {
        (scene.sky.file, scene.model.mesh) = (Some(files[0].clone()), Some(files[3].clone()));
        scenes.push(scene.clone());
        scramble(&mut scene, &mut fastrand::Rng::with_seed(seed as u64), &files);
        scenes.push(scene);
    }
    for scene in scenes {
        let text = file::text(&scene, &folder).unwrap();
        assert_eq!(file::parse(&text, &folder.join("saved.toml")).unwrap(), scene, "{text}");
    }
}

#[test]
fn a_saved_scene_says_what_differs_and_finds_its_files_from_its_own_folder() {
    let mut scene = Scene::default();
    (scene.sea.wind_speed, scene.sky.file) = (0.1, Some("art/skies/dusk.hdr".into()));
    // Every system reads both spellings.
    let name = if cfg!(windows) { r"'skies\dusk.hdr'" } else { "\"skies/dusk.hdr\"" };
    let expected = format!("kind = \"seascape\"\n\n[sky]\nfile = {name}\n\n[sea]\nwind_speed = 0.1\n");
    assert_eq!(file::text(&scene, Path::new("art")).unwrap(), expected);

    let elsewhere = file::parse(&file::text(&scene, Path::new("other")).unwrap(), Path::new("other/saved.toml"));
    assert_eq!(elsewhere.unwrap().sky.file, Some(std::env::current_dir().unwrap().join("art/skies/dusk.hdr")));
}

#[cfg(unix)]
#[test]
fn a_name_that_would_read_back_as_another_is_not_saved() {
    let mut scene = Scene::default();
    scene.sky.file = Some("a\\b.hdr".into());
    assert!(file::text(&scene, Path::new(".")).unwrap_err().to_string().contains("backslash"));
}

#[test]
fn the_reference_page_is_current() {
    let page = file::reference().unwrap();
    assert!(page.contains("| `sea.swells.N.period` | `10.0` | 2 to 20 s | Time between crests. |"));
    let committed = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/parameters.md")).unwrap();
    assert!(committed.lines().eq(page.lines()), "run: cargo run -- scenes --parameters > docs/parameters.md");
}

#[test]
fn an_edit_makes_again_only_what_it_must() {
    for (name, edits, work) in [
        ("island", "sea.wind_speed=20 sea.level=1 water.caustics=0 rain.rate=5 camera.roll=3 display.exposure=1", None),
        ("island", "sky.haze=3 sea.fetch=50", Some(Work::Sky)),
        ("island", "surf.height=2", Some(Work::Shore)),
        ("island", "sea.depth=9 surf.height=2 ripples.enabled=true", Some(Work::Water)),
        ("island", "terrain.seed=2 sea.seed=2", Some(Work::Scenery)),
        ("island", "terrain.seed=2 sky.seed=2", Some(Work::Everything)),
        ("island", "kind=metal", Some(Work::Everything)),
        ("river", "lakes.0.level=21", Some(Work::Scenery)),
        ("classic-sea", "classic_sea.lace=3", None),
        ("classic-sea", "classic_sea.level=1", Some(Work::Scenery)),
        ("reef", "shimmer.speed=1", None),
        ("wave-line", "splash.damping=1", Some(Work::Everything)),
    ] {
        let built = file::open(Path::new(name)).unwrap();
        let mut wanted = built.clone();
        edits.split(' ').for_each(|edit| file::set(&mut wanted, edit).unwrap());
        assert_eq!(Work::between(&built, &wanted), work, "{name}: {edits}");
    }
}

#[test]
fn a_pixel_s_ray_follows_the_field_of_view() {
    let camera = Camera { position: DVec3::Z * 1e6, target: DVec3::ZERO, field_of_view: 90.0, ..Camera::default() };
    let frame = Frame { size: UVec2::new(200, 100), time: 0.0, jitter: Vec2::ZERO, show: Show::Final };
    let top_right = camera.ray(&frame, Vec2::new(200.0, 0.0));
    assert!(top_right.abs_diff_eq(DVec3::new(2.0, 1.0, -1.0).normalize(), 1e-6), "{top_right}");
}
