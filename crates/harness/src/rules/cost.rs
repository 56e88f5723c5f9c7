//! What a path through a maze costs: a whole number, or several that are compared in order.

use std::hash::Hash;

use wayout_engine::problem::Score;

/// `u32`, `u64` or `usize`, or an array of them in which an earlier part outweighs all later ones.
pub trait Cost: Copy + Ord + Hash + 'static {
    /// The type of a [deadline](crate::Rules::deadline). For a cost in one part, it is the cost's own type.
    type FirstPart: WholeNumber;

    #[doc(hidden)]
    const ZERO: Self;
    #[doc(hidden)]
    const GREATEST: Self;
    /// How many numbers the cost is made of.
    #[doc(hidden)]
    const PARTS: usize;

    /// The sum of two costs, or `None` if it is too large for the type.
    #[doc(hidden)]
    fn checked_plus(self, other: Self) -> Option<Self>;

    /// The sum of two costs, with the type's greatest number in place of each part that is too large.
    #[doc(hidden)]
    fn saturating_plus(self, other: Self) -> Self;

    /// The part of the cost that outweighs all others.
    #[doc(hidden)]
    fn first_part(self) -> u64;

    /// Writes the cost's numbers to the start of `parts`, the weightiest first.
    #[doc(hidden)]
    fn write_parts(self, parts: &mut [u64]);

    /// The cost whose numbers `parts` begin with.
    #[doc(hidden)]
    fn from_parts(parts: &[u64]) -> Self;
}

/// A [`Cost`] in one part: `u32`, `u64` or `usize`.
#[diagnostic::on_unimplemented(
    message = "a schedule needs a cost in one part, and `{Self}` is not `u32`, `u64` or `usize`"
)]
pub trait WholeNumber: Cost {}

pub fn to_score(cost: impl Cost) -> Score {
    let mut score = Score::default();
    cost.write_parts(&mut score.0);
    score
}

macro_rules! whole_number_costs {
    ($($number:ty),*) => {$(
        impl WholeNumber for $number {}

        #[allow(clippy::cast_lossless, reason = "`usize` has no `Into<u64>`")]
        impl Cost for $number {
            type FirstPart = Self;

            const ZERO: Self = 0;
            const GREATEST: Self = Self::MAX;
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
            fn first_part(self) -> u64 {
                self as u64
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
    type FirstPart = C::FirstPart;

    const ZERO: Self = [C::ZERO; N];
    const GREATEST: Self = [C::GREATEST; N];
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

    #[inline]
    fn first_part(self) -> u64 {
        self[0].first_part()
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
