//! The states that a search has met, within the memory limit.

use rustc_hash::FxHashMap;
use wayout_core::{Limits, Reservation, Size};

use super::Rules;

/// Memory is reserved in steps of this many bytes. The first is free, so a tiny search always ends.
const MEMORY_STEP: usize = 1 << 18;
const NOT_MET: u32 = u32::MAX;

/// A limit has ended the search.
pub struct Stop;

/// States numbered in the order of their coming, each with a value.
///
/// The first state at each cell is found through an array, and only the others by hashing. So rules
/// whose state is just a cell never hash.
pub struct States<'a, R: Rules, V> {
    rules: &'a R,
    size: Size,
    pub all: Vec<(R::State, V)>,
    first_at_cell: Vec<u32>,
    others: FxHashMap<R::State, u32>,
    pub memory: Memory<'a>,
}

impl<'a, R: Rules, V: Copy> States<'a, R, V> {
    pub fn new(rules: &'a R, size: Size, limits: &'a Limits) -> Result<Self, Stop> {
        let mut memory =
            Memory { reservation: limits.reservation().with_allowance(MEMORY_STEP), unspent: 0 };
        memory.spend(size.area() * size_of::<u32>())?;
        // The last place is for the states outside the maze.
        let first_at_cell = vec![NOT_MET; size.area() + 1];
        Ok(Self {
            rules,
            size,
            all: Vec::new(),
            first_at_cell,
            others: FxHashMap::default(),
            memory,
        })
    }

    #[inline]
    fn place(&self, state: &R::State) -> usize {
        match self.rules.walker(state) {
            Some(cell) if self.size.contains(cell) => self.size.index(cell),
            _ => self.size.area(),
        }
    }

    #[inline]
    pub fn number(&self, state: &R::State) -> Option<usize> {
        match self.first_at_cell[self.place(state)] {
            NOT_MET => None,
            first if self.all[first as usize].0 == *state => Some(first as usize),
            _ => self.others.get(state).map(|&number| number as usize),
        }
    }

    pub fn value(&self, state: &R::State) -> Option<V> {
        self.number(state).map(|number| self.all[number].1)
    }

    /// Adds a new state, and returns its number.
    #[inline]
    pub fn add(&mut self, state: R::State, value: V) -> Result<usize, Stop> {
        let (number, place) = (self.all.len(), self.place(&state));
        if number == NOT_MET as usize {
            return Err(Stop);
        }
        self.memory.spend(size_of::<(R::State, V)>())?;
        if self.first_at_cell[place] == NOT_MET {
            self.first_at_cell[place] = number as u32;
        } else {
            // While a table doubles, it has nearly four slots an entry.
            self.memory.spend(4 * size_of::<(R::State, u32)>())?;
            self.others.insert(state.clone(), number as u32);
        }
        self.all.push((state, value));
        Ok(number)
    }
}

pub struct Memory<'a> {
    reservation: Reservation<'a>,
    unspent: usize,
}

impl Memory<'_> {
    #[inline]
    pub fn spend(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.unspent {
            let more = bytes.max(MEMORY_STEP);
            if !self.reservation.grow(more) {
                return Err(Stop);
            }
            self.unspent += more;
        }
        self.unspent -= bytes;
        Ok(())
    }
}
