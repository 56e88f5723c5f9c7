//! The four directions of a step, and the forms in which judges write them.

use std::fmt;

/// One of the four ways to step. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the first column.
    West,
    /// Towards the first row.
    North,
    /// Towards the last column.
    East,
    /// Towards the last row.
    South,
}

impl Direction {
    /// Clockwise from west. A problem whose ties depend on an order names its own.
    pub const ALL: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];

    /// The place in [`Direction::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The direction's bit in a wall code: 1 west, 2 north, 4 east, 8 south.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self.index()
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self.index() ^ 2]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub const fn left(self) -> Self {
        self.right().opposite()
    }

    /// A quarter turn clockwise.
    ///
    /// ```
    /// # use wayout_core::Direction::{East, South, West};
    /// assert_eq!((South.right(), South.left()), (West, East));
    /// ```
    #[inline]
    pub const fn right(self) -> Self {
        Self::ALL[(self.index() + 1) % Self::ALL.len()]
    }

    /// What a step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::West => (0, -1),
            Self::North => (-1, 0),
            Self::East => (0, 1),
            Self::South => (1, 0),
        }
    }

    /// What a step adds to the index of a cell in a grid stored in rows of `columns`.
    #[inline]
    pub const fn stride(self, columns: usize) -> isize {
        let (down, across) = self.offset();
        down * columns as isize + across
    }

    /// `west`, `north`, `east` or `south`.
    #[inline]
    pub const fn name(self) -> &'static str {
        ["west", "north", "east", "south"][self.index()]
    }

    /// `W`, `N`, `E` or `S`.
    #[inline]
    pub const fn letter(self) -> char {
        b"WNES"[self.index()] as char
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
