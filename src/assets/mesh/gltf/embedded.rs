//! A .gltf's `data:` URIs stay in the file until they are needed, so that a mesh past the limit is refused cheaply.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use crate::assets::error::Attempt;
use crate::assets::file;

const SCHEME: &str = "data:";

/// The JSON, with `data:OFFSET` for each such URI. A real one has a comma, so the two cannot be confused.
pub fn outline(mut reader: BufReader<File>) -> Attempt<Vec<u8>> {
    let mut json = Vec::new();
    while reader.read_until(b'"', &mut json)? > 0 {
        let before_colon = json.strip_suffix(b"\"").and_then(|before| before.trim_ascii_end().strip_suffix(b":"));
        if before_colon.is_some_and(|key| key.trim_ascii_end().ends_with(b"\"uri\"")) {
            let offset = reader.stream_position()?;
            let start = file::read_all(reader.by_ref().take(SCHEME.len() as u64))?;
            reader.seek_relative(-(start.len() as i64))?;
            // No URI holds a bare quote.
            if start == SCHEME.as_bytes() {
                reader.skip_until(b'"')?;
                json.extend(format!("{SCHEME}{offset}\"").bytes());
            }
        }
    }
    Ok(json)
}

/// The URI that one in an outline stands for, if any.
pub fn restore(path: &Path, uri: &str) -> Attempt<Option<String>> {
    let Some(Ok(offset)) = uri.strip_prefix(SCHEME).map(str::parse) else { return Ok(None) };
    let (mut reader, mut quoted) = (file::open(path)?, vec![b'"']);
    reader.seek(SeekFrom::Start(offset))?;
    reader.read_until(b'"', &mut quoted)?;
    Ok(Some(gltf::json::deserialize::from_slice(&quoted)?))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_data_uris_are_left_behind_and_each_comes_back_unescaped() {
        // The first URI starts at each place round the end of the reader's buffer.
        for padding in 0..40 {
            let (name, data) = ("n".repeat(padding), "A".repeat(5000));
            let json = format!(
                r#"["{name}", {{"uri" : "data:a\/b,{data}"}}, {{"uri":"data:,1"}}, {{"uri":"d"}},
                "data:,2", "\"uri\":\"data:"]"#
            );
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(json.as_bytes()).unwrap();
            let short = outline(BufReader::with_capacity(32, file.reopen().unwrap())).unwrap();
            assert!(short.len() < 200);
            let mut found: gltf::json::Value = gltf::json::deserialize::from_slice(&short).unwrap();
            for index in 1..=3 {
                let uri = &mut found[index]["uri"];
                if let Some(whole) = restore(file.path(), uri.as_str().unwrap()).ok().unwrap() {
                    *uri = whole.into();
                }
            }
            assert_eq!(found, json.parse::<gltf::json::Value>().unwrap());
        }
    }
}
