//! One maze of a format, and its exact text.

use std::fmt::{self, Write};

use itertools::Itertools;
use wayout_core::{Cell, Direction, Grid, Size};

use crate::format::{GridFormat, Item, Role, Sides};

/// A maze that keeps to its [`GridFormat`]. It displays in the judge's exact form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridMaze {
    pub(crate) format: &'static GridFormat,
    /// The header's further numbers and its cells, each in the order of the format.
    pub(crate) given: Vec<u32>,
    pub(crate) given_cells: Vec<Cell>,
    /// A number, or the code of a character.
    pub(crate) cells: Grid<i32>,
}

impl GridMaze {
    /// The maze's shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The format that it keeps to.
    #[doc(hidden)]
    pub fn format(&self) -> &'static GridFormat {
        self.format
    }

    /// The character at `cell`.
    ///
    /// # Panics
    /// If the cells are numbers.
    #[inline]
    #[track_caller]
    pub fn symbol(&self, cell: Cell) -> char {
        assert!(
            self.format.numbers.is_none(),
            "the cells are numbers: use `number`"
        );
        char::from(self.cells[cell] as u8)
    }

    /// The number at `cell`.
    ///
    /// # Panics
    /// If the cells are characters.
    #[inline]
    #[track_caller]
    pub fn number(&self, cell: Cell) -> i32 {
        assert!(
            self.format.numbers.is_some(),
            "the cells are characters: use `symbol`"
        );
        self.cells[cell]
    }

    /// Whether `cell` is solid.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.format.role(self.cells[cell]) == Some(Role::Wall)
    }

    /// The neighbour of `cell`, unless that is a wall or outside.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.size()
            .step(cell, direction)
            .filter(|&next| !self.is_wall(next))
    }

    /// The cell with a mark of which there is exactly one.
    ///
    /// # Panics
    /// If the format does not promise that.
    #[track_caller]
    pub fn find(&self, mark: char) -> Cell {
        let is_unique = self.format.role(self.format.value(mark)) == Some(Role::ExactlyOne);
        assert!(
            is_unique,
            "`find({mark:?})` needs `exactly_one` of that mark in the format"
        );
        self.find_all(mark)
            .next()
            .expect("the reader has seen the mark")
    }

    /// The cells with a character, or among numbers with a digit, in reading order.
    ///
    /// # Panics
    /// If the format has no such character.
    #[track_caller]
    pub fn find_all(&self, symbol: char) -> impl Iterator<Item = Cell> {
        let value = self.format.value(symbol);
        let is_declared = self.format.role(value).is_some()
            && (self.format.numbers.is_none() || symbol.is_ascii_digit());
        assert!(is_declared, "{symbol:?} is not a cell of the format");
        self.cells_with(value)
    }

    pub(crate) fn cells_with(&self, value: i32) -> impl Iterator<Item = Cell> {
        let places = self
            .cells
            .values()
            .iter()
            .positions(move |&other| other == value);
        places.map(|place| self.size().cell(place))
    }

    /// The header's number of this name.
    ///
    /// # Panics
    /// If the format has none.
    #[track_caller]
    pub fn given(&self, name: &str) -> u32 {
        let Some(place) = self
            .format
            .header_numbers()
            .position(|(other, ..)| other == name)
        else {
            panic!("the format has no `then_number` called {name:?}")
        };
        self.given[place]
    }

    /// The header's cell of this name.
    ///
    /// # Panics
    /// If the format has none.
    #[track_caller]
    pub fn given_cell(&self, name: &str) -> Cell {
        let Some(place) = self
            .format
            .given_cell_names()
            .position(|other| other == name)
        else {
            panic!("the format's header has no cell called {name:?}")
        };
        self.given_cells[place]
    }

    /// Replaces floor or a wall, for a family of one's own. A mark or a cell of the header stays.
    ///
    /// # Panics
    /// If `symbol` is no cell, or one of which a maze has exactly one.
    #[track_caller]
    pub fn set_symbol(&mut self, cell: Cell, symbol: char) {
        assert!(
            self.format.numbers.is_none(),
            "the cells are numbers: use `set_number`"
        );
        self.set(cell, symbol as i32);
    }

    /// The same among numbers.
    ///
    /// # Panics
    /// If `number` is no cell, or one of which a maze has exactly one.
    #[track_caller]
    pub fn set_number(&mut self, cell: Cell, number: i32) {
        assert!(
            self.format.numbers.is_some(),
            "the cells are characters: use `set_symbol`"
        );
        self.set(cell, number);
    }

    #[track_caller]
    fn set(&mut self, cell: Cell, value: i32) {
        let is_allowed = self
            .format
            .role(value)
            .is_some_and(|role| role != Role::ExactlyOne);
        assert!(
            is_allowed,
            "`{}` cannot be added to a maze",
            self.format.text(value)
        );
        if self.is_plain(cell) {
            self.cells[cell] = value;
        }
    }

    /// Whether `cell` has no mark, and is not given in the header.
    pub(crate) fn is_plain(&self, cell: Cell) -> bool {
        !self.format.is_mark(self.cells[cell]) && !self.given_cells.contains(&cell)
    }

    /// What `cell` holds, unless that is a wall or the only kind of floor.
    #[doc(hidden)]
    pub fn inscription(&self, cell: Cell) -> Option<String> {
        match self.format.role(self.cells[cell])? {
            Role::Wall => None,
            _ if self.format.numbers.is_some() => Some(self.number(cell).to_string()),
            Role::Floor if self.format.floor.len() == 1 => None,
            _ => Some(self.symbol(cell).to_string()),
        }
    }

    /// The line and column, from 0, at which the displayed maze has `cell`.
    pub fn locate(&self, cell: Cell) -> (usize, usize) {
        let width = |column| match self.format.numbers {
            Some(_) => self.number(Cell::new(cell.row, column)).to_string().len() + 1,
            None => 1,
        };
        (
            self.header().len() + cell.row,
            (0..cell.column).map(width).sum(),
        )
    }

    /// The numbers on each line of the header.
    pub(crate) fn header(&self) -> Vec<Vec<usize>> {
        let Size { columns, rows } = self.size();
        let mut line = match self.format.sides {
            Sides::RowsThenColumns => vec![rows, columns],
            Sides::ColumnsThenRows => vec![columns, rows],
            Sides::Square => vec![rows],
            Sides::Unstated => vec![],
        };
        let mut lines = Vec::new();
        if self.format.stacks_sides {
            lines.push(vec![line.remove(0)]);
        }
        let (mut numbers, mut cells) = (self.given.iter(), self.given_cells.iter());
        for item in self.format.items() {
            match item {
                Item::Number { .. } => line.extend(numbers.next().map(|&number| number as usize)),
                Item::Cell {
                    is_row_first,
                    counted_from,
                    ..
                } => {
                    let Some(&Cell { row, column }) = cells.next() else {
                        break;
                    };
                    let pair = if is_row_first {
                        [row, column]
                    } else {
                        [column, row]
                    };
                    line.extend(pair.map(|number| number + counted_from));
                }
                Item::LineEnd => lines.push(std::mem::take(&mut line)),
            }
        }
        lines.push(line);
        lines.retain(|line| !line.is_empty());
        lines
    }
}

impl fmt::Display for GridMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.header() {
            writeln!(f, "{}", line.iter().format(" "))?;
        }
        for row in self.cells.rows() {
            if self.format.numbers.is_some() {
                write!(f, "{}", row.iter().format(" "))?;
            } else {
                f.write_str(
                    &row.iter()
                        .map(|&code| char::from(code as u8))
                        .collect::<String>(),
                )?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
