//! Iterative deepening over the learning search, on any number of threads.
//!
//! It can be paused at any moment. The cores learnt so far lead the next turn straight back to
//! where this one stopped.

use std::{sync::atomic::AtomicUsize, thread, time::Instant};

use wayout_core::{Limits, Reservation};

use super::{
    clock::{Halt, Turn},
    cores::Cores,
    moves::Moves,
    search::{Knowledge, Searcher},
    set::Words,
    table::Table,
    tuning::Tuning,
};
use crate::Word;

/// Up to this depth the search fits on any thread's stack.
const SHALLOW: usize = 200;
const STACK_PER_MOVE: usize = 4096;
/// How many sets a thread holds for each command of its path.
const SETS_PER_MOVE: usize = 7;
/// Paths this small are not counted against the memory limit.
const FREE_PATH_BYTES: usize = 1 << 20;

pub struct Prover<'a, W> {
    known: Knowledge<'a, W>,
    searchers: Vec<Searcher<'a, W>>,
    limits: &'a Limits,
    /// The memory of the threads' paths, which counts on boards with long corridors, and its size.
    paths: (Reservation<'a>, usize),
    /// Not even one path fits in the memory limit.
    pub is_stuck: bool,
    /// No word is shorter than this.
    pub lower_bound: usize,
}

impl<'a, W: Words> Prover<'a, W> {
    pub fn new(moves: &'a Moves<W>, limits: &'a Limits, tuning: Tuning<'a>) -> Self {
        let known = Knowledge {
            moves,
            table: Table::new(moves, limits, tuning),
            cores: Cores::new(limits, tuning),
            tuning,
            probe_from: AtomicUsize::new(0),
        };
        let lower_bound = moves
            .distance
            .iter()
            .max()
            .map_or(0, |&farthest| farthest as usize);
        Self {
            known,
            searchers: Vec::new(),
            limits,
            paths: (limits.reservation(), FREE_PATH_BYTES),
            is_stuck: false,
            lower_bound,
        }
    }

    pub fn table(&self) -> &Table<'a, W> {
        &self.known.table
    }

    /// Works until `end`, and returns the answer if it is proven by then. `best` is for reporting.
    pub fn advance(&mut self, end: Instant, threads: usize, best: Option<usize>) -> Option<Word> {
        loop {
            let affordable = (1..=threads)
                .rev()
                .find(|&threads| self.reserve_paths(threads));
            self.is_stuck = affordable.is_none();
            let threads = affordable?;
            let turn = Turn::new(self.limits, Some(end), self.lower_bound, best);
            let mut clock = turn.clock();
            while !self.known.table.covers(self.lower_bound) {
                if clock.is_up(self.known.table.add_level()) {
                    return None;
                }
            }
            if !self
                .known
                .table
                .is_hard(&self.known.moves.all, self.lower_bound)
            {
                match self.search(&turn, threads) {
                    Err(Halt::Found(commands)) => {
                        return Some(commands.into_iter().rev().collect());
                    }
                    Err(Halt::Paused) => return None,
                    Ok(()) => {}
                }
            }
            self.lower_bound += 1;
            self.limits.report(self.lower_bound, best);
        }
    }

    fn reserve_paths(&mut self, threads: usize) -> bool {
        let (memory, held) = &mut self.paths;
        let needed = threads * self.lower_bound * SETS_PER_MOVE * self.known.moves.all.bytes();
        let is_granted = needed <= *held || memory.grow(needed - *held);
        *held = if is_granted { needed.max(*held) } else { *held };
        is_granted
    }

    /// Refutes every word as long as the lower bound, or finds the first that works.
    fn search(&mut self, turn: &Turn<'_>, threads: usize) -> Result<(), Halt> {
        let bound = self.lower_bound;
        if self.searchers.is_empty() {
            *self.known.probe_from.get_mut() = bound.saturating_sub(4);
        }
        self.searchers.extend(
            (self.searchers.len()..threads).map(|number| Searcher::new(number, self.limits)),
        );
        self.known.cores.make_room_for(bound);
        let known = &self.known;
        let run = |searcher: &mut Searcher<'a, W>| {
            searcher
                .refute(known, &mut turn.clock(), &known.moves.all, bound, 0)
                .map(drop)
        };
        if threads == 1 && bound <= SHALLOW {
            return run(&mut self.searchers[0]);
        }
        thread::scope(|scope| {
            let builder = || thread::Builder::new().stack_size((SHALLOW + bound) * STACK_PER_MOVE);
            let spawned = self.searchers[..threads]
                .iter_mut()
                .map(|searcher| builder().spawn_scoped(scope, || run(searcher)));
            // Helpers only leave cores behind, so one that cannot start is no loss.
            let leader = spawned.collect::<Vec<_>>().swap_remove(0);
            let result = leader.map_or(Err(Halt::Paused), |leader| {
                leader.join().expect("the search does not panic")
            });
            turn.finish();
            result
        })
    }
}
