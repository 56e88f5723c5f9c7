//! The [`probe`](super::probe) again, for a table of triples, with eight nodes at a time.
//!
//! One node at a time, a probe waits for the table's memory, and then for the branch that it guessed wrongly.
//! Here the nodes of a batch are moved, looked up and expanded in three passes that have no branches, so their
//! waits overlap. That gives up the alphabetical order, and so this probe only refutes. Where a word may
//! exist, it leaves the set to the search.

use std::hint::select_unpredictable;

use wayout_core::Direction;

use super::{
    lookahead::{Commands, by_triples},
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

/// A larger core is seldom met again, and each node takes a look-up for every triple.
const MAX_WALKERS: usize = 10;
/// So that a node's place fits in 16 bits.
const MAX_NODES: usize = 60_000;
const BATCH: usize = 8;
/// A node that gets down to this share of the commands is likely to lead out, so a walker is added early.
const PROMISING_PERCENT: usize = 45;
/// Choosing a walker takes as long as so many nodes.
const NODES_A_WALKER: usize = 20;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Node {
    /// The first `count` are sorted, but for those that were added since the node was made.
    walkers: [Rank; MAX_WALKERS],
    count: u8,
    left: u8,
    from: Edge,
}

/// A command from a node.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Edge {
    node: u16,
    command: Direction,
}

/// What one thread keeps from probe to probe. Both lists keep their length, and are used up to a mark.
#[derive(Default)]
pub struct Arena {
    nodes: Vec<Node>,
    used: usize,
    max_nodes: usize,
    /// The stack of the depth-first search.
    untried: Vec<Edge>,
    top: usize,
    word: Vec<Direction>,
    /// That of all probes so far, in nodes.
    pub work: usize,
}

enum Pause {
    RanDry,
    TooLong,
    /// The tracked walkers may well get out by way of this node.
    Promising(usize),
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
        arena.start(self.length, max_nodes.min(MAX_NODES));
        let (ranks, mut tracked) = (self.table.ranks(), self.set.cleared());
        let (mut promising, mut count) = (0, 0);
        let end = loop {
            let mut walkers = arena.nodes[0].walkers;
            // With no commands left, a node that is out would look like a failure.
            if count == MAX_WALKERS || arena.nodes[promising].left <= 1 {
                break End::Stuck;
            }
            arena.spell_word_to(promising);
            let Some(walker) = self.newcomer(&mut arena.word, &mut walkers[..count], &tracked)
            else {
                break End::Stuck;
            };
            tracked.insert(walker);
            arena.track(ranks, ranks.of(walker));
            count += 1;
            // The table knows all about three walkers. Each further number has a loop that is unrolled for it.
            let search = match count {
                ..=3 => Arena::look_at_root,
                4 => Arena::search::<4>,
                5 => Arena::search::<5>,
                6 => Arena::search::<6>,
                7 => Arena::search::<7>,
                8 => Arena::search::<8>,
                9 => Arena::search::<9>,
                _ => Arena::search::<MAX_WALKERS>,
            };
            match search(arena, ranks, triples) {
                Pause::Promising(node) => promising = node,
                Pause::RanDry => break End::Hard(tracked),
                Pause::TooLong => break End::TooLong,
            }
        };
        if arena.used > BATCH {
            tuning.tell(|| Event::Batch);
        }
        let work = arena.used + NODES_A_WALKER * count;
        arena.work += work;
        clock.is_up(Work::on_nodes(work));
        end
    }
}

impl Arena {
    fn start(&mut self, length: usize, max_nodes: usize) {
        let (walkers, from) = ([Rank::OUT; MAX_WALKERS], Edge { node: 0, command: ORDER[0] });
        let root = Node { walkers, count: 0, left: length as u8, from };
        if self.nodes.len() < max_nodes + BATCH + 1 {
            self.nodes.resize(max_nodes + BATCH + 1, root);
            self.untried.resize(ORDER.len() * self.nodes.len(), from);
        }
        (self.nodes[0], self.used, self.max_nodes) = (root, 1, max_nodes);
        self.top = push(&mut self.untried, 0, 0, Commands::ALL);
    }

    fn spell_word_to(&mut self, mut node: usize) {
        self.word.clear();
        while node != 0 {
            let from = self.nodes[node].from;
            self.word.push(from.command);
            node = from.node.into();
        }
        self.word.reverse();
    }

