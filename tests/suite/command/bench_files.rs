//! Saved benchmarks, which need no device.

use serde_json::{Value, json};

use super::{Folder, fail, succeed};

/// Every later version must read it, so it is never made anew.
const SAVED: &str = include_str!("../../fixtures/bench-format-1.json");
/// As the first release wrote it.
const RELEASED: &str = include_str!("../../fixtures/bench-0.1.0.json");

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut results = serde_json::from_str(SAVED).unwrap();
    edit(&mut results);
    results.to_string()
}

#[test]
fn saved_results_are_read_in_any_encoding_and_a_regression_fails() {
    let folder = Folder::new();
    folder.write("old.json", SAVED);
    folder.write("wide.json", format!("\u{feff}{SAVED}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let (table, _) = succeed(&mut folder.plain("bench --from wide.json --compare old.json --device abacus"));
    assert!(table.contains("+0.0%") && !table.contains("not judged"), "{table}");

    let water = json!({"median": 9e3, "p95": 9e3, "p99": 9e3, "spread": 0, "typical": 9e3, "low": 9e3, "high": 9e3, "legs": vec![9e3; 4]});
    folder.write("new.json", edited(|results| results["runs"][0]["water_ms"] = water));
    let output = folder.plain("bench --from new.json --compare old.json --csv new.csv").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.starts_with("error: regression in island") && error.ends_with(": water (GPU)\n"), "{error}");
    assert!(!folder.read("new.csv").is_empty());
    assert!(succeed(&mut folder.plain("bench --from old.json --compare new.json")).0.contains("better"));

    fail(&mut folder.plain("bench --from new.json --compare old.json --json old.json"), "one of the inputs");
    for (text, cause) in [(&SAVED[..200], "EOF"), (r#"{"format_version": 2}"#, "its format is 2")] {
        folder.write("bad.json", text);
        fail(&mut folder.plain("bench --from old.json --compare bad.json"), cause);
    }
}

#[test]
fn names_stay_text_in_the_spreadsheet_and_the_page() {
    let folder = Folder::new();
    let results = edited(|results| {
        results["runs"][0]["scene"] = json!("=1+1,\"<b>bay</b>\n.toml");
        results["runs"][0]["set"] = json!(["sky.file=<b>&amp;"]);
        results["options"] = json!(["--env <b>"]);
        results["warnings"] = json!(["Noisy: <b>"]);
        results["runs"][0]["passes"][0]["name"] = json!("@<u>pass");
        results["runs"][0]["picture"] = json!("\"><u>");
        results["machine"] = json!({"cpu": "+<u>cpu", "threads": 1, "memory_bytes": 1, "system": "-<u>system"});
        for key in ["device", "driver", "commit", "tidewater", "date"] {
            results[key] = json!(format!("=</title><u>{key}"));
        }
        results["score"] = json!({"set": "=<u>set", "frames_a_second": 1});
    });
    folder.write("odd.json", results);
    // Twice, as one file is shown otherwise than several.
    succeed(&mut folder.plain("bench --from odd.json --csv odd.csv --html odd.html"));
    succeed(&mut folder.plain("bench --from odd.json odd.json --compare odd.json --html both.html"));
    let sheet = String::from_utf8(folder.read("odd.csv")).unwrap();
    let row = sheet.split("\r\n").nth(1).unwrap();
    assert!(row.starts_with("\"'=1+1,\"\"<b>bay</b>\n.toml\",") && row.contains(",\"'--env <b>\","), "{row}");
    assert!(sheet.starts_with("scene,") && row.contains(",\"sky.file=<b>&amp;\","), "{sheet}");
    for start in ["=<", "@<", "+<", "-<"] {
        assert!(sheet.contains(&format!(",\"'{start}")) && !sheet.contains(&format!(",\"{start}")), "{start}");
    }

    for page in ["odd.html", "both.html"].map(|name| String::from_utf8(folder.read(name)).unwrap()) {
        assert!(
            page.contains("&lt;b&gt;bay&lt;/b&gt;") && page.contains("&lt;b&gt;&amp;amp;") && page.contains("<svg")
        );
        assert_eq!(page.matches("src=").count(), page.matches("src=\"data:image/jpeg;base64,&quot;").count());
        for absent in ["<b>bay", "<b>&", " <b>", "<u>", "<script", "href=", "url("] {
            assert!(!page.contains(absent), "{absent}");
        }
    }
}

#[test]
fn the_first_releases_results_convert_compare_and_share_a_page() {
    let folder = Folder::new();
    folder.write("released.json", RELEASED);
    folder.write("other.json", edited(|results| results["device"] = json!("Abacus")));
    succeed(&mut folder.plain("bench --from released.json --json again.json"));
    let [old, new] = ["released.json", "again.json"].map(|name| serde_json::from_slice::<Value>(&folder.read(name)));
    assert_eq!(old.unwrap()["runs"][0]["frame_ms"]["low"], new.unwrap()["runs"][0]["frame_ms"]["low"]);
    succeed(&mut folder.plain("bench --from again.json --compare released.json --html changes.html"));
    let page = String::from_utf8(folder.read("changes.html")).unwrap();
    assert!(["Since f64ab29", "+0.0%", "No regression.", "No score, as"].iter().all(|it| page.contains(it)), "{page}");

    let (table, _) = succeed(&mut folder.plain("bench --from released.json other.json --csv all.csv --html all.html"));
    let [sheet, page] = ["all.csv", "all.html"].map(|name| String::from_utf8(folder.read(name)).unwrap());
    assert!([table, sheet, page].iter().all(|text| text.contains("Abacus") && text.contains("LLVM 23.1.1")));
    fail(&mut folder.plain("bench --from released.json other.json --json all.json"), "one device's results");
}

#[test]
fn a_run_is_compared_however_it_was_spelled_and_no_match_is_a_failure() {
    let folder = Folder::new();
    let save = |name, scene: &str, checksum: u32, set: Value, options: Value| {
        let edit = |results: &mut Value| {
            results["runs"].as_array_mut().unwrap().truncate(1);
            results["options"] = options;
            let run = &mut results["runs"][0];
            (run["scene"], run["scene_checksum"], run["set"]) = (scene.into(), checksum.into(), set);
        };
        folder.write(name, edited(edit));
    };
    let (set, options) = (json!(["sea.seed=2", "sea.level=1"]), json!(["--set a.b=1,2", "--env sky.hdr"]));
    save("old.json", "fish.toml", 1, set.clone(), options.clone());
    let mut compare = folder.plain("bench --from new.json --compare old.json");
    for scene in ["./fish.toml", r".\fish.toml", folder.path("fish.toml").to_str().unwrap(), "moved/shoal.toml"] {
        let options = json!(["--set a.b=[1.0, 2]", "--env ./sky.hdr"]);
        save("new.json", scene, 1, json!(["sea.level=1.0", "sea.seed=2"]), options);
        let (table, _) = succeed(&mut compare);
        assert!(table.contains("+0.0%") && !table.contains("not judged"), "{table}");
    }
    save("new.json", "./fish.toml", 2, set.clone(), options.clone());
    assert!(succeed(&mut compare).0.contains("its file has changed"));

    for (scene, checksum, set) in [("other.toml", 2, set), ("fish.toml", 1, json!(["sea.seed=3", "sea.level=1"]))] {
        save("new.json", scene, checksum, set, options.clone());
        let output = compare.output().unwrap();
        assert!(output.status.code() == Some(1) && output.stderr.starts_with(b"error: nothing was compared"));
    }
}
