//! Changes the text of a scene file where its values have changed, in the style that the file already has.
//!
//! toml_edit says what form each value has and where it lies. Its own printer is not used, since that gathers dotted
//! keys by table and drops carriage returns.

use std::{collections::BTreeMap, ops::Range};

use toml_edit::{Array, ArrayOfTables, Document, Item, Table, TableLike, TomlError, Value};

use super::{
    splices::Splices,
    tree::{List, Node, Step},
};

/// `text`, which reads as `old`, brought towards `new`. One pass is enough unless something had to be taken out first.
pub(super) fn patch(text: &str, old: &Node, new: &Node) -> Result<String, TomlError> {
    let edits = Splices::new(text);
    if !text.ends_with('\n') {
        return patch(&format!("{text}{}", edits.newline), old, new);
    }
    let document = Document::parse(text)?;
    let mut patch = Patch { edits, clearing: Splices::new(text), sections: Vec::new() };
    patch.table(&Place::section(document.as_table(), ""), old, new);
    let Patch { mut edits, clearing, sections } = patch;
    sections.into_iter().for_each(|(at, section)| edits.insert(at, section));
    Ok(if clearing.is_empty() { edits } else { clearing }.apply())
}

/// A table of the file, and how a key is added to it.
#[derive(Clone)]
struct Place<'a> {
    table: &'a dyn TableLike,
    /// As a header names it, and so without the numbers of items. Empty for the file itself.
    path: String,
    /// The dotted keys that lead to it from the header or the brace that it stands under.
    prefix: String,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    /// Lines before the first header.
    Top,
    /// Lines under the header that starts here.
    Section(usize),
    /// It is only named in the headers of tables inside it, the last of which ends here.
    Implied(usize),
    /// Inside the brace that opens here.
    Inline(usize),
}

impl<'a> Place<'a> {
    fn section(table: &'a Table, path: &str) -> Self {
        let form = match table.is_implicit() {
            _ if path.is_empty() => Form::Top,
            true => Form::Implied(end_of(table)),
            false => Form::Section(table.span().unwrap_or_default().start),
        };
        Self { table, path: path.into(), prefix: String::new(), form }
    }

    fn inline(value: &'a Value) -> Option<Self> {
        let form = Form::Inline(span(value).start);
        Some(Self { table: value.as_inline_table()?, path: String::new(), prefix: String::new(), form })
    }

    fn path_to(&self, name: &str) -> String {
        if self.path.is_empty() { name.into() } else { format!("{}.{name}", self.path) }
    }

    /// `item` is what the table has under that name, or one of the items of that.
    fn within(&self, name: &str, item: &'a Item) -> Option<Self> {
        let (table, path) = (item.as_table_like()?, self.path_to(name));
        match item {
            _ if table.is_dotted() => Some(Self { table, path, prefix: format!("{}{name}.", self.prefix), ..*self }),
            Item::Table(table) => Some(Self::section(table, &path)),
            _ => Self::inline(item.as_value()?),
        }
    }

    /// The innermost table that the file has on the way to a key with dots, and the rest of the key.
    fn nearest<'k>(&self, key: &'k str) -> (Self, &'k str) {
        let inner = || {
            let (name, rest) = key.split_once('.').filter(|_| !self.table.contains_key(key))?;
            let item = self.table.get(name)?;
            let in_list =
                rest.split_once('.').and_then(|(index, rest)| Some((item.get(index.parse::<usize>().ok()?)?, rest)));
            let (item, rest) = in_list.unwrap_or((item, rest));
            Some(self.within(name, item)?.nearest(rest))
        };
        inner().unwrap_or_else(|| (self.clone(), key))
    }

    fn is_the_file(&self) -> bool {
        self.path.is_empty() && matches!(self.form, Form::Top)
    }
}

struct Patch<'a> {
    edits: Splices<'a>,
    /// What must be done before any of those. If there is any, the pass does nothing else.
    clearing: Splices<'a>,
    /// New headers with their keys. They go in last, so that no key for the table above falls under one.
    sections: Vec<(usize, String)>,
}

