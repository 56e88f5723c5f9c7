//! Numbering states automatically, so that they can be found in an array.
//!
//! A derived `Hash` hands over a state's fields one by one, so a `Hasher` can pack them into a number.
//! Each field is XORed with the start state's, and gets as many bits as its values have needed so far:
//!
//! ```text
//! Walker { cell: Cell { row, column }, keys }   →   | keys: 10 bits | column: 5 | row: 5 |
//! ```
//!
//! Neighbouring states get nearby numbers, which is why an array beats a hash table. Nothing is assumed of
//! `Hash`: two states may share a number, and then only speed is lost.

use std::hash::{Hash, Hasher};

/// Later fields are left out of the number.
const MOST_FIELDS: usize = 64;

pub struct Numbering {
    fields: [Field; MOST_FIELDS],
    /// Every number is below two to this power.
    bits: u32,
}

#[derive(Clone, Copy, Default)]
struct Field {
    start: u64,
    /// The bits that it has in the number, and what its lowest is worth there.
    mask: u64,
    stride: u64,
}

impl Numbering {
    /// One in which only `start` has a number.
    pub fn new(start: &impl Hash) -> Self {
        let mut numbering = Self { fields: [Field::default(); MOST_FIELDS], bits: 0 };
        for_each_field(start, |index, value| numbering.fields[index].start = value);
        numbering
    }

    pub fn bits(&self) -> u32 {
        self.bits
    }

    /// The number of `state`, or `u64::MAX` if one of its fields is too wide.
    #[inline]
    pub fn number(&self, state: &impl Hash) -> u64 {
        let (mut number, mut excess) = (0_u64, 0);
        for_each_field(state, |index, value| {
            let Field { start, mask, stride } = self.fields[index];
            excess |= (value ^ start) & !mask;
            number |= (value ^ start).wrapping_mul(stride);
        });
        if excess == 0 { number } else { u64::MAX }
    }

    /// Makes room for `state`. The numbers are void until [`Numbering::lay_out`] is called.
    pub fn widen(&mut self, state: &impl Hash) {
        for_each_field(state, |index, value| {
            self.fields[index].mask |= value ^ self.fields[index].start
        });
    }

    /// Places the fields side by side, the first one lowest.
    pub fn lay_out(&mut self) {
        self.bits = 0;
        for field in self.fields.iter_mut().filter(|field| field.mask != 0) {
            field.mask = u64::MAX >> field.mask.leading_zeros();
            field.stride = 1_u64.unbounded_shl(self.bits);
            self.bits += field.mask.count_ones();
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
