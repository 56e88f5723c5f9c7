//! The depth-first search that learns why each set failed.
//!
//! A set fails when all four of its images hold a known hard set. Most of its cells play no part in
//! that, so they are dropped one by one for as long as all four images still hold one. What is left
//! is a *core*, and any later set that contains it fails at once.
//!
//! Near the leaves, where sets are many, [`Prober`] finds much smaller cores at a higher price. The
//! depth at which it takes over moves so as to keep the two kinds of work in balance.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use wayout_core::{Direction, Limits};

use super::{
    clock::{Clock, Halt},
    cores::Cores,
    moves::Moves,
    probe::Prober,
    set::{Set, Words},
    table::Table,
    tuning::{Event, Tuning},
};
use crate::word::ORDER;

/// About this many nodes of a probe cost as much as one node here.
const PROBE_NODES_PER_NODE: usize = 20;

/// What the threads of a search share.
pub struct Knowledge<'a, W> {
    pub moves: &'a Moves<W>,
    pub table: Table<'a, W>,
    pub cores: Cores<'a, W>,
    pub tuning: Tuning<'a>,
    /// Sets with this many moves left, or fewer, are probed.
    pub probe_from: AtomicUsize,
}

/// One thread of the search. Number 0 leads: it tries commands in order, so the first word it finds
/// is the answer. The others take them in other orders, and leave it cores for what lies ahead.
pub struct Searcher<'a, W> {
    number: usize,
    prober: Prober<'a, W>,
    nodes: usize,
    /// `nodes` and the prober's nodes when the balance was last looked at.
    last_balance: (usize, usize),
    spare_lists: Vec<Vec<Set<W>>>,
}

/// Why one image of a set is hard.
struct Reasons<W> {
    /// Hard sets inside the image.
    cores: Vec<Set<W>>,
    /// The table has more of them.
    are_from_table: bool,
}

impl<'a, W: Words> Searcher<'a, W> {
    pub fn new(number: usize, limits: &'a Limits) -> Self {
        Self {
            number,
            prober: Prober::new(limits),
            nodes: 0,
            last_balance: (0, 0),
            spare_lists: Vec::new(),
        }
    }

    /// A subset of `set` that is hard for `left` moves. `depth` commands have led to it.
    pub fn refute(
        &mut self,
        known: &Knowledge<'_, W>,
        clock: &mut Clock<'_>,
        set: &Set<W>,
        left: usize,
        depth: usize,
    ) -> Result<Set<W>, Halt> {
        if set.is_empty() {
            return Err(Halt::Found(Vec::new()));
        }
        if clock.is_up(8 * set.capacity()) {
            return Err(Halt::Paused);
        }
        self.balance(known, left + depth);
        let core = if left <= known.probe_from.load(Relaxed) {
            self.prober
                .refute(known.moves, &known.table, clock, set, left)?
        } else {
            let mut reasons = Direction::ALL.map(|_| Reasons {
                cores: self.spare_lists.pop().unwrap_or_default(),
                are_from_table: false,
            });
            for command in self.order(depth, known.tuning.common_prefix) {
                let (image, reasons) = (
                    known.moves.image(set, command),
                    &mut reasons[command.index()],
                );
                reasons.cores.clear();
                reasons
                    .cores
                    .extend(known.table.hard_subset(&image, left - 1));
                reasons.are_from_table = !reasons.cores.is_empty();
                if !reasons.are_from_table {
                    known.cores.inside(&image, left - 1, &mut reasons.cores);
                }
                if reasons.cores.is_empty() {
                    let core = self.refute(known, clock, &image, left - 1, depth + 1);
                    reasons
                        .cores
                        .push(core.map_err(|halt| halt.after(command))?);
                }
            }
            let core = minimise(known, clock, set, left, &mut reasons);
            self.spare_lists
                .extend(reasons.map(|reasons| reasons.cores));
            core
        };
        known.tuning.tell(|| Event::Core {
            cells: core
                .cells()
                .map(|cell| known.moves.on_board(cell))
                .collect(),
            commands: left,
            thread: self.number,
        });
        known.cores.learn(&core, left);
        Ok(core)
    }

    fn order(&self, depth: usize, common_prefix: usize) -> [Direction; 4] {
        let mut order = ORDER;
        if self.number > 0 && depth >= common_prefix {
            // The first helper works from the far end; the rest fan out by the digits of their number.
            let digit = (self.number - 1) >> (2 * ((depth - common_prefix) % 4)) & 3;
            order.reverse();
            order.rotate_left(digit);
        }
        order
    }

    /// Counts a node, and now and then has the leader move the start of probing.
    fn balance(&mut self, known: &Knowledge<'_, W>, bound: usize) {
        self.nodes += 1;
        let (nodes, probe_nodes) = (
            self.nodes - self.last_balance.0,
            self.prober.nodes - self.last_balance.1,
        );
        if self.number > 0 || nodes < 16 + self.nodes / 16 {
            return;
        }
        self.last_balance = (self.nodes, self.prober.nodes);
        let (from, due) = (known.probe_from.load(Relaxed), nodes * PROBE_NODES_PER_NODE);
        if 2 * probe_nodes < due {
            known.probe_from.store(bound.min(from + 1), Relaxed);
        } else if probe_nodes > 2 * due {
            known.probe_from.store(from.saturating_sub(1), Relaxed);
        }
    }
}

/// Drops cells from `set`, the lightest first, while each of its images still has a reason to fail.
fn minimise<W: Words>(
    known: &Knowledge<'_, W>,
    clock: &mut Clock<'_>,
    set: &Set<W>,
    left: usize,
    reasons: &mut [Reasons<W>; 4],
) -> Set<W> {
    let mut core = set.clone();
    for cell in set
        .cells()
        .sorted_unstable_by_key(|&cell| known.table.weight[cell])
    {
        if clock.is_up(set.capacity() / 8) {
            break;
        }
        core.remove(cell);
        let still_fails = |(reasons, command): (&mut Reasons<W>, _)| {
            if known
                .moves
                .next(cell, command)
                .is_none_or(|next| !reasons.cores[0].contains(next))
            {
                return true;
            }
            let image = known.moves.image(&core, command);
            if let Some(found) = reasons
                .cores
                .iter()
                .position(|reason| reason.is_subset(&image))
            {
                reasons.cores.swap(0, found);
                return true;
            }
            let other = reasons
                .are_from_table
                .then(|| known.table.hard_subset(&image, left - 1))
                .flatten();
            other.map(|other| reasons.cores[0] = other).is_some()
        };
        if !reasons.iter_mut().zip(Direction::ALL).all(still_fails) {
            core.insert(cell);
        }
    }
    core
}
