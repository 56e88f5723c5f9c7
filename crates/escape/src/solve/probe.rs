//! Refuting a set by following only a few of its walkers.
//!
//! A depth-first search tracks a subset that starts empty. Whenever it finds commands that get the
//! tracked walkers out but not the rest, it tracks one more, chosen to rule out as much of that
//! path as possible, and carries on from there. What failed before still fails with more walkers,
//! so nothing is searched twice. When the search runs dry, the tracked walkers are a hard set, and
//! at about eight cells one that many later sets contain.

use wayout_core::{Direction, Limits, Reservation};

use super::{
    clock::{Clock, Halt},
    moves::Moves,
    set::{Set, Words},
    table::Table,
};
use crate::word::ORDER;

/// Beyond this the memo falls out of the cache, and gains nothing more.
const MAX_MEMO: usize = 1 << 15;

/// What one thread keeps from probe to probe.
pub struct Prober<'a, W> {
    /// Indexed by moves left.
    path: Vec<Step<W>>,
    /// Tracked sets that failed lately, and with how many moves left.
    memo: Vec<(Set<W>, u32)>,
    memory: Reservation<'a>,
    pub nodes: usize,
}

#[derive(Clone)]
struct Step<W> {
    tracked: Set<W>,
    /// All the walkers. Only brought up to date when another has to be tracked.
    everyone: Set<W>,
    command: Direction,
}

impl<'a, W: Words> Prober<'a, W> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            path: Vec::new(),
            memo: Vec::new(),
            memory: limits.reservation(),
            nodes: 0,
        }
    }

    /// A small subset of `set` that is hard for `moves_left`, or the first word that gets it out.
    pub fn refute(
        &mut self,
        moves: &Moves<W>,
        table: &Table<'_, W>,
        clock: &mut Clock<'_>,
        set: &Set<W>,
        moves_left: usize,
    ) -> Result<Set<W>, Halt> {
        // The memo grows with the work done, so that an easy board does not pay for it.
        let wanted = (self.nodes + 1).next_power_of_two().min(MAX_MEMO);
        if wanted >= 4 * self.memo.len().max(16)
            && self
                .memory
                .grow((wanted - self.memo.len()) * (set.bytes() + 8))
        {
            self.memo = Vec::new();
            self.memo.resize(wanted, (set.cleared(), 0));
        }
        let top = Step {
            tracked: set.cleared(),
            everyone: set.clone(),
            command: ORDER[0],
        };
        self.path.resize(moves_left + 1, top.clone());
        self.path[moves_left] = top;
        let mut probe = Probe {
            prober: self,
            moves,
            table,
            clock,
        };
        if probe.track_another(moves_left)?.is_none() {
            probe.search(moves_left)?;
        }
        Ok(self.path[moves_left].tracked.clone())
    }
}

struct Probe<'p, 'a, 'c, W> {
    prober: &'p mut Prober<'a, W>,
    moves: &'p Moves<W>,
    table: &'p Table<'p, W>,
    clock: &'p mut Clock<'c>,
}

impl<W: Words> Probe<'_, '_, '_, W> {
    /// Refutes the tracked set with `left` moves to go. Returns how far up the path the refutation
    /// holds, as moves left: `left` or more.
    fn search(&mut self, left: usize) -> Result<usize, Halt> {
        self.prober.nodes += 1;
        if self.clock.is_up(self.moves.all.capacity()) {
            return Err(Halt::Paused);
        }
        for command in ORDER {
            let tracked = self.moves.image(&self.prober.path[left].tracked, command);
            let is_out = tracked.is_empty();
            if !is_out
                && (self.table.is_hard(&tracked, left - 1) || self.is_memoised(&tracked, left - 1))
            {
                continue;
            }
            self.prober.path[left].command = command;
            self.prober.path[left - 1].tracked = tracked;
            let spoiled = if is_out {
                self.track_another(left - 1)?
            } else {
                None
            };
            let refuted = spoiled.map_or_else(|| self.search(left - 1), Ok)?;
            if refuted >= left {
                return Ok(refuted);
            }
        }
        let tracked = &self.prober.path[left].tracked;
        if let Some(slot) = self.slot(tracked) {
            self.prober.memo[slot] = (tracked.clone(), left as u32);
        }
        Ok(left)
    }

    /// Tracks one more walker, as all tracked so far are out with `left` moves to go. If that makes
    /// a set on the path hard, returns the moves left at the earliest.
    fn track_another(&mut self, left: usize) -> Result<Option<usize>, Halt> {
        let path = &mut self.prober.path;
        let top = path.len() - 1;
        let mut at = top;
        let (mut cells, refuted) = loop {
            let Step {
                tracked,
                everyone,
                command,
            } = &path[at];
            let spoilers = self.table.accomplices(tracked, at).and(everyone);
            if !spoilers.is_empty() {
                break (spoilers, Some(at));
            } else if at == left {
                break (everyone.clone(), None);
            }
            path[at - 1].everyone = self.moves.image(everyone, *command);
            at -= 1;
        };
        for step in &path[at + 1..] {
            cells = self
                .moves
                .preimage(&cells, step.command)
                .and(&step.everyone);
        }
        let Some(cell) = cells.cells().max_by_key(|&cell| self.table.weight[cell]) else {
            return Err(Halt::Found(
                path[left + 1..].iter().map(|step| step.command).collect(),
            ));
        };
        path[top].tracked.insert(cell);
        for above in (at + 1..=top).rev() {
            path[above - 1].tracked = self.moves.image(&path[above].tracked, path[above].command);
        }
        Ok(refuted)
    }

    #[inline]
    fn slot(&self, set: &Set<W>) -> Option<usize> {
        Some(set.fingerprint() as usize & self.prober.memo.len().checked_sub(1)?)
    }

    #[inline]
    fn is_memoised(&self, set: &Set<W>, left: usize) -> bool {
        self.slot(set)
            .map(|slot| &self.prober.memo[slot])
            .is_some_and(|(failed, with)| failed == set && *with as usize >= left)
    }
}
