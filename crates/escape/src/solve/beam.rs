//! Beam search, for a good word where no proof is in reach.
//!
//! Each layer keeps the sets that look closest to empty. Passes grow wider as time allows, and the
//! ways of judging a set take turns, since each wins on some boards.

use std::time::{Duration, Instant};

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

#[derive(Clone, Copy)]
enum Score {
    /// The sum of each walker's distance to this power.
    Distances(u32),
    /// The same of each walker's distance together with its worst partner, which sees that two
    /// walkers want opposite things.
    Pairs(u32),
}

struct Pass {
    score: Score,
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
        let scores = match arity {
            Arity::Singles => vec![Score::Distances(2), Score::Distances(1), Score::Distances(0)],
            Arity::Pairs => vec![Score::Distances(2), Score::Distances(1), Score::Pairs(3)],
            Arity::Triples => vec![Score::Pairs(3), Score::Pairs(2), Score::Pairs(5)],
        };
        let passes = scores
            .into_iter()
            .map(|score| Pass { score, width: 1, expected_time: Duration::ZERO })
            .collect();
        Self {
            moves,
            limits,
            passes,
            credit: Duration::ZERO,
            best: greedy(moves, moves.all.clone()),
        }
    }

    /// Spends about `time` more on a shorter word.
    pub fn improve(&mut self, time: Duration, table: &Table<'_, W>, lower_bound: usize) {
        self.credit += time;
        while self.best.len() > lower_bound && !self.limits.expired() {
            self.passes.sort_by_key(|pass| pass.expected_time);
            let Pass { score, width, expected_time } = self.passes[0];
            // Four candidates a slot, and for each layer a slot's history and fingerprint.
            let bytes = width * (6 * (self.moves.all.bytes() + 16) + 32 * self.best.len());
            let mut memory = self.limits.reservation();
            if expected_time >= self.credit || !memory.grow(bytes) {
                return;
            }
            let started = Instant::now();
            let turn = Turn::new(self.limits, None, lower_bound, Some(self.best.len()));
            if let Some(word) =
                self.pass(&mut turn.clock(), width, |set| self.rate(set, score, table))
            {
                self.best = word;
            }
            if std::env::var("DBG").is_ok() {
                eprintln!(
                    "{} w{width} {:?} best {}",
                    match score {
                        Score::Distances(p) => format!("d{p}"),
                        Score::Pairs(p) => format!("p{p}"),
                    },
                    started.elapsed(),
                    self.best.len()
                );
            }
            self.credit = self.credit.saturating_sub(started.elapsed());
            self.passes[0] = Pass { score, width: 2 * width, expected_time: 2 * started.elapsed() };
        }
    }

    fn rate(&self, set: &Set<W>, score: Score, table: &Table<'_, W>) -> u64 {
        match score {
            Score::Distances(power) => {
                set.cells().map(|cell| u64::from(self.moves.distance[cell]).pow(power)).sum()
            }
            Score::Pairs(power) => {
                set.cells().map(|cell| (table.worst_pair(cell, set) as u64).pow(power)).sum()
            }
        }
    }

    /// A word shorter than the best, if a beam of `width` finds one.
    fn pass(
        &self,
        clock: &mut Clock<'_>,
        width: usize,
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
                    let image = self.moves.image(set, command);
                    if image.is_empty() {
                        return Some(trace(&history, origin));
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
            layer = candidates.into_iter().map(|candidate| candidate.2).collect();
        }
        None
    }
}

fn trace(history: &[Vec<u32>], mut origin: u32) -> Vec<Direction> {
    let mut word = vec![ORDER[origin as usize % 4]];
    for layer in history.iter().rev() {
        origin = layer[origin as usize / 4];
        word.push(ORDER[origin as usize % 4]);
    }
    word.reverse();
    word
}
