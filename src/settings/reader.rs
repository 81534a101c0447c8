//! Puts parsed TOML into parameters, and holds each value against its description.

use std::{borrow::Cow, path::PathBuf};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::parameters::{Description, KeyedNumbers, List, Parameters, Slot};

/// A larger scene file is refused.
pub const MOST_BYTES: u64 = 1 << 20;

const BACKSLASH_ADVICE: &str =
    "in double quotes, a backslash begins an escape; put a path in single quotes, or write / for each \\";

/// What is wrong, and at which byte of the text.
pub(crate) struct Fault {
    pub offset: usize,
    pub problem: String,
}

type Outcome<T = ()> = Result<T, Fault>;
type Value<'a> = Spanned<DeValue<'a>>;

/// The text of a scene file. The error is the problem alone.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err("a scene file may be at most 1 MB");
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // It is valid TOML, but far likelier to be left by a failed save than meant as the default scene.
    if text.trim().is_empty() {
        return Err("the file is empty; `tidewater scenes island` prints one to start from");
    }
    Ok(text)
}

pub(crate) fn parse(text: &str) -> Outcome<DeTable<'_>> {
    DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
        let (offset, message) = (error.span().unwrap_or_default().start, error.message());
        let before =
            text.as_bytes()[..text.len().min(offset + 1)].rsplit(|&byte| byte == b'\n').find(|it| !it.is_empty());
        let is_escape = before.unwrap_or_default().iter().skip_while(|&&byte| byte != b'"').any(|&byte| byte == b'\\');
        Fault { offset, problem: if is_escape { format!("{message}: {BACKSLASH_ADVICE}") } else { message.into() } }
    })
}

/// The line of a byte, counted from 1.
pub(crate) fn line(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The value of each part of a key in turn, as far as the file has them.
pub(crate) fn along<'a>(root: &'a DeValue<'a>, key: &str) -> impl Iterator<Item = &'a Value<'a>> {
    key.split('.').scan(root, |outer, name| {
        let inner = outer.get(name).or_else(|| outer.get(name.parse::<usize>().ok()?))?;
        *outer = inner.get_ref();
        Some(inner)
    })
}

/// What follows `table` in a key that is that table or lies inside it.
pub(crate) fn within<'a>(key: &'a str, table: &str) -> Option<&'a str> {
    let rest = key.strip_prefix(table)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

/// Whether two keys are the same, or one lies inside the other.
pub(crate) fn overlap(one: &str, other: &str) -> bool {
    within(one, other).or(within(other, one)).is_some()
}

pub(crate) struct Reader<'a> {
    /// What the spans point into.
    pub text: &'a str,
    /// Finds the file that a name stands for, or says why there is none.
    pub locate: &'a dyn Fn(&str) -> Result<PathBuf, String>,
    /// Passes over the value of every key that does not overlap this one.
    pub only: Option<&'a str>,
}

impl<'a> Reader<'a> {
    /// One that reads every key, and takes paths as they are.
    pub fn new(text: &'a str) -> Self {
        Self { text, locate: &|name| Ok(name.into()), only: None }
    }

