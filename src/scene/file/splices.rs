//! Edits to the text of a TOML file, by the places of its bytes. What is not edited stays byte for byte.

use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

pub(super) struct Splices<'a> {
    pub text: &'a str,
    /// That of the file's first line.
    pub newline: &'static str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Splices<'a> {
    pub fn new(text: &'a str) -> Self {
        let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        Self { text, newline: if is_crlf { "\r\n" } else { "\n" }, edits: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    pub fn replace(&mut self, place: Range<usize>, with: impl Into<String>) {
        self.edits.push((place, with.into()));
    }

    /// Insertions at one place come out in the order in which they were made.
    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)
    }

    pub fn next_line(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |newline| at + newline + 1)
    }

    /// The blanks that its line begins with.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(BLANKS).len()]
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.line_start(at) + self.indent(at).len() >= at
    }

    /// Whether only a comma or a comment follows on its line.
    pub fn ends_line(&self, at: usize) -> bool {
        self.text[at..].trim_start_matches([' ', '\t', ',']).starts_with(['#', '\r', '\n'])
    }

    /// The start of the comment lines that stand right above its line, or else of that line.
    pub fn comments_above(&self, at: usize) -> usize {
        let start = self.line_start(at);
        let lines = self.text[..start].split_inclusive('\n').rev();
        start - lines.take_while(|line| line.trim_start().starts_with('#')).map(str::len).sum::<usize>()
    }

    /// The comma after a value that ends here.
    pub fn comma_after(&self, end: usize) -> Option<usize> {
        let mut rest = self.text[end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n')?.1.trim_start();
        }
        rest.starts_with(',').then(|| self.text.len() - rest.len())
    }

    /// Takes out an entry or an item with its comma, and its lines too if it has them to itself.
    pub fn remove(&mut self, place: Range<usize>) {
        if let Some(comma) = self.comma_after(place.end) {
            let blanks = self.text[comma + 1..].bytes().take_while(|&byte| byte == b' ').count();
            self.replace(comma..comma + 1 + blanks, "");
        }
        let is_alone = self.starts_line(place.start) && self.ends_line(place.end);
        self.replace(if is_alone { self.line_start(place.start)..self.next_line(place.end) } else { place }, "");
    }

    /// Removals may overlap. Nothing else does.
    pub fn apply(mut self) -> String {
        self.edits.sort_by_key(|(place, _)| (place.start, place.end));
        let (mut edited, mut copied) = (String::new(), 0);
        for (place, with) in &self.edits {
            edited += self.text.get(copied..place.start).unwrap_or_default();
            edited += with;
            copied = copied.max(place.end);
        }
        edited + &self.text[copied..]
    }
}
