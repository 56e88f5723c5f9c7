//! Beam search, for a good word where no proof is in reach.
//!
//! Each layer keeps the sets that look closest to empty. Passes grow wider as time allows, and the
//! kinds of pass take turns, since each wins on some boards.

use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_core::{Direction, Limits};

use super::{
    clock::{Clock, Turn},
    greedy::greedy,
    moves::Moves,
    set::{Set, Words},
    table::{Arity, Table},
};
use crate::word::ORDER;

/// A beam this small runs whatever the memory limit, so that the word is never needlessly poor.
const FREE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The word grows at its start, and a set is the start cells that it does not get out. The score
    /// adds up their distances to this power.
    Backward(u32),
    /// The word grows at its end, and a set is where the walkers are. The score adds up the cube of
    /// each one's distance together with its worst partner, so it sees walkers who want opposite things.
    Forward,
}

#[derive(Clone, Copy)]
struct Pass {
    kind: Kind,
    width: usize,
    expected_time: Duration,
}

pub struct Beam<'a, W> {
    moves: &'a Moves<W>,
    limits: &'a Limits,
    passes: Vec<Pass>,
    /// Time granted and not yet used. A pass cannot be paused, so it waits until it is paid for.
    credit: Duration,
    pub best: Vec<Direction>,
}

impl<'a, W: Words> Beam<'a, W> {
    pub fn new(moves: &'a Moves<W>, arity: Arity, limits: &'a Limits) -> Self {
        let kinds = (0..=2)
            .map(Kind::Backward)
            .chain((arity != Arity::Singles).then_some(Kind::Forward));
        let passes = kinds
            .map(|kind| Pass {
                kind,
                width: 1,
                expected_time: Duration::ZERO,
            })
            .collect();
        Self {
            moves,
            limits,
            passes,
            credit: Duration::ZERO,
            best: greedy(moves),
        }
    }

    /// Spends about `time` more on a shorter word. Returns whether more time could still help.
    pub fn improve(&mut self, time: Duration, table: &Table<'_, W>, lower_bound: usize) -> bool {
        self.credit += time;
        while self.best.len() > lower_bound && !self.limits.expired() {
            self.passes.sort_by_key(|pass| pass.expected_time);
            let pass @ Pass {
                kind,
                width,
                expected_time,
            } = self.passes[0];
            // Four candidates a slot, and for each layer a slot's history and fingerprint.
            let bytes = width * (6 * (self.moves.all.bytes() + 16) + 32 * self.best.len());
            let mut memory = self.limits.reservation();
            if expected_time >= self.credit {
                return expected_time < Duration::MAX;
            } else if width > 1 && !memory.grow(bytes.saturating_sub(FREE_BYTES)) {
                self.passes[0].expected_time = Duration::MAX;
                continue;
            }
            let started = Instant::now();
            let turn = Turn::new(self.limits, None, lower_bound, Some(self.best.len()));
            let mut clock = turn.clock();
            let found = match kind {
                Kind::Backward(0) => self.pass(&mut clock, pass, |set| set.count() as u64),
                Kind::Backward(power) => {
                    let worth = self
                        .moves
                        .distance
                        .iter()
                        .map(|distance| distance.pow(power))
                        .collect_vec();
                    self.pass(&mut clock, pass, |set| {
                        set.cells().map(|cell| u64::from(worth[cell])).sum()
                    })
                }
                Kind::Forward => self.pass(&mut clock, pass, |set| {
                    set.cells()
                        .map(|cell| (table.worst_pair(cell, set) as u64).pow(3))
                        .sum()
                }),
            };
            if let Some(word) = found {
                self.best = word;
            }
            self.credit = self.credit.saturating_sub(started.elapsed());
            self.passes[0] = Pass {
                width: 2 * width,
                expected_time: 2 * started.elapsed(),
                ..pass
            };
        }
        false
    }

    /// A word shorter than the best, if this pass finds one.
    fn pass(
        &self,
        clock: &mut Clock<'_>,
        Pass { kind, width, .. }: Pass,
        rate: impl Fn(&Set<W>) -> u64,
    ) -> Option<Vec<Direction>> {
        // For each layer and slot: four times the slot it came from, plus the command's place.
        let mut history: Vec<Vec<u32>> = Vec::new();
        let mut seen = FxHashSet::default();
        let mut layer = vec![self.moves.all.clone()];
        while history.len() + 1 < self.best.len() && !layer.is_empty() {
            let mut candidates = Vec::with_capacity(4 * layer.len());
            for (set, slot) in layer.iter().zip(0..) {
                if clock.is_up(16 * set.capacity()) {
                    return None;
                }
                for (command, origin) in ORDER.into_iter().zip(4 * slot..) {
                    let image = match kind {
                        Kind::Forward => self.moves.image(set, command),
                        Kind::Backward(_) => self.moves.preimage(set, command),
                    };
                    if image.is_empty() {
                        let mut word = trace(&history, origin);
                        if kind == Kind::Forward {
                            word.reverse();
                        }
                        return Some(word);
                    } else if seen.insert(image.fingerprint()) {
                        candidates.push((rate(&image), origin, image));
                    }
                }
            }
            if candidates.len() > width {
                candidates.select_nth_unstable_by_key(width, |candidate| candidate.0);
                for (_, _, dropped) in candidates.drain(width..) {
                    seen.remove(&dropped.fingerprint());
                }
            }
            history.push(candidates.iter().map(|candidate| candidate.1).collect());
            layer = candidates
                .into_iter()
                .map(|candidate| candidate.2)
                .collect();
        }
        None
    }
}

/// The commands that led to `origin`, the latest first.
fn trace(history: &[Vec<u32>], mut origin: u32) -> Vec<Direction> {
    let mut word = vec![ORDER[origin as usize % 4]];
    for layer in history.iter().rev() {
        origin = layer[origin as usize / 4];
        word.push(ORDER[origin as usize % 4]);
    }
    word
}
