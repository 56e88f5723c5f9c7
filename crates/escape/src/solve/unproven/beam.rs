//! Beam search from the end of the word backwards.
//!
//! A set is the starts that the word so far does not get out. Each layer puts one more command in
//! front, and keeps the lightest sets. The word is done when its set is empty.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashSet;
use wayout_core::Direction;

use super::weights::Weights;
use crate::solve::{
    clock::{Clock, Work},
    moves::Transitions,
    set::{AnyWidth, Set},
};

pub struct Beam<'a> {
    pub moves: &'a Transitions<'a, AnyWidth>,
    pub weights: Weights,
    pub vectors: Level,
    pub width: usize,
}

/// How a set came about.
#[derive(Clone, Copy)]
struct Origin {
    /// The slot in the layer before.
    parent: u32,
    command: Direction,
}

struct Candidate {
    weight: usize,
    origin: Origin,
}

impl Beam<'_> {
    /// The memory for each unit of width: sets in two layers, and for each layer an origin and a
    /// fingerprint in a growing hash set.
    pub fn bytes_a_slot(moves: &Transitions<'_, AnyWidth>, longest_word: usize) -> usize {
        2 * moves.all.bytes() + longest_word * (size_of::<Origin>() + 2 * size_of::<u64>())
    }

    /// A word that works, unless it would be longer than `longest_word` or the time is up.
    pub fn search(&self, longest_word: usize, clock: &mut Clock<'_>) -> Option<Vec<Direction>> {
        let mut history = Vec::new();
        let mut seen = FxHashSet::default();
        let mut layer = vec![self.moves.all.clone()];
        let mut next = Vec::new();
        while history.len() < longest_word {
            let mut candidates = dispatch!(self.vectors, _simd => self.weigh(&layer, clock))?;
            candidates.sort_unstable_by_key(|candidate| candidate.weight);
            if candidates.first()?.weight == 0 {
                return Some(trace(&history, candidates[0].origin));
            }

            // Only the sets that are kept are stored, so they are worked out a second time.
            next.resize_with(self.width.min(candidates.len()), || layer[0].clone());
            let mut origins = Vec::with_capacity(next.len());
            for Candidate { origin, .. } in candidates {
                let Some(set) = next.get_mut(origins.len()) else {
                    break;
                };
                let parent = &layer[origin.parent as usize];
                dispatch!(self.vectors, _simd => self.moves.preimage_into(parent, origin.command, set));
                if seen.insert(set.fingerprint()) {
                    origins.push(origin);
                }
            }
            next.truncate(origins.len());
            history.push(origins);
            std::mem::swap(&mut layer, &mut next);
        }
        None
    }

    #[inline(always)]
    fn weigh(&self, layer: &[Set<AnyWidth>], clock: &mut Clock<'_>) -> Option<Vec<Candidate>> {
        let mut candidates = Vec::with_capacity(4 * layer.len());
        let mut set = self.moves.all.clone();
        for (parent_set, parent) in layer.iter().zip(0..) {
            if clock.is_up(Work::on(&set, Direction::ALL.len())) {
                return None;
            }
            for command in Direction::ALL {
                self.moves.preimage_into(parent_set, command, &mut set);
                candidates.push(Candidate {
                    weight: self.weights.of(&set),
                    origin: Origin { parent, command },
                });
            }
        }
        Some(candidates)
    }
}

/// The commands that led to `origin`, the latest first, which is their order in the word.
fn trace(history: &[Vec<Origin>], mut origin: Origin) -> Vec<Direction> {
    let mut word = vec![origin.command];
    for layer in history.iter().rev() {
        origin = layer[origin.parent as usize];
        word.push(origin.command);
    }
    word
}
