//! A rectangle of values, and the cuts by which a failing maze is made smaller.

use std::ops::{Index, IndexMut, Range};

use crate::{Cell, Size};

/// One value for each cell of a rectangle. Indexing it with a cell outside panics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `values` in reading order.
    ///
    /// # Panics
    /// If there is not exactly one value a cell.
    pub fn new(size: Size, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.area(), "a grid holds one value a cell");
        Self { size, values }
    }

    /// A grid with `value` in every cell.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, values: vec![value; size.area()] }
    }

    /// A grid whose values are asked for in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Cell) -> T) -> Self {
        Self { size, values: size.cells().map(value).collect() }
    }

    /// The grid's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The values in reading order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value at `cell`, if that is inside.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<&T> {
        if self.size.contains(cell) { Some(&self[cell]) } else { None }
    }

    /// Where `cell` is among the values. A column past the edge must not land in the next row.
    #[inline]
    #[track_caller]
    fn place(&self, cell: Cell) -> usize {
        if !self.size.contains(cell) {
            outside(cell.row, cell.column, self.size);
        }
        self.size.index(cell)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.columns.max(1))
    }

    /// The grid with some rows or columns taken out.
    pub fn without(&self, cut: &Cut) -> Self
    where
        T: Clone,
    {
        let size = Size {
            columns: self.size.columns - cut.columns.len(),
            rows: self.size.rows - cut.rows.len(),
        };
        let kept = self.size.cells().filter(|&cell| cut.moved(cell).is_some());
        Self::new(size, kept.map(|cell| self[cell].clone()).collect())
    }
}

/// Panics for a cell outside the grid. This is a function of its own, so that indexing need not put the cell in memory
/// for the message.
#[cold]
#[track_caller]
fn outside(row: usize, column: usize, size: Size) -> ! {
    panic!("{:?} is outside a grid of {size}", Cell::new(row, column))
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.place(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let place = self.place(cell);
        &mut self.values[place]
    }
}

/// Rows and columns to take out of a grid, which is how a failing maze is made smaller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The rows that go.
    pub rows: Range<usize>,
    /// The columns that go.
    pub columns: Range<usize>,
}

impl Cut {
    /// Cuts of columns or of rows that leave some of `size`, from halves down to single lines.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let columns =
            Self::runs(size.columns, size.columns / 2).map(|columns| Self { rows: 0..0, columns });
        columns.chain(Self::runs(size.rows, size.rows / 2).map(|rows| Self { rows, columns: 0..0 }))
    }

    /// Splits `0..count` into runs of `longest`, then of half that, and so on down to 1.
    pub fn runs(count: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(Some(longest), |length| Some(length / 2))
            .take_while(|&length| length > 0)
            .flat_map(move |length| {
                (0..count).step_by(length).map(move |start| start..count.min(start + length))
            })
    }

    /// Where `cell` is after the cut, unless the cut takes it out.
    pub fn moved(&self, cell: Cell) -> Option<Cell> {
        let close_up = |line: usize, gone: &Range<usize>| {
            (!gone.contains(&line))
                .then(|| if line < gone.start { line } else { line - gone.len() })
        };
        Some(Cell::new(close_up(cell.row, &self.rows)?, close_up(cell.column, &self.columns)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_closes_up() {
        let grid = Grid::new(Size::square(3), (1..=9).collect());
        let cut = Cut { rows: 0..1, columns: 1..2 };
        assert_eq!(grid.without(&cut), Grid::new(Size::square(2), vec![4, 6, 7, 9]));
        assert_eq!(cut.moved(Cell::new(2, 2)), Some(Cell::new(1, 1)));
    }

    #[test]
    #[should_panic = "outside a grid of 2x2"]
    fn a_column_past_the_edge_is_not_the_next_row() {
        let grid = Grid::new(Size::square(2), vec![1, 2, 3, 4]);
        assert_eq!(grid.get(Cell::new(0, 2)), None);
        let _ = grid[Cell::new(0, 2)];
    }

    #[test]
    fn runs_halve() {
        assert_eq!(Cut::runs(3, 2).collect::<Vec<_>>(), [0..2, 2..3, 0..1, 1..2, 2..3]);
        assert_eq!(Cut::all(Size::square(1)).count(), 0);
    }
}
