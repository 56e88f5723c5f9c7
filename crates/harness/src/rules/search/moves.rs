//! The list that a problem adds its moves to.

use super::{BATCH, Id, states::States};
use crate::Rules;

/// The moves from one state.
pub struct Moves<R: Rules> {
    /// A move's state is looked up as it is added, which is faster than listing the states first.
    pub(crate) states: States<R::State>,
    pub(crate) list: Vec<Move<R::Cost>>,
}

#[derive(Clone, Copy)]
pub struct Move<C> {
    pub letter: char,
    pub to: Id,
    pub cost: C,
}

impl<R: Rules> Moves<R> {
    /// Adds a move to any state: a step, a slide, a turn or a wait. Its `letter` stands for it in
    /// `{moves}`, where the moves from one state need different ones.
    #[expect(
        clippy::inline_always,
        reason = "this is the inner loop, and it is a tenth slower as a call"
    )]
    #[inline(always)]
    pub fn add(&mut self, letter: char, to: R::State, cost: R::Cost) {
        let to = self.states.add(to);
        self.list.push(Move { letter, to, cost });
    }

    pub(crate) fn new(states: States<R::State>) -> Self {
        Self { states, list: Vec::with_capacity(BATCH) }
    }

    /// Replaces the list with a move to each start, so that the starts are looked up as other states are.
    #[inline(never)]
    pub(crate) fn list_starts(&mut self, rules: &R) {
        self.list.clear();
        self.add(' ', rules.start(), rules.start_cost());
        for start in rules.other_starts() {
            self.add(' ', start, rules.start_cost());
        }
        self.finish();
    }

    /// Adds the moves from a state that was reached for `spent`.
    #[inline]
    pub(crate) fn add_from(&mut self, rules: &R, from: Id, spent: R::Cost) {
        let from = self.states.all[from as usize].clone();
        rules.moves(&from, spent, self);
    }

    /// The ids in the list hold only once this is called.
    #[inline]
    pub(crate) fn finish(&mut self) {
        let true_ids = self.states.merge_duplicates();
        let first = self.list.len() - true_ids.len();
        for (step, &id) in self.list[first..].iter_mut().zip(true_ids) {
            step.to = id;
        }
    }
}
