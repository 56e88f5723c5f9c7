//! The maze as the input gives it.

use std::fmt;

use itertools::Itertools;
use wayout_core::{Cell, Direction, Grid, InvalidMaze, Size, Walls};

/// The size of the judge's mazes: 6 columns and 4 rows.
pub const JUDGE_SIZE: Size = Size { columns: 6, rows: 4 };
pub const MAX_SIZE: Size = Size::square(4096);

/// Walls and a start. A maze displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) walls: Grid<Walls>,
    pub(crate) start: Cell,
}

impl Maze {
    /// The maze with these walls, of up to 4096 cells a side. A wall may be one-sided.
    ///
    /// ```
    /// use pushwall::{Cell, Direction, Grid, InvalidMaze, Maze, Size, Walls};
    ///
    /// let mut walls = Grid::filled(Size { columns: 2, rows: 1 }, Walls::ALL);
    /// walls.set_wall(Cell::new(0, 1), Direction::East, false);
    /// assert_eq!(Maze::new(walls.clone(), Cell::new(0, 0))?.to_string(), "1 1\n15 11\n");
    ///
    /// let outside = Cell::new(0, 2);
    /// assert_eq!(Maze::new(walls, outside), Err(InvalidMaze::Outside(outside)));
    /// # Ok::<(), InvalidMaze>(())
    /// ```
    pub fn new(walls: Grid<Walls>, start: Cell) -> Result<Self, InvalidMaze> {
        walls.size().check_within(MAX_SIZE)?;
        if !walls.size().contains(start) {
            return Err(InvalidMaze::Outside(start));
        }
        Ok(Self { walls, start })
    }

    /// The maze's shape.
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// Where the walker starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The walls that `cell` lists. The cell must be in the maze.
    pub fn walls(&self, cell: Cell) -> Walls {
        self.walls[cell]
    }

    /// Whether only one of two neighbours lists some wall. This is asked of every maze, so it does not branch.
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
