//! Numbering states automatically, so that they can be found in an array.
//!
//! A derived `Hash` hands over a state's fields one by one, so a `Hasher` can take them as the digits of a
//! mixed-radix number. In a maze of 20×20 with ten keys:
//!
//! ```text
//! Walker { cell: Cell { row, column }, keys }   →   row + 20 × column + 400 × keys
//! ```
//!
//! Neighbouring states get nearby numbers, which is why an array beats a hash table. Nothing is assumed of
//! `Hash`: two states may share a number, and then only speed is lost.

use std::hash::{Hash, Hasher};

use wayout_core::Size;

/// How many fields of a state go into its number. Later fields are left out.
const MOST_FIELDS: usize = 64;

pub struct Numbering {
    /// For each field, what a difference of one adds to the number. A field that has never changed adds nothing.
    place_values: [u64; MOST_FIELDS],
    first_values: [u64; MOST_FIELDS],
    /// The values of each field are below its radix, which is 0 while it has never changed.
    radices: [u64; MOST_FIELDS],
    /// The fields that have changed. The fields that changed first change most often, and get the lowest digits.
    order: Vec<usize>,
}

impl Numbering {
    /// A numbering that is wide enough only for `start`.
    pub fn new(start: &impl Hash) -> Self {
        let zeros = [0; MOST_FIELDS];
        let mut first_values = zeros;
        for_each_field(start, |index, value| first_values[index] = value);
        Self { place_values: zeros, first_values, radices: zeros, order: Vec::new() }
    }

    /// How many numbers there are. Every state that the numbering is wide enough for has a lower number.
    pub fn count(&self) -> usize {
        let radices = self.order.iter().map(|&index| self.radices[index]);
        usize::try_from(radices.fold(1, u64::saturating_mul)).unwrap_or(usize::MAX)
    }

    /// The number of `state`. A field that is past its radix is not noticed here, and only gives a number that another
    /// state may have.
    #[inline]
    pub fn number(&self, state: &impl Hash) -> usize {
        let mut number = 0_u64;
        for_each_field(state, |index, value| {
            number = number.wrapping_add(value.wrapping_mul(self.place_values[index]));
        });
        number as usize
    }

    /// Makes the numbering wide enough for `states`, in a maze of this size. All numbers may change.
    #[inline(never)]
    pub fn widen(&mut self, states: &[impl Hash], size: Size) {
        for state in states {
            for_each_field(state, |index, value| {
                if value >= self.radices[index] && value != self.first_values[index] {
                    self.widen_field(index, value, size);
                }
            });
        }
    }

    fn widen_field(&mut self, index: usize, value: u64, size: Size) {
        if self.radices[index] == 0 {
            self.order.push(index);
        }
        // A radix doubles, so that widening is rare. It stops at a side of the maze, as the field may well be a row or
        // a column, and a dense array is faster.
        let largest = value.max(self.first_values[index]);
        let mut radix = largest.saturating_add(1).checked_next_power_of_two().unwrap_or(u64::MAX);
        for side in [size.rows as u64, size.columns as u64] {
            if side > largest {
                radix = radix.min(side);
            }
        }
        self.radices[index] = radix;

        let mut place_value = 1_u64;
        for &index in &self.order {
            self.place_values[index] = place_value;
            place_value = place_value.saturating_mul(self.radices[index]);
        }
    }
}

/// Calls `visit` with the index and the value of each field that `Hash` hands over.
#[inline]
fn for_each_field(state: &impl Hash, visit: impl FnMut(usize, u64)) {
    state.hash(&mut FieldVisitor { next: 0, visit });
}

struct FieldVisitor<F> {
    next: usize,
    visit: F,
}

/// The methods for signed numbers call those for unsigned ones by default.
impl<F: FnMut(usize, u64)> Hasher for FieldVisitor<F> {
    #[inline]
    fn write_u64(&mut self, value: u64) {
        if self.next < MOST_FIELDS {
            (self.visit)(self.next, value);
            self.next += 1;
        }
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}
