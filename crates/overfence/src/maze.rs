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

use wayout_core::{Cell, Direction, Grid, InvalidMaze, Size, Walls};

use crate::cells::Cells;

pub const MAX_SIZE: Size = Size::square(1_000_000);
pub const MAX_CELLS: usize = 2_000_000_000;

/// How many rows a band has.
pub const BAND: usize = 16;

/// The sixteen cells of one column of a band. The word is little-endian, so that the search can also address it by the
/// byte.
pub type BitWord = [u8; 8];

/// Fences and goals. A maze displays in the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub(crate) size: Size,
    pub(crate) words: Vec<BitWord>,
    /// The `G` cells.
    pub(crate) goals: Cells,
}

impl Maze {
    /// The maze with these fences, about which neighbours must agree.
    ///
    /// ```
    /// use overfence::{Cell, Direction, Grid, InvalidMaze, Maze, Size, Walls};
    ///
    /// let mut fences = Grid::filled(Size { columns: 2, rows: 1 }, Walls::ALL);
    /// fences.set_wall(Cell::new(0, 0), Direction::East, false);
    /// let maze = Maze::new(&fences)?.with_goals([Cell::new(0, 1)])?;
    /// assert_eq!(maze.to_string(), "2 1\n+-+-+\n|  G|\n+-+-+\n");
    ///
    /// fences[Cell::new(0, 0)] = Walls::ALL;
    /// assert!(matches!(Maze::new(&fences), Err(InvalidMaze::OneSided(_))));
    /// # Ok::<(), InvalidMaze>(())
    /// ```
    pub fn new(fences: &Grid<Walls>) -> Result<Self, InvalidMaze> {
        fences.size().check_within(MAX_SIZE)?;
        if fences.size().area() > MAX_CELLS {
            return Err(InvalidMaze::TooManyCells(MAX_CELLS));
        }
        if let Some(fence) = fences.one_sided_walls().next() {
            return Err(InvalidMaze::OneSided(fence));
        }
        Ok(Self::from_walls(fences))
    }

    /// This maze with these cells as further ways out, as a `G` marks them.
    pub fn with_goals(
        mut self,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, InvalidMaze> {
        for goal in goals {
            if !self.size.contains(goal) {
                return Err(InvalidMaze::Outside(goal));
            }
            self.goals.insert(goal);
        }
        Ok(self)
    }

    pub(crate) fn from_walls(walls: &Grid<Walls>) -> Self {
        let size = walls.size();
        let mut maze = Self {
            size,
            words: vec![[0; 8]; size.rows.div_ceil(BAND) * size.columns],
            goals: Cells::new(size.columns),
        };
        for cell in size.cells() {
            let place = maze.place(cell);
            maze.words.as_flattened_mut()[place / 2] |=
                (15 ^ walls[cell].code()) << (place % 2 * 4);
        }
        maze
    }

    #[cfg(feature = "cli")]
    pub(crate) fn to_walls(&self) -> Grid<Walls> {
        Grid::from_fn(self.size, |cell| self.walls(cell))
    }

    /// The maze's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The fences round `cell`.
    ///
    /// # Panics
    /// If it is outside the maze.
    #[inline]
    pub fn walls(&self, cell: Cell) -> Walls {
        assert!(self.size.contains(cell), "{cell:?} is outside a maze of {}", self.size);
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
        // The gaps come in the order of `Size::border`. That iterator is not used, as it takes three times as long over
        // a long strip.
        let Size { columns, rows } = self.size;
        let mut gaps = Vec::new();
        let mut look = |row, column, side| {
            let cell = Cell::new(row, column);
            if !self.walls(cell).has(side) {
                gaps.push((cell, side));
            }
        };
        for column in 0..columns {
            look(0, column, Direction::North);
            look(rows - 1, column, Direction::South);
        }
        for row in 0..rows {
            look(row, 0, Direction::West);
            look(row, columns - 1, Direction::East);
        }
        gaps.into_iter()
    }

    /// The cell through an open side of `cell`.
    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size.step(cell, direction).filter(|_| !self.walls(cell).has(direction))
    }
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
                if self.goals.contains(Cell::new(row, column)) { 'G' } else { ' ' }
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
