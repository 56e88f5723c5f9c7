//! The maze, at four bits a cell.
//!
//! Each cell is the wall code of its *open* sides. Sixteen cells, one above the other, make a word,
//! and the words of sixteen rows make a band:
//!
//! ```text
//! word 0   word 1  ...     band 0: rows 0 to 15
//! word W   word W+1 ...    band 1: rows 16 to 31
//! ```
//!
//! So a cache line holds a patch of 8 by 16 cells rather than a sliver of one row, and a maze can
//! grow band by band as its text streams in.

use std::fmt;

use wayout_core::{Cell, Direction, Flood, Grid, Route, Size, Walls};

/// The rows of a band.
pub const BAND: usize = 16;

/// Little-endian, so that the search can also address it by the byte.
pub type Word = [u8; 8];

/// Fences and goals. It displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) size: Size,
    pub(crate) words: Vec<Word>,
    /// The `G` cells, in reading order.
    pub(crate) goals: Vec<Cell>,
}

impl Maze {
    pub(crate) fn from_walls(walls: &Grid<Walls>) -> Self {
        let size = walls.size();
        let mut maze = Self {
            size,
            words: vec![[0; 8]; size.rows.div_ceil(BAND) * size.columns],
            goals: Vec::new(),
        };
        for cell in size.cells() {
            let place = maze.place(cell);
            maze.words.as_flattened_mut()[place / 2] |=
                (15 ^ walls[cell].code()) << (place % 2 * 4);
        }
        maze
    }

    pub(crate) fn to_walls(&self) -> Grid<Walls> {
        Grid::from_fn(self.size, |cell| self.walls(cell))
    }

    /// The maze's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The fences round `cell`, which must be in the maze.
    #[inline]
    pub fn walls(&self, cell: Cell) -> Walls {
        let place = self.place(cell);
        Walls::from_code(!self.words.as_flattened()[place / 2] >> (place % 2 * 4))
    }

    /// Which four bits of the words are `cell`'s.
    #[inline]
    pub(crate) fn place(&self, cell: Cell) -> usize {
        (cell.row / BAND * self.size.columns + cell.column) * BAND + cell.row % BAND
    }

    pub(crate) fn cell_at(&self, place: usize) -> Cell {
        let word = self.size.cell(place / BAND);
        Cell::new(word.row * BAND + place % BAND, word.column)
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = (Cell, Direction)> {
        // Collected by `for_each`, which walks a long border several times as fast as `next` does.
        let mut gaps = Vec::new();
        self.size
            .border()
            .filter(|&(cell, side)| !self.walls(cell).has(side))
            .for_each(|gap| gaps.push(gap));
        gaps.into_iter()
    }

    /// The cell through an open side of `cell`.
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size.step(cell, direction).filter(|_| !self.walls(cell).has(direction))
    }

    /// Every cell's way out. Unlike the solver, this keeps many bytes a cell.
    pub(crate) fn ways_out(&self) -> WaysOut<'_> {
        let flood = |sources: Vec<Cell>| {
            Flood::new(self.size, Direction::ALL, sources, |cell, to| self.step(cell, to))
        };
        WaysOut {
            maze: self,
            goals: flood(self.goals.clone()),
            gaps: flood(self.gaps().map(|gap| gap.0).collect()),
        }
    }
}

pub struct WaysOut<'a> {
    maze: &'a Maze,
    goals: Flood,
    gaps: Flood,
}

impl WaysOut<'_> {
    pub fn steps(&self, cell: Cell) -> Option<usize> {
        self.goals
            .distance(cell)
            .into_iter()
            .chain(self.gaps.distance(cell).map(|steps| steps + 1))
            .min()
    }

    pub fn route(&self, cell: Cell) -> Option<Route> {
        if self.goals.distance(cell) == Some(self.steps(cell)?) {
            return Some(self.goals.route_to(cell)?.reversed());
        }
        let inside = self.gaps.route_to(cell)?.reversed();
        let last =
            inside.iter().try_fold(cell, |cell, &direction| self.maze.step(cell, direction))?;
        let is_gap = |&side: &Direction| {
            !self.maze.walls(last).has(side) && self.maze.size.step(last, side).is_none()
        };
        Some(inside.iter().copied().chain(Direction::ALL.into_iter().find(is_gap)).collect())
    }
}

/// A shortest way from `cell` to a goal or out through a gap, if it is in the maze and has one.
pub fn replay(maze: &Maze, cell: Cell) -> Option<Route> {
    maze.size.contains(cell).then(|| maze.ways_out().route(cell))?
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { columns, rows } = self.size;
        let mark = |row, column, side, fence| {
            if self.walls(Cell::new(row, column)).has(side) { fence } else { ' ' }
        };
        let posts = |row, side| {
            (0..columns).flat_map(move |column| ['+', mark(row, column, side, '-')]).chain(['+'])
        };
        writeln!(f, "{columns} {rows}")?;
        writeln!(f, "{}", posts(0, Direction::North).collect::<String>())?;
        for row in 0..rows {
            let inside = |column| {
                if self.goals.binary_search(&Cell::new(row, column)).is_ok() { 'G' } else { ' ' }
            };
            let mut line: String = (0..columns)
                .flat_map(|column| [mark(row, column, Direction::West, '|'), inside(column)])
                .collect();
            line.extend([mark(row, columns - 1, Direction::East, '|'), '\n']);
            line.extend(posts(row, Direction::South));
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
