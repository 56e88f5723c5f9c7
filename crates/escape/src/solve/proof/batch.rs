//! The [`probe`](super::probe) again, for a table of triples, with up to 16 nodes at a time.
//!
//! One node at a time, a probe waits for the table's memory, and then for the branch that it guessed wrongly.
//! Here the nodes of a batch are moved, looked up and expanded in three passes that have no branches, so their
//! waits overlap. That gives up the alphabetical order, and so this probe only refutes. Where a word may
//! exist, it leaves the set to the search.

use std::hint::select_unpredictable;

use wayout_core::Direction;

use super::{
    lookahead::{Commands, Triples},
    network::sort_by_network,
    probe::{End, Probe},
    ranks::Rank,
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
const WIDEST_BATCH: usize = 16;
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

/// A node, and the position of a command in the order.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Edge {
    node: u16,
    command: u16,
}

/// What one thread keeps from probe to probe. Both lists keep their length, and are used up to a mark.
#[derive(Default)]
pub struct Arena {
    nodes: Vec<Node>,
    used: usize,
    most_nodes: usize,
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
        triples: &Triples,
        arena: &mut Arena,
        clock: &mut Clock<'_>,
        tuning: &Tuning<'_>,
    ) -> End<W> {
        arena.start(
            self.length,
            (self.length * tuning.batched_probe_nodes).min(u16::MAX as usize / 2),
        );
        let (mut tracked, mut promising, mut count) = (self.set.cleared(), 0, 0);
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
            arena.track(triples, self.table.ranks().of(walker));
            count += 1;
            match arena.search(triples, tuning) {
                Pause::Promising(node) => promising = node,
                Pause::RanDry => break End::Hard(tracked),
                Pause::TooLong => break End::TooLong,
            }
        };
        let work = arena.used + NODES_A_WALKER * count;
        arena.work += work;
        clock.is_up(Work::on_nodes(work));
        end
    }
}

impl Arena {
    fn start(&mut self, length: usize, most_nodes: usize) {
        let walkers = [Rank::OUT; MAX_WALKERS];
        let root = Node { walkers, count: 0, left: length as u8, from: Edge::default() };
        if self.nodes.len() < most_nodes + WIDEST_BATCH + 1 {
            self.nodes.resize(most_nodes + WIDEST_BATCH + 1, root);
            self.untried.resize(ORDER.len() * self.nodes.len(), Edge::default());
        }
        (self.nodes[0], self.used, self.most_nodes) = (root, 1, most_nodes);
        self.top = push(&mut self.untried, 0, 0, Commands::ALL);
    }

    fn spell_word_to(&mut self, mut node: usize) {
        self.word.clear();
        while node != 0 {
            let from = self.nodes[node].from;
            self.word.push(ORDER[usize::from(from.command)]);
            node = from.node.into();
        }
        self.word.reverse();
    }

    /// Adds a walker to the root, and to the nodes that have untried commands. The others have failed for good.
    fn track(&mut self, triples: &Triples, walker: Rank) {
        let root = &mut self.nodes[0];
        let slot = usize::from(root.count);
        root.walkers[slot] = walker;
        root.count += 1;
        for edge in &self.untried[..self.top] {
            bring_walker(&mut self.nodes, triples, edge.node.into(), slot);
        }
    }

    /// Each number of walkers has a loop of its own, which the compiler unrolls.
    fn search(&mut self, triples: &Triples, tuning: &Tuning<'_>) -> Pause {
        match self.nodes[0].count {
            // The table knows all about three walkers, and the unused slots are out.
            ..=3 => {
                let Node { mut walkers, left, .. } = self.nodes[0];
                walkers[..3].sort_unstable();
                let is_hard = triples.viable::<3>(&walkers, left).is_empty();
                if is_hard { Pause::RanDry } else { Pause::Promising(0) }
            }
            4 => self.search_with::<4>(triples, tuning),
            5 => self.search_with::<5>(triples, tuning),
            6 => self.search_with::<6>(triples, tuning),
            7 => self.search_with::<7>(triples, tuning),
            8 => self.search_with::<8>(triples, tuning),
            9 => self.search_with::<9>(triples, tuning),
            _ => self.search_with::<MAX_WALKERS>(triples, tuning),
        }
    }

    #[inline(never)]
    fn search_with<const N: usize>(&mut self, triples: &Triples, tuning: &Tuning<'_>) -> Pause {
        let promising_left =
            (usize::from(self.nodes[0].left) * PROMISING_PERCENT / 100).max(1) as u8;
        let (mut widest, mut next_growth) = (1, self.used + tuning.batch_growth);
        while self.top > 0 {
            let first = self.used;
            if first > self.most_nodes {
                return Pause::TooLong;
            } else if first >= next_growth && widest < WIDEST_BATCH {
                (widest, next_growth) = (widest + 1, next_growth + tuning.batch_growth);
                tuning.tell(|| Event::Batch);
            }
            let width = widest.min(self.top);
            let mut top = self.top - width;
            let (older, batch) = self.nodes[..first + width].split_at_mut(first);
            for (node, &from) in batch.iter_mut().zip(&self.untried[top..]) {
                node.follow::<N>(triples, &older[usize::from(from.node)], from);
            }

            let mut viable = [Commands::ALL; WIDEST_BATCH];
            for (node, viable) in batch.iter().zip(&mut viable) {
                *viable = triples.viable::<N>(&node.walkers, node.left);
            }

            let (mut deepest, mut least_left) = (0, u8::MAX);
            for ((node, viable), place) in batch.iter().zip(viable).zip(first..) {
                top = push(&mut self.untried, top, place, viable);
                let [fourth, last] = [node.walkers[N - 4], node.walkers[N - 1]];
                let has_few_inside = (fourth == Rank::OUT) | (fourth == last);
                let is_promising =
                    !viable.is_empty() & (has_few_inside | (node.left <= promising_left));
                let is_deeper = is_promising & (node.left <= least_left);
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
    fn follow<const N: usize>(&mut self, triples: &Triples, parent: &Self, from: Edge) {
        let mut moved = [0; N];
        for (moved, &walker) in moved.iter_mut().zip(&parent.walkers) {
            *moved = triples.next(walker, usize::from(from.command) % ORDER.len()).index();
        }
        sort_by_network(&mut moved);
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
    for command in (0..ORDER.len()).rev() {
        room[count] = Edge { node: node as u16, command: command as u16 };
        count += usize::from(viable.has(command));
    }
    top + count
}

/// The walker in `slot` of a node. If the node lacks it, it is brought there from the node's parent.
fn bring_walker(nodes: &mut [Node], triples: &Triples, node: usize, slot: usize) -> Rank {
    let Node { from, count, .. } = nodes[node];
    if usize::from(count) <= slot {
        let before = bring_walker(nodes, triples, from.node.into(), slot);
        nodes[node].walkers[slot] = triples.next(before, from.command.into());
        nodes[node].count += 1;
    }
    nodes[node].walkers[slot]
}
