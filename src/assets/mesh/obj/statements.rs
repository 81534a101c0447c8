//! OBJ and MTL text as statements, in pieces that threads can share out.

use std::borrow::Cow;

/// About how much text one thread takes at a time.
const PIECE_BYTES: usize = 1 << 18;

/// A line, or several that backslashes join, without the space round it.
pub struct Statement<'a> {
    text: Cow<'a, str>,
    /// Where it starts in its text.
    pub offset: usize,
}

impl Statement<'_> {
    /// The keyword and what follows, without any comment. A # within a name, as in "Material #25", is kept.
    pub fn split(&self) -> (&str, &str) {
        let end = self.text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(self.text.len());
        let (keyword, value) = self.text.split_at(end);
        let holds_name = matches!(keyword, "usemtl" | "newmtl" | "mtllib") || names_a_texture(keyword);
        let comment = if holds_name { None } else { memchr::memchr(b'#', value.as_bytes()) };
        (keyword, value[..comment.unwrap_or(value.len())].trim_ascii())
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}

pub fn names_a_texture(keyword: &str) -> bool {
    let starts_with = |start: &str| keyword.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    keyword.len() >= 4 && ["map_", "bump", "norm", "disp", "decal", "refl"].into_iter().any(starts_with)
}

/// The first line, and what follows its ending.
fn first_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    (line, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default())
}

/// The line that a byte is on, from 1.
pub fn line_number(text: &str, offset: usize) -> usize {
    std::iter::successors(Some(text), |rest| (!rest.is_empty()).then(|| first_line(rest).1))
        .take_while(|rest| text.len() - rest.len() <= offset)
        .count()
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let offset = text.len() - Some(rest).filter(|rest| !rest.is_empty())?.len();
        let mut next_line = || {
            let line;
            (line, rest) = first_line(rest);
            line.trim_ascii()
        };
        let mut text = Cow::Borrowed(next_line());
        while text.ends_with('\\') {
            text.to_mut().pop();
            text.to_mut().extend([" ", next_line()]);
        }
        Some(Statement { text, offset })
    })
}

/// Runs of whole statements, each with its offset.
pub fn pieces(text: &str) -> Vec<(usize, &str)> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    while start < text.len() {
        // The line that the cut falls in may be the end of a continued one, so the cut moves on past the next.
        let line = text.len() - first_line(&text[text.ceil_char_boundary(start + PIECE_BYTES)..]).1.len();
        let end = line + statements(&text[line..]).nth(1).map_or(text.len() - line, |next| next.offset);
        pieces.push((start, &text[start..end]));
        start = end;
    }
    pieces
}
