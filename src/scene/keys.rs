//! Answers from the rules of a scene's tables: whether a key is read, and what an edit makes stale.

use std::fmt;

use super::{
    description::{Rule, Scene, TABLES, Work},
    kind::Kind,
};
use crate::{
    parameters::{Parameters, Slot},
    settings::reader::within,
};

/// Why a key has no effect on a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unused {
    /// Scenes of this kind do not read it.
    ByKind,
    /// This scene cannot, for this reason.
    Because(&'static str),
    /// It will, once it has this.
    Without(&'static str),
}

impl fmt::Display for Unused {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByKind => write!(out, "it is for another kind of scene"),
            Self::Because(reason) => write!(out, "{reason}"),
            Self::Without(switch) => write!(out, "it needs {switch}"),
        }
    }
}

/// The rules that hold for a key, which may be followed by `=` and a value.
fn rules_of(key: &str) -> Vec<&'static Rule> {
    fn gather(found: &mut Vec<&'static Rule>, rules: &'static [Rule], key: Option<&str>) {
        let Some(key) = key else { return };
        // Every item of a list has the same rules.
        let key = key.split_once('.').filter(|(index, _)| index.parse::<usize>().is_ok()).map_or(key, |(_, rest)| rest);
        for rule in rules {
            match rule {
                Rule::For(names, inner) => gather(found, inner, names.iter().find_map(|name| within(key, name))),
                plain => found.push(plain),
            }
        }
    }
    let (mut found, key) = (Vec::new(), key.split('=').next().unwrap_or_default().trim());
    TABLES.iter().for_each(|(table, rules)| gather(&mut found, rules, within(key, table)));
    found
}

impl Kind {
    /// Whether a scene of this kind reads a key, such as `sea.level`, or any key of a table.
    pub fn uses(self, key: &str) -> bool {
        rules_of(key).iter().all(|rule| !matches!(rule, Rule::In(kinds) if !kinds.contains(&self)))
    }

    /// What an edit to a key calls for, if it cannot simply be drawn.
    pub(super) fn work_for(self, key: &str) -> Option<Work> {
        let stated = rules_of(key).into_iter().rev().find(|rule| matches!(rule, Rule::Live | Rule::Rebuilds(_)));
        let &Rule::Rebuilds(work) = stated.filter(|_| self.uses(key))? else { return None };
        // Only the seas are made in parts, and only a seascape's water by itself.
        Some(match self {
            Self::Seascape => work,
            Self::ClassicSea if work == Work::Sky => work,
            Self::ClassicSea => work.max(Work::Scenery),
            _ => Work::Everything,
        })
    }
}

impl Scene {
    /// Why a key, or an assignment to it, does nothing to this scene; `None` if it does something.
    pub fn ignores(&self, key: &str) -> Option<Unused> {
        if !self.kind.uses(key) {
            return Some(Unused::ByKind);
        }
        let rules = rules_of(key);
        let unmet = rules.iter().find_map(|rule| match rule {
            Rule::Only(test, reason) if !test(self) => Some(Unused::Because(reason)),
            Rule::Needs(test, switch) if !test(self) => Some(Unused::Without(switch)),
            _ => None,
        });
        unmet.filter(|_| !rules.iter().any(|rule| matches!(rule, Rule::Quality)))
    }

    /// The keys whose values differ in another scene. A list of another length counts as one.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let mut keys = Vec::new();
        self.clone().take_from(other, |key| {
            keys.push(key.into());
            false
        });
        keys
    }

    /// What each of the differences from a wanted scene calls for.
    pub(crate) fn stale_parts(&self, wanted: &Self) -> Vec<Work> {
        self.differences(wanted).iter().filter_map(|key| self.kind.work_for(key)).collect()
    }

    /// This scene, with those of another's values that need no [`Work`].
    pub(crate) fn with_live_values(&self, wanted: &Self) -> Self {
        let mut next = self.clone();
        next.take_from(wanted, |key| self.kind.work_for(key).is_none());
        next
    }

    /// Asks of each key that differs whether to take the other scene's value.
    fn take_from(&mut self, other: &Self, mut wanted: impl FnMut(&str) -> bool) {
        if self != other {
            merge(self, &mut other.clone(), "", &mut wanted);
        }
    }
}

impl Work {
    /// What stands between a scene as it was built and as it is wanted, if anything does.
    pub fn between(built: &Scene, wanted: &Scene) -> Option<Self> {
        // Only making everything makes both the sky and something else.
        let both = |one: Self, other| {
            if (one == Self::Sky) == (other == Self::Sky) { one.max(other) } else { Self::Everything }
        };
        built.stale_parts(wanted).into_iter().reduce(both)
    }
}

/// The two are of one type.
fn merge(ours: &mut dyn Parameters, theirs: &mut dyn Parameters, prefix: &str, wanted: &mut dyn FnMut(&str) -> bool) {
    ours.visit(&mut |description, ours| {
        let mut ours = Some(ours);
        theirs.visit(&mut |other, theirs| {
            if let Some(ours) = ours.take_if(|_| other.name == description.name) {
                merge_value(ours, theirs, &format!("{prefix}{}", other.name), wanted);
            }
        });
    });
    if let Some((ours, theirs)) = ours.keyed_numbers().zip(theirs.keyed_numbers())
        && ours != theirs
        && wanted(prefix.trim_end_matches('.'))
    {
        ours.clone_from(theirs);
    }
}

fn merge_value(ours: Slot<'_>, theirs: Slot<'_>, key: &str, wanted: &mut dyn FnMut(&str) -> bool) {
    let mut takes = |differs: bool| differs && wanted(key);
    match (ours, theirs) {
        (Slot::Floats(ours), Slot::Floats(theirs)) if takes(ours != theirs) => ours.copy_from_slice(theirs),
        (Slot::Doubles(ours), Slot::Doubles(theirs)) if takes(ours != theirs) => ours.copy_from_slice(theirs),
        (Slot::Count(ours), Slot::Count(theirs)) if takes(ours != theirs) => *ours = *theirs,
        (Slot::Flag(ours), Slot::Flag(theirs)) if takes(ours != theirs) => *ours = *theirs,
        (Slot::Path(ours), Slot::Path(theirs)) if takes(ours != theirs) => ours.clone_from(theirs),
        (Slot::Choice(ours), Slot::Choice(theirs)) if takes(ours.name() != theirs.name()) => {
            ours.choose(theirs.name());
        }
        (Slot::Table(ours), Slot::Table(theirs)) => merge(ours, theirs, &format!("{key}."), wanted),
        (Slot::List(ours), Slot::List(theirs)) => {
            if ours.count() != theirs.count() {
                if !takes(true) {
                    return;
                }
                ours.resize(theirs.count());
            }
            for index in 0..ours.count() {
                if let Some((ours, theirs)) = ours.item(index).zip(theirs.item(index)) {
                    merge(ours, theirs, &format!("{key}.{index}."), wanted);
                }
            }
        }
        // No table that can be repeated is live, so this is only ever reported.
        (Slot::Table(_), Slot::List(_)) | (Slot::List(_), Slot::Table(_)) => _ = takes(true),
        _ => {}
    }
}