impl Patch<'_> {
    fn table(&mut self, place: &Place<'_>, old: &Node, new: &Node) {
        for (key, _) in old.children().iter().filter(|(key, _)| new.get(key).is_none()) {
            let (place, name) = place.nearest(key);
            remove_key(&mut self.clearing, place.table, name);
        }
        let (mut additions, newline) = (BTreeMap::new(), self.edits.newline);
        for (key, new, old) in new.changes(Some(old)) {
            let (place, name) = place.nearest(key);
            match (place.table.get(name).zip(old), new) {
                (Some((item, old)), _) => self.change(&place, name, item, old, new),
                (None, Node::Table(_)) if place.is_the_file() => {
                    self.section(self.edits.text.len(), &format!("[{name}]"), &new.entries(old, newline));
                }
                (None, Node::List(list)) if place.is_the_file() && !list.items.is_empty() => {
                    list.items.iter().for_each(|item| self.item_section(self.edits.text.len(), name, list, item));
                }
                (None, _) => {
                    let entries = new.entries_as(&format!("{}{name}", place.prefix), old, newline);
                    additions.entry(key.strip_suffix(name)).or_insert((place, Vec::new())).1.extend(entries);
                }
            }
        }
        additions.values().for_each(|(place, entries)| self.add(place, entries));
    }

    fn change(&mut self, place: &Place<'_>, name: &str, item: &Item, old: &Node, new: &Node) {
        match (item, place.within(name, item), old, new) {
            (_, Some(inner), Node::Table(_), Node::Table(_)) => self.table(&inner, old, new),
            (Item::Value(value), _, Node::Value(old), Node::Value(new)) => self.value(value, old, new),
            (Item::Value(Value::Array(array)), _, Node::List(old), Node::List(new)) => self.array(array, old, new),
            (Item::ArrayOfTables(tables), _, Node::List(old), Node::List(new)) => {
                self.tables(tables, &place.path_to(name), old, new);
            }
            (_, Some(inner), Node::List(old), Node::List(new)) if old.items.len() == new.items.len() => {
                self.table(&inner, &numbered(old), &numbered(new));
            }
            // A table that is now repeated becomes the first of its list.
            (Item::Table(table), Some(Place { form: Form::Section(start), .. }), Node::Table(_), Node::List(_))
                if !table.is_dotted()
                    && table.iter().all(|(_, inner)| inner.span().is_some_and(|it| it.start > start)) =>
            {
                self.clearing.insert(start, "[");
                self.clearing.insert(table.span().unwrap_or_default().end, "]");
            }
            _ => remove_key(&mut self.clearing, place.table, name),
        }
    }

    /// Of a vector, only the numbers that have changed are written.
    fn value(&mut self, value: &Value, old: &str, new: &str) {
        let Some(numbers) = value.as_array() else { return self.edits.replace(span(value), new) };
        let [old, new] = [old, new].map(|vector| vector.trim_matches(['[', ']']).split(", "));
        for (number, (_, new)) in numbers.iter().zip(old.zip(new)).filter(|(_, (old, new))| old != new) {
            self.edits.replace(span(number), new);
        }
    }

    /// Adds entries after the table's last.
    fn add(&mut self, place: &Place<'_>, entries: &[String]) {
        let last = place.table.get_values().into_iter().max_by_key(|(_, value)| span(value).end);
        let indent =
            last.as_ref().and_then(|(keys, _)| keys.last()?.span()).map_or("", |key| self.edits.indent(key.start));
        let lines: String = entries.iter().map(|entry| format!("{indent}{entry}{}", self.edits.newline)).collect();
        match (place.form, last.map(|(_, value)| span(value).end)) {
            (Form::Inline(_), Some(end)) => self.edits.insert(end, format!(", {}", entries.join(", "))),
            (Form::Inline(brace), None) => self.edits.insert(brace + 1, format!(" {} ", entries.join(", "))),
            (Form::Implied(end), _) => self.section(self.edits.next_line(end), &format!("[{}]", place.path), entries),
            (_, Some(at)) | (Form::Section(at), None) => self.edits.insert(self.edits.next_line(at), lines),
            (Form::Top, None) => {
                let opening = self.edits.text.split_inclusive('\n').take_while(|line| line.starts_with('#'));
                self.edits.insert(opening.map(str::len).sum(), lines);
            }
        }
    }

    fn section(&mut self, at: usize, header: &str, entries: &[String]) {
        let lines = ["", header].into_iter().chain(entries.iter().map(String::as_str));
        self.sections.push((at, lines.flat_map(|line| [line, self.edits.newline]).collect()));
    }

    fn item_section(&mut self, at: usize, path: &str, list: &List, item: &Node) {
        self.section(at, &format!("[[{path}]]"), &item.entries(Some(&list.blank), self.edits.newline));
    }

    /// A list that is written as `[[path]]`.
    fn tables(&mut self, tables: &ArrayOfTables, path: &str, old: &List, new: &List) {
        let tables: Vec<_> = tables.iter().collect();
        // Where the last item ended, or else the last line before the list and its comments.
        let above = self.edits.comments_above(tables[0].span().unwrap_or_default().start);
        let before = self.edits.text[..above].trim_end().len();
        let mut at = if before == 0 { 0 } else { self.edits.next_line(before) };
        for step in old.steps_to(new) {
            match step {
                Step::Keep(index, wanted) => {
                    self.table(&Place::section(tables[index], path), &old.items[index], &new.items[wanted]);
                    at = self.edits.next_line(end_of(tables[index]));
                }
                Step::Remove(index) => remove_table(&mut self.edits, tables[index]),
                Step::Insert(wanted) => self.item_section(at, path, new, &new.items[wanted]),
            }
        }
    }

    /// A list that is written as `[{ .. }, { .. }]`, on one line or with a line for each item.
    fn array(&mut self, array: &Array, old: &List, new: &List) {
        let values: Vec<_> = array.iter().collect();
        let own_line = values.first().map(|first| span(first).start).filter(|&start| self.edits.starts_line(start));
        let (newline, indent) = (self.edits.newline, own_line.map_or("", |start| self.edits.indent(start)));
        // Each new item goes after a comma or the bracket, and has a comma of its own.
        let (mut at, mut lacks_comma) = (array.span().unwrap_or_default().start + 1, false);
        for step in old.steps_to(new) {
            match step {
                Step::Keep(index, wanted) => {
                    if let Some(place) = Place::inline(values[index]) {
                        self.table(&place, &old.items[index], &new.items[wanted]);
                    }
                    let (end, comma) = (span(values[index]).end, self.edits.comma_after(span(values[index]).end));
                    (at, lacks_comma) = (comma.map_or(end, |comma| comma + 1), comma.is_none());
                }
                Step::Remove(index) => self.edits.remove(span(values[index])),
                Step::Insert(wanted) => {
                    let item = new.inline(&new.items[wanted], &format!("{newline}{indent}"));
                    if own_line.is_some() && self.edits.ends_line(at) {
                        self.edits.insert(at, if std::mem::take(&mut lacks_comma) { "," } else { "" });
                        self.edits.insert(self.edits.next_line(at), format!("{indent}{item},{newline}"));
                    } else {
                        self.edits.insert(at, if lacks_comma { format!(", {item}") } else { format!(" {item},") });
                    }
                }
            }
        }
    }
}

