//! The array from a state's number to its id.
//!
//! The array passes from one search to the thread's next with its numbering, which will probably fit there too. It is
//! never cleared: a slot holds an id plus a base, and raising the base empties them all.

use std::{cell::Cell, hash::Hash};

use wayout_core::Size;

use super::{id::Id, numbering::Numbering};

/// The array has at most this many slots, apart from those for the cells. Numbers that are spread wider would make a
/// short search pay for a long array.
const SLOTS: usize = 1 << 22;
/// The array may have this many further slots for each cell of the maze.
const SLOTS_PER_CELL: usize = 16;
/// The array may take one part in this many of the memory.
const PARTS_OF_MEMORY: usize = 4;
/// An array that is handed on must take far less, so that it hardly matters to a limit which cases came before.
const PARTS_OF_MEMORY_IF_HANDED_ON: usize = 100;
/// An array with more slots than this is not kept, as it would hold memory that no limit counts.
const MOST_KEPT: usize = 1 << 22;

thread_local! {
    static SPARE: Cell<Option<Box<Array>>> = const { Cell::new(None) };
}

/// Frees the array that the thread has kept.
pub fn free_spare() {
    SPARE.take();
}

pub struct Array {
    numbering: Numbering,
    slots: Vec<u32>,
    base: u32,
    size: Size,
    most_slots: usize,
}

pub struct Slot<'a> {
    stored: &'a mut u32,
    base: u32,
}

impl Slot<'_> {
    /// The id in the slot. An empty slot gives a number past every id.
    #[inline]
    pub fn id(&self) -> Id {
        self.stored.wrapping_sub(self.base)
    }

    #[inline]
    pub fn set(self, id: Id) {
        *self.stored = self.base + id;
    }
}

impl Array {
    /// An empty array, for a search from `start` in a maze of this size. The search may take up to `bytes`.
    pub fn new(start: &impl Hash, size: Size, bytes: usize) -> Box<Self> {
        Self::spare_or(&|| Numbering::new(start), size, bytes)
    }

    #[inline(never)]
    fn spare_or(numbering: &dyn Fn() -> Numbering, size: Size, bytes: usize) -> Box<Self> {
        let most_slots =
            (SLOTS + SLOTS_PER_CELL * size.area()).min(bytes / PARTS_OF_MEMORY / size_of::<u32>());
        let spare =
            SPARE.take().filter(|spare| spare.bytes() <= bytes / PARTS_OF_MEMORY_IF_HANDED_ON);
        let mut array = spare.unwrap_or_else(|| {
            Box::new(Self { numbering: numbering(), slots: vec![0], base: 1, size, most_slots })
        });
        (array.size, array.most_slots) = (size, most_slots);
        array
    }

    /// Hands the array on to the thread's next search. The ids in it are below `ids`.
    pub fn release(mut self: Box<Self>, ids: usize) {
        if self.slots.len() <= MOST_KEPT {
            self.clear(ids);
            SPARE.set(Some(self));
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    /// The slot of `state`, unless its number is past the end.
    #[inline]
    pub fn slot(&mut self, state: &impl Hash) -> Option<Slot<'_>> {
        let stored = self.slots.get_mut(self.numbering.number(state))?;
        Some(Slot { stored, base: self.base })
    }

    /// Widens the numbering for `states`, and enters them again. Returns whether each state has a slot of its own.
    pub fn rebuild(&mut self, states: &[impl Hash]) -> bool {
        self.numbering.widen(states, self.size);
        if self.numbering.count() > self.most_slots {
            // The room that earlier searches needed is given up first.
            self.numbering = Numbering::new(&states[0]);
            self.numbering.widen(states, self.size);
        }
        if self.numbering.count() > self.most_slots {
            self.numbering = Numbering::new(&states[0]);
            return false;
        }
        self.clear(states.len());
        for (state, id) in states.iter().zip(0..) {
            match self.slot(state) {
                Some(slot) if slot.id() >= id => slot.set(id),
                _ => return false,
            }
        }
        true
    }

    /// Empties the array, whose ids are below `ids`, and gives it a slot for each number.
    fn clear(&mut self, ids: usize) {
        self.base += ids as u32;
        if self.numbering.count() > self.slots.len() || self.base > u32::MAX / 2 {
            // Fresh zeroed memory costs nothing where it is never touched.
            (self.slots, self.base) = (vec![0; self.numbering.count()], 1);
        }
    }
}
