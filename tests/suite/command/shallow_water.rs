//! Shallow water in scene files.

use std::fs::File;

use super::{Folder, fail, succeed};

/// A metre of water behind a dam at x = 0, on a level floor.
const DAM: &str = "sea.enabled = false\n[shallow_water]\nbounds = [-32, -2, 32, 2]\nresolution = 256\nfriction = 0
edges = 'walls'\nperiod = 10\nfills = [{ bounds = [-32, -2, 0, 2], level = 1 }]";

#[test]
fn probe_follows_ritter_s_dam_break_in_every_period() {
    let folder = Folder::new();
    folder.write("dam.toml", DAM);
    folder.write("points", "-20 0\n-4 0\n0 0\n4 0\n25 0\n0 9");
    for time in [3, 1003] {
        let mut command = folder.plain(&format!("probe dam.toml --state --time {time}"));
        command.args(super::validation()).stdin(File::open(folder.path("points")).unwrap());
        let output = succeed(&mut command).0;
        let lines: Vec<Vec<_>> = output.lines().map(|line| line.split(' ').collect()).collect();
        for (line, x) in lines.iter().zip([-20.0, -4.0, 0.0, 4.0]) {
            let ritter = ((2.0 * 9.81_f64.sqrt() - x / 3.0).powi(2) / (9.0 * 9.81)).min(1.0);
            assert!((line[0].parse::<f64>().unwrap() - ritter).abs() < 0.02 && line[3] == "shallow_water", "{output}");
        }
        assert_eq!([lines[4][3], lines[5][3]], ["none"; 2]);
    }
}

#[test]
fn a_dam_holds_until_its_time_in_every_period_and_a_head_start_comes_before_time_0() {
    let folder = Folder::new();
    folder.write("points", "-4 0\n4 0");
    let depths = |more: &str, time: u32| {
        folder.write("dam.toml", format!("{}\n{more}", DAM.replace("256", "128")));
        let mut command = folder.plain(&format!("probe dam.toml --time {time}"));
        let output = succeed(command.stdin(File::open(folder.path("points")).unwrap())).0;
        Vec::from_iter(output.lines().map(|line| line.split(' ').next().unwrap().parse().unwrap_or(f64::NAN)))
    };
    let dam = "dams = [{ from = [0.5, -3], to = [0.5, 3], crest = 1.4, breach = 20, time = 4 }]";
    let [held, gone] = [13, 18].map(|time| depths(dam, time));
    assert!((held[0] - 1.0).abs() < 0.02 && held[1].is_nan(), "{held:?}");
    // Ritter's depths, 3 s after.
    let is_ritter_s = |depths: &[f64], slack| (depths[0] - 0.654).abs() < slack && (depths[1] - 0.275).abs() < slack;
    assert!(is_ritter_s(&gone, 0.07), "{gone:?}");
    let early = depths("head_start = 3", 0);
    assert!(is_ritter_s(&early, 0.03), "{early:?}");
}

#[test]
fn an_exported_map_has_it() {
    let folder = Folder::new();
    let pond = "bounds = [-20, -20, 20, 20], edges = 'walls', fills = [{ bounds = [-20, -20, 20, 20], level = 2 }]";
    folder.write("pond.toml", format!("sea.wind_speed = 0\nshallow_water = {{ {pond} }}"));
    folder.render("pond.toml --map displacement --bounds 0,-1,32,1 --size 16x1 --time 0.3", "map.exr");
    let moved = folder.light("map.exr");
    assert!((moved[(2, 0)][1] - 2.0).abs() < 0.01 && moved[(14, 0)][1].abs() < 0.01, "{moved:?}");
}

#[test]
fn a_flood_is_the_same_each_time_and_carries_crates_off() {
    let folder = Folder::new();
    // Straight down on a crate, which hides the water under it while it is there.
    let scene = format!(
        "crates = [{{ position = [1, 0], size = 0.8, drifts = true }}]\n{DAM}
[camera]\nposition = [1, 20, 0.01]\ntarget = [1, 0, 0]\nfield_of_view = 1"
    );
    folder.write("dam.toml", scene);
    let picture = |more: &str| {
        let arguments = format!("render dam.toml --time 3 --show depth --samples 1 --size 8x8 --out depth.exr {more}");
        succeed(&mut folder.cheap(&arguments));
        folder.light("depth.exr")
    };
    let (carried, moored) = (picture(""), picture("--set crates.0.drifts=false"));
    assert!(carried.get_pixel(4, 4)[0] > 0.02 && moored.get_pixel(4, 4)[0] == 0.0);
    assert!(carried == picture(""));
}

#[test]
fn bounds_that_hold_nothing_are_refused_by_their_key() {
    let folder = Folder::new();
    folder.write("dam.toml", DAM);
    for (key, value) in [("shallow_water.bounds", "[9,0,9,5]"), ("shallow_water.fills.0.bounds", "[0,1,5,1]")] {
        fail(&mut folder.plain(&format!("probe dam.toml --set {key}={value}")), key);
    }
}
