//! The board and its rules.

use std::fmt::{self, Write};

use fixedbitset::FixedBitSet;
use wayout_core::{Cell, Direction, Flood, Grid, InvalidMaze, NoWayOut, Size};

use crate::word::{ORDER, Word};

pub const MAX_SIZE: Size = Size::square(256);

/// How a free and a blocked cell are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Alphabet {
    pub free: u8,
    pub blocked: u8,
}

impl Alphabet {
    pub const HDU: Self = Self { free: b'0', blocked: b'1' };
    pub const UVA: Self = Self { free: b'.', blocked: b'O' };
    pub const HASHES: Self = Self { free: b'.', blocked: b'#' };

    pub fn has(self, byte: u8) -> bool {
        byte == self.free || byte == self.blocked
    }
}

/// A square of free and blocked cells. It displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    free: FixedBitSet,
}

impl Board {
    /// The board whose free cells are `true` in `free`, a square of 1 to 256 cells a side.
    ///
    /// ```
    /// use escape::{Board, Grid, InvalidMaze, Size};
    ///
    /// let board = Board::new(&Grid::from_fn(Size::square(3), |cell| cell.column == 1))?;
    /// assert_eq!(board.to_string(), "3\n101\n101\n101\n");
    ///
    /// let oblong = Size { columns: 3, rows: 2 };
    /// assert_eq!(Board::new(&Grid::filled(oblong, true)), Err(InvalidMaze::NotSquare(oblong)));
    /// # Ok::<(), InvalidMaze>(())
    /// ```
    pub fn new(free: &Grid<bool>) -> Result<Self, InvalidMaze> {
        let size = free.size();
        size.check_within(MAX_SIZE)?;
        if size.columns != size.rows {
            return Err(InvalidMaze::NotSquare(size));
        }
        Ok(Self::from_fn(size.rows, |cell| free[cell]))
    }

    /// A board on which `is_free` is asked about each cell in reading order.
    pub(crate) fn from_fn(side: usize, mut is_free: impl FnMut(Cell) -> bool) -> Self {
        let size = Size::square(side);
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

    /// Checks that a word exists, which is so exactly when every start has a way out in `flood`, the board's own flood.
    pub(crate) fn check_way_out(&self, flood: &Flood) -> Result<(), NoWayOut> {
        match self.starts().find(|&cell| flood.distance(cell).is_none()) {
            Some(sealed) => Err(NoWayOut::Sealed(sealed)),
            None => Ok(()),
        }
    }

    pub(crate) fn write(&self, alphabet: Alphabet, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.size.rows)?;
        for cell in self.size.cells() {
            let symbol = if self.is_free(cell) { alphabet.free } else { alphabet.blocked };
            f.write_char(char::from(symbol))?;
            if cell.column + 1 == self.size.columns {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Alphabet::HDU, f)
    }
}

/// A start cell from which a word does not lead out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the walker who starts at {start} never gets out, and ends at {end}")]
#[non_exhaustive]
pub struct Stuck {
    /// The first start in reading order whose walker does not get out.
    pub start: Cell,
    /// Where the walker from `start` is after the last command.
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
