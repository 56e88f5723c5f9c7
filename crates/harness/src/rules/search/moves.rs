//! The list that a problem adds its moves to.

use super::{
    id::{BATCH, Id},
    states::States,
};
use crate::{Rules, Schedule, WholeNumber};

/// The list to which [`Rules::moves`] adds the moves from one state.
pub struct Moves<R: Rules> {
    /// The states that have been reached. A move's state is looked up as the move is added, which is faster than
    /// listing the states first.
    pub(crate) states: States<R::State>,
    pub(crate) list: Vec<Move<R::Cost>>,
    /// The schedules of the moves. They are kept apart from the list, so that rules without any pay nothing for them.
    pub(crate) schedules: Vec<ScheduledMove>,
}

pub struct ScheduledMove {
    /// The move's place in the list.
    pub place: usize,
    pub schedule: Schedule<u64>,
}

#[derive(Clone, Copy)]
pub struct Move<C> {
    pub letter: char,
    pub to: Id,
    pub cost: C,
}

impl<R: Rules> Moves<R> {
    /// Adds a move to any state: a step, a slide or a turn. Its `letter` stands for it in `{moves}`, where
    /// moves that lead from one state to different states need different letters.
    #[expect(
        clippy::inline_always,
        reason = "this is the inner loop, and it is a tenth slower as a call"
    )]
    #[inline(always)]
    pub fn add(&mut self, letter: char, to: R::State, cost: R::Cost) {
        let to = self.states.add(to);
        self.list.push(Move { letter, to, cost });
    }

    /// Adds a move that may begin only at the times of its `schedule`. The walker waits for the next one, and the
    /// wait counts towards the cost. It must end before the [deadline](Rules::deadline) of the state in which it
    /// is spent.
    ///
    /// For a move with several schedules, such as a door that is open twice, add it once for each.
    #[inline]
    pub fn add_scheduled(
        &mut self,
        letter: char,
        to: R::State,
        cost: R::Cost,
        schedule: Schedule<R::Cost>,
    ) where
        R::Cost: WholeNumber,
    {
        self.schedules.push(ScheduledMove { place: self.list.len(), schedule: schedule.widened() });
        self.add(letter, to, cost);
    }

    pub(crate) fn new(states: States<R::State>) -> Self {
        Self { states, list: Vec::with_capacity(BATCH), schedules: Vec::new() }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.schedules.clear();
    }

    /// Replaces the list with a move to each start, so that the starts are looked up as other states are.
    #[inline(never)]
    pub(crate) fn list_starts(&mut self, rules: &R) {
        self.clear();
        self.add(' ', rules.start(), rules.start_cost());
        for start in rules.other_starts() {
            self.add(' ', start, rules.start_cost());
        }
        self.finish();
    }

    /// Adds the moves that the rules have from a state.
    #[inline]
    pub(crate) fn add_from(&mut self, rules: &R, from: Id) {
        let from = self.states.all[from as usize].clone();
        rules.moves(&from, self);
    }

    /// Gives the moves in the list the true ids of their states. Until this is called, a state may be in the list under
    /// two ids.
    #[inline]
    pub(crate) fn finish(&mut self) {
        let true_ids = self.states.merge_duplicates();
        let first = self.list.len() - true_ids.len();
        for (step, &id) in self.list[first..].iter_mut().zip(true_ids) {
            step.to = id;
        }
    }
}
