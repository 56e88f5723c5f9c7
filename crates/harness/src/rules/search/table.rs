//! A hash table of states' ids, with linear probing.
//!
//! A search spends most of its time waiting for this table's memory. So an entry is only four bytes: an id in
//! its low bits, and bits of the state's hash in the others. Nearly every other state is then told apart unread.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{id::Id, reused::Reused};

const EMPTY: u32 = u32::MAX;
const LEAST_LENGTH: usize = 64;
/// The table grows by up to this factor at once, to the length that the thread's last search needed.
const LONGEST_LEAP: usize = 32;
/// The table's memory for each state. Apart from leaps in its length, the table is at least a quarter full.
const BYTES_A_STATE: usize = 4 * size_of::<u32>();

pub struct HashTable {
    /// The slots of the table. Their number is a power of two, and at least twice that of the states.
    entries: Reused<u32>,
    /// How many of the first states are in the table.
    count: usize,
    /// The hashes of the states of the latest batch.
    hashes: Vec<u64>,
    ids: Vec<Id>,
}

impl HashTable {
    pub fn new() -> Self {
        Self { entries: Reused::empty(), count: 0, hashes: Vec::new(), ids: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.count * BYTES_A_STATE
    }

    /// Enters the states that have been added since the last call, and removes those that the table has already.
    /// Returns the id of each added state.
    #[inline(never)]
    pub fn merge_duplicates<S: Eq + Hash>(&mut self, states: &mut Vec<S>) -> &[Id] {
        if 2 * states.len() >= self.entries.len() {
            self.rebuild(&states[..self.count], states.len() - self.count);
        }
        let (entries, mut count) = (&mut self.entries[..], self.count);
        let mask = entries.len() - 1;
        self.hashes.clear();
        self.hashes.extend(states[count..].iter().map(hash_of));
        // These reads fill the cache. They do not wait for each other, as those of the look-ups would.
        let first_entries = self.hashes.iter().map(|&hash| entries[first_place(hash, mask)]);
        std::hint::black_box(first_entries.fold(0, |all, entry| all ^ entry));

        self.ids.clear();
        self.ids.extend(self.hashes.iter().zip(count..).map(|(&hash, index)| {
            let (mut place, hash_bits) = (first_place(hash, mask), spare_bits(hash, mask));
            while entries[place] != EMPTY {
                // Unless the spare bits of the two hashes are equal, this id is past the last state.
                let id = entries[place] ^ hash_bits;
                if states.get(id as usize) == Some(&states[index]) {
                    return id;
                }
                place = (place + 1) & mask;
            }
            entries[place] = hash_bits | count as Id;
            states.swap(count, index);
            count += 1;
            count as Id - 1
        }));
        self.count = count;
        states.truncate(count);
        &self.ids
    }

    /// Makes this the table of `states`, which all differ, with room for `more`.
    #[cold]
    pub fn rebuild(&mut self, states: &[impl Hash], more: usize) {
        self.reset(states.len(), more);
        let entries = &mut self.entries[..];
        let mask = entries.len() - 1;
        for (state, id) in states.iter().zip(0..) {
            let hash = hash_of(state);
            let mut place = first_place(hash, mask);
            while entries[place] != EMPTY {
                place = (place + 1) & mask;
            }
            entries[place] = spare_bits(hash, mask) | id;
        }
    }

    fn reset(&mut self, count: usize, more: usize) {
        if self.entries.is_empty() {
            self.entries = Reused::new();
        }
        let mut length = (2 * (count + more) + 1).next_power_of_two().max(LEAST_LENGTH);
        let before = self.entries.capacity();
        if before.is_power_of_two() && (length..=LONGEST_LEAP * length).contains(&before) {
            length = before;
        }
        self.entries.clear();
        self.entries.resize(length, EMPTY);
        self.count = count;
    }
}

#[inline]
fn hash_of(state: &impl Hash) -> u64 {
    FixedState::default().hash_one(state)
}

#[inline]
fn first_place(hash: u64, mask: usize) -> usize {
    (hash >> 32) as usize & mask
}

/// The bits of a hash that lie above an entry's id.
#[inline]
fn spare_bits(hash: u64, mask: usize) -> u32 {
    hash as u32 & !(mask as u32)
}
