//! Small sets of directions and of steps, whose operations need no branches.

use std::ops::{BitAnd, BitOr, Not, Sub};

use wayout_core::{Direction, Walls};

/// Some of the four directions, as the bits of a wall code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(Walls::ALL.code());

    #[inline]
    pub fn of(direction: Direction) -> Self {
        Self(direction.bit())
    }

    /// The sides that have a wall.
    #[inline]
    pub fn walled(walls: Walls) -> Self {
        Self(walls.code())
    }

    /// The directions that pass `test`.
    #[inline]
    pub fn such_that(test: impl Fn(Direction) -> bool) -> Self {
        let mut bits = 0;
        for direction in Direction::ALL {
            bits |= u8::from(test(direction)) << direction.index();
        }
        Self(bits)
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 & direction.bit() != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The opposite of each direction of the set.
    #[inline]
    pub fn opposites(self) -> Self {
        Self(self.0 << 2 | self.0 >> 2) & Self::ALL
    }

    /// The first direction in the order W, N, E, S. The set must not be empty.
    #[inline]
    pub fn first(self) -> Direction {
        Direction::ALL[self.0.trailing_zeros() as usize % Direction::ALL.len()]
    }

    /// The directions of the set, in the order W, N, E, S.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(direction)
        })
    }
}

impl Not for Directions {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::ALL - self
    }
}

/// Some of the eight steps into a cell, or out of it: a walk or a push in each direction.
///
/// ```text
/// S E N W   S E N W
/// pushes    walks
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepSet(u8);

impl StepSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    #[inline]
    pub fn new(walks: Directions, pushes: Directions) -> Self {
        Self(walks.0 | pushes.0 << 4)
    }

    #[inline]
    pub fn walks(self) -> Directions {
        Directions(self.0) & Directions::ALL
    }

    #[inline]
    pub fn pushes(self) -> Directions {
        Directions(self.0 >> 4)
    }
}

/// Gives a set `&`, `|` and `-`, for intersection, union and difference, and `only_if`.
macro_rules! set_operators {
    ($set:ty) => {
        impl $set {
            /// This set if `condition` holds, and else the empty set.
            #[inline]
            pub fn only_if(self, condition: bool) -> Self {
                Self(self.0 & u8::from(condition).wrapping_neg())
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

set_operators!(Directions);
set_operators!(StepSet);
