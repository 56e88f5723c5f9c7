//! A set of inner cells, as a bitboard.
//!
//! ```text
//! # # # # #
//! # 0 1 2 #     The ring has no bits, so a step east adds 1
//! # 3 4 5 #     and a step south adds the inner width.
//! # 6 7 8 #
//! # # # # #
//! ```

use std::hash::{BuildHasher, Hash};

use super::graph::Place;

/// The words that hold a set. Arrays let the compiler unroll every loop; a boxed slice serves the
/// boards too large for that.
pub trait Words: Clone + Eq + Hash + AsRef<[u64]> + AsMut<[u64]> + Send + Sync {
    /// Whether a row of the board may be a word or more.
    const HAS_LONG_ROWS: bool;

    fn from_fn(length: usize, word: impl FnMut(usize) -> u64) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    const HAS_LONG_ROWS: bool = false;

    #[inline(always)]
    fn from_fn(_: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        // `array::from_fn` leaves a call per word, which doubles the cost of a move.
        let mut words = [0; N];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        words
    }
}

pub type AnyWidth = Box<[u64]>;

impl Words for AnyWidth {
    const HAS_LONG_ROWS: bool = true;

    #[inline(always)]
    fn from_fn(length: usize, word: impl FnMut(usize) -> u64) -> Self {
        (0..length).map(word).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set<W>(W);

impl<W: Words> Set<W> {
    /// An empty set with room for `cells`.
    pub fn new(cells: usize) -> Self {
        Self(W::from_fn(cells.div_ceil(64), |_| 0))
    }

    /// An empty set with as much room as this one.
    #[inline(always)]
    pub fn cleared(&self) -> Self {
        Self::new(self.capacity())
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        64 * self.words().len()
    }

    /// The memory that one set takes.
    pub fn bytes(&self) -> usize {
        size_of_val(self.words()) + if W::HAS_LONG_ROWS { 2 * size_of::<Self>() } else { 0 }
    }

    #[inline(always)]
    pub fn contains(&self, place: Place) -> bool {
        self.words()[place.bit() / 64] >> (place.bit() % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, place: Place) {
        self.0.as_mut()[place.bit() / 64] |= 1 << (place.bit() % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, place: Place) {
        self.0.as_mut()[place.bit() / 64] &= !(1 << (place.bit() % 64));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & b) != 0
    }

    #[inline(always)]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & !b) == 0
    }

    #[inline(always)]
    fn combine(&self, other: &Self, word: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.words(), &other.words()[..self.words().len()]);
        Self(W::from_fn(a.len(), |i| word(a[i], b[i])))
    }

    #[inline(always)]
    pub fn and(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    /// Keeps only the cells of `other`, or all if `skip`, without a branch.
    #[inline(always)]
    pub fn intersect_unless(&mut self, skip: bool, other: &Self) {
        for (a, b) in self.0.as_mut().iter_mut().zip(other.words()) {
            *a &= b | u64::from(skip).wrapping_neg();
        }
    }

    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn add_all(&mut self, other: &Self) {
        self.0.as_mut().iter_mut().zip(other.words()).for_each(|(a, b)| *a |= b);
    }

    /// Puts in `result` the cells of this set that are in `stay`, and those of `land` that a cell of
    /// this set is `distance` before. Both a move and its reverse have this form.
    #[inline(always)]
    pub fn slide(&self, stay: &Self, land: &Self, distance: isize, result: &mut Self) {
        let (words, land, result) = (self.words(), land.words(), result.0.as_mut());
        for ((result, word), stay) in result.iter_mut().zip(words).zip(stay.words()) {
            *result = word & stay;
        }
        let whole = if W::HAS_LONG_ROWS { distance.unsigned_abs() / 64 } else { 0 };
        let bits = distance.unsigned_abs() % 64;
        // Each word lands in two. The carry is shifted in two steps, as a shift by 64 is not defined.
        let carry = whole + 1;
        if distance > 0 {
            add_shifted(&mut result[whole..], &land[whole..], words, |word| word << bits);
            add_shifted(&mut result[carry..], &land[carry..], words, |word| {
                word >> 1 >> (63 - bits)
            });
        } else {
            add_shifted(result, land, &words[whole..], |word| word >> bits);
            add_shifted(result, land, &words[carry..], |word| word << 1 << (63 - bits));
        }
    }

    #[inline(always)]
    pub fn union(sets: &[Self; 4]) -> Self {
        let mut union = sets[0].clone();
        for set in &sets[1..] {
            union.add_all(set);
        }
        union
    }

    /// The cells that are in one of the two sets only.
    pub fn differences(&self, other: &Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    /// How many cells are in both sets.
    #[inline(always)]
    pub fn count_common(&self, other: &Self) -> usize {
        let mut count = 0;
        for (a, b) in self.words().iter().zip(other.words()) {
            count += (a & b).count_ones() as usize;
        }
        count
    }

    /// The cells, in ascending order.
    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let (words, mut index, mut word) = (self.words(), 0, self.words()[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *words.get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Place::of_bit(64 * index + bit))
        })
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(&self.0)
    }
}

#[inline(always)]
fn add_shifted(result: &mut [u64], mask: &[u64], words: &[u64], shift: impl Fn(u64) -> u64) {
    for ((result, mask), &word) in result.iter_mut().zip(mask).zip(words) {
        *result |= shift(word) & mask;
    }
}
