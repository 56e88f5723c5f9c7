//! The best walk under any rules.
//!
//! A breadth-first search that tries moves in order reaches each state by the first of the walks
//! with fewest moves. While all moves cost the same, that is the best walk. At the first move that
//! costs something else, or has a schedule, [`weighted`] carries on from the same states.
//!
//! A state's deadline is looked at once, when the state is taken from the queue. By then its least cost is
//! known, and if that is too late, so is every other.

mod array;
mod heap;
mod id;
mod moves;
mod numbering;
mod overflows;
mod queue;
mod reused;
mod states;
mod table;
mod walks;
mod weighted;

use std::mem::needs_drop;

use wayout_core::{Limits, Reservation, Size};

use self::{
    id::{BATCH, Id},
    walks::Walks,
};
pub use self::{moves::Moves, states::States};
use crate::{Cost, Rules};

/// Memory is reserved in steps of this many bytes. The first step is free, so a tiny search always ends.
const MEMORY_STEP: usize = 1 << 18;
/// The limits are looked at after this many states.
const POLL_EVERY: usize = 1 << 12;

/// Why a search ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit,
    /// A walk that may matter costs more than [`Rules::Cost`] holds.
    Overflow,
    ZeroPeriod,
}

pub struct Search<'a, R: Rules> {
    rules: &'a R,
    limits: &'a Limits,
    walks: Walks,
    /// The states that are being expanded.
    batch: Vec<Id>,
    /// All the moves from the states of `batch`.
    moves: Moves<R>,
    /// How many moves each state of `batch` has.
    move_counts: Vec<u32>,
    expanded: usize,
    most_states: usize,
    memory: Reservation<'a>,
    reserved: usize,
    /// How many bytes are kept beside each state.
    bytes_a_state: usize,
    /// What the thread held on the heap before the search.
    held_before: isize,
    /// No answer has fewer moves than this.
    pub depth: usize,
    /// No answer costs less than this.
    pub spent: R::Cost,
    /// Whether deadlines and schedules are ignored, to find out if only they are in the way.
    pub ignores_time: bool,
    /// The states that have been expanded, if they are wanted.
    pub visited: Option<Vec<Id>>,
}

impl<'a, R: Rules> Search<'a, R> {
    /// A search that has not begun. It will stop after about `most_states`.
    pub fn new(
        rules: &'a R,
        size: Size,
        wants_walk: bool,
        most_states: usize,
        limits: &'a Limits,
    ) -> Self {
        if needs_drop::<R::State>() {
            // Memory that is taken over from an earlier search would not be counted.
            array::free_spare();
            reused::free_spares();
        }
        let held_before = heap::held();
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
            held_before,
            depth: 0,
            spent: rules.start_cost(),
            ignores_time: false,
            visited: None,
        }
    }

    /// Runs the search. If a goal can be reached, its least cost is left in `spent`. The result then says which start
    /// and which moves the best walk takes, or is empty if the walk is not wanted.
    pub fn run(&mut self) -> Result<Option<Vec<u32>>, Stop> {
        self.moves.list_starts(self.rules);
        let starts = self.states();
        self.bytes_a_state += self.walks.begin(starts);
        let goals = self.breadth_first()?;
        Ok((!goals.is_empty()).then(|| self.walks.best(starts, &goals)))
    }

    /// Searches breadth-first, and returns the goals at which the best walk may end. The list of the states serves as
    /// the queue.
    fn breadth_first(&mut self) -> Result<Vec<Id>, Stop> {
        let (mut usual_cost, mut layer, mut next) = (None, 0..self.states(), 0);
        while next < self.states() {
            if next == layer.end {
                self.spent = self.spent.saturating_plus(usual_cost.unwrap_or(Cost::ZERO));
                self.depth += 1;
                layer = layer.end..self.states();
            }
            let end = layer.end.min(next + BATCH);
            self.batch.clear();
            self.batch.extend(next as Id..end as Id);
            next = end;
            self.drop_late_states();
            if let Some(place) = self.find_goal() {
                return Ok(vec![self.batch[place]]);
            }
            let queued = next..self.states();
            self.list_moves();
            if let Some(first) = self.moves.list.first() {
                let usual = *usual_cost.get_or_insert(first.cost);
                // Only Dijkstra's algorithm has code for costs at the end of their type.
                let has_room = self.spent.checked_plus(usual).is_some_and(|it| it < Cost::GREATEST);
                if !has_room
                    || !self.moves.schedules.is_empty()
                    || self.moves.list.iter().any(|step| step.cost != usual)
                {
                    return self.dijkstra(usual, layer, queued);
                }
            }
            self.walks.add_first_edges(&self.batch, &self.move_counts, &self.moves.list);
            self.heed_limits(0)?;
        }
        Ok(Vec::new())
    }

    #[inline]
    fn deadline(&self, id: Id) -> Option<u64> {
        let deadline = self.rules.deadline(self.moves.states.all.get(id as usize)?)?;
        (!self.ignores_time).then(|| deadline.first_part())
    }

    #[inline]
    fn is_in_time(&self, id: Id, spent: R::Cost) -> bool {
        self.deadline(id).is_none_or(|deadline| spent.first_part() < deadline)
    }

    /// Removes from the batch the states whose deadline has come. For rules without deadlines this compiles to nothing.
    #[inline]
    fn drop_late_states(&mut self) {
        if self.batch.iter().any(|&id| !self.is_in_time(id, self.spent)) {
            let mut batch = std::mem::take(&mut self.batch);
            batch.retain(|&id| self.is_in_time(id, self.spent));
            self.batch = batch;
        }
    }

    /// The place in the batch of its first goal.
    #[inline(never)]
    fn find_goal(&self) -> Option<usize> {
        self.batch.iter().position(|&id| self.rules.is_goal(self.state(id)))
    }

    #[inline(never)]
    fn list_moves(&mut self) {
        self.moves.clear();
        self.move_counts.clear();
        self.move_counts.extend(self.batch.iter().map(|&id| {
            let listed = self.moves.list.len();
            self.moves.add_from(self.rules, id);
            (self.moves.list.len() - listed) as u32
        }));
        self.moves.finish();
        self.expanded += self.batch.len();
        if self.ignores_time {
            self.moves.schedules.clear();
        }
        if let Some(visited) = &mut self.visited {
            visited.extend(&self.batch);
        }
    }

    pub fn state(&self, id: Id) -> &R::State {
        &self.moves.states.all[id as usize]
    }

    /// How many states the search has reached.
    #[inline]
    pub fn states(&self) -> usize {
        self.moves.states.all.len()
    }

    #[inline]
    fn heed_limits(&mut self, queue_bytes: usize) -> Result<(), Stop> {
        let mut needed = self.moves.states.bytes()
            + self.states() * self.bytes_a_state
            + self.walks.bytes_of_ties()
            + queue_bytes;
        if needs_drop::<R::State>() {
            // The allocator's count also has the spare capacity of lists, so it is not used for plain states.
            needed = needed.max(heap::held().wrapping_sub(self.held_before).max(0) as usize);
        }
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
