//! The cells and the size of a grid.

use std::{fmt, str::FromStr};

use crate::{Direction, Offset};

/// A place in a grid. Cells sort in reading order, and are displayed counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from 0 at the top.
    pub row: usize,
    /// Counted from 0 at the left.
    pub column: usize,
}

impl Cell {
    /// The cell at `row` and `column`, both counted from 0.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell in words, where the first row and column have the number `origin`.
    pub fn counted_from(self, origin: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            write!(f, "row {}, column {}", self.row + origin, self.column + origin)
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.counted_from(1).fmt(f)
    }
}

/// The shape of a grid, written `COLUMNSxROWS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The width in cells.
    pub columns: usize,
    /// The height in cells.
    pub rows: usize,
}

impl Size {
    /// A size with as many rows as columns. Any other size is written with its fields' names, so that the two cannot be
    /// swapped.
    #[inline]
    pub const fn square(side: usize) -> Self {
        Self { columns: side, rows: side }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    /// Whether neither side exceeds that of `other`.
    pub const fn fits_in(self, other: Self) -> bool {
        self.columns <= other.columns && self.rows <= other.rows
    }

    /// Whether `cell` lies inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// The place of `cell` in reading order.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The cell at `index` in reading order.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut next = Cell::new(0, 0);
        (0..self.area()).map(move |_| {
            let cell = next;
            let is_last = cell.column + 1 == self.columns;
            next = if is_last {
                Cell::new(cell.row + 1, 0)
            } else {
                Cell::new(cell.row, cell.column + 1)
            };
            cell
        })
    }

    /// Where a [`Direction`] or an [`Offset`] leads from `cell`, or `None` if that is outside the grid.
    #[inline]
    pub fn step(self, cell: Cell, direction: impl Into<Offset>) -> Option<Cell> {
        let (down, across) = direction.into().offset();
        let (row, column) =
            (cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(across));
        let next = Cell { row, column };
        if self.contains(next) { Some(next) } else { None }
    }

    /// Whether `cell` is in the first or last row or column.
    #[inline]
    pub const fn is_on_ring(self, cell: Cell) -> bool {
        cell.row == 0
            || cell.column == 0
            || cell.row + 1 == self.rows
            || cell.column + 1 == self.columns
    }

    /// Every edge of the outer border, as a cell and the side of it that faces out.
    pub fn border(self) -> impl Iterator<Item = (Cell, Direction)> {
        let ends = (0..self.columns).flat_map(move |column| {
            [
                (Cell::new(0, column), Direction::North),
                (Cell::new(self.rows - 1, column), Direction::South),
            ]
        });
        let sides = (0..self.rows).flat_map(move |row| {
            [
                (Cell::new(row, 0), Direction::West),
                (Cell::new(row, self.columns - 1), Direction::East),
            ]
        });
        ends.chain(sides)
    }

    /// Every edge between two cells, once, as the east or south side of a cell.
    pub fn inner_edges(self) -> impl Iterator<Item = (Cell, Direction)> {
        self.cells()
            .flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)])
            .filter(move |&(cell, side)| self.step(cell, side).is_some())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

/// Text that is not a [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a size is COLUMNSxROWS, such as 6x4, or one number for a square; each side is at least 1")]
#[non_exhaustive]
pub struct ParseSizeError;

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, ParseSizeError> {
        let side = |text: &str| text.trim().parse().ok().filter(|&n| n > 0).ok_or(ParseSizeError);
        let (columns, rows) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self { columns: side(columns)?, rows: side(rows)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_parse_width_first() {
        assert_eq!("6x4".parse(), Ok(Size { columns: 6, rows: 4 }));
        assert_eq!("8".parse(), Ok(Size::square(8)));
        for bad in ["", "0x3", "3x", "-1", "2x2x2"] {
            assert_eq!(bad.parse::<Size>(), Err(ParseSizeError), "{bad}");
        }
    }

    #[test]
    fn border_and_inner_edges_cover_every_edge_once() {
        let size = Size { columns: 3, rows: 2 };
        assert_eq!(size.border().count(), 10);
        assert!(size.border().all(|(cell, side)| size.step(cell, side).is_none()));
        assert_eq!(size.inner_edges().count(), 7);
    }
}
