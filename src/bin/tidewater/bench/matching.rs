//! Finds a run among older results, however its scene, options and values were spelled.

use std::path::Path;

use super::results::{Results, Run, Setup};
use crate::output::resolved;

impl Results {
    /// The run of the same name, or else of the same file, or else of a file with the same text.
    pub fn counterpart(&self, setup: &Setup, scene_checksum: u32) -> Option<&Run> {
        let others =
            |setup: &Setup| (setup.size, setup.frames_in_flight, setup.sync, setup.preset.clone(), meaning(&setup.set));
        let (wanted, file) = (others(setup), path(&setup.scene));
        let alike: Vec<_> = self.runs.iter().filter(|run| others(&run.setup) == wanted).collect();
        let find = |fits: &dyn Fn(&Run) -> bool| alike.iter().copied().find(|run| fits(run));
        find(&|run| run.setup.scene == setup.scene)
            .or_else(|| find(&|run| path(&run.setup.scene) == file))
            .or_else(|| find(&|run| run.scene_checksum == scene_checksum))
    }
}

/// Options such as `--env FILE`, and assignments, in one order and spelling.
pub fn meaning(changes: &[String]) -> Vec<(String, Vec<String>)> {
    let value = |text: &str| {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || "[]\"'".contains(letter));
        match text.parse::<f64>() {
            Ok(number) => number.to_string(),
            Err(_) if text.contains(['.', '/', '\\']) => path(text),
            Err(_) => text.into(),
        }
    };
    let parts = changes.iter().map(|change| {
        let change = change.strip_prefix("--set ").unwrap_or(change);
        let (key, values) = change.split_once(if change.starts_with("--") { ' ' } else { '=' }).unwrap_or((change, ""));
        (key.trim().to_owned(), values.split(',').map(value).collect())
    });
    let mut parts: Vec<_> = parts.collect();
    // The sort is stable, since a later value of a key replaces an earlier one.
    parts.sort_by(|(first, _), (second, _)| first.cmp(second));
    parts
}

/// Results may come from Windows. A network path is left alone, since looking it up would reach another machine.
fn path(text: &str) -> String {
    let text = text.replace('\\', "/");
    let file = (!text.starts_with("//")).then(|| resolved(Path::new(&text)).ok()).flatten();
    file.map_or(text, |file| file.display().to_string())
}