    /// `prefix` is the keys that lead to the table, each with its dot.
    pub fn table(&self, parameters: &mut dyn Parameters, table: &DeTable<'_>, prefix: &str) -> Outcome {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        for (name, value) in entries {
            let key = format!("{prefix}{}", name.get_ref());
            let mut outcome = None;
            parameters.visit(&mut |description, slot| {
                if description.name == name.get_ref() {
                    let is_wanted = self.only.is_none_or(|only| overlap(only, &key));
                    outcome = Some(if is_wanted { self.value(description, slot, value, &key) } else { Ok(()) });
                }
            });
            let keyed = || Some(gather(parameters.keyed_numbers()?, value, prefix, name.get_ref()));
            outcome.or_else(keyed).unwrap_or_else(|| {
                let nearest = nearest_key(parameters, name.get_ref());
                Err(fault(name, format!("unknown key `{key}`; the nearest is `{prefix}{nearest}`")))
            })?;
        }
        Ok(())
    }

    fn value(&self, description: &Description, slot: Slot<'_>, value: &Value<'_>, key: &str) -> Outcome {
        let must_be = |what: &str| fault(value, format!("{key} must be {what}"));
        match slot {
            Slot::Floats(floats) => {
                let numbers = numbers(description, floats.len(), value, key)?;
                floats.iter_mut().zip(numbers).for_each(|(float, number)| *float = number as f32);
            }
            Slot::Doubles(doubles) => doubles.copy_from_slice(&numbers(description, doubles.len(), value, key)?),
            Slot::Count(count) => {
                let number = number(description, value, key)?;
                let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
                *count = whole.ok_or_else(|| must_be("a whole number"))?;
            }
            Slot::Flag(flag) => *flag = value.get_ref().as_bool().ok_or_else(|| must_be("true or false"))?,
            Slot::Path(path) => {
                let name = self.word(value).ok_or_else(|| must_be("a file's name"))?;
                let located = (self.locate)(name).map_err(|cause| fault(value, format!("{key}: {cause}")))?;
                if self.has_stray_escape(value) && !located.exists() {
                    return Err(fault(value, format!("{key}: {BACKSLASH_ADVICE}")));
                }
                *path = (!name.is_empty()).then_some(located);
            }
            Slot::Choice(choice) => {
                if !self.word(value).is_some_and(|name| choice.choose(name)) {
                    return Err(must_be(&format!("one of {}", choice.names().join(", "))));
                }
            }
            Slot::Table(parameters) => match is_list(value).then(|| parameters.repeated()).flatten() {
                Some(list) => self.list(description, list, value, key)?,
                None => self.group(parameters, value, key)?,
            },
            Slot::List(list) => match (!is_list(value)).then(|| list.unnumbered()).flatten() {
                Some(first) => self.group(first, value, key)?,
                None => self.list(description, list, value, key)?,
            },
        }
        Ok(())
    }

    pub fn group(&self, parameters: &mut dyn Parameters, value: &Value<'_>, key: &str) -> Outcome {
        let table = value.get_ref().as_table().ok_or_else(|| fault(value, format!("{key} must be a table")))?;
        self.table(parameters, table, &format!("{key}."))
    }

    /// An array replaces the list; a table of numbered items changes only those.
    fn list(&self, description: &Description, list: &mut dyn List, value: &Value<'_>, key: &str) -> Outcome {
        let check_length = |length: usize| {
            let (least, most) = description.range.clone().into_inner();
            let refusal = |_| fault(value, format!("{key} has {length} items, but must have from {least} to {most}"));
            description.check(length as f64).map_err(refusal)
        };
        let fill = |list: &mut dyn List, index: usize, item: &Value<'_>| {
            if index == list.count() {
                list.resize(index + 1);
            }
            let next = list.count();
            let skipped = || fault(item, format!("{key} has no item {index}; the next new one is {next}"));
            self.group(list.item(index).ok_or_else(skipped)?, item, &format!("{key}.{index}"))
        };
        let not_a_list = || fault(value, format!("{key} is a list: write [[{key}]], or name an item as {key}.0"));
        match value.get_ref() {
            DeValue::Array(items) => {
                check_length(items.len())?;
                list.resize(0);
                items.iter().enumerate().try_for_each(|(index, item)| fill(list, index, item))
            }
            DeValue::Table(items) => {
                let numbered = items.iter().map(|(index, item)| Some((index.get_ref().parse().ok()?, item)));
                let mut numbered: Vec<(usize, _)> = numbered.collect::<Option<_>>().ok_or_else(not_a_list)?;
                numbered.sort_by_key(|&(index, _)| index);
                numbered.into_iter().try_for_each(|(index, item)| fill(list, index, item))?;
                check_length(list.count())
            }
            _ => Err(not_a_list()),
        }
    }

    /// Whether a path is written with an escape that is far likelier a Windows separator, as in "skies\night.png".
    fn has_stray_escape(&self, value: &Value<'_>) -> bool {
        let written = self.text.get(value.span()).filter(|text| text.starts_with('"')).unwrap_or_default();
        written.replace(r"\\", "").split('\\').skip(1).any(|rest| rest.starts_with(['b', 'e', 'f', 'n', 'r', 't', 'x']))
    }

    /// A string, or a whole number as it was written: a choice may be named `256`.
    fn word<'b>(&'b self, value: &'b Value<'_>) -> Option<&'b str> {
        match value.get_ref() {
            DeValue::Integer(_) => self.text.get(value.span()),
            other => other.as_str(),
        }
    }
}

