//! A set of cells, at a bit each.

use fixedbitset::FixedBitSet;
use wayout_core::{Cell, Size};

/// A set of cells. It takes memory only up to its last cell, so an empty set takes none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    /// One row of the maze, which is all that numbering its cells takes.
    row: Size,
    bits: FixedBitSet,
}

impl Cells {
    pub fn new(columns: usize) -> Self {
        Self { row: Size { columns, rows: 1 }, bits: FixedBitSet::new() }
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.bits.grow_and_insert(self.row.index(cell));
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bits.contains(self.row.index(cell))
    }

    /// The cells of the set, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.bits.ones().map(|index| self.row.cell(index))
    }
}
