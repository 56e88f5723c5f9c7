//! The [`probe`](super::probe) again, for a table of triples, with eight nodes at a time.
//!
//! One node at a time, a probe waits for the table's memory, and then for the branch that it guessed wrongly.
//! Here each node of a batch has a lane of a vector, so one instruction sorts or numbers the walkers of all
//! eight, and their waits overlap. That gives up the alphabetical order, and so this probe only refutes. Where
//! a word may exist, it leaves the set to the search.

use fearless_simd::{dispatch, prelude::*, u8x32, u32x8};
use wayout_core::Direction;

use super::{
    probe::{End, Probe},
    ranks::{Rank, Ranks},
};
use crate::{
    solve::{
        clock::{Clock, Work},
        set::Words,
        tuning::{Event, Tuning},
    },
    word::ORDER,
};

/// The most walkers that are tracked. A larger core is seldom met again, and each node takes a look-up for every
/// triple.
const MAX_WALKERS: usize = 12;
const LANES: usize = 8;
/// A node that gets down to this share of the commands is likely to lead out, so a walker is added early.
const PROMISING_PERCENT: usize = 45;
/// Choosing a walker takes as long as this many nodes.
const NODES_A_WALKER: usize = 20;
/// Vectors cannot divide, but a multiple of three times this wraps round to its third.
const INVERSE_OF_THREE: u32 = 0xAAAA_AAAB;
/// A byte times this is in all four bytes.
const EACH_BYTE: u32 = 0x0101_0101;

#[derive(Clone, Copy)]
struct Batch {
    /// For each tracked walker, where it stands in each node. A walker who has met another or is out keeps its slot.
    walkers: [[Rank; LANES]; MAX_WALKERS],
    /// The commands that each node has left.
    left: [u8; LANES],
    from: [Edge; LANES],
}

/// A command from a node. The edges are numbered by batch, then by lane, and then in the order of the commands.
#[derive(Clone, Copy)]
struct Edge(u32);

impl Edge {
    const A_BATCH: usize = LANES * ORDER.len();

    fn batch(self) -> usize {
        self.0 as usize / Self::A_BATCH
    }

    fn lane(self) -> usize {
        self.0 as usize / ORDER.len() % LANES
    }

    fn command(self) -> Direction {
        ORDER[self.0 as usize % ORDER.len()]
    }
}

/// What one thread keeps from probe to probe.
#[derive(Default)]
pub struct Arena {
    /// The batches of the current probe. The first has only the root.
    batches: Vec<Batch>,
    /// The stack of the depth-first search.
    untried: Vec<Edge>,
    word: Vec<Direction>,
    /// The work of all probes so far, in nodes.
    pub work: usize,
}

enum Pause {
    RanDry,
    TooLong,
    /// The tracked walkers may well get out by way of the node at the end of this edge.
    Promising(Edge),
}

impl<W: Words> Probe<'_, W> {
    pub fn refute_in_batches(
        &self,
        triples: &[[u8; 4]],
        arena: &mut Arena,
        clock: &mut Clock<'_>,
        max_nodes: usize,
        tuning: &Tuning<'_>,
    ) -> End<W> {
        arena.start(self.length);
        let (ranks, mut tracked) = (self.table.ranks(), self.set.cleared());
        let mut count = 0;
        let end = loop {
            // With no commands left, a node that is out would look like a failure.
            if count == MAX_WALKERS || self.length - arena.word.len() <= 1 {
                break End::Stuck;
            }
            let mut walkers = arena.walkers_at_root();
            let Some(walker) = self.newcomer(&mut arena.word, &mut walkers[..count], &tracked)
            else {
                break End::Stuck;
            };
            tracked.insert(walker);
            arena.track(ranks, ranks.of(walker), count);
            count += 1;
            arena.word.clear();
            // The table knows all about three walkers.
            if count <= 3 {
                let mut walkers = arena.walkers_at_root();
                walkers[..count].sort_unstable();
                if self.table.lookahead.viable(&walkers[..count], self.length).is_empty() {
                    break End::Hard(tracked);
                }
                continue;
            }
            match arena.search(tuning, ranks, triples, count, max_nodes) {
                Pause::Promising(edge) => arena.spell_word_to(edge),
                Pause::RanDry => break End::Hard(tracked),
                Pause::TooLong => break End::TooLong,
            }
        };
        if arena.batches.len() > 2 {
            tuning.tell(|| Event::Batch);
        }
        let work = LANES * arena.batches.len() + NODES_A_WALKER * count;
        arena.work += work;
        clock.is_up(Work::on_nodes(work));
        end
    }
}

impl Arena {
    fn start(&mut self, length: usize) {
        self.batches.clear();
        self.batches.push(Batch { left: [length as u8; LANES], ..Batch::EMPTY });
        self.untried.clear();
        self.untried.extend((0..ORDER.len() as u32).rev().map(Edge));
        self.word.clear();
    }

