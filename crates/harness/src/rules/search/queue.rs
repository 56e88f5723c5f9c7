//! The states that wait in Dijkstra's algorithm, the cheapest first.
//!
//! Where moves cost little, many states share a cost. So the heap holds lists of states, and a state
//! joins the latest list of its cost if that is still at hand.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher};

use rustc_hash::FxBuildHasher;

use super::id::Id;
use crate::Cost;

const AT_HAND: usize = 64;
const END: u32 = u32::MAX;

pub struct Queue<C> {
    /// The cost of each list, and its first entry.
    heap: BinaryHeap<Reverse<(C, u32)>>,
    entries: Vec<Entry>,
    /// The first of the entries that can be used again.
    free: u32,
    /// A cache from a cost to the first entry of its list, for some lists that are still in the heap. The hash of the
    /// cost is the index.
    at_hand: [Option<(C, u32)>; AT_HAND],
    /// The cost of the list that was taken last, and the first of its entries that are left.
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
            heap: BinaryHeap::with_capacity(AT_HAND),
            entries: Vec::with_capacity(AT_HAND),
            free: END,
            at_hand: [None; AT_HAND],
            current: (C::ZERO, END),
        }
    }

    /// About how much memory the queue takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + self.heap.len() * size_of::<(C, u32)>()
    }

    #[inline]
    pub fn push(&mut self, cost: C, id: Id) {
        if self.free == END {
            self.free = self.entries.len() as u32;
            self.entries.push(Entry { id, next: END });
        }
        let entry = self.free;
        self.free = self.entries[entry as usize].next;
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
        self.entries[entry as usize] = Entry { id, next };
    }

    /// Replaces `batch` with up to `most` of the cheapest states, and returns their cost.
    #[inline]
    pub fn pop_cheapest(&mut self, batch: &mut Vec<Id>, most: usize) -> Option<C> {
        if self.current.1 == END {
            self.current = self.heap.pop()?.0;
            self.at_hand[place(self.current.0)] = None;
        }
        batch.clear();
        let (cost, mut entry) = self.current;
        while entry != END && batch.len() < most {
            let taken = &mut self.entries[entry as usize];
            batch.push(taken.id);
            let next = std::mem::replace(&mut taken.next, self.free);
            (self.free, entry) = (entry, next);
        }
        self.current = (cost, entry);
        Some(cost)
    }
}
