//! A short word that works, for boards where no proof is in reach.
//!
//! [`greedy`] gives a first word at once. Then, in each round, every thread builds a word with a
//! [`beam`] search and shortens it with local edits ([`polish`]). The beam widens from round to
//! round, and learns from each word which cells are hard to clear ([`weights`]).

mod beam;
mod greedy;
mod polish;
mod weights;

use std::{thread, time::Instant};

use fearless_simd::Level;
use wayout_core::{Direction, Limits, Random};

use self::{beam::Beam, weights::Hardness};
use super::{
    clock::{Clock, Turn, Work},
    graph::Graph,
    moves::Transitions,
    set::AnyWidth,
};

/// The beams may take this many bytes whatever the memory limit, so that the word is never needlessly poor.
const FREE_BYTES: usize = 2 << 20;
/// Polishing goes in slices, each of this share of the beam's time.
const POLISH_SLICE: f64 = 0.125;
/// Polishing goes on while a slice takes this share off the word.
const POLISH_GAIN: f64 = 0.004;
/// The threads raise the hardness of a cell to these powers, so that they build different words.
const POWERS: [f32; 4] = [2.0, 1.5, 2.5, 1.0];

pub struct Shortener<'a> {
    moves: Transitions<'a, AnyWidth>,
    limits: &'a Limits,
    vectors: Level,
    hardness: Hardness,
    width: usize,
    rounds: u64,
    pub best: Vec<Direction>,
}

/// What one thread brings back from a round.
struct Attempt {
    hardness: Hardness,
    word: Vec<Direction>,
}

impl<'a> Shortener<'a> {
    pub fn new(graph: &'a Graph, limits: &'a Limits, vectors: Level) -> Self {
        let moves = Transitions::new(graph);
        Self {
            best: greedy::word(&moves, vectors),
            hardness: Hardness::by_distance(graph),
            moves,
            limits,
            vectors,
            width: 1,
            rounds: 0,
        }
    }

    /// Has each thread try for a shorter word. `lower_bound` is for reporting.
    pub fn round(&mut self, threads: usize, lower_bound: usize) {
        let mut memory = self.limits.reservation().with_allowance(FREE_BYTES);
        let bytes_a_slot = Beam::bytes_a_slot(&self.moves, self.longest_word());
        // The beams get half of the memory, and the other half is left to the proof.
        let slots = memory.available() / 2 / bytes_a_slot;
        let threads = threads.min(slots.max(1));
        self.width = self.width.min(slots / threads).max(1);
        if !memory.grow(threads * self.width * bytes_a_slot) {
            self.width = 1;
        }

        let turn = Turn::new(self.limits, None, lower_bound, Some(self.best.len()));
        let attempts = thread::scope(|scope| {
            let (this, turn) = (&*self, &turn);
            let start = |number| {
                let attempt = move || this.attempt(number, &mut turn.clock());
                thread::Builder::new().spawn_scoped(scope, attempt).ok()
            };
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let mut attempts = vec![this.attempt(0, &mut turn.clock())];
            for helper in helpers {
                attempts.push(helper.join().expect("the search does not panic"));
            }
            attempts
        });
        for attempt in attempts.into_iter().flatten() {
            self.hardness.move_towards(&attempt.hardness);
            if attempt.word.len() < self.best.len() {
                self.best = attempt.word;
            }
        }
        self.rounds += 1;
        // The weights need about two words for each doubling of the width.
        self.width += self.width.div_ceil(if threads == 1 { 2 } else { 1 });
    }

    /// The length past which a beam's word is given up.
    fn longest_word(&self) -> usize {
        2 * self.best.len()
    }

    fn attempt(&self, thread: usize, clock: &mut Clock<'_>) -> Option<Attempt> {
        let mut random = Random::new(self.rounds, thread as u64);
        let power = POWERS[thread % POWERS.len()];
        let beam = Beam {
            moves: &self.moves,
            weights: self.hardness.weights(self.moves.graph, power, &mut random),
            vectors: self.vectors,
            width: self.width,
        };
        let started = Instant::now();
        let mut word = beam.search(self.longest_word(), clock)?;
        let slice = started.elapsed().mul_f64(POLISH_SLICE);
        let hardness = Hardness::under(&word, &self.moves, clock);
        loop {
            let (length, started) = (word.len(), Instant::now());
            while started.elapsed() <= slice && !clock.is_up(Work::NONE) {
                word = polish::sweep(&word, &self.moves, &mut random, clock);
            }
            if (length - word.len()) as f64 <= POLISH_GAIN * length as f64 {
                return Some(Attempt { hardness, word });
            }
        }
    }
}
