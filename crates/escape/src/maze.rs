//! The board and its rules.

use std::fmt;

use fixedbitset::FixedBitSet;
use wayout_core::{Cell, Direction, Flood, Size};

use crate::word::{ORDER, Word};

/// A square of free and blocked cells. It displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    free: FixedBitSet,
}

impl Board {
    /// `is_free` is asked about each cell in reading order.
    pub(crate) fn from_fn(side: usize, mut is_free: impl FnMut(Cell) -> bool) -> Self {
        let size = Size::new(side, side);
        let mut free = FixedBitSet::with_capacity(size.area());
        free.extend(size.cells().filter(|&cell| is_free(cell)).map(|cell| size.index(cell)));
        Self { size, free }
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `cell` is on the board and not blocked.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell) && self.free.contains(self.size.index(cell))
    }

    /// The free cells inside the ring: those that need commands.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self.is_free(cell) && !self.size.is_on_ring(cell))
    }

    /// Where a command takes a walker from `cell`.
    pub(crate) fn step(&self, cell: Cell, command: Direction) -> Cell {
        self.size.step(cell, command).filter(|&next| self.is_free(next)).unwrap_or(cell)
    }

    /// How far each cell is from a way out.
    pub(crate) fn flood(&self) -> Flood {
        let exits =
            self.size.cells().filter(|&cell| self.is_free(cell) && self.size.is_on_ring(cell));
        Flood::new(self.size, ORDER, exits, |cell, command| Some(self.step(cell, command)))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size.rows)?;
        self.size.cells().try_for_each(|cell| {
            f.write_str(if self.is_free(cell) { "0" } else { "1" })?;
            f.write_str(if cell.column + 1 == self.size.columns { "\n" } else { "" })
        })
    }
}

/// A start cell from which a word does not lead out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the walker who starts at {start} never gets out, and ends at {end}")]
#[non_exhaustive]
pub struct Stuck {
    /// The first such cell in reading order.
    pub start: Cell,
    /// Where that walker is after the last command.
    pub end: Cell,
}

/// Plays `word` from every free cell.
pub fn replay(board: &Board, word: &Word) -> Result<(), Stuck> {
    let mut walkers: Vec<_> = board.starts().map(|start| Stuck { start, end: start }).collect();
    let mut taken = FixedBitSet::with_capacity(board.size.area());
    for &command in word.iter() {
        // Walkers who meet share their fate, so the first stands for all.
        taken.clear();
        walkers.retain_mut(|walker| {
            walker.end = board.step(walker.end, command);
            !board.size.is_on_ring(walker.end) && !taken.put(board.size.index(walker.end))
        });
    }
    walkers.first().map_or(Ok(()), |&stuck| Err(stuck))
}