    fn walkers_at_root(&self) -> [Rank; MAX_WALKERS] {
        self.batches[0].walkers.map(|lanes| lanes[0])
    }

    fn spell_word_to(&mut self, mut edge: Edge) {
        self.word.push(edge.command());
        while edge.batch() != 0 {
            edge = self.batches[edge.batch()].from[edge.lane()];
            self.word.push(edge.command());
        }
        self.word.reverse();
    }

    /// Puts a walker into `slot` of the root, and follows it to every node.
    fn track(&mut self, ranks: &Ranks, walker: Rank, slot: usize) {
        self.batches[0].walkers[slot] = [walker; LANES];
        for index in 1..self.batches.len() {
            for lane in 0..LANES {
                let from = self.batches[index].from[lane];
                let before = self.batches[from.batch()].walkers[slot][from.lane()];
                self.batches[index].walkers[slot][lane] = ranks.next(before, from.command());
            }
        }
    }

    /// Takes edges off the stack, and makes a batch of the nodes at their ends.
    fn add_batch(&mut self, ranks: &Ranks, count: usize) {
        let top = self.untried.len().saturating_sub(LANES);
        self.batches.push(Batch::EMPTY);
        let (batch, older) = self.batches.split_last_mut().expect("one was just pushed");
        for (lane, &from) in (0..LANES).zip(&self.untried[top..]) {
            let parent = &older[from.batch()];
            for (after, before) in batch.walkers[..count].iter_mut().zip(&parent.walkers) {
                after[lane] = ranks.next(before[from.lane()], from.command());
            }
            batch.left[lane] = parent.left[from.lane()] - 1;
            batch.from[lane] = from;
        }
        self.untried.truncate(top);
    }

    fn search(
        &mut self,
        tuning: &Tuning<'_>,
        ranks: &Ranks,
        triples: &[[u8; 4]],
        count: usize,
        max_nodes: usize,
    ) -> Pause {
        let promising_left =
            (usize::from(self.batches[0].left[0]) * PROMISING_PERCENT / 100).max(1) as u8;
        while !self.untried.is_empty() {
            let index = self.batches.len();
            if LANES * index > max_nodes {
                return Pause::TooLong;
            }
            self.add_batch(ranks, count);
            let batch = &self.batches[index];
            let mut viable = dispatch!(tuning.vectors, simd => batch.viable(simd, triples, count));
            // The deepest edge is taken, so that a node with one command left never goes unnoticed.
            let (mut promising, mut least_left) = (None, promising_left);
            while viable != 0 {
                let edge = Edge((index * Edge::A_BATCH) as u32 + viable.trailing_zeros());
                self.untried.push(edge);
                if batch.left[edge.lane()] <= least_left {
                    promising = Some(batch.from[edge.lane()]);
                    least_left = batch.left[edge.lane()];
                }
                viable &= viable - 1;
            }
            if let Some(edge) = promising {
                return Pause::Promising(edge);
            }
        }
        Pause::RanDry
    }
}

impl Batch {
    /// A batch with no nodes. A lane with no commands left has no viable edges.
    const EMPTY: Self = Self {
        walkers: [[Rank::OUT; LANES]; MAX_WALKERS],
        left: [0; LANES],
        from: [Edge(0); LANES],
    };

    /// A bit for each edge after which no triple of the first `count` walkers is hard.
    #[inline(always)]
    fn viable<S: Simd>(&self, simd: S, triples: &[[u8; 4]], count: usize) -> u64 {
        // An insertion sort whose comparisons are fixed, so that they are the same in every lane.
        let mut sorted = [u32x8::splat(simd, 0); MAX_WALKERS];
        for (slot, lanes) in self.walkers[..count].iter().enumerate() {
            let mut high = u32x8::from_fn(simd, |lane| lanes[lane].index() as u32);
            for low in &mut sorted[..slot] {
                (*low, high) = (high.min(*low), high.max(*low));
            }
            sorted[slot] = high;
        }
        // The triples are numbered as by `Ranks::triple`.
        let mut needs = u8x32::splat(simd, 0);
        for (high_slot, &high) in sorted[..count].iter().enumerate().skip(2) {
            let lower_triples = ((high * (high + 1)) >> 1) * (high + 2) * INVERSE_OF_THREE;
            for (middle_slot, &middle) in sorted[..high_slot].iter().enumerate().skip(1) {
                let row = lower_triples + ((middle * (middle + 1)) >> 1);
                for &low in &sorted[..middle_slot] {
                    let numbers = row + low;
                    let entries = u32x8::from_fn(simd, |lane| {
                        u32::from_ne_bytes(triples[numbers[lane] as usize])
                    });
                    needs = needs.max(entries.bitcast::<u8x32<S>>());
                }
            }
        }
        let left = u32x8::from_fn(simd, |lane| u32::from(self.left[lane])) * EACH_BYTE;
        needs.simd_lt(left.bitcast::<u8x32<S>>()).to_bitmask()
    }
}
