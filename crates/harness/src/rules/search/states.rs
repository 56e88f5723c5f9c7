//! The states that have been reached, each once.
//!
//! A state is found by its number in an [array](Array), and then compared. If the array would be too long, or
//! two states share a number, a hash [table](HashTable) takes over. Its look-ups wait for memory, so they are
//! put off until a batch of moves has been listed, and then their waits overlap.

use std::hash::Hash;

use wayout_core::Size;

use super::{array::Array, id::Id, reused::Reused, table::HashTable};

pub struct States<S: 'static> {
    /// The states in the order in which they were reached. A state's id is its place here.
    pub all: Reused<S>,
    array: Option<Box<Array>>,
    table: HashTable,
}

impl<S: Eq + Hash> States<S> {
    /// An empty collection for a few states, which are hashed in memory of their own.
    pub fn few() -> Self {
        Self { all: Reused::empty(), array: None, table: HashTable::new() }
    }

    /// An empty collection for a search from `start` in a maze of this size. The search may take up to `bytes`.
    pub fn for_search(start: &S, size: Size, bytes: usize) -> Self {
        let mut states = Self::few();
        (states.all, states.array) = (Reused::new(), Some(Array::new(start, size, bytes)));
        states
    }

    /// The id of `state`, which is added if it is new. Without the array, the state is added even if it is known, until
    /// [`States::merge_duplicates`] is called.
    #[expect(
        clippy::inline_always,
        reason = "this is the inner loop, and it is a tenth slower as a call"
    )]
    #[inline(always)]
    pub fn add(&mut self, state: S) -> Id {
        let next = self.all.len() as Id;
        if let Some(array) = &mut self.array {
            let Some(slot) = array.slot(&state) else { return self.add_without_slot(state) };
            match self.all.get(slot.id() as usize) {
                Some(known) if *known == state => return slot.id(),
                Some(_) => return self.add_without_slot(state),
                None => slot.set(next),
            }
        }
        self.all.push(state);
        next
    }

    /// Adds a state whose number has no slot in the array, or whose slot another state has. Such a state is new, as
    /// equal states have equal numbers.
    #[cold]
    fn add_without_slot(&mut self, state: S) -> Id {
        self.all.push(state);
        if !self.array.as_mut().is_some_and(|array| array.rebuild(&self.all)) {
            self.release_array();
            self.table.rebuild(&self.all, 0);
        }
        self.all.len() as Id - 1
    }

    /// Looks up the states that were added without the array. Returns their true ids, in order.
    #[inline]
    pub fn merge_duplicates(&mut self) -> &[Id] {
        if self.array.is_some() { &[] } else { self.table.merge_duplicates(&mut self.all) }
    }

    /// About how much memory the states and their index take, without what the states point to.
    #[inline]
    pub fn bytes(&self) -> usize {
        let index = self.array.as_ref().map_or(self.table.bytes(), |array| array.bytes());
        size_of_val(&self.all[..]) + index
    }
}

impl<S> States<S> {
    fn release_array(&mut self) {
        if let Some(array) = self.array.take() {
            array.release(self.all.len());
        }
    }
}

impl<S> Drop for States<S> {
    fn drop(&mut self) {
        self.release_array();
    }
}
