//! The states that a search has reached, each once, within the memory limit.
//!
//! A state is found by its [number](Numbering) in an array, and then compared. One that has no number yet,
//! or whose slot is taken, goes into a hash table. When those become many, the numbering is widened and the
//! array filled again; or, if it would be too long, the table takes over.

use std::{
    hash::{Hash, Hasher},
    mem::needs_drop,
};

use wayout_core::{Limits, Reservation, Size};

use super::{
    Id, Stop,
    numbering::Numbering,
    reused::Reused,
    slots::Slots,
    table::{self, Table, hash_of},
};
use crate::{Moves, Rules};

/// Memory is reserved in steps of this many bytes. The first is free, so a tiny search always ends.
const MEMORY_STEP: usize = 1 << 18;
/// The array has at most this many slots, and so many more for each cell and each state. Numbers that are
/// spread wider would make a short search pay for a long array.
const SLOTS: usize = 1 << 22;
const SLOTS_PER_CELL_OR_STATE: usize = 16;
/// The numbering is widened when the table has this many states, and more than one in so many.
const FEW_IN_TABLE: usize = 24;
const STATES_PER_ONE_IN_TABLE: usize = 32;

pub struct States<'a, R: Rules> {
    /// In the order in which they were reached. A state's id is its place here.
    pub all: Reused<R::State>,
    /// For each move of the latest batch, the id of the state that it leads to.
    pub ids: Vec<Id>,
    hashes: Vec<u64>,
    numbering: Option<Box<Numbering>>,
    slots: Slots,
    table: Table,
    /// How many states the table may have before the numbering is widened.
    table_allowance: usize,
    cells: usize,
    memory: Reservation<'a>,
    reserved: usize,
    bytes_a_state: usize,
    bytes_behind_pointers: usize,
}

impl<'a, R: Rules> States<'a, R> {
    pub fn new(size: Size, limits: &'a Limits) -> Self {
        Self {
            all: Reused::new(),
            ids: Vec::new(),
            hashes: Vec::new(),
            numbering: None,
            slots: Slots::new(),
            table: Table::new(),
            table_allowance: FEW_IN_TABLE,
            cells: size.area(),
            memory: limits.reservation().with_allowance(MEMORY_STEP),
            reserved: 0,
            bytes_a_state: size_of::<R::State>(),
            bytes_behind_pointers: 0,
        }
    }

    /// Counts `bytes` more for every state, reached or still to come.
    pub fn charge_per_state(&mut self, bytes: usize) {
        self.bytes_a_state += bytes;
    }

    /// Empties `moves`, adds the states that are new, and sets [`States::ids`].
    #[inline(never)]
    pub fn intern(&mut self, moves: &mut Moves<R>) -> Result<(), Stop> {
        let (known, all) = (self.all.len(), &mut *self.all);
        self.ids.clear();
        let (slots, base) = self.slots.in_use();
        if let Some(numbering) = self.numbering.as_deref().filter(|_| !slots.is_empty()) {
            self.ids.extend(moves.0.drain(..).map(|step| {
                if let Some(slot) = slots.get_mut(numbering.number(&step.to) as usize) {
                    let id = slot.wrapping_sub(base);
                    match all.get(id as usize) {
                        Some(state) if *state == step.to => return id,
                        Some(_) => {}
                        None => {
                            let id = all.len() as Id;
                            *slot = base + id;
                            all.push(step.to);
                            return id;
                        }
                    }
                }
                intern_unnumbered(&mut self.table, all, step.to)
            }));
        } else {
            self.hashes.clear();
            self.hashes.extend(moves.0.iter().map(|step| u64::from(hash_of(&step.to))));
            self.table.prefetch(&self.hashes);
            let hashed = moves.0.drain(..).zip(&self.hashes);
            self.ids
                .extend(hashed.map(|(step, &hash)| self.table.intern(all, step.to, hash as u32)));
        }
        if needs_drop::<R::State>() {
            self.bytes_behind_pointers += all[known..].iter().map(hashed_bytes).sum::<usize>();
        }
        if self.table.count() > self.table_allowance {
            self.renumber();
        }
        self.reserve_memory()
    }

    /// Widens the numbering for the states in the table, and puts all states where they now belong.
    #[cold]
    fn renumber(&mut self) {
        let numbering =
            self.numbering.get_or_insert_with(|| Box::new(Numbering::new(&self.all[0])));
        let old_bits = numbering.bits();
        for id in self.table.ids() {
            numbering.widen(&self.all[id as usize]);
        }
        numbering.lay_out();
        let (states, length) = (self.all.len(), 1_usize.unbounded_shl(numbering.bits()));
        let most = (SLOTS + SLOTS_PER_CELL_OR_STATE * (self.cells + states))
            .min(self.memory.available() / 16);
        // An array that has not grown has failed for states that share a number, which no widening cures.
        let is_hopeless = (self.slots.length() > 0 && numbering.bits() == old_bits)
            || numbering.bits() >= Id::BITS;
        let length = if is_hopeless || length > most { 0 } else { length };
        if length > 0 || self.slots.length() > 0 {
            self.slots.reset(states, length);
            self.table.clear();
            let (slots, base) = self.slots.in_use();
            for (state, id) in self.all.iter().zip(0..) {
                match slots.get_mut(numbering.number(state) as usize) {
                    Some(slot) if slot.wrapping_sub(base) >= id => *slot = base + id,
                    _ => self.table.add(id, hash_of(state)),
                }
            }
        }
        let more = FEW_IN_TABLE.max(states / STATES_PER_ONE_IN_TABLE);
        self.table_allowance = if is_hopeless { usize::MAX } else { 2 * self.table.count() + more };
    }

    fn reserve_memory(&mut self) -> Result<(), Stop> {
        let needed = self.all.len() * self.bytes_a_state
            + self.bytes_behind_pointers
            + self.slots.length() * size_of::<Id>()
            + self.table.count() * table::BYTES_A_STATE;
        if needed > self.reserved {
            let more = (needed - self.reserved).max(MEMORY_STEP);
            let has_ids_left = self.all.len() < Id::MAX as usize / 4;
            if !(has_ids_left && self.memory.grow(more)) {
                return Err(Stop::Limit);
            }
            self.reserved += more;
        }
        Ok(())
    }
}

impl<R: Rules> Drop for States<'_, R> {
    fn drop(&mut self) {
        self.slots.release(self.all.len());
    }
}

/// Out of line, to keep the loop over the array small.
#[inline(never)]
pub fn intern_unnumbered<S: Eq + Hash>(table: &mut Table, all: &mut Vec<S>, state: S) -> Id {
    let hash = hash_of(&state);
    table.intern(all, state, hash)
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
