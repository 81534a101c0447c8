use std::fs;

use serde_json::{Value, json};
use tidewater::sample::device::{Host, HostOptions};

use super::{Folder, fail, succeed};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn check_statistics(statistics: &Value) {
    let [median, p95, p99] = ["median", "p95", "p99"].map(|key| number(&statistics[key]));
    assert!(0.0 < median && median <= p95 && p95 <= p99, "{statistics}");
}

fn pass<'a>(run: &'a Value, name: &str) -> &'a Value {
    run["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == name).unwrap()
}

#[test]
fn printed_json_stands_alone_and_has_every_figure() {
    let (printed, table) = succeed(&mut Folder::new().cheap("bench island --frames 2 --json -"));
    let results: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(
        [&results["format_version"], &results["validate"], &results["score"]],
        [&json!(1), &json!(super::validation().is_some()), &json!(null)]
    );
    assert_eq!(table.contains("Validation was on"), super::validation().is_some(), "{table}");
    for key in ["device", "driver", "commit"] {
        assert!(results[key].as_str().is_some_and(|name| !name.is_empty() && table.contains(name)), "{table}");
    }
    let run = &results["runs"][0];
    assert_eq!(run["scene"], "island");
    assert_eq!((&run["size"], &run["frames"]), (&json!([64, 36]), &json!(2)));
    for key in ["frame_ms", "water_ms", "record_ms", "water_record_ms", "dry_frame_ms"] {
        check_statistics(&run[key]);
    }
    for whole_and_part in [
        ["/record_ms/median", "/water_record_ms/median"],
        ["/work/dispatches", "/water_work/dispatches"],
        ["/work/barriers", "/water_work/barriers"],
        ["/memory/total_bytes", "/memory/water_bytes"],
        ["/start/total_ms", "/start/pipelines_ms"],
    ] {
        let [whole, part] = whole_and_part.map(|path| number(run.pointer(path).unwrap()));
        assert!(whole > part && part > 0.0, "{whole_and_part:?}: {whole}, {part}");
    }
    for line in run["memory"]["uses"].as_array().unwrap() {
        let name = line["name"].as_str().unwrap();
        assert!(!name.starts_with("wave") || line["water_bytes"] == line["bytes"], "{line}");
        assert!(!name.starts_with("stage") || line["water_bytes"] == 0, "{line}");
    }

    // It reads RGBA16F and writes RGBA8, after one barrier.
    let (display, ceilings) = (pass(run, "scene/display"), &results["ceilings"]);
    check_statistics(display);
    let (bytes, seconds) = (number(&display["work"]["bytes"]), 1e-3 * number(&display["typical"]));
    assert!((1.0..3.0).contains(&(bytes / (64.0 * 36.0 * 12.0))), "{display}");
    let shares =
        [1e-9 * bytes / number(&ceilings["gigabytes_a_second"]), 1e-3 * number(&ceilings["dependent_dispatch_ms"])];
    for (key, floor) in ["bandwidth_share", "dispatch_share"].into_iter().zip(shares) {
        assert!((number(&display[key]) * seconds / floor - 1.0).abs() < 1e-9, "{display}");
    }
    assert!(pass(run, "scene/prepass")["work"]["barriers"] != 0.0 && table.contains("scene/prepass"), "{table}");
}

#[test]
fn a_sweep_runs_every_combination_that_a_scene_has_a_use_for() {
    let folder = Folder::new();
    let sweeps = "--sweep sync=full,split --sweep school.count=10,20000 --sweep frames-in-flight=3";
    let (table, _) =
        succeed(&mut folder.cheap(&format!("bench open-sea sprites --frames 1 --json times.json {sweeps}")));
    let results: Value = serde_json::from_slice(&folder.read("times.json")).unwrap();
    let runs = results["runs"].as_array().unwrap();
    let setups = runs.iter().map(|run| json!([run["scene"], run["sync"], run["set"], run["frames_in_flight"]]));
    let expected = [
        json!(["open-sea", "full", [], 3]),
        json!(["open-sea", "split", [], 3]),
        json!(["sprites", "full", ["school.count=10"], 3]),
        json!(["sprites", "full", ["school.count=20000"], 3]),
    ];
    assert_eq!(setups.collect::<Vec<_>>(), expected);
    for run in runs {
        let typical = format!("{:.3}", number(&run["frame_ms"]["typical"]));
        assert!(table.lines().any(|line| line.contains("3 in flight") && line.contains(&typical)), "{table}");
    }

    let figures = |path| runs.iter().map(|run| run.pointer(path).and_then(Value::as_f64)).collect::<Vec<_>>();
    check_statistics(pass(&runs[1], "waves"));
    for path in ["/work/dispatches", "/water_work/dispatches", "/memory/water_bytes"] {
        assert!(figures(path)[0].is_some() && figures(path)[0] == figures(path)[1], "{path}");
    }
    assert!(figures("/water_work/barriers")[0] > figures("/water_work/barriers")[1]);
    assert!(figures("/water_work/bytes")[3] > figures("/water_work/bytes")[2]);
}

