//! Dijkstra's algorithm, for moves whose costs differ.
//!
//! It keeps every way to reach a state at its least cost. Going back over those from the goals counts
//! the moves that each state still needs, and the walk then takes the first move that needs one less.

use std::collections::VecDeque;

use itertools::Itertools;

use super::{
    SAME_MOVES, Search, Stop,
    queue::Queue,
    reused::Reused,
    states::{Id, Interned},
};
use crate::{Cost, Moves, Rules};

const NO_TIE: u32 = u32::MAX;

pub struct Weighted<C: 'static> {
    labels: Reused<Label<C>>,
    ties: Reused<Tie>,
}

#[derive(Clone, Copy)]
struct Label<C> {
    least: C,
    /// The first of a linked list in `ties`.
    tie: u32,
}

/// A further state from which another is reached at its least cost.
struct Tie {
    from: Id,
    next: u32,
}

impl<R: Rules> Search<'_, R> {
    /// Takes over from a breadth-first search whose every move so far has cost `usual`.
    pub(super) fn run_weighted(&mut self, usual: R::Cost) -> Result<Option<R::Cost>, Stop> {
        let rules = self.rules;
        let mut queue = Queue::new();
        let mut labels = Reused::new();
        labels.resize(self.starts, Label { least: rules.start_cost(), tie: NO_TIE });
        for before in &self.before[self.starts..] {
            let least = labels[before.index()].least.checked_plus(usual).ok_or(Stop::Overflow)?;
            labels.push(Label { least, tie: NO_TIE });
        }
        for (index, label) in labels.iter().enumerate().skip(self.expanded) {
            queue.push(label.least, Id::new(index));
        }
        // A state has about one entry in the queue, and up to two ties.
        self.states.charge_per_state(size_of::<Label<R::Cost>>() + 3 * size_of::<Tie>())?;

        let (mut moves, mut ties) = (Moves::new(), Reused::new());
        while let Some((spent, current)) = queue.pop() {
            if spent > self.spent && !self.goals.is_empty() {
                break;
            }
            self.spent = spent;
            let state = &self.states.all[current.index()];
            if labels[current.index()].least < spent {
                continue;
            }
            if rules.is_goal(state) {
                self.goals.push(current);
                continue;
            }
            for step in moves.list(rules, state, spent) {
                let least = spent.checked_plus(step.cost).ok_or(Stop::Overflow)?;
                let Interned { id, is_new } = self.states.intern(step.to)?;
                if is_new {
                    labels.push(Label { least, tie: NO_TIE });
                    self.before.push(current);
                    queue.push(least, id);
                    continue;
                }
                let label = &mut labels[id.index()];
                if least < label.least {
                    *label = Label { least, tie: NO_TIE };
                    self.before[id.index()] = current;
                    queue.push(least, id);
                } else if least == label.least {
                    ties.push(Tie { from: current, next: label.tie });
                    label.tie = ties.len() as u32 - 1;
                }
            }
            self.count_one()?;
        }
        self.weighted = Some(Weighted { labels, ties });
        Ok((!self.goals.is_empty()).then_some(self.spent))
    }

    pub(super) fn weighted_choices(&self, weighted: &Weighted<R::Cost>) -> Vec<u32> {
        let moves_left = self.moves_left(weighted);
        let mut current = moves_left[..self.starts].iter().position_min().unwrap_or(0);
        let (mut choices, mut moves) = (vec![current as u32], Moves::new());
        while moves_left[current] > 0 {
            let spent = weighted.labels[current].least;
            let mut steps = moves.list(self.rules, &self.states.all[current], spent).zip(0..);
            let next = steps.find_map(|(step, choice)| {
                let to = self.states.find(&step.to)?.index();
                let is_cheapest = spent.checked_plus(step.cost) == Some(weighted.labels[to].least);
                (is_cheapest && moves_left[to] == moves_left[current] - 1).then_some((choice, to))
            });
            let (choice, to) = next.expect(SAME_MOVES);
            choices.push(choice);
            current = to;
        }
        choices
    }

    /// For each state on a cheapest walk, the fewest moves from there to its end.
    fn moves_left(&self, Weighted { labels, ties }: &Weighted<R::Cost>) -> Vec<u32> {
        let mut moves_left = vec![u32::MAX; labels.len()];
        let mut queue: VecDeque<_> = self.goals.iter().map(|&goal| (goal, 0)).collect();
        while let Some((id, left)) = queue.pop_front() {
            if moves_left[id.index()] <= left {
                continue;
            }
            moves_left[id.index()] = left;
            queue.push_back((self.before[id.index()], left + 1));
            let mut next = labels[id.index()].tie;
            while let Some(tie) = ties.get(next as usize) {
                queue.push_back((tie.from, left + 1));
                next = tie.next;
            }
        }
        moves_left
    }
}
