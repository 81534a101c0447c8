//! A scene's values as a tree of TOML, so that two versions can be compared, merged and written.

use crate::{
    parameters::{Parameters, Slot},
    settings::writer::{Namer, each, value},
};

const INDENT: &str = "    ";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    /// As it is written.
    Value(String),
    /// A keyframe's names are whole keys, with their dots.
    Table(Vec<(String, Node)>),
    List(List),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct List {
    pub items: Vec<Node>,
    /// What an item with no keys reads as.
    pub blank: Box<Node>,
}

/// What becomes of a list's items, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// This old item is that new one, though its values may have changed.
    Keep(usize, usize),
    Remove(usize),
    Insert(usize),
}

impl Node {
    pub fn of<E>(parameters: &mut dyn Parameters, namer: Namer<'_, E>) -> Result<Self, E> {
        let mut entries = each(parameters, |description, slot| {
            let node = match slot {
                Slot::Table(table) => Self::of(table, namer)?,
                Slot::List(list) => {
                    let count = list.count();
                    list.resize(count + 1);
                    let items = (0..=count).filter_map(|index| Some(Self::of(list.item(index)?, namer)));
                    let mut items = items.collect::<Result<Vec<_>, E>>()?;
                    // A keyframe states its time, even if that is 0.
                    let is_keyframe = list.item(count).is_some_and(|item| item.keyed_numbers().is_some());
                    let blank = items.pop().filter(|_| !is_keyframe).unwrap_or(Self::Table(Vec::new()));
                    list.resize(count);
                    Self::List(List { items, blank: Box::new(blank) })
                }
                plain => Self::Value(value(plain, namer)?),
            };
            Ok((description.name.to_owned(), node))
        })?;
        for (key, numbers) in parameters.keyed_numbers().into_iter().flatten() {
            entries.push((key.clone(), Self::Value(value(Slot::Doubles(numbers), namer)?)));
        }
        Ok(Self::Table(entries))
    }

    /// A table's entries. Any other node has none.
    pub fn children(&self) -> &[(String, Self)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.children().iter().find(|(its, _)| its == name).map(|(_, node)| node)
    }

    /// Those of a table's entries that `base` does not have.
    pub fn changes<'a>(
        &'a self,
        base: Option<&'a Self>,
    ) -> impl Iterator<Item = (&'a str, &'a Self, Option<&'a Self>)> {
        let beside =
            move |(name, node): &'a (String, Self)| (name.as_str(), node, base.and_then(|base| base.get(name)));
        self.children().iter().map(beside).filter(|&(_, node, base)| Some(node) != base)
    }

    /// `key = value` for each of those, with dotted keys for inner tables. A list's items are parted by `newline`.
    pub fn entries(&self, base: Option<&Self>, newline: &str) -> Vec<String> {
        self.changes(base).flat_map(|(name, node, base)| node.entries_as(name, base, newline)).collect()
    }

    /// The same for one entry.
    pub fn entries_as(&self, name: &str, base: Option<&Self>, newline: &str) -> Vec<String> {
        match self {
            Self::Value(text) => vec![format!("{name} = {text}")],
            Self::Table(_) => self.entries(base, newline).iter().map(|entry| format!("{name}.{entry}")).collect(),
            Self::List(list) if list.items.is_empty() => vec![format!("{name} = []")],
            Self::List(list) => {
                let inner = format!("{newline}{INDENT}");
                let items: String =
                    list.items.iter().map(|item| format!("{inner}{},", list.inline(item, &inner))).collect();
                vec![format!("{name} = [{items}{newline}]")]
            }
        }
    }

    /// Both sides' changes to `base`, and ours where they disagree. A list that both have changed is merged item by
    /// item only if neither has changed its length.
    pub fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        match (base, ours, theirs) {
            _ if ours == base => theirs.clone(),
            (_, Self::Table(entries), _) => {
                let entry = |(name, ours): &(String, Self)| match base.get(name).zip(theirs.get(name)) {
                    Some((base, theirs)) => (name.clone(), Self::merged(base, ours, theirs)),
                    None => (name.clone(), ours.clone()),
                };
                let is_new = |(name, _): &&(String, Self)| base.get(name).or(ours.get(name)).is_none();
                Self::Table(entries.iter().map(entry).chain(theirs.children().iter().filter(is_new).cloned()).collect())
            }
            (Self::List(base), Self::List(ours), Self::List(theirs))
                if [ours, theirs].iter().all(|side| side.items.len() == base.items.len()) =>
            {
                let item = |index: usize| Self::merged(&base.items[index], &ours.items[index], &theirs.items[index]);
                Self::List(List { items: (0..base.items.len()).map(item).collect(), blank: ours.blank.clone() })
            }
            _ => ours.clone(),
        }
    }
}

impl List {
    /// An item as an inline table.
    pub fn inline(&self, item: &Node, newline: &str) -> String {
        let entries = item.entries(Some(&self.blank), newline);
        if entries.is_empty() { "{}".into() } else { format!("{{ {} }}", entries.join(", ")) }
    }

    /// The shortest edit from this list to another (Wagner and Fischer), so that each item keeps its own comments.
    pub fn steps_to(&self, new: &Self) -> Vec<Step> {
        /// Above a half, so that an item whose every value has changed is still kept.
        const GAP: f32 = 0.6;
        let (rows, columns) = (self.items.len(), new.items.len());
        // The cheapest way on from each pair of places, and its first step.
        let mut best = vec![vec![(0.0, None); columns + 1]; rows + 1];
        for (row, column) in (0..=rows).rev().flat_map(|row| (0..=columns).rev().map(move |column| (row, column))) {
            let (old, wanted) = (self.items.get(row), new.items.get(column));
            let keep = |(old, wanted)| self.unlikeness(old, wanted) + best[row + 1][column + 1].0;
            let ways = [
                old.zip(wanted).map(|pair| (keep(pair), Some(Step::Keep(row, column)))),
                old.map(|_| (GAP + best[row + 1][column].0, Some(Step::Remove(row)))),
                wanted.map(|_| (GAP + best[row][column + 1].0, Some(Step::Insert(column)))),
            ];
            let cheapest = ways.into_iter().flatten().min_by(|one: &(f32, _), other| one.0.total_cmp(&other.0));
            best[row][column] = cheapest.unwrap_or_default();
        }
        let (mut row, mut column) = (0, 0);
        let next = || {
            let step = best[row][column].1?;
            row += usize::from(!matches!(step, Step::Insert(_)));
            column += usize::from(!matches!(step, Step::Remove(_)));
            Some(step)
        };
        std::iter::from_fn(next).collect()
    }

    /// From 0 to 1: the values that two items disagree on, against those that they both state.
    fn unlikeness(&self, old: &Node, new: &Node) -> f32 {
        let different = new.changes(Some(old)).count();
        let shared = new.changes(Some(&self.blank)).filter(|&(name, node, _)| old.get(name) == Some(node)).count();
        different as f32 / (different + shared).max(1) as f32
    }
}