#[test]
fn the_asynchronous_queue_is_used_or_its_lack_is_named() {
    let host = Host::new(&HostOptions { second_queue: true, ..Default::default() }).unwrap();
    let folder = Folder::new();
    let mut command = folder.cheap("bench open-sea --frames 2 --sweep sync=async");
    match host.device().second_queue {
        Some(_) => assert!(succeed(&mut command).0.contains("waves")),
        None => fail(&mut command, "has no second queue"),
    }
}

#[test]
fn bad_sweeps_and_outputs_are_refused_before_a_device_is_looked_for() {
    let many = (1..=40).map(|value| value.to_string()).collect::<Vec<_>>().join(",");
    for (arguments, cause) in [
        ("--sweep sync", "a key and its values"),
        ("--sweep sync=fast", "tuned, full, async or split"),
        ("--sweep speed=1", "TABLE.KEY"),
        ("--sweep size=8x8,", "a value is missing"),
        ("--sweep frames-in-flight=0", "from 1 to 16"),
        ("--sweep sea.wind_speed=5,-1", "--sweep sea.wind_speed=-1: "),
        ("wave-line --sweep splash.columns=100,4096", "wave-line, splash.columns=4096: "),
        ("--sweep sky.file=absent.hdr,other.hdr", "island, sky.file=absent.hdr: "),
        ("sprites --sweep sprite.file=absent.png", "sprites, sprite.file=absent.png: "),
        ("--sweep school.count=5", "no use"),
        ("metal --sweep sync=tuned --sweep sync=full", "twice"),
        ("--sweep size=8x8 --size 9x9", "not both"),
        (&format!("--sweep sea.seed={many} --sweep sky.seed={many}"), "at most 1000"),
        ("--json - --csv -", "two outputs"),
        ("--json a --html ./a", "two outputs"),
        ("--json b/a --csv c/../b/a", "two outputs"),
        ("--compare absent.json", "cannot read absent.json"),
        ("--preset light", "island is not in the tour"),
        ("--preset heavy", "light, standard, extreme"),
        ("--preset light --frames 601", "has 600"),
        ("--preset light --time 3", "no use in a preset"),
        ("--preset light --sweep sync=full", "cannot be used with"),
        ("--duration 10", "with its unit"),
        ("--duration 25h", "up to a day"),
    ] {
        fail(&mut Folder::new().plain(&format!("bench island --device abacus {arguments}")), cause);
    }
}

#[test]
fn the_pipeline_cache_is_kept_and_a_damaged_one_is_replaced() {
    let folder = Folder::new();
    let was_warm = || {
        let mut command = folder.cheap("bench sprites --frames 1 --size 8x8 --json -");
        let (printed, _) = succeed(command.env("TIDEWATER_CACHE", folder.path("cache")));
        let results: Value = serde_json::from_str(&printed).unwrap();
        let was_warm = results["pipeline_cache_was_warm"] == true;
        assert!(was_warm || results["runs"][0]["start"]["pipelines_were_cached"] == false);
        was_warm
    };
    fs::create_dir(folder.path("cache")).unwrap();
    assert!(!was_warm());
    let file = fs::read_dir(folder.path("cache")).unwrap().next().unwrap().unwrap().path();
    fs::write(&file, &fs::read(&file).unwrap()[..20]).unwrap();
    assert_eq!([was_warm(), was_warm()], [false, true]);
}

#[test]
#[cfg(unix)]
fn a_tour_loops_until_a_signal_and_keeps_what_it_measured() {
    use std::{
        io::{BufRead, BufReader},
        os::unix::process::ExitStatusExt,
        process::Stdio,
    };

    let folder = Folder::new();
    let mut command = folder.cheap("bench storm --preset light --frames 2 --duration 5m --json a.json --html a.html");
    let mut child = command.env("RUST_LOG", "info").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let before: Vec<_> = said.by_ref().take_while(|line| !line.contains("loop 2: ")).collect();
    // SAFETY: the child has not been waited for, so the number is still its own.
    unsafe { libc::kill(child.id() as i32, libc::SIGTERM) };
    let after: Vec<_> = said.collect();
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM), "{before:?} {after:?}");

    let results: Value = serde_json::from_slice(&folder.read("a.json")).unwrap();
    let loops = results["tour"]["loops"].as_array().unwrap();
    assert!(loops.len() >= 2 && results["runs"][0]["preset"] == "light" && results["tour"]["score"].is_null());
    for each in loops {
        let [score, simulation, shading, rate] =
            ["score", "simulation_ms", "shading_ms", "frames_a_second"].map(|key| number(&each[key]));
        assert!(simulation > 0.0 && shading > 0.0 && rate < score, "{each}");
        assert!((score * (simulation + shading) - 1e3).abs() < 1e-6, "{each}");
    }
    let page = String::from_utf8(folder.read("a.html")).unwrap();
    let facts =
        ["/machine/system", "/date", "/runs/0/picture"].map(|at| results.pointer(at).unwrap().as_str().unwrap());
    for wanted in facts.into_iter().chain(["stopped early", "No score, as", "seconds</text>", "base64,/9j/"]) {
        assert!(page.contains(wanted), "{wanted}");
    }
}