/// An array, or a table of numbered items.
fn is_list(value: &Value<'_>) -> bool {
    let is_numbered = |table: &DeTable<'_>| table.keys().any(|name| name.get_ref().parse::<usize>().is_ok());
    value.get_ref().is_array() || value.get_ref().as_table().is_some_and(is_numbered)
}

fn fault<T>(at: &Spanned<T>, problem: String) -> Fault {
    Fault { offset: at.span().start, problem }
}

fn numbers(description: &Description, count: usize, value: &Value<'_>, key: &str) -> Outcome<Vec<f64>> {
    if count == 1 {
        return Ok(vec![number(description, value, key)?]);
    }
    let components = value.get_ref().as_array().filter(|components| components.len() == count);
    let components = components.ok_or_else(|| fault(value, format!("{key} must be a list of {count} numbers")))?;
    components.iter().map(|component| number(description, component, key)).collect()
}

/// Keeps every number or vector in a value under its whole key. Whoever holds them judges the keys.
fn gather(keyed: &mut KeyedNumbers, value: &Value<'_>, prefix: &str, key: &str) -> Outcome {
    let mut inner = |name: &str, value| gather(keyed, value, prefix, &format!("{key}.{name}"));
    let numbers = match value.get_ref() {
        DeValue::Table(table) => return table.iter().try_for_each(|(name, value)| inner(name.get_ref(), value)),
        DeValue::Array(items) if items.iter().any(|item| item.get_ref().is_table()) => {
            return items.iter().enumerate().try_for_each(|(index, item)| inner(&index.to_string(), item));
        }
        DeValue::Array(components) => components.iter().map(any_number).collect(),
        _ => any_number(value).map(|number| vec![number]),
    };
    let refusal =
        || fault(value, format!("{prefix}{key} must be a number or a list of them, as only those can be eased"));
    keyed.insert(key.into(), numbers.ok_or_else(refusal)?);
    Ok(())
}

fn any_number(value: &Value<'_>) -> Option<f64> {
    match value.get_ref() {
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

fn number(description: &Description, value: &Value<'_>, key: &str) -> Outcome<f64> {
    let number = any_number(value).ok_or_else(|| fault(value, format!("{key} must be a number")))?;
    description.check(number).map_err(|_| {
        let Description { range, unit, .. } = description;
        let problem = format!("{key} is {number:?}, but must be from {} to {} {unit}", range.start(), range.end());
        fault(value, problem.trim_end().into())
    })?;
    Ok(number)
}

/// Looks in nested tables too, for a key that was written without its table.
pub(crate) fn nearest_key(parameters: &mut dyn Parameters, unknown: &str) -> String {
    fn search(parameters: &mut dyn Parameters, unknown: &str, prefix: &str, best: &mut (f64, String)) {
        parameters.visit(&mut |description, slot| {
            let key = format!("{prefix}{}", description.name);
            let likeness = strsim::jaro_winkler(unknown, description.name) - 0.01 * prefix.matches('.').count() as f64;
            if let Slot::Table(table) = slot {
                search(table, unknown, &format!("{key}."), best);
            }
            if likeness > best.0 {
                *best = (likeness, key);
            }
        });
    }
    // No key is this long, and the comparison's time grows with the length.
    let unknown: String = unknown.to_lowercase().chars().take(64).collect();
    let mut best = (f64::MIN, String::new());
    search(parameters, &unknown, "", &mut best);
    best.1
}
