//! Files that users have saved, which every later version must read with the same meaning.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use glam::{DVec2, DVec3};
use tidewater::{
    assets::load_depth_map,
    parameters::{Parameters, Slot},
    sample::content::Waters,
    scene::file,
    sea::Queries,
};
use toml::Value;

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
    let (sea, mut queries) = (Waters::of(&scene).unwrap().sea, Queries::default());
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

/// Every value under its whole key, with the length of each list under the list's.
fn values(parameters: &mut dyn Parameters, prefix: &str, found: &mut BTreeMap<String, Value>) {
    parameters.visit(&mut |description, slot| {
        let key = format!("{prefix}{}", description.name);
        let value = match slot {
            Slot::Floats(floats) => floats.to_vec().into(),
            Slot::Doubles(doubles) => doubles.to_vec().into(),
            Slot::Count(count) => (*count).into(),
            Slot::Flag(flag) => (*flag).into(),
            Slot::Path(path) => path.as_deref().map_or("", |path| path.to_str().unwrap()).into(),
            Slot::Choice(choice) => choice.name().into(),
            Slot::Table(table) => return values(table, &format!("{key}."), found),
            Slot::List(list) => {
                (0..list.count()).for_each(|at| values(list.item(at).unwrap(), &format!("{key}.{at}."), found));
                (list.count() as u32).into()
            }
        };
        found.insert(key, value);
    });
}

/// The same of a file's own text.
fn stated(key: String, value: &Value, found: &mut BTreeMap<String, Value>) {
    let mut inner = |name: &str, value| stated(format!("{key}.{name}").trim_start_matches('.').into(), value, found);
    match value {
        Value::Table(table) => table.iter().for_each(|(name, value)| inner(name, value)),
        Value::Array(items) if items.iter().all(Value::is_table) => {
            items.iter().enumerate().for_each(|(index, item)| inner(&index.to_string(), item));
            found.insert(key, (items.len() as u32).into());
        }
        plain => drop(found.insert(key, plain.clone())),
    }
}

/// However its numbers are spelled.
fn meaning(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(meaning).collect(),
        Value::Integer(whole) => vec![(*whole as f32).to_string()],
        Value::Float(number) => vec![(*number as f32).to_string()],
        Value::String(word) => vec![word.clone()],
        other => vec![other.to_string()],
    }
}

#[test]
fn every_scene_of_the_first_release_has_the_values_that_it_had_then() {
    let table = |path: &Path| fs::read_to_string(path).unwrap().parse::<toml::Table>().unwrap();
    let defaults = table(&fixture("defaults-0.1.0.toml"));
    let files: Vec<_> = fs::read_dir(fixture("scenes-0.1.0")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 13);
    for path in files {
        let (mut scene, mut said, mut read) = (file::open(&path).unwrap(), BTreeMap::new(), BTreeMap::new());
        scene.check().unwrap();
        stated(String::new(), &table(&path).into(), &mut said);
        values(&mut scene, "", &mut read);
        let mut expected = said.clone();
        for (key, default) in &defaults {
            // `N` stands for each item of a list that the file gives.
            let mut keys = vec![key.clone()];
            while let Some(key) = keys.pop() {
                let Some((list, rest)) = key.split_once(".N.") else {
                    expected.entry(key).or_insert(default.clone());
                    continue;
                };
                let count = said.get(list).and_then(Value::as_integer).unwrap_or_default();
                keys.extend((0..count).map(|index| format!("{list}.{index}.{rest}")));
            }
        }
        for (key, value) in &expected {
            assert_eq!(read.get(key).map(meaning), Some(meaning(value)), "{key} of {}", path.display());
        }
        // The keys that have come since leave it as it was.
        let is_on = |key: &str| expected[key].as_bool().unwrap();
        let kind = expected["kind"].as_str().unwrap();
        assert_eq!(
            scene.sea_level().is_some(),
            kind == "classic-sea" || kind == "seascape" && !is_on("terrain.valley")
        );
        assert_eq!(scene.model.present().count(), usize::from(is_on("model.enabled")));
        assert!(scene.model.course.is_circle() && scene.meshes.is_empty() && !scene.terrain.true_scale);
    }
}
