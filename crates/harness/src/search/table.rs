//! A hash table of states' ids, with open addressing.
//!
//! A search spends most of its time waiting for this table's memory. So an entry holds both an id and its
//! state's hash: a look-up reads one cache line, and growing needs no state.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{Id, reused::Reused};

const LEAST_LENGTH: usize = 64;
/// It is at least a quarter full.
pub const BYTES_A_STATE: usize = 4 * size_of::<Entry>();

/// Its length is a power of two, at least twice the number of ids.
pub struct Table {
    entries: Reused<Entry>,
    count: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    id: Id,
}

const EMPTY: Entry = Entry { hash: 0, id: Id::MAX };

#[inline]
pub fn hash_of(state: &impl Hash) -> u32 {
    (FixedState::default().hash_one(state) >> 32) as u32
}

impl Table {
    pub fn new() -> Self {
        let mut table = Self { entries: Reused::new(), count: 0 };
        table.clear();
        table
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.entries.resize(LEAST_LENGTH, EMPTY);
        self.count = 0;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn ids(&self) -> Vec<Id> {
        self.entries.iter().map(|entry| entry.id).filter(|&id| id != EMPTY.id).collect()
    }

    /// Reads where each of `hashes` leads. These reads do not wait for each other, as those of look-ups do.
    pub fn prefetch(&self, hashes: &[u64]) {
        let mask = self.entries.len() - 1;
        std::hint::black_box(
            hashes.iter().fold(0, |all, &hash| all ^ self.entries[hash as usize & mask].hash),
        );
    }

    /// The id of `state` among `all`, or else the place for it.
    #[inline]
    pub fn find<S: Eq>(&self, all: &[S], state: &S, hash: u32) -> Result<Id, usize> {
        let mask = self.entries.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let entry = self.entries[place];
            if entry.id == EMPTY.id {
                return Err(place);
            } else if entry.hash == hash && all[entry.id as usize] == *state {
                return Ok(entry.id);
            }
            place = (place + 1) & mask;
        }
    }

    /// The id of `state` among `all`, to which it is added if it is new.
    #[inline]
    pub fn intern<S: Eq>(&mut self, all: &mut Vec<S>, state: S, hash: u32) -> Id {
        self.find(all, &state, hash).unwrap_or_else(|place| {
            let id = all.len() as Id;
            all.push(state);
            self.entries[place] = Entry { hash, id };
            self.count_one();
            id
        })
    }

    /// Adds an id whose state is known not to be there.
    pub fn add(&mut self, id: Id, hash: u32) {
        self.put(Entry { hash, id });
        self.count_one();
    }

    #[inline]
    fn count_one(&mut self) {
        self.count += 1;
        if 2 * self.count > self.entries.len() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(&mut self.entries, Reused::new());
        self.entries.resize(2 * old.len(), EMPTY);
        for &entry in old.iter().filter(|entry| entry.id != EMPTY.id) {
            self.put(entry);
        }
    }

    #[inline]
    fn put(&mut self, entry: Entry) {
        let mask = self.entries.len() - 1;
        let mut place = entry.hash as usize & mask;
        while self.entries[place].id != EMPTY.id {
            place = (place + 1) & mask;
        }
        self.entries[place] = entry;
    }
}
