//! Parameters as TOML.

use std::{
    fmt::{Debug, Write},
    path::Path,
};

use crate::parameters::{Description, Parameters, Slot};

/// Gives the name that a file is written as.
pub(crate) type Namer<'a, E> = &'a dyn Fn(&Path) -> Result<String, E>;

/// Writes those of the entries that are wanted, each under its table's heading.
pub(crate) fn sections(all: &[Entry], is_wanted: impl Fn(&Entry) -> bool) -> String {
    let mut wanted: Vec<_> = all.iter().filter(|entry| is_wanted(entry)).collect();
    // TOML wants a table's own keys together.
    wanted.sort_by_key(|entry| all.iter().position(|first| first.table == entry.table));
    let mut text = String::new();
    for entries in wanted.chunk_by(|one, next| one.table == next.table) {
        if !entries[0].table.is_empty() {
            let _ = writeln!(text, "\n[{}]", entries[0].table);
        }
        text.extend(entries.iter().map(|Entry { name, value, .. }| format!("{name} = {value}\n")));
    }
    text
}

#[derive(PartialEq)]
pub(crate) struct Entry {
    table: String,
    pub name: &'static str,
    value: String,
}

/// Every value but the tables, which are opened. `table` is the parameters' own key, or empty.
pub(crate) fn entries<E>(parameters: &mut dyn Parameters, table: &str, namer: Namer<'_, E>) -> Result<Vec<Entry>, E> {
    let nested = each(parameters, |&Description { name, .. }, slot| match slot {
        Slot::Table(inner) => entries(inner, [table, name].join(".").trim_start_matches('.'), namer),
        plain => Ok(vec![Entry { table: table.into(), name, value: value(plain, namer)? }]),
    })?;
    Ok(nested.into_iter().flatten().collect())
}

pub(crate) fn each<T, E>(
    parameters: &mut dyn Parameters,
    mut make: impl FnMut(&Description, Slot<'_>) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let mut made = Vec::new();
    parameters.visit(&mut |description, slot| made.push(make(description, slot)));
    made.into_iter().collect()
}

/// One value as TOML.
pub(crate) fn value<E>(slot: Slot<'_>, namer: Namer<'_, E>) -> Result<String, E> {
    indented(slot, namer, "")
}

/// The indent is handed down, and not added afterwards, since a file's name may hold a line break.
fn indented<E>(slot: Slot<'_>, namer: Namer<'_, E>, indent: &str) -> Result<String, E> {
    Ok(match slot {
        Slot::Floats(floats) => numbers(floats),
        Slot::Doubles(doubles) => numbers(doubles),
        Slot::Count(count) => count.to_string(),
        Slot::Flag(flag) => flag.to_string(),
        Slot::Path(path) => toml::Value::from(path.as_deref().map_or(Ok(String::new()), namer)?).to_string(),
        Slot::Choice(choice) => toml::Value::from(choice.name()).to_string(),
        Slot::Table(table) => {
            let pair =
                |it: &Description, slot: Slot<'_>| Ok(format!("{} = {}", it.name, indented(slot, namer, indent)?));
            let mut pairs = each(table, pair)?;
            let keyed = table.keyed_numbers().into_iter().flatten();
            pairs.extend(keyed.map(|(key, values)| format!("{key} = {}", numbers(values))));
            format!("{{ {} }}", pairs.join(", "))
        }
        Slot::List(list) if list.count() == 0 => "[]".into(),
        Slot::List(list) => {
            let inner = format!("{indent}    ");
            let items =
                (0..list.count()).filter_map(|index| Some(indented(Slot::Table(list.item(index)?), namer, &inner)));
            let lines: Result<String, E> = items.map(|item| Ok(format!("{inner}{},\n", item?))).collect();
            format!("[\n{}{indent}]", lines?)
        }
    })
}

/// `Debug` gives the shortest text that reads back as the same number.
fn numbers<T: Debug>(numbers: &[T]) -> String {
    if let [number] = numbers { format!("{number:?}") } else { format!("{numbers:?}") }
}
