//! Reading a case: the header, the rows, and a look at what follows.

mod cells;
mod rows;

use wayout_core::{Cell, Grid, Size};
use wayout_input::{Input, InputError, Reader, each_case};

use self::cells::Cells;
use crate::{
    GridFormat, GridMaze,
    format::{Item, Sides},
};

impl GridFormat {
    /// The reader of this format. It takes sizes up to [`GridFormat::max_size`].
    pub fn reader(&'static self) -> impl Reader<GridMaze> {
        let is_maze = |line: &[u8]| self.looks_like_a_row(line) || self.is_maze_on_one_line(line);
        each_case(is_maze, |input| self.read(input))
    }

    /// Whether a line is a header with cells after it, as when a paste has lost its line breaks.
    fn is_maze_on_one_line(&self, line: &[u8]) -> bool {
        let header = line
            .iter()
            .take_while(|byte| byte.is_ascii_digit() || b" \t,;".contains(byte))
            .count();
        let (cells, others) = self.count_cells_and_others(&line[header..]);
        line[..header].iter().any(u8::is_ascii_digit) && cells >= 2 * others
    }

    fn read(&'static self, input: &mut Input<'_>) -> Result<GridMaze, InputError> {
        let stated = self.read_size(input)?;
        let (mut given, mut given_cells) = (Vec::new(), Vec::new());
        for item in self.items() {
            match item {
                Item::Number { name, least, most } => {
                    given.push(input.number(name, least as usize..=most as usize)? as u32);
                }
                Item::Cell {
                    name,
                    is_row_first,
                    counted_from,
                } => {
                    let size = stated.unwrap_or(self.max_size());
                    given_cells.push(read_cell(input, name, size, is_row_first, counted_from)?);
                }
                Item::LineEnd => {}
            }
        }
        let mut cells = Cells::new(self);
        let size = match stated {
            Some(size) => rows::read_stated(input, &mut cells, size).map(|()| size)?,
            None => rows::read_unstated(input, &mut cells)?,
        };
        if let Some(outside) = given_cells.iter().find(|&&cell| !size.contains(cell)) {
            let cause = format!("the header names {outside}, which is outside this {size} maze");
            return Err(input.malformed(input.line_end(), cause));
        }
        let maze = GridMaze {
            format: self,
            given,
            given_cells,
            cells: Grid::new(size, std::mem::take(&mut cells.values)),
        };
        refuse_further_row(input, &maze)?;
        cells.refuse_missing_marks(input)?;
        if let Some(cause) = maze.unpaired() {
            let error = input.malformed(
                input.line_end(),
                format!("the maze that ends here has {cause}"),
            );
            input.refuse(error.help("a maze has two, or none"))?;
        }
        Ok(maze)
    }

    fn read_size(&self, input: &mut Input<'_>) -> Result<Option<Size>, InputError> {
        let is_number = |word: &[u8]| word.iter().all(u8::is_ascii_digit);
        let starts_with_number = Input::split(input.rest()).next().is_some_and(is_number);
        if self.states_size() && !starts_with_number && self.looks_like_a_row(input.rest()) {
            let error = input.malformed(
                0..input.line().len(),
                "a size is due here, and this looks like a row",
            );
            return Err(error.help(format!(
                "begin each case with its size: {}",
                self.size_advice()
            )));
        }
        let most = self.max_size();
        let rows = |input: &mut Input<'_>| input.size("the number of rows", 1..=most.rows);
        let columns = |input: &mut Input<'_>| input.size("the number of columns", 1..=most.columns);
        Ok(match self.sides {
            Sides::RowsThenColumns => Some(Size {
                rows: rows(input)?,
                columns: columns(input)?,
            }),
            Sides::ColumnsThenRows => Some(Size {
                columns: columns(input)?,
                rows: rows(input)?,
            }),
            Sides::Square => Some(
                input
                    .size("the size", 1..=most.rows)
                    .map(|side| Size::new(side, side))?,
            ),
            Sides::Unstated => None,
        })
    }

    fn size_advice(&self) -> &'static str {
        match self.sides {
            Sides::RowsThenColumns => "the rows come first, and then the columns",
            Sides::ColumnsThenRows => "the columns come first, and then the rows",
            Sides::Square => "a maze is N, and then N rows of N cells",
            Sides::Unstated => "all rows are equally long, and a blank line ends a maze",
        }
    }

    /// Such a line is never skipped as a title. With no size to go by, a row that was skipped for
    /// a slip in it would not be missed, so there a likeness is enough.
    fn looks_like_a_row(&self, line: &[u8]) -> bool {
        let (cells, others) = self.count_cells_and_others(line);
        cells > 0 && (others == 0 || (!self.states_size() && cells >= 2 * others))
    }

    /// How many characters of `line` can be part of a cell, and how many cannot.
    fn count_cells_and_others(&self, line: &[u8]) -> (usize, usize) {
        let (mut cells, mut others) = (0, 0);
        for &byte in Input::split(line).flatten() {
            let is_cell = match self.numbers {
                Some(_) => byte.is_ascii_digit(),
                None => self.role(byte.into()).is_some(),
            };
            if is_cell {
                cells += 1;
            } else {
                others += 1;
            }
        }
        (cells, others)
    }
}

fn read_cell(
    input: &mut Input<'_>,
    name: &str,
    size: Size,
    is_row_first: bool,
    counted_from: usize,
) -> Result<Cell, InputError> {
    let mut read = |line: &str, count: usize| {
        let allowed = counted_from..=counted_from + count - 1;
        Ok(input.number(&format!("the {line} of {name}"), allowed)? - counted_from)
    };
    Ok(if is_row_first {
        Cell {
            row: read("row", size.rows)?,
            column: read("column", size.columns)?,
        }
    } else {
        Cell {
            column: read("column", size.columns)?,
            row: read("row", size.rows)?,
        }
    })
}

/// A further row means that the size is wrong, and then so would the answer be.
fn refuse_further_row(input: &mut Input<'_>, maze: &GridMaze) -> Result<(), InputError> {
    let (format, size, framing) = (maze.format, maze.size(), input.framing());
    if !format.states_size() || !input.at_line_end() {
        return Ok(());
    }
    let header_words = maze.header()[0].len();
    let is_row = |line: &[u8]| {
        let words = || Input::split(line);
        let may_be_a_header =
            words().count() == header_words && words().flatten().all(u8::is_ascii_digit);
        let is_as_wide = format.count_cells(line) == size.columns;
        !may_be_a_header && is_as_wide && format.looks_like_a_row(line) && !framing.ends_at(line)
    };
    if input.peek_past_case(is_row) != Some(true) {
        return Ok(());
    }
    input.seek_word()?;
    let cause = format!(
        "a further row, where a maze of {} rows has ended",
        size.rows
    );
    let error = input.malformed(0..input.line().len(), cause);
    Err(error.help(format!("correct the size above: {}", format.size_advice())))
}
