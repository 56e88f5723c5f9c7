//! Walls that stand between cells, as four bits for each cell.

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

    /// A copy of the walls with `side` closed or open.
    #[inline]
    pub const fn with(self, side: Direction, closed: bool) -> Self {
        Self(if closed { self.0 | side.bit() } else { self.0 & !side.bit() })
    }
}

/// A wall between two cells that only one of them lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a one-sided wall: the cell at {listed_by} lists it, its neighbour at {missed_by} does not"
)]
pub struct OneSidedWall {
    /// The cell that lists the wall.
    pub listed_by: Cell,
    /// The cell that does not list the wall.
    pub missed_by: Cell,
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

    /// The walls that only one of two neighbours lists.
    pub fn one_sided_walls(&self) -> impl Iterator<Item = OneSidedWall> {
        self.size().inner_edges().filter_map(|(cell, side)| {
            let neighbour = self.size().step(cell, side)?;
            match (self[cell].has(side), self[neighbour].has(side.opposite())) {
                (true, false) => Some(OneSidedWall { listed_by: cell, missed_by: neighbour }),
                (false, true) => Some(OneSidedWall { listed_by: neighbour, missed_by: cell }),
                _ => None,
            }
        })
    }

    /// The edges between two cells that have a wall.
    pub fn inner_walls(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.size().inner_edges().filter(|&(cell, side)| self[cell].has(side))
    }
}
