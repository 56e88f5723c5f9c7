//! The best walk under any rules.
//!
//! A breadth-first search that tries moves in order reaches each state by the first of the walks
//! with fewest moves. While all moves cost the same, that is the best walk. At the first move that
//! costs something else, [`weighted`] carries on from the same states.

mod array;
mod moves;
mod numbering;
mod queue;
mod reused;
mod states;
mod table;
mod walks;
mod weighted;

use wayout_core::{Limits, Reservation, Size};

use self::walks::Walks;
pub use self::{moves::Moves, states::States};
use crate::{Cost, Rules};

/// A state's place in the order in which the states were reached.
type Id = u32;

/// So many states are expanded together.
const BATCH: usize = 64;
/// Memory is reserved in steps of this many bytes. The first is free, so a tiny search always ends.
const MEMORY_STEP: usize = 1 << 18;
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
    walks: Walks,
    /// The states that are being expanded, all their moves, and how many each has.
    batch: Vec<Id>,
    moves: Moves<R>,
    move_counts: Vec<u32>,
    expanded: usize,
    most_states: usize,
    memory: Reservation<'a>,
    reserved: usize,
    /// What is kept beside each state.
    bytes_a_state: usize,
    /// No answer has fewer moves than `depth`, or costs less than `spent`.
    pub depth: usize,
    pub spent: R::Cost,
    /// What the rules are told in place of that, if their clock is stopped.
    pub stopped_clock: Option<R::Cost>,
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
        let memory = limits.reservation().with_allowance(MEMORY_STEP);
        Self {
            rules,
            limits,
            walks: Walks::new(wants_walk),
            batch: Vec::with_capacity(BATCH),
            moves: Moves::new(States::for_search(&rules.start(), size, memory.available())),
            move_counts: Vec::with_capacity(BATCH),
            expanded: 0,
            most_states,
            memory,
            reserved: 0,
            bytes_a_state: 0,
            depth: 0,
            spent: rules.start_cost(),
            stopped_clock: None,
        }
    }

    /// If a goal can be reached, leaves its least cost in `spent`. It then returns which start and which
    /// moves the best walk takes, or nothing if that is not wanted.
    pub fn run(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        self.moves.list_starts(self.rules);
        let starts = self.states();
        self.bytes_a_state += self.walks.begin(starts);
        let goals = self.breadth_first()?;
        Ok((!goals.is_empty()).then(|| self.walks.best(starts, &goals)))
    }

    /// Returns the goals at which the best walk may end. The list of the states is its queue.
    fn breadth_first(&mut self) -> Result<Vec<Id>, Stop> {
        let (mut usual_cost, mut layer) = (None, 0..self.states());
        while self.expanded < self.states() {
            if self.expanded == layer.end {
                let step = usual_cost.unwrap_or(Cost::ZERO);
                self.spent = self.spent.checked_plus(step).ok_or(Stop::Overflow)?;
                self.depth += 1;
                layer = layer.end..self.states();
            }
            self.batch.clear();
            self.batch.extend(self.expanded as Id..layer.end.min(self.expanded + BATCH) as Id);
            if let Some(place) = self.find_goal() {
                return Ok(vec![self.batch[place]]);
            }
            let reached = self.states();
            self.list_moves();
            if let Some(first) = self.moves.list.first() {
                let usual = *usual_cost.get_or_insert(first.cost);
                if self.moves.list.iter().any(|step| step.cost != usual) {
                    return self.dijkstra(usual, layer, reached);
                }
            }
            self.walks.add_first_edges(&self.batch, &self.move_counts, &self.moves.list);
            self.heed_limits()?;
        }
        Ok(Vec::new())
    }

    /// The place in the batch of its first goal.
    #[inline(never)]
    fn find_goal(&self) -> Option<usize> {
        self.batch.iter().position(|&id| self.rules.is_goal(&self.moves.states.all[id as usize]))
    }

    #[inline(never)]
    fn list_moves(&mut self) {
        self.moves.list.clear();
        self.move_counts.clear();
        let spent = self.stopped_clock.unwrap_or(self.spent);
        self.move_counts.extend(self.batch.iter().map(|&id| {
            let listed = self.moves.list.len();
            self.moves.add_from(self.rules, id, spent);
            (self.moves.list.len() - listed) as u32
        }));
        self.moves.finish();
        self.expanded += self.batch.len();
    }

    pub fn reached(&self) -> &[R::State] {
        &self.moves.states.all
    }

    /// How many states it has reached.
    #[inline]
    pub fn states(&self) -> usize {
        self.moves.states.all.len()
    }

    #[inline]
    fn heed_limits(&mut self) -> Result<(), Stop> {
        let needed = self.moves.states.bytes() + self.states() * self.bytes_a_state;
        if needed > self.reserved {
            let more = (needed - self.reserved).max(MEMORY_STEP);
            let has_ids_left = self.states() < Id::MAX as usize / 4;
            if !(has_ids_left && self.memory.grow(more)) {
                return Err(Stop::Limit);
            }
            self.reserved += more;
        }
        if self.expanded % POLL_EVERY < self.batch.len() {
            self.limits.report(self.depth, None);
            if self.limits.expired() || self.expanded > self.most_states {
                return Err(Stop::Limit);
            }
        }
        Ok(())
    }
}
