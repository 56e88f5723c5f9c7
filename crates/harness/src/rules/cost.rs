//! What a way through a maze costs.

use std::hash::Hash;

const TOO_LARGE: &str = "the costs add up to more than `Rules::Cost` holds";

/// An ordered sum. No move may cost less than nothing.
pub trait Cost: Copy + Ord + Hash {
    /// What nothing costs.
    const ZERO: Self;
    /// How many numbers it is made of.
    const PARTS: usize;

    /// The sum. It panics rather than wrap round.
    fn plus(self, other: Self) -> Self;

    /// The sum, or `None` if it is too large. Unless replaced, it never is.
    #[inline]
    fn checked_plus(self, other: Self) -> Option<Self> {
        Some(self.plus(other))
    }

    /// Its numbers, the weightiest first.
    fn parts(self) -> Vec<u64>;
}

macro_rules! whole_number_costs {
    ($($number:ty),*) => {$(
        impl Cost for $number {
            const ZERO: Self = 0;
            const PARTS: usize = 1;

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.checked_add(other).expect(TOO_LARGE)
            }

            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[allow(clippy::cast_lossless, reason = "`usize` has no `Into<u64>`")]
            fn parts(self) -> Vec<u64> {
                vec![self as u64]
            }
        }
    )*};
}

whole_number_costs!(u32, u64, usize);

impl<C: Cost, const N: usize> Cost for [C; N] {
    const ZERO: Self = [C::ZERO; N];
    const PARTS: usize = N * C::PARTS;

    fn plus(self, other: Self) -> Self {
        self.checked_plus(other).expect(TOO_LARGE)
    }

    #[inline]
    fn checked_plus(mut self, other: Self) -> Option<Self> {
        for (part, more) in self.iter_mut().zip(other) {
            *part = part.checked_plus(more)?;
        }
        Some(self)
    }

    fn parts(self) -> Vec<u64> {
        self.into_iter().flat_map(C::parts).collect()
    }
}
