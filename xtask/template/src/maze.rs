//! The maze and its rules.

use std::fmt;

use wayout_core::{Cell, Direction, Grid, Route};

pub const FREE: u8 = b'.';
pub const BLOCKED: u8 = b'#';
pub const START: Cell = Cell::new(0, 0);

/// Free and blocked cells. It displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) cells: Grid<u8>,
}

impl Maze {
    pub(crate) fn goal(&self) -> Cell {
        Cell::new(self.cells.size().rows - 1, self.cells.size().columns - 1)
    }

    /// Where a move from `cell` ends, if it is allowed.
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = self.cells.size().step(cell, direction)?;
        (self.cells[cell] == FREE && self.cells[next] == FREE).then_some(next)
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.cells.size().columns, self.cells.size().rows)?;
        self.cells.rows().try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(row)))
    }
}

/// Plays `route`, and says where it fails.
pub fn replay(maze: &Maze, route: &Route) -> Result<(), String> {
    let end = route.iter().zip(1..).try_fold(START, |cell, (&direction, step)| {
        maze.step(cell, direction).ok_or(format!("step {step} cannot go {direction} from {cell}"))
    })?;
    if end == maze.goal() { Ok(()) } else { Err(format!("the route ends at {end}")) }
}
