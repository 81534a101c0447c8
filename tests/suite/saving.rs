//! Saving a scene into the file that it came from.

use std::path::Path;

use tidewater::scene::{
    Scene,
    file::{self, BuiltIn},
};

use crate::editing::scramble;

const FILE: &str = "art/cove.toml";

fn edited(text: &str, assignments: &str) -> Scene {
    let mut scene = file::parse(text, FILE.as_ref()).unwrap();
    assignments.split_whitespace().for_each(|assignment| file::set(&mut scene, assignment).unwrap());
    scene
}

/// With either line ending.
#[track_caller]
fn expect(before: &str, edit: impl Fn(&mut Scene), after: &str) {
    for newline in ["\n", "\r\n"] {
        let (before, after) = (before.replace('\n', newline), after.replace('\n', newline));
        let mut scene = edited(&before, "");
        edit(&mut scene);
        assert_eq!(file::updated(&before, &scene, FILE.as_ref()).unwrap(), after);
    }
}

fn set(assignments: &str) -> impl Fn(&mut Scene) {
    |scene| assignments.split_whitespace().for_each(|assignment| file::set(scene, assignment).unwrap())
}

#[test]
fn only_the_values_that_changed_are_written() {
    let text = |wind: &str, height: &str| {
        format!(
            "# Mine.\nsea.seed = 0x10\nsky.file = '../dusk.hdr'\nsea.wind_speed   =   {wind}  # a breeze\n\n\
             [fog] # for the game\ndensity = 0.01\n\n[camera]\nposition = [\n  1, # east\n  {height},\n  3e1,\n]\n# The end.\n"
        )
    };
    expect(&text("5", "2"), |_| {}, &text("5", "2"));
    expect(&text("5", "2"), set("sea.wind_speed=8 camera.position=1,2.5,30"), &text("8.0", "2.5"));
}

#[test]
fn a_new_key_takes_the_style_of_its_table() {
    for (before, after) in [
        (
            "# Mine.\n[sea]\n  seed = 1 # odd\n\n# Up.\n[sky]\n",
            "# Mine.\n[sea]\n  seed = 1 # odd\n  fetch = 500.0\n\n# Up.\n[sky]\n",
        ),
        ("[sea] # none yet\n[sky]\n", "[sea] # none yet\nfetch = 500.0\n[sky]\n"),
        ("sea.seed = 1\nsky.seed = 2\n", "sea.seed = 1\nsea.fetch = 500.0\nsky.seed = 2\n"),
        ("sea = { seed = 1 } # odd\n", "sea = { seed = 1, fetch = 500.0 } # odd\n"),
        ("sea = {}\n", "sea = { fetch = 500.0 }\n"),
        ("[[sea.swells]]\n[sky]\n", "[[sea.swells]]\n\n[sea]\nfetch = 500.0\n[sky]\n"),
        ("[sky]\nseed = 2 # no newline", "[sky]\nseed = 2 # no newline\n\n[sea]\nfetch = 500.0\n"),
    ] {
        expect(before, set("sea.fetch=500"), after);
    }
    expect("# Mine.\n\n[sky]\n", set("kind=metal"), "# Mine.\nkind = \"metal\"\n\n[sky]\n");
    expect("[sky]\n", set("sky.file=art/a.hdr"), "[sky]\nfile = \"a.hdr\"\n");
}

#[test]
fn each_item_of_a_list_keeps_its_own_comments() {
    let edit = |scene: &mut Scene| {
        scene.crates.remove(0);
        set("crates.1.heading=7 crates.2.size=4")(scene);
    };
    expect(
        "[sky]\n\n[[crates]]\nsize = 1.5 # small\n\n# By the quay.\n[[crates]]\nsize = 2 # middling\n\n[[crates]]\nsize = 3 # large\n\n[sea]\n",
        edit,
        "[sky]\n\n# By the quay.\n[[crates]]\nsize = 2 # middling\n\n[[crates]]\nsize = 3 # large\nheading = 7.0\n\n[[crates]]\nsize = 4.0\n\n[sea]\n",
    );
    expect(
        "crates = [\n  { size = 1.5 }, # small\n  # By the quay.\n  { size = 2 },\n  { size = 3 } # large\n]\n",
        edit,
        "crates = [\n  # By the quay.\n  { size = 2 },\n  { size = 3, heading = 7.0 }, # large\n  { size = 4.0 },\n]\n",
    );
    expect(
        "crates = [{ size = 1.5 }, { size = 2 }, { size = 3 }] # adrift\n",
        edit,
        "crates = [{ size = 2 }, { size = 3, heading = 7.0 }, { size = 4.0 }] # adrift\n",
    );
}

