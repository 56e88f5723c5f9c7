//! The array from a state's number to its id.
//!
//! It passes from one search to the thread's next, and is never cleared. A slot holds an id plus a base, and
//! raising the base empties them all.

use std::cell::Cell;

use super::Id;

/// A longer array is not kept, as it would hold memory that no limit counts.
const MOST_KEPT: usize = 1 << 22;

thread_local! {
    static SPARE: Cell<(Vec<u32>, u32)> = const { Cell::new((Vec::new(), 0)) };
}

pub struct Slots {
    slots: Vec<u32>,
    /// How many of them are in use.
    length: usize,
    base: u32,
}

impl Slots {
    /// None is in use at first.
    pub fn new() -> Self {
        let (slots, base) = SPARE.take();
        Self { slots, length: 0, base }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Empties it of ids below `ids`, and gives it a new length.
    pub fn reset(&mut self, ids: usize, length: usize) {
        self.base += ids as u32;
        if length > self.slots.len() || self.base > u32::MAX / 2 {
            // Fresh zeroed memory costs nothing where it is never touched.
            (self.slots, self.base) = (vec![0; length], 1);
        }
        self.length = length;
    }

    /// Hands it on to the next search.
    pub fn release(&mut self, ids: usize) {
        self.reset(ids, 0);
        if self.slots.len() <= MOST_KEPT {
            SPARE.set((std::mem::take(&mut self.slots), self.base));
        }
    }

    /// The slots in use, and their base. An empty slot less the base is past every id.
    #[inline]
    pub fn in_use(&mut self) -> (&mut [u32], Id) {
        (&mut self.slots[..self.length], self.base)
    }
}
