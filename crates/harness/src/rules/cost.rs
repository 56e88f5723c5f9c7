//! What a way through a maze costs.

use std::hash::Hash;

use wayout_engine::problem::Score;

/// `u32`, `u64` or `usize`, or an array of them in which an earlier part outweighs all later ones.
pub trait Cost: Copy + Ord + Hash + 'static {
    /// What nothing costs.
    const ZERO: Self;
    /// How many numbers it is made of.
    const PARTS: usize;

    /// The sum, or `None` if it is too large.
    fn checked_plus(self, other: Self) -> Option<Self>;

    /// The sum, with the greatest number in place of each that is too large.
    fn saturating_plus(self, other: Self) -> Self;

    /// Whether one of its numbers is the greatest.
    fn is_saturated(self) -> bool;

    /// Writes its numbers to the start of `parts`, the weightiest first.
    fn write_parts(self, parts: &mut [u64]);

    /// The cost whose numbers `parts` begin with.
    fn from_parts(parts: &[u64]) -> Self;
}

pub fn to_score(cost: impl Cost) -> Score {
    let mut score = Score::default();
    cost.write_parts(&mut score.0);
    score
}

macro_rules! whole_number_costs {
    ($($number:ty),*) => {$(
        #[allow(clippy::cast_lossless, reason = "`usize` has no `Into<u64>`")]
        impl Cost for $number {
            const ZERO: Self = 0;
            const PARTS: usize = 1;

            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn saturating_plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn is_saturated(self) -> bool {
                self == Self::MAX
            }

            #[inline]
            fn write_parts(self, parts: &mut [u64]) {
                parts[0] = self as u64;
            }

            #[inline]
            fn from_parts(parts: &[u64]) -> Self {
                parts[0] as Self
            }
        }
    )*};
}

whole_number_costs!(u32, u64, usize);

impl<C: Cost, const N: usize> Cost for [C; N] {
    const ZERO: Self = [C::ZERO; N];
    const PARTS: usize = N * C::PARTS;

    #[inline]
    fn checked_plus(mut self, other: Self) -> Option<Self> {
        for index in 0..N {
            self[index] = self[index].checked_plus(other[index])?;
        }
        Some(self)
    }

    fn saturating_plus(self, other: Self) -> Self {
        std::array::from_fn(|index| self[index].saturating_plus(other[index]))
    }

    fn is_saturated(self) -> bool {
        self.into_iter().any(C::is_saturated)
    }

    fn write_parts(self, parts: &mut [u64]) {
        for index in 0..N {
            self[index].write_parts(&mut parts[index * C::PARTS..]);
        }
    }

    fn from_parts(parts: &[u64]) -> Self {
        std::array::from_fn(|index| C::from_parts(&parts[index * C::PARTS..]))
    }
}
