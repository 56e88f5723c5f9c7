//! The states that wait in Dijkstra's algorithm, the cheapest first.
//!
//! Where moves cost little, many states share a cost. So the heap holds lists of states, and a state
//! joins the latest list of its cost if that is still at hand.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher};

use rustc_hash::FxBuildHasher;

use super::{reused::Reused, states::Id};
use crate::Cost;

const AT_HAND: usize = 64;
const END: u32 = u32::MAX;

pub struct Queue<C> {
    /// The cost of each list, and its first entry.
    heap: BinaryHeap<Reverse<(C, u32)>>,
    entries: Reused<Entry>,
    /// The same of some lists that are still in the heap, by the hash of the cost.
    at_hand: [Option<(C, u32)>; AT_HAND],
    /// What is left of the list that was taken last.
    current: (C, u32),
}

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    next: u32,
}

fn place(cost: impl Cost) -> usize {
    FxBuildHasher.hash_one(cost) as usize % AT_HAND
}

impl<C: Cost> Queue<C> {
    pub fn new() -> Self {
        Self {
            heap: BinaryHeap::new(),
            entries: Reused::new(),
            at_hand: [None; AT_HAND],
            current: (C::ZERO, END),
        }
    }

    #[inline]
    pub fn push(&mut self, cost: C, id: Id) {
        let entry = self.entries.len() as u32;
        let next = match &mut self.at_hand[place(cost)] {
            Some((known, first)) if *known == cost => {
                std::mem::replace(&mut self.entries[*first as usize].next, entry)
            }
            other => {
                *other = Some((cost, entry));
                self.heap.push(Reverse((cost, entry)));
                END
            }
        };
        self.entries.push(Entry { id, next });
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        if self.current.1 == END {
            self.current = self.heap.pop()?.0;
            self.at_hand[place(self.current.0)] = None;
        }
        let (cost, entry) = self.current;
        let Entry { id, next } = self.entries[entry as usize];
        self.current = (cost, next);
        Some((cost, id))
    }
}
