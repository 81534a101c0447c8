//! Scene files and `--set`: TOML into a [`Scene`].

mod built_in;
mod reader;
mod reference;
mod writer;

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

pub use built_in::BuiltIn;
use reader::Reader;
pub use reference::reference;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
pub use writer::text;

use super::{Error, Result, Scene};
use crate::{
    assets,
    parameters::{Parameters, Slot},
};

/// A larger scene file is refused.
pub const MOST_BYTES: u64 = 1 << 20;

/// The built-in scene of that name, or else the file.
pub fn open(name: &Path) -> Result<Scene> {
    if let Some(built_in) = name.to_str().and_then(BuiltIn::find) {
        return built_in.scene();
    }
    let refuse = |problem| Error::Scene { place: name.display().to_string(), problem };
    if name.extension().is_none() && !name.exists() {
        return Err(refuse(format!("no such scene; give a TOML file or one of {}", BuiltIn::names())));
    }
    let mut bytes = Vec::new();
    let read = File::open(name).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| refuse(error.to_string()))? as u64 > MOST_BYTES {
        return Err(refuse("a scene file may be at most 1 MB".into()));
    }
    let text = assets::file::text(&bytes);
    // It is valid TOML, but far likelier to be left by a failed save than meant as the default scene.
    if text.trim().is_empty() {
        return Err(refuse("the file is empty; `tidewater scenes island` prints one to start from".into()));
    }
    parse(&text, name)
}

/// Reads `text` as the contents of `file`, to whose folder its paths are relative.
pub fn parse(text: &str, file: &Path) -> Result<Scene> {
    let at = |offset: usize, problem| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Error::Scene { place: format!("{}:{line}", file.display()), problem }
    };
    let table =
        DeTable::parse(text).map_err(|error| at(error.span().unwrap_or_default().start, error.message().into()))?;
    let mut scene = Scene::default();
    let reader = Reader { text, file: Some(file) };
    reader.table(&mut scene, table.get_ref(), "").map_err(|fault| at(fault.offset, fault.problem))?;
    Ok(scene)
}

/// Applies `table.key=value`. The value is TOML, but a string needs no quotes and a vector no
/// brackets. A list's items are numbered from 0, and the number past the last adds one.
pub fn set(parameters: &mut dyn Parameters, assignment: &str) -> Result<()> {
    let refuse = |problem| Error::Scene { place: format!("--set {assignment}"), problem };
    let (key, text) = assignment.split_once('=').ok_or_else(|| refuse("write it as table.key=value".into()))?;
    let text = text.trim();
    let bracketed = format!("[{text}]");
    let parsed = DeValue::parse(text).or_else(|_| DeValue::parse(&bracketed)).ok().filter(|_| !text.is_empty());
    let value = parsed.map_or(DeValue::String(text.into()), Spanned::into_inner);
    assign(parameters, key.trim(), value, text).map_err(refuse)
}

/// Points the key at a file, whatever its name looks like. The error is the problem alone.
pub fn set_path(parameters: &mut dyn Parameters, key: &str, path: &str) -> Result<(), String> {
    assign(parameters, key, DeValue::String(path.into()), path)
}

fn assign<'a>(parameters: &mut dyn Parameters, key: &'a str, value: DeValue<'a>, text: &str) -> Result<(), String> {
    const DEEPEST: usize = 16;
    let entry = |name: &'a str, value| {
        DeTable::from_iter([(Spanned::new(0..0, name.into()), Spanned::new(0..text.len(), value))])
    };
    let mut names = key.rsplitn(DEEPEST, '.');
    let innermost = entry(names.next().unwrap_or_default(), value);
    let table = names.fold(innermost, |inner, name| entry(name, DeValue::Table(inner)));
    Reader { text, file: None }.table(parameters, &table, "").map_err(|fault| fault.problem)
}

/// Every file that the parameters name.
pub fn paths(parameters: &mut dyn Parameters) -> Vec<PathBuf> {
    let mut found = Vec::new();
    parameters.visit(&mut |_, slot| match slot {
        Slot::Path(path) => found.extend(path.clone()),
        Slot::Table(table) => found.extend(paths(table)),
        Slot::List(list) => found.extend((0..list.count()).filter_map(|index| list.item(index).map(paths)).flatten()),
        _ => {}
    });
    found
}