    /// Adds a walker to the root, and to the nodes that have untried commands. The others have failed for good.
    fn track(&mut self, ranks: &Ranks, walker: Rank) {
        let root = &mut self.nodes[0];
        let slot = usize::from(root.count);
        root.walkers[slot] = walker;
        root.count += 1;
        for edge in &self.untried[..self.top] {
            bring_walker(&mut self.nodes, ranks, edge.node.into(), slot);
        }
    }

    fn look_at_root(&mut self, _: &Ranks, triples: &[[u8; 4]]) -> Pause {
        let Node { mut walkers, left, .. } = self.nodes[0];
        walkers[..3].sort_unstable();
        let is_hard = by_triples(triples, &walkers[..3], left.into()).is_empty();
        if is_hard { Pause::RanDry } else { Pause::Promising(0) }
    }

    fn search<const N: usize>(&mut self, ranks: &Ranks, triples: &[[u8; 4]]) -> Pause {
        let promising_left =
            (usize::from(self.nodes[0].left) * PROMISING_PERCENT / 100).max(1) as u8;
        while self.top > 0 {
            let (first, width) = (self.used, BATCH.min(self.top));
            if first > self.max_nodes {
                return Pause::TooLong;
            }
            let mut top = self.top - width;
            let (older, batch) = self.nodes[..first + width].split_at_mut(first);
            for (node, &from) in batch.iter_mut().zip(&self.untried[top..]) {
                node.follow::<N>(ranks, &older[usize::from(from.node)], from);
            }

            let mut viable = [Commands::ALL; BATCH];
            for (node, viable) in batch.iter().zip(&mut viable) {
                *viable = by_triples(triples, &node.walkers[..N], node.left.into());
            }

            let (mut deepest, mut least_left) = (0, promising_left);
            for ((node, viable), place) in batch.iter().zip(viable).zip(first..) {
                top = push(&mut self.untried, top, place, viable);
                let is_deeper = !viable.is_empty() & (node.left <= least_left);
                deepest = select_unpredictable(is_deeper, place, deepest);
                least_left = select_unpredictable(is_deeper, node.left, least_left);
            }
            (self.top, self.used) = (top, first + width);
            if deepest != 0 {
                return Pause::Promising(deepest);
            }
        }
        Pause::RanDry
    }
}

impl Node {
    /// Becomes a child of `parent`. Walkers who have met or are out keep their slots, which changes no distance.
    #[inline(always)]
    fn follow<const N: usize>(&mut self, ranks: &Ranks, parent: &Self, from: Edge) {
        let mut moved = [0; N];
        for (moved, &walker) in moved.iter_mut().zip(&parent.walkers) {
            *moved = ranks.next(walker, from.command).index();
        }
        // Odd-even transposition sort: its comparisons are fixed, so each becomes two conditional moves.
        for round in 0..N {
            for low in (round % 2..N - 1).step_by(2) {
                let (one, other) = (moved[low], moved[low + 1]);
                (moved[low], moved[low + 1]) = (one.min(other), one.max(other));
            }
        }
        for (walker, moved) in self.walkers.iter_mut().zip(moved) {
            *walker = Rank::of_index(moved);
        }
        (self.count, self.left, self.from) = (N as u8, parent.left - 1, from);
    }
}

/// Pushes the `viable` edges of a node, and returns the new top. The others are written too, and then written over.
#[inline(always)]
fn push(stack: &mut [Edge], top: usize, node: usize, viable: Commands) -> usize {
    let (room, mut count) = (&mut stack[top..top + ORDER.len()], 0);
    for position in (0..ORDER.len()).rev() {
        room[count] = Edge { node: node as u16, command: ORDER[position] };
        count += usize::from(viable.has(position));
    }
    top + count
}

/// The walker in `slot` of a node. If the node lacks it, it is brought there from the node's parent.
fn bring_walker(nodes: &mut [Node], ranks: &Ranks, node: usize, slot: usize) -> Rank {
    let Node { from, count, .. } = nodes[node];
    if usize::from(count) <= slot {
        let before = bring_walker(nodes, ranks, from.node.into(), slot);
        nodes[node].walkers[slot] = ranks.next(before, from.command);
        nodes[node].count += 1;
    }
    nodes[node].walkers[slot]
}
