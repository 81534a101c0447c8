use serde_json::{Value, json};

use super::{Folder, succeed};

fn check_statistics(statistics: &Value) {
    let [median, p95, p99] = ["median", "p95", "p99"].map(|key| statistics[key].as_f64().unwrap());
    assert!(0.0 < median && median <= p95 && p95 <= p99, "{statistics}");
}

#[test]
fn printed_json_stands_alone_and_has_every_figure() {
    let (printed, table) = succeed(&mut Folder::new().cheap("bench island open-sea --frames 3 --json -"));
    let results: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((&results["format_version"], &results["validate"]), (&json!(1), &json!(true)));
    for key in ["device", "driver"] {
        assert!(results[key].as_str().is_some_and(|name| !name.is_empty() && table.contains(name)), "{table}");
    }
    let runs = results["runs"].as_array().unwrap();
    assert_eq!(runs.iter().map(|run| &run["scene"]).collect::<Vec<_>>(), ["island", "open-sea"]);
    for run in runs {
        assert_eq!((&run["size"], &run["frames"]), (&json!([64, 36]), &json!(3)));
        ["frame_ms", "water_ms", "record_ms"].iter().for_each(|key| check_statistics(&run[key]));
        let passes = run["passes"].as_array().unwrap();
        let names: Vec<_> = passes.iter().map(|pass| pass["name"].as_str().unwrap()).collect();
        assert!(names.contains(&"scene/display") && names.iter().any(|name| !name.starts_with("scene/")), "{names:?}");
        assert!(names.iter().all(|name| table.contains(name)), "{table}");
        check_statistics(passes.last().unwrap());
    }
}

#[test]
fn the_table_is_printed_when_the_json_goes_to_a_file() {
    let folder = Folder::new();
    let (table, _) = succeed(&mut folder.cheap("bench open-sea --frames 1 --json times.json --barriers full"));
    let results: Value = serde_json::from_slice(&folder.read("times.json")).unwrap();
    assert_eq!(results["barriers"], "full");
    let median = results["runs"][0]["frame_ms"]["median"].as_f64().unwrap();
    assert!(table.lines().any(|line| line.contains("frame") && line.contains(&format!("{median:.3}"))), "{table}");
}
