//! `[model]` and `[[model]]`: one vessel, or a list of them.

use std::{
    ops::{Deref, DerefMut},
    sync::LazyLock,
};

use super::vessel::Model;
use crate::{
    Result,
    parameters::{Description, List, Parameters, Slot, Value},
};

/// A scene's vessels. It is a table with the keys of one [`Model`] until it is given a list, and it dereferences to
/// the first. Unlike the lone one, an item of the list is enabled unless it says otherwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Fleet {
    models: Vec<Model>,
    is_list: bool,
}

impl Default for Fleet {
    fn default() -> Self {
        Self { models: vec![Model::default()], is_list: false }
    }
}

impl FromIterator<Model> for Fleet {
    fn from_iter<T: IntoIterator<Item = Model>>(models: T) -> Self {
        Self { models: models.into_iter().collect(), is_list: true }
    }
}

impl Fleet {
    /// Every entry, whether or not it gives a vessel.
    pub fn entries(&self) -> &[Model] {
        &self.models
    }

    /// Those that do.
    pub fn present(&self) -> impl Iterator<Item = &Model> {
        self.models.iter().filter(|model| model.is_present())
    }

    /// The same, open to change.
    pub fn present_mut(&mut self) -> impl Iterator<Item = &mut Model> {
        self.models.iter_mut().filter(|model| model.is_present())
    }

    /// The key of an entry's table.
    pub(super) fn key(&self, index: usize) -> String {
        if self.is_list { format!("model.{index}") } else { "model".into() }
    }
}

impl Deref for Fleet {
    type Target = Model;

    fn deref(&self) -> &Model {
        static ABSENT: LazyLock<Model> = LazyLock::new(Model::default);
        self.models.first().unwrap_or(&ABSENT)
    }
}

impl DerefMut for Fleet {
    fn deref_mut(&mut self) -> &mut Model {
        if self.models.is_empty() {
            *self = Self::default();
        }
        &mut self.models[0]
    }
}

impl Parameters for Fleet {
    fn visit(&mut self, visitor: &mut dyn FnMut(&Description, Slot<'_>)) {
        self.deref_mut().visit(visitor);
    }

    fn validate(&self) -> Result<()> {
        self.models.iter().try_for_each(Model::validate)
    }

    fn repeated(&mut self) -> Option<&mut dyn List> {
        self.is_list = true;
        Some(self)
    }
}

impl List for Fleet {
    fn count(&self) -> usize {
        self.models.len()
    }

    fn resize(&mut self, count: usize) {
        self.models.resize(count, Model { enabled: true, ..Model::default() });
    }

    fn remove(&mut self, index: usize) {
        List::remove(&mut self.models, index);
    }

    fn item(&mut self, index: usize) -> Option<&mut dyn Parameters> {
        self.models.item(index)
    }

    fn unnumbered(&mut self) -> Option<&mut dyn Parameters> {
        Some(self.deref_mut())
    }
}

impl Value for Fleet {
    fn slot(&mut self) -> Slot<'_> {
        if self.is_list { Slot::List(self) } else { Slot::Table(self) }
    }

    fn check(&self, description: &Description) -> Result<()> {
        self.models.check(description)
    }
}
