//! Undo and redo.

use std::{collections::VecDeque, mem};

/// The oldest steps beyond these are forgotten.
const MOST_STEPS: usize = 1000;

/// The versions of something, about the present one.
#[derive(Default)]
pub struct History<T> {
    past: VecDeque<T>,
    present: T,
    future: Vec<T>,
}

impl<T: PartialEq> History<T> {
    pub fn starting_at(present: T) -> Self {
        Self { past: VecDeque::new(), present, future: Vec::new() }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// Makes a step, if it differs from the present.
    pub fn record(&mut self, version: T) {
        if version != self.present {
            self.past.push_back(mem::replace(&mut self.present, version));
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }

    /// The version that [`Self::undo`] would go back to.
    pub fn before(&self) -> Option<&T> {
        self.past.back()
    }

    /// The version that [`Self::redo`] would go on to.
    pub fn after(&self) -> Option<&T> {
        self.future.last()
    }

    pub fn undo(&mut self) {
        self.future.extend(self.past.pop_back().map(|version| mem::replace(&mut self.present, version)));
    }

    pub fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|version| mem::replace(&mut self.present, version)));
    }

    pub fn versions_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future)
    }
}

#[test]
fn a_new_step_ends_the_future_and_the_oldest_are_forgotten() {
    let mut history = History::starting_at(0);
    [1, 1, 2].into_iter().for_each(|version| history.record(version));
    history.undo();
    history.record(1);
    assert_eq!((history.before(), history.after()), (Some(&0), Some(&2)));
    history.record(3);
    history.redo();
    assert_eq!((history.before(), history.present(), history.after()), (Some(&1), &3, None));

    (10..=2000).for_each(|version| history.record(version));
    (0..5000).for_each(|_| history.undo());
    assert_eq!(*history.present(), 1000);
}
