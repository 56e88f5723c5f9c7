//! The best walk under any rules.
//!
//! A breadth-first search that tries moves in order reaches each state by the first of the walks
//! with fewest moves. While all moves cost the same, that is the best walk. At the first move that
//! costs something else, [`weighted`] carries on from the same states.

mod queue;
mod reused;
mod states;
mod table;
mod weighted;

use wayout_core::{Limits, Size};

pub use self::table::Table;
use self::{
    reused::Reused,
    states::{Id, States},
    weighted::Weighted,
};
use crate::{Cost, Moves, Rules};

/// The limits are looked at after this many states.
const POLL_EVERY: usize = 1 << 12;
const SAME_MOVES: &str = "`Rules::moves` must give the same moves when it is asked again";

/// Why a search ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit,
    /// A walk costs more than [`Rules::Cost`] holds.
    Overflow,
}

pub struct Search<'a, R: Rules> {
    rules: &'a R,
    limits: &'a Limits,
    /// In the order in which they were met, so they are their own queue.
    states: States<'a, R>,
    /// For each state, the one before it on its best walk.
    before: Reused<Id>,
    /// So many of the first states are starts, each of which is before itself.
    starts: usize,
    weighted: Option<Weighted<R::Cost>>,
    goals: Vec<Id>,
    expanded: usize,
    /// It stops after expanding this many states.
    most_states: usize,
    /// No answer has fewer moves than `depth`, or costs less than `spent`.
    pub depth: usize,
    pub spent: R::Cost,
}

impl<'a, R: Rules> Search<'a, R> {
    pub fn new(rules: &'a R, size: Size, most_states: usize, limits: &'a Limits) -> Self {
        Self {
            rules,
            limits,
            states: States::new(rules, size, limits),
            before: Reused::new(),
            starts: 0,
            weighted: None,
            goals: Vec::new(),
            expanded: 0,
            most_states,
            depth: 0,
            spent: rules.start_cost(),
        }
    }

    /// The least cost of a goal, if one can be reached.
    pub fn run(&mut self) -> Result<Option<R::Cost>, Stop> {
        let rules = self.rules;
        for start in [rules.start()].into_iter().chain(rules.other_starts()) {
            let start = self.states.intern(start)?;
            if start.is_new {
                self.before.push(start.id);
            }
        }
        self.starts = self.before.len();
        let (mut moves, mut only_cost) = (Moves::new(), None);
        let mut depth_ends = self.starts;
        while let Some(state) = self.states.all.get(self.expanded) {
            let current = Id::new(self.expanded);
            if self.expanded == depth_ends {
                let step = only_cost.unwrap_or(Cost::ZERO);
                let Some(spent) = self.spent.checked_plus(step) else {
                    return Err(Stop::Overflow);
                };
                (self.depth, self.spent) = (self.depth + 1, spent);
                depth_ends = self.states.all.len();
            }
            if rules.is_goal(state) {
                self.goals.push(current);
                return Ok(Some(self.spent));
            }
            for step in moves.list(rules, state, self.spent) {
                let usual = *only_cost.get_or_insert(step.cost);
                if step.cost != usual {
                    return self.run_weighted(usual);
                }
                if self.states.intern(step.to)?.is_new {
                    self.before.push(current);
                }
            }
            self.count_one()?;
        }
        Ok(None)
    }

    /// Which start and which moves the best walk takes, once [`Search::run`] has found its cost. The moves
    /// are asked for again, which saves keeping them all.
    pub fn choices(&self) -> Vec<u32> {
        if let Some(weighted) = &self.weighted {
            return self.weighted_choices(weighted);
        }
        let mut way = vec![self.goals[0].index()];
        while way[way.len() - 1] >= self.starts {
            way.push(self.before[way[way.len() - 1]].index());
        }
        way.reverse();
        let (mut choices, mut moves, mut spent) =
            (vec![way[0] as u32], Moves::new(), self.rules.start_cost());
        for &[from, to] in way.array_windows() {
            let mut steps = moves.list(self.rules, &self.states.all[from], spent).enumerate();
            let (choice, step) =
                steps.find(|(_, step)| step.to == self.states.all[to]).expect(SAME_MOVES);
            spent = spent.checked_plus(step.cost).expect(SAME_MOVES);
            choices.push(choice as u32);
        }
        choices
    }

    /// How many states it has reached.
    pub fn states(&self) -> usize {
        self.states.all.len()
    }

    #[inline]
    fn count_one(&mut self) -> Result<(), Stop> {
        self.expanded += 1;
        if self.expanded.is_multiple_of(POLL_EVERY) {
            self.limits.report(self.depth, None);
            if self.limits.expired() || self.expanded > self.most_states {
                return Err(Stop::Limit);
            }
        }
        Ok(())
    }
}
