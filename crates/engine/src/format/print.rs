//! A maze's exact text.

use std::fmt::{self, Write};

use itertools::Itertools;
use wayout_core::{Cell, Size};

use crate::format::{
    GridMaze,
    declaration::{Item, Sides},
};

/// The lines of a case that are not its grid.
pub struct Margins {
    pub above: Vec<String>,
    pub below: Vec<String>,
}

impl GridMaze {
    /// The line and column, from 0, at which the displayed maze has `cell`.
    pub fn locate(&self, cell: Cell) -> (usize, usize) {
        let width = |column| match self.format.numbers {
            Some(_) => self.number(Cell::new(cell.row, column)).to_string().len() + 1,
            None => 1,
        };
        (self.margins().above.len() + cell.row, (0..cell.column).map(width).sum())
    }

    pub(crate) fn margins(&self) -> Margins {
        let Size { columns, rows } = self.size();
        let gap = if self.format.stacks_sides { '\n' } else { ' ' };
        let mut text = match self.format.sides {
            Sides::RowsThenColumns => format!("{rows}{gap}{columns}"),
            Sides::ColumnsThenRows => format!("{columns}{gap}{rows}"),
            Sides::Square => rows.to_string(),
            Sides::Unstated | Sides::Fixed => String::new(),
        };
        let mut above = None;
        for (item, words) in self.items() {
            match item {
                Item::LineEnd => text.push('\n'),
                Item::Grid => above = Some(std::mem::take(&mut text)),
                _ => text = format!("{text} {words}"),
            }
        }
        let lines = |text: &str| {
            text.lines().map(str::trim).filter(|line| !line.is_empty()).map_into().collect()
        };
        match above {
            Some(above) => Margins { above: lines(&above), below: lines(&text) },
            None => Margins { above: lines(&text), below: Vec::new() },
        }
    }

    /// Each item of the format with its text.
    fn items(&self) -> impl Iterator<Item = (Item, String)> {
        let (mut numbers, mut cells) = (self.given.iter(), self.given_cells.iter());
        self.format.items().map(move |item| {
            let text = match item {
                Item::Number { .. } => numbers.next().map(u32::to_string),
                Item::Word { choices, .. } => {
                    numbers.next().map(|&place| choices[place as usize].into())
                }
                Item::Cell { is_row_first, counted_from, .. } => {
                    cells.next().map(|&Cell { row, column }| {
                        let pair = if is_row_first { [row, column] } else { [column, row] };
                        pair.iter().map(|number| number + counted_from).join(" ")
                    })
                }
                Item::LineEnd | Item::Grid => None,
            };
            (item, text.unwrap_or_default())
        })
    }

    /// Each number, word and cell of the header with its name, as in "the deadline is 9".
    pub(crate) fn givens(&self) -> Vec<String> {
        let describe = |(item, text)| match item {
            Item::Number { name, .. } | Item::Word { name, .. } => {
                Some(format!("{name} is {text}"))
            }
            Item::Cell { name, .. } => Some(format!("{name} is at {}", self.given_cell(name))),
            Item::LineEnd | Item::Grid => None,
        };
        self.items().filter_map(describe).collect()
    }
}

impl fmt::Display for GridMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Margins { above, below } = self.margins();
        above.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        for row in self.cells.rows() {
            if self.format.numbers.is_some() {
                write!(f, "{}", row.iter().format(" "))?;
            } else {
                f.write_str(&row.iter().map(|&code| char::from(code as u8)).collect::<String>())?;
            }
            f.write_char('\n')?;
        }
        below.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
