//! Solvers and simulators written to be plainly right, not fast.
//!
//! The references work from the judge's text, and share no code at all with the real ones.

pub mod escape;
pub mod overfence;
pub mod pushwall;

/// A row and a column, which may lie outside the maze.
pub type Point = (isize, isize);

/// The place one step from `place`, towards `W`, `N`, `E` or `S`.
pub fn step((row, column): Point, letter: char) -> Point {
    match letter {
        'W' => (row, column - 1),
        'N' => (row - 1, column),
        'E' => (row, column + 1),
        _ => (row + 1, column),
    }
}

/// The value at `place`, if that is inside.
pub fn at<T: Copy>(grid: &[Vec<T>], (row, column): Point) -> Option<T> {
    grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
}

/// Every place of a grid, in reading order.
pub fn places<T>(grid: &[Vec<T>]) -> impl Iterator<Item = Point> {
    itertools::iproduct!(0..grid.len() as isize, 0..grid[0].len() as isize)
}
