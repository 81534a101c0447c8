//! The README's integration is the one that `examples/minimal` compiles and runs.

const README: &str = include_str!("../../README.md");
const EXAMPLE: &str = include_str!("../../examples/minimal/main.rs");

/// Each marked part of the example: its heading, and its lines without the heading's indent.
fn marked_parts() -> Vec<(&'static str, Vec<&'static str>)> {
    let (mut lines, mut parts) = (EXAMPLE.lines(), Vec::new());
    while let Some((indent, heading)) = lines.find_map(|line| line.split_once("// Tidewater: ")) {
        let part = lines.by_ref().take_while(|line| line.trim() != "// End.");
        parts.push((heading, part.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect()));
    }
    parts
}

#[test]
fn the_readme_quotes_exactly_the_marked_lines() {
    let parts: Vec<_> =
        marked_parts().iter().map(|(heading, lines)| format!("// {heading}\n{}\n", lines.join("\n"))).collect();
    let block = format!("```rust\n{}```", parts.join("\n"));
    assert!(README.replace('\r', "").contains(&block), "the README should hold:\n{block}");
}

#[test]
fn an_ocean_takes_at_most_thirty_lines() {
    let count: usize = marked_parts().iter().map(|(_, lines)| lines.len()).sum();
    assert!((1..=30).contains(&count), "{count} lines are marked");
}
