//! A transposition table for probes: lists of walkers that failed lately.
//!
//! On open ground many words lead to the same places, and it saves nearly all the work. Among
//! scattered blocks few do, and a miss in the cache costs more than a hit saves. So it grows only
//! while it is often hit.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use wayout_core::{Limits, Reservation};

use super::ranks::Rank;

/// Longer lists of walkers are not kept, so that a slot is half a cache line.
const MAX_WALKERS: usize = 13;
const FIRST_SLOTS: usize = 1 << 7;
const MAX_SLOTS: usize = 1 << 20;
/// The table grows if there is a hit for this many insertions.
const INSERTIONS_A_HIT: usize = 4;

pub struct Memo<'a> {
    slots: Vec<Slot>,
    /// The insertions since it was last decided whether to grow.
    insertions: usize,
    /// The hits over the same time as `insertions`.
    hits: usize,
    memory: Reservation<'a>,
}

/// No word of `commands` gets the first `count` of `walkers` out.
#[derive(Clone, Copy)]
struct Slot {
    commands: u32,
    count: u16,
    walkers: [Rank; MAX_WALKERS],
}

const EMPTY: Slot = Slot { commands: 0, count: 0, walkers: [Rank::OUT; MAX_WALKERS] };

impl<'a> Memo<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            slots: vec![EMPTY; FIRST_SLOTS],
            insertions: 0,
            hits: 0,
            memory: limits.reservation(),
        }
    }

    #[inline]
    fn index(&self, walkers: &[Rank]) -> usize {
        FxBuildHasher.hash_one(walkers) as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub fn insert(&mut self, walkers: &[Rank], commands: usize) {
        if walkers.len() > MAX_WALKERS {
            return;
        }
        self.insertions += 1;
        if self.insertions > 2 * self.slots.len() {
            self.grow_if_it_pays();
        }
        let index = self.index(walkers);
        let slot = &mut self.slots[index];
        slot.commands = commands as u32;
        slot.count = walkers.len() as u16;
        slot.walkers[..walkers.len()].copy_from_slice(walkers);
    }

    /// Whether these very walkers have failed with as many commands, or more.
    #[inline]
    pub fn has_failed(&mut self, walkers: &[Rank], commands: usize) -> bool {
        let slot = &self.slots[self.index(walkers)];
        let is_hit = slot.walkers[0] == walkers[0]
            && slot.walkers[..slot.count.into()] == *walkers
            && slot.commands as usize >= commands;
        self.hits += usize::from(is_hit);
        is_hit
    }

    #[cold]
    fn grow_if_it_pays(&mut self) {
        let bytes = size_of_val(&self.slots[..]);
        let pays = self.hits * INSERTIONS_A_HIT >= self.insertions && self.slots.len() < MAX_SLOTS;
        // The table does not grow when memory is short, since the cores need the memory more.
        if pays && 4 * bytes <= self.memory.available() && self.memory.grow(bytes) {
            // An index gains a bit, so each entry is in the right place in one of the two copies.
            self.slots.extend_from_within(..);
        }
        (self.insertions, self.hits) = (0, 0);
    }
}
