//! The states that a search has met, within the memory limit.

use std::{
    hash::{Hash, Hasher},
    mem::needs_drop,
};

use wayout_core::{Limits, Reservation, Size};

use super::{
    Stop,
    reused::Reused,
    table::{self, Table},
};
use crate::Rules;

/// Memory is reserved in steps of this many bytes. The first is free, so a tiny search always ends.
const MEMORY_STEP: usize = 1 << 18;
/// The array has at most this many slots, and so many more for each cell. Numbers that are spread
/// wider would make a short search pay for a long array.
const SLOTS: usize = 1 << 22;
const SLOTS_PER_CELL: usize = 16;

/// A state's place in the order of their coming.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(u32);

impl Id {
    const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Interned {
    pub id: Id,
    pub is_new: bool,
}

/// How a state is found among the others. The first two are places in an array.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    /// Its [number](Rules::state_number), until one is too large or two states share one.
    Number,
    /// The walker's cell, until two states share one.
    Cell,
    Hash,
}

/// Each state once.
pub struct States<'a, R: Rules> {
    rules: &'a R,
    size: Size,
    pub all: Reused<R::State>,
    key: Key,
    slots: Reused<Id>,
    table: Table,
    memory: Reservation<'a>,
    unspent: usize,
    bytes_each: usize,
}

impl<'a, R: Rules> States<'a, R> {
    pub fn new(rules: &'a R, size: Size, limits: &'a Limits) -> Self {
        Self {
            rules,
            size,
            all: Reused::new(),
            slots: Reused::new(),
            table: Table::new(),
            key: if rules.state_number(&rules.start()).is_some() { Key::Number } else { Key::Cell },
            memory: limits.reservation().with_allowance(MEMORY_STEP),
            unspent: 0,
            bytes_each: size_of::<R::State>() + size_of::<Id>(),
        }
    }

    #[inline]
    fn slot(&self, state: &R::State) -> Option<usize> {
        match self.key {
            Key::Number => self.rules.state_number(state),
            Key::Cell => Some(self.cell_slot(state)),
            Key::Hash => None,
        }
    }

    /// The slot past the last cell's is for states outside the maze.
    #[inline]
    fn cell_slot(&self, state: &R::State) -> usize {
        match self.rules.walker(state) {
            Some(cell) if self.size.contains(cell) => self.size.index(cell),
            _ => self.size.area(),
        }
    }

    pub fn find(&self, state: &R::State) -> Option<Id> {
        if self.key == Key::Hash {
            return self.table.find(&self.all, state).ok();
        }
        let id = *self.slots.get(self.slot(state)?)?;
        (self.all.get(id.index()) == Some(state)).then_some(id)
    }

    /// Finds a state, or adds it.
    #[expect(clippy::inline_always, reason = "this is the inner loop, and it has two callers")]
    #[inline(always)]
    pub fn intern(&mut self, state: R::State) -> Result<Interned, Stop> {
        if let Some(slot) = self.slot(&state)
            && (slot < self.slots.len() || self.add_slots(slot)?)
        {
            let id = self.slots[slot];
            if id == Id::NONE {
                self.slots[slot] = Id::new(self.all.len());
                return self.add(state);
            } else if self.all[id.index()] == state {
                return Ok(Interned { id, is_new: false });
            }
        }
        if self.key != Key::Hash {
            self.key = Key::Hash;
            self.charge_per_state(table::BYTES_A_STATE)?;
            self.table.rebuild(&self.all);
        }
        match self.table.find(&self.all, &state) {
            Ok(id) => Ok(Interned { id, is_new: false }),
            Err(vacancy) => {
                let added = self.add(state)?;
                self.table.add(&self.all, &vacancy);
                Ok(added)
            }
        }
    }

    #[inline]
    fn add(&mut self, state: R::State) -> Result<Interned, Stop> {
        let behind_pointers = if needs_drop::<R::State>() { hashed_bytes(&state) } else { 0 };
        self.spend(self.bytes_each + behind_pointers)?;
        self.all.push(state);
        Ok(Interned { id: Id::new(self.all.len() - 1), is_new: true })
    }

    /// Counts `bytes` more for every state, met or still to come.
    pub fn charge_per_state(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes_each += bytes;
        self.spend(bytes * self.all.len())
    }

    /// Makes the array reach `slot`, unless that is too far.
    #[cold]
    fn add_slots(&mut self, slot: usize) -> Result<bool, Stop> {
        if slot >= SLOTS + SLOTS_PER_CELL * self.size.area() {
            return Ok(false);
        }
        let length = (slot + 1).next_multiple_of(256);
        self.spend((length - self.slots.len()) * size_of::<Id>())?;
        self.slots.resize(length, Id::NONE);
        Ok(true)
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.unspent {
            let more = bytes.max(MEMORY_STEP);
            let has_ids_left = self.all.len() < Id::NONE.index() / 4;
            if !(has_ids_left && self.memory.grow(more)) {
                return Err(Stop::Limit);
            }
            self.unspent += more;
        }
        self.unspent -= bytes;
        Ok(())
    }
}

/// About what a state holds behind pointers. All that tells it from another goes into its hash.
fn hashed_bytes(state: &impl Hash) -> usize {
    struct Counter(usize);
    impl Hasher for Counter {
        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }
    let mut counter = Counter(0);
    state.hash(&mut counter);
    counter.0
}