#[test]
fn a_camera_joins_keyframes_in_whatever_form_they_have() {
    let key =
        |time: f64| move |scene: &mut Scene| scene.add_keyframe(time, &["camera.position", "camera.roll"]).unwrap();
    const NEW: &str = "camera.position = [0.0, 12.0, 90.0]\ncamera.roll = 0.0\n";
    expect("[sky]\n", key(0.0), &format!("[sky]\n\n[[keyframes]]\ntime = 0.0\n{NEW}"));
    let (first, last) =
        ("[[keyframes]]\ntime = 0\nsea.fetch = 500\n", "\n# The storm.\n[[keyframes]]\ntime = 9\nsea.fetch = 900\n");
    expect(&format!("{first}{last}"), key(4.0), &format!("{first}\n[[keyframes]]\ntime = 4.0\n{NEW}{last}"));
    expect(&format!("{first}{last}"), key(0.0), &format!("{first}{NEW}{last}"));
    for (before, after) in [
        ("camera = { position = [0, 1, 90] }", "camera = { position = [0, 12.0, 90], roll = 0.0 }"),
        ("'camera.position' = [0, 1, 90]", "'camera.position' = [0, 12.0, 90]\ncamera.roll = 0.0"),
        ("[keyframes.camera]\nposition = [0, 1, 90]", "[keyframes.camera]\nposition = [0, 12.0, 90]\nroll = 0.0"),
    ] {
        expect(
            &format!("[[keyframes]]\ntime = 2\n{before}\n"),
            key(2.0),
            &format!("[[keyframes]]\ntime = 2\n{after}\n"),
        );
    }
    let lit = |range| format!("lights = [{{}}]\nkeyframes = [{{ time = 1, lights = [{{ range = {range} }}] }}]\n");
    expect(&lit("2"), set("keyframes.0.lights.0.range=3"), &lit("3.0"));
    let unkey = |scene: &mut Scene| *scene = scene.without_keys("camera").into_owned();
    expect(&format!("{first}{NEW}{last}"), unkey, &format!("{first}{last}"));
}

#[test]
fn a_lone_vessel_becomes_the_first_of_a_list() {
    let lone = "[model] # ours\nenabled = true\nsize = 9 # small\n\n[model.course]\nspeed = 2\n";
    let list = lone.replace("[model]", "[[model]]");
    expect(&format!("{lone}\n[sky]\n"), set("model.1.size=5"), &format!("{list}\n[[model]]\nsize = 5.0\n\n[sky]\n"));
    let two = "model.size = 9\n[[meshes]]\nfile = 'built-in:pool'\n";
    for (text, other) in [(two, format!("{list}[[model]]")), (list.as_str(), two.into())] {
        let scene = edited(&other, "");
        assert_eq!(edited(&file::updated(text, &scene, FILE.as_ref()).unwrap(), ""), scene);
    }
}

/// Every form that the reader takes, with values of every sort changed and lists of every length.
#[test]
fn any_edit_to_any_file_reads_back_and_loses_no_line_of_comment() {
    const ODD: [&str; 3] = [
        "# One.\n[sea.swells.0]\n# Two.\nheight = 1\n[crates.0]\n[crates.1]\n# Three.\n[water.medium]\n[buoy.metal]\nlights.0.colour = [1, 1, 1]",
        "sea = { swells.0.height = 1, seed = 2 }\n# One.\n\"sky\" . 'seed' = 3\nwater = {\n  # Two.\n  medium.clarity = 'harbour',\n}\ncrates = []\n",
        "[[rivers]]\n[[rivers.bends]]\n# One.\n[[rivers.bends]]\n[sky]\n[rivers.water.medium]\n[[rivers]]\n# Two.\n[[lakes]]\nwater.medium = {}\n",
    ];
    let folder = std::env::temp_dir();
    let (name, files) = (folder.join("cove.toml"), [folder.join("a \"b\".png")]);
    let texts = BuiltIn::ALL.iter().map(|scene| scene.text).chain(ODD.repeat(4));
    for (seed, text) in texts.enumerate() {
        let mut text = if seed % 2 == 0 { text.replace('\n', "\r\n") } else { text.to_owned() };
        let comments =
            |text: &str| Vec::from_iter(text.lines().filter(|line| line.trim().starts_with('#')).map(String::from));
        let (before, mut random) = (comments(&text), fastrand::Rng::with_seed(seed as u64));
        let mut scene = file::parse(&text, &name).unwrap();
        for _ in 0..2 {
            scramble(&mut scene, &mut random, &files);
            text = file::updated(&text, &scene, &name).unwrap_or_else(|error| panic!("{error}, from:\n{text}"));
            assert_eq!(file::parse(&text, &name).unwrap(), scene, "{text}");
            assert_eq!(comments(&text), before);
            assert_eq!(text.matches("\r\n").count(), if seed % 2 == 0 { text.lines().count() } else { 0 });
        }
    }
}

#[test]
fn a_copy_in_another_folder_still_finds_its_files() {
    let text = "sky.file = 'dusk.hdr' # from the web\n";
    let copy = file::updated(text, &edited(text, ""), "copy.toml".as_ref()).unwrap();
    assert_eq!(file::parse(&copy, "copy.toml".as_ref()).unwrap().sky.file.unwrap(), Path::new("art/dusk.hdr"));
    assert!(copy.ends_with(" # from the web\n"), "{copy}");
}

#[test]
fn a_merge_keeps_both_sides_changes_and_ours_win() {
    let base = "crates = [{ size = 1 }, { size = 2 }]";
    let ours = "sea.seed=3 sea.fetch=500 crates.0.size=5";
    let theirs = "sea.seed=2 sea.wind_speed=3 crates.1.size=6 quays.0.width=9";
    let both = file::merged(&edited(base, ""), &edited(base, ours), &edited(base, theirs)).unwrap();
    assert_eq!(both, edited(base, &format!("{theirs} {ours}")));
}
