//! A hash table of states' ids, at four bytes an entry.
//!
//! A search spends most of its time waiting for this table's memory. So an entry holds both an id and
//! the spare bits of its hash, and a look-up reads one cache line where `hashbrown` reads two.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::{reused::Reused, states::Id};

const EMPTY: u32 = u32::MAX;
const LEAST_LENGTH: usize = 64;
const LONGEST_LEAP: usize = 32;
/// It is at least a quarter full.
pub const BYTES_A_STATE: usize = 4 * size_of::<u32>();

/// Its length is a power of two, at least twice the number of states. An id fits in the low bits of an
/// entry, and the others are the hash's.
pub struct Table(Reused<u32>);

/// Where a state would go.
pub struct Vacancy {
    place: usize,
    hash_bits: u32,
}

impl Table {
    pub fn new() -> Self {
        Self(Reused::new())
    }

    /// The id of `state` among `all`.
    #[inline]
    pub fn find<S: Eq + Hash>(&self, all: &[S], state: &S) -> Result<Id, Vacancy> {
        let (hash, mask) = (FixedState::default().hash_one(state), self.0.len() - 1);
        let (mut place, hash_bits) = ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32));
        loop {
            let entry = self.0[place];
            if entry == EMPTY {
                return Err(Vacancy { place, hash_bits });
            }
            // Unless the hash's bits are equal, this is past the last state.
            let index = (entry ^ hash_bits) as usize;
            if all.get(index) == Some(state) {
                return Ok(Id::new(index));
            }
            place = (place + 1) & mask;
        }
    }

    /// The id of `state` among `all`, to which it is added if it is new.
    pub fn intern<S: Eq + Hash>(&mut self, all: &mut Vec<S>, state: S) -> Id {
        if all.is_empty() {
            self.0.resize(LEAST_LENGTH, EMPTY);
        }
        self.find(all, &state).unwrap_or_else(|vacancy| {
            all.push(state);
            self.add(all, &vacancy);
            Id::new(all.len() - 1)
        })
    }

    /// Adds the last of `all`, which was not found.
    #[inline]
    pub fn add<S: Eq + Hash>(&mut self, all: &[S], vacancy: &Vacancy) {
        if 2 * all.len() > self.0.len() {
            self.rebuild(all);
        } else {
            self.0[vacancy.place] = vacancy.hash_bits | (all.len() - 1) as u32;
        }
    }

    /// Makes it the table of `all`.
    #[cold]
    pub fn rebuild<S: Eq + Hash>(&mut self, all: &[S]) {
        self.0.clear();
        let mut length = (2 * all.len()).next_power_of_two().max(LEAST_LENGTH);
        // The case before needed that much, so this one probably will.
        let before = self.0.capacity();
        if before.is_power_of_two() && (length..=LONGEST_LEAP * length).contains(&before) {
            length = before;
        }
        self.0.resize(length, EMPTY);
        for (state, index) in all.iter().zip(0..) {
            if let Err(vacancy) = self.find(&[], state) {
                self.0[vacancy.place] = vacancy.hash_bits | index;
            }
        }
    }
}
