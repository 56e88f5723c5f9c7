use crate::{Cell, Direction, Grid};

/// The sides of one cell that have a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Walls(u8);

impl Walls {
    /// Open on every side.
    pub const NONE: Self = Self(0);
    /// Closed on every side.
    pub const ALL: Self = Self(15);

    /// The walls named by the low four bits of `code`; see [`Direction::bit`].
    #[inline]
    pub const fn from_code(code: u8) -> Self {
        Self(code & 15)
    }

    /// The sum of 1 (west), 2 (north), 4 (east) and 8 (south).
    #[inline]
    pub const fn code(self) -> u8 {
        self.0
    }

    /// Whether `side` has a wall.
    #[inline]
    pub const fn has(self, side: Direction) -> bool {
        self.0 & side.bit() != 0
    }

    /// The same walls, with `side` closed or open.
    #[inline]
    pub const fn with(self, side: Direction, closed: bool) -> Self {
        Self(if closed { self.0 | side.bit() } else { self.0 & !side.bit() })
    }
}

impl Grid<Walls> {
    /// Closes or opens an edge, for the cells on both sides of it.
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, side: Direction, closed: bool) {
        self[cell] = self[cell].with(side, closed);
        if let Some(neighbour) = self.size().step(cell, side) {
            self[neighbour] = self[neighbour].with(side.opposite(), closed);
        }
    }

    /// The edges of the border that have no wall.
    pub fn gaps(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.size().border().filter(|&(cell, side)| !self[cell].has(side))
    }

    /// The edges between two cells that have a wall.
    pub fn inner_walls(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.size().inner_edges().filter(|&(cell, side)| self[cell].has(side))
    }
}
