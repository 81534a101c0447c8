//! Scene files and `--set`: TOML into a [`Scene`].

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{built_in::BuiltIn, embedded::embedded_mesh};
use crate::{
    assets,
    parameters::{Parameters, Slot},
    scene::{
        description::Scene,
        error::{Error, Result},
    },
    settings::{
        MOST_BYTES,
        reader::{self, Fault, Reader},
        tables::{GameTables, WholeFile},
    },
};

/// The built-in scene of that name, or else the file.
pub fn open(name: &Path) -> Result<Scene> {
    parse(&read(name)?, name)
}

/// Its text, less any byte order mark.
pub fn read(name: &Path) -> Result<String> {
    if let Some(built_in) = name.to_str().and_then(BuiltIn::find) {
        return Ok(built_in.text.into());
    }
    let refuse = |problem| Error::Scene { place: name.display().to_string(), problem };
    if name.extension().is_none() && !name.exists() {
        return Err(refuse(format!("no such scene; give a TOML file or one of {}", BuiltIn::names())));
    }
    let mut bytes = Vec::new();
    let read = File::open(name).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| refuse(error.to_string()))?;
    reader::decode(&bytes).map(String::from).map_err(|problem| refuse(problem.into()))
}

/// `FILE:LINE` of a byte.
pub(super) fn place(file: &Path, text: &str, offset: usize) -> String {
    format!("{}:{}", file.display(), reader::line(text, offset))
}

/// Reads `text` as the contents of `file`, to whose folder its paths are relative.
pub fn parse(text: &str, file: &Path) -> Result<Scene> {
    parse_noting(text, file, &|warning| log::warn!("{warning}"))
}

/// The same, with its warnings given to `warn`.
pub(super) fn parse_noting(text: &str, file: &Path, warn: &dyn Fn(String)) -> Result<Scene> {
    let refuse = |Fault { offset, problem }| Error::Scene { place: place(file, text, offset), problem };
    let table = reader::parse(text).map_err(refuse)?;
    let locate = |name: &str| match embedded_mesh(name.as_ref()) {
        Some(_) => Ok(name.into()),
        None => assets::file::beside(file, name).map_err(|cause| cause.to_string()),
    };
    let mut whole = WholeFile::<Scene>::default();
    Reader { locate: &locate, ..Reader::new(text) }.table(&mut whole, &table, "").map_err(refuse)?;
    GameTables::default().visit(&mut |description, _| {
        if let Some(unused) = table.get(description.name) {
            let place = place(file, text, unused.span().start);
            warn(format!("{place}: {} is for a game to read, and has no effect on a scene", description.name));
        }
    });
    Ok(whole.scene)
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
    Reader::new(text).table(parameters, &table, "").map_err(|fault| fault.problem)
}

/// Every file that the parameters name.
pub fn paths(parameters: &mut dyn Parameters) -> Vec<PathBuf> {
    keyed_paths(parameters, "").into_iter().map(|(_, path)| path).filter(|path| embedded_mesh(path).is_none()).collect()
}

/// The same, each after its key.
pub(super) fn keyed_paths(parameters: &mut dyn Parameters, prefix: &str) -> Vec<(String, PathBuf)> {
    let mut found = Vec::new();
    parameters.visit(&mut |description, slot| {
        let key = format!("{prefix}{}", description.name);
        match slot {
            Slot::Path(path) => found.extend(path.clone().map(|path| (key, path))),
            Slot::Table(table) => found.extend(keyed_paths(table, &format!("{key}."))),
            Slot::List(list) => {
                let count = list.count();
                let in_item = |index| Some(keyed_paths(list.item(index)?, &format!("{key}.{index}.")));
                found.extend((0..count).filter_map(in_item).flatten());
            }
            _ => {}
        }
    });
    found
}

impl BuiltIn {
    /// What the file says.
    pub fn scene(&self) -> Result<Scene> {
        parse(self.text, self.name.as_ref())
    }
}
