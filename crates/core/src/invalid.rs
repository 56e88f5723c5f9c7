//! The errors of building a maze in code.

use crate::{Cell, OneSidedWall, Size};

/// Why a maze cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidMaze {
    /// The maze has no cell, or is larger than the solver takes.
    #[error("{size} is past the size limit of 1x1 to {largest}")]
    Size {
        /// The size asked for.
        size: Size,
        /// The most columns and rows.
        largest: Size,
    },
    /// The maze's sides are allowed, but it has more cells than this.
    #[error("the maze has more than {0} cells")]
    TooManyCells(usize),
    /// The problem's boards are square.
    #[error("{0} is not square")]
    NotSquare(Size),
    /// A start or a goal is not in the maze.
    #[error("{0} is outside the maze")]
    Outside(Cell),
    /// Two neighbours disagree about the wall between them.
    #[error("{0}")]
    OneSided(OneSidedWall),
}

impl Size {
    /// Refuses a size that has no cell or does not fit in `largest`.
    #[inline]
    pub fn check_within(self, largest: Self) -> Result<(), InvalidMaze> {
        if self.area() == 0 || !self.fits_in(largest) {
            return Err(InvalidMaze::Size { size: self, largest });
        }
        Ok(())
    }
}
