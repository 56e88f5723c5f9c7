//! Seeded random choices, so that a seed gives the same tests everywhere.

use fastrand::Rng;

use crate::{Cell, Size};

/// Seeded choices that are the same on every platform, as they are all made from numbers of 64 bits.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// One of many independent streams of `seed`.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ stream).fork())
    }

    /// A further stream, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.u64(..)) * bound as u128) >> 64) as usize
    }

    /// True in `percent` cases out of 100.
    #[inline]
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Up to `count` different items of `choices`, in random order.
    pub fn sample<T>(&mut self, choices: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut left: Vec<T> = choices.into_iter().collect();
        (0..count.min(left.len())).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    /// Any cell of a grid.
    pub fn cell(&mut self, size: Size) -> Cell {
        size.cell(self.below(size.area()))
    }
}
