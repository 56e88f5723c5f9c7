//! The maze as the input gives it.

use std::fmt;

use itertools::Itertools;
use wayout_core::{Cell, Direction, Grid, Size, Walls};

/// The order that breaks ties.
pub const ORDER: [Direction; 4] =
    [Direction::West, Direction::North, Direction::East, Direction::South];

/// Walls and a start. It displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) walls: Grid<Walls>,
    pub(crate) start: Cell,
}

/// A wall between two cells that only one of them lists.
pub struct OneSided {
    pub listed_by: Cell,
    missed_by: Cell,
}

impl Maze {
    /// The maze's shape.
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// Where the walker starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The walls that `cell` lists. It must be in the maze.
    pub fn walls(&self, cell: Cell) -> Walls {
        self.walls[cell]
    }

    pub(crate) fn one_sided_walls(&self) -> impl Iterator<Item = OneSided> {
        self.size().inner_edges().filter_map(|(cell, side)| {
            let neighbour = self.size().step(cell, side)?;
            match (self.walls[cell].has(side), self.walls[neighbour].has(side.opposite())) {
                (true, false) => Some(OneSided { listed_by: cell, missed_by: neighbour }),
                (false, true) => Some(OneSided { listed_by: neighbour, missed_by: cell }),
                _ => None,
            }
        })
    }

    /// Whether there is any such wall. Every maze is asked, so this does not branch.
    pub(crate) fn has_one_sided_walls(&self) -> bool {
        let differ = |first: &[Walls], second: &[Walls], side: Direction| {
            first
                .iter()
                .zip(second)
                .fold(false, |any, (a, b)| any | (a.has(side) != b.has(side.opposite())))
        };
        let all = self.walls.values();
        differ(all, &all[self.size().columns..], Direction::South)
            || self.walls.rows().any(|row| differ(row, &row[1..], Direction::East))
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.start.column + 1, self.start.row + 1)?;
        self.walls
            .rows()
            .try_for_each(|row| writeln!(f, "{}", row.iter().map(|walls| walls.code()).format(" ")))
    }
}

impl fmt::Display for OneSided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a one-sided wall: the cell at {} lists it, its neighbour at {} does not",
            self.listed_by, self.missed_by
        )
    }
}