/// A list as `--set` sees it, and as a file may: a table whose keys are 0, 1 and so on.
fn numbered(list: &List) -> Node {
    Node::Table(list.items.iter().enumerate().map(|(index, item)| (index.to_string(), item.clone())).collect())
}

fn span(value: &Value) -> Range<usize> {
    value.span().unwrap_or_default()
}

/// Where the last value or header of a table ends, with those of the tables inside it.
fn end_of(table: &Table) -> usize {
    let end = |(_, item): (_, &Item)| match item {
        Item::Table(inner) => Some(end_of(inner)),
        Item::ArrayOfTables(tables) => tables.iter().map(end_of).max(),
        _ => Some(item.span()?.end),
    };
    table.iter().filter_map(end).fold(table.span().unwrap_or_default().end, usize::max)
}

/// Lines that are only a comment stay.
fn remove_key(edits: &mut Splices<'_>, table: &dyn TableLike, name: &str) {
    let Some((key, item)) = table.get_key_value(name) else { return };
    match item {
        Item::Table(inner) => remove_table(edits, inner),
        Item::ArrayOfTables(tables) => tables.iter().for_each(|inner| remove_table(edits, inner)),
        Item::Value(Value::InlineTable(inner)) if inner.is_dotted() => {
            inner.iter().for_each(|(name, _)| remove_key(edits, inner, name));
        }
        _ => {
            // The key's own span is only that of its last part.
            let before = &edits.text[..key.span().unwrap_or_default().start];
            let dotted = before.rsplit([',', '{', '\n']).next().unwrap_or_default().trim_start();
            edits.remove(before.len() - dotted.len()..item.span().unwrap_or_default().end);
        }
    }
}

fn remove_table(edits: &mut Splices<'_>, table: &Table) {
    if let Some(header) = table.span().filter(|_| !table.is_implicit() && !table.is_dotted()) {
        let start = edits.line_start(header.start);
        let blank_line = edits.text[..start].split_inclusive('\n').next_back().filter(|line| line.trim().is_empty());
        edits.replace(start - blank_line.map_or(0, str::len)..edits.next_line(header.start), "");
    }
    table.iter().for_each(|(name, _)| remove_key(edits, table, name));
}
