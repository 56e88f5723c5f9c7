//! The best walk under any rules.
//!
//! A breadth-first search that tries moves in order reaches each state by the first of the walks
//! with fewest moves. While all moves cost the same, that is the best walk. At the first move that
//! costs something else, [`weighted`] carries on from the same states.
//!
//! Both list the moves of a batch of states before they look any up. Each loop is then small, and the
//! waits for memory overlap.

mod numbering;
mod queue;
mod reused;
mod slots;
mod states;
mod table;
mod walks;
mod weighted;

use wayout_core::{Limits, Size};

use self::{states::States, walks::Walks};
pub use self::{states::intern_unnumbered, table::Table};
use crate::{Cost, Moves, Rules};

/// A state's place in the order in which the states were reached.
type Id = u32;

const BATCH: usize = 64;
/// The limits are looked at after this many states.
const POLL_EVERY: usize = 1 << 12;

/// Why a search ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit,
    /// A walk that may matter costs more than [`Rules::Cost`] holds.
    Overflow,
}

pub struct Search<'a, R: Rules> {
    rules: &'a R,
    limits: &'a Limits,
    /// They are their own queue.
    states: States<'a, R>,
    walks: Walks,
    /// The states that are being expanded, all their moves, and how many each has.
    batch: Vec<Id>,
    moves: Moves<R>,
    move_counts: Vec<u32>,
    expanded: usize,
    most_states: usize,
    /// No answer has fewer moves than `depth`, or costs less than `spent`.
    pub depth: usize,
    pub spent: R::Cost,
}

impl<'a, R: Rules> Search<'a, R> {
    /// It stops after about `most_states`.
    pub fn new(
        rules: &'a R,
        size: Size,
        wants_walk: bool,
        most_states: usize,
        limits: &'a Limits,
    ) -> Self {
        Self {
            rules,
            limits,
            states: States::new(size, limits),
            walks: Walks::new(wants_walk),
            batch: Vec::with_capacity(BATCH),
            moves: Moves::new(),
            move_counts: Vec::with_capacity(BATCH),
            expanded: 0,
            most_states,
            depth: 0,
            spent: rules.start_cost(),
        }
    }

    /// If a goal can be reached, leaves its least cost in `spent`. It then returns which start and which
    /// moves the best walk takes, or nothing if that is not wanted.
    pub fn run(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        self.moves.add_starts(self.rules);
        self.states.intern(&mut self.moves)?;
        let starts = self.states.all.len();
        self.states.charge_per_state(self.walks.begin(starts));
        let goals = self.breadth_first()?;
        Ok((!goals.is_empty()).then(|| self.walks.best(starts, &goals)))
    }

    /// Returns the goals at which the best walk may end.
    fn breadth_first(&mut self) -> Result<Vec<Id>, Stop> {
        let (mut usual_cost, mut layer) = (None, 0..self.states.all.len());
        while self.expanded < self.states.all.len() {
            if self.expanded == layer.end {
                let step = usual_cost.unwrap_or(Cost::ZERO);
                self.spent = self.spent.checked_plus(step).ok_or(Stop::Overflow)?;
                self.depth += 1;
                layer = layer.end..self.states.all.len();
            }
            self.batch.clear();
            self.batch.extend(self.expanded as Id..layer.end.min(self.expanded + BATCH) as Id);
            if let Some(place) = self.find_goal() {
                return Ok(vec![self.batch[place]]);
            }
            self.list_moves();
            if let Some(first) = self.moves.0.first() {
                let usual = *usual_cost.get_or_insert(first.cost);
                if self.moves.0.iter().any(|step| step.cost != usual) {
                    return self.dijkstra(usual, layer);
                }
            }
            self.states.intern(&mut self.moves)?;
            self.walks.add_first_edges(&self.batch, &self.move_counts, &self.states.ids);
            self.count_expanded()?;
        }
        Ok(Vec::new())
    }

    /// The place in the batch of its first goal.
    #[inline(never)]
    fn find_goal(&self) -> Option<usize> {
        self.batch.iter().position(|&id| self.rules.is_goal(&self.states.all[id as usize]))
    }

    #[inline(never)]
    fn list_moves(&mut self) {
        self.move_counts.clear();
        for &id in &self.batch {
            let listed = self.moves.0.len();
            self.rules.moves(&self.states.all[id as usize], self.spent, &mut self.moves);
            self.move_counts.push((self.moves.0.len() - listed) as u32);
        }
    }

    /// How many states it has reached.
    pub fn states(&self) -> usize {
        self.states.all.len()
    }

    #[inline]
    fn count_expanded(&mut self) -> Result<(), Stop> {
        self.expanded += self.batch.len();
        if self.expanded % POLL_EVERY < self.batch.len() {
            self.limits.report(self.depth, None);
            if self.limits.expired() || self.expanded > self.most_states {
                return Err(Stop::Limit);
            }
        }
        Ok(())
    }
}
