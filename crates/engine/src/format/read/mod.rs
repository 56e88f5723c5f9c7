//! Reading a case: the header, the rows, and a look at what follows.

mod cells;
mod header;
mod rows;
mod verbatim;

use wayout_core::Grid;
use wayout_input::{Framing, Input, InputError, Reader, is_rule, is_title};

use self::{cells::CellReader, header::Givens};
use super::{GridFormat, GridMaze, items::Item};
use crate::wording::counted;

impl GridFormat {
    /// The reader of this format. It takes sizes up to [`GridFormat::max_size`].
    pub fn reader(&'static self) -> impl Reader<GridMaze> {
        let fixed_columns = self.is_fixed().then_some(self.largest().columns);
        // With a header, a rule such as `#####` could be a row only of the maze before it.
        let mut columns = fixed_columns;
        move |input: &mut Input<'_>| {
            let is_maze = |line: &[u8]| {
                let is_a_rule =
                    self.states_size() && is_rule(line) && Some(self.count_cells(line)) != columns;
                (self.looks_like_a_row(line) && !is_a_rule)
                    || self.is_maze_on_one_line(line)
                    || self.is_header(line)
            };
            if self.has_spaces() && !self.has_sides() {
                input.allow_blank_rows(fixed_columns);
            }
            if !input.start_case(is_maze)? {
                return self.refuse_rows_past_terminator(input).map(|()| None);
            }
            let maze = self.read(input)?;
            columns = Some(maze.size().columns);
            // Rows too many can look like a second maze, and then the first would be answered wrongly.
            let is_maze = |line: &[u8]| {
                (self.looks_like_a_row(line) && !is_rule(line)) || self.is_header(line)
            };
            if input.framing() == Framing::OneCase && input.start_case(is_maze)? {
                let cause = format!(
                    "the input goes on after its one maze of {}",
                    counted(maze.size().rows, "row")
                );
                let count = self.list.map_or("the size", |list| list.length_name);
                let help = format!("correct {count} above, or give each maze a file of its own");
                return Err(input.malformed(0..input.line().len(), cause).help(help));
            }
            Ok(Some(maze))
        }
    }

    /// Whether a line is a header or an entry with a word in it, whose letters would otherwise make it a title. Numbers
    /// before a word that is not declared count as a header too, so that the slip is pointed out.
    fn is_header(&self, line: &[u8]) -> bool {
        let numbers = Input::split(line).filter(|word| word.iter().all(u8::is_ascii_digit)).count();
        let entry_items = self.list.iter().flat_map(|list| list.entry.iter());
        self.header.iter().chain(entry_items).any(|item| {
            let Item::Word { choices, .. } = item else { return false };
            let is_declared =
                |word: &[u8]| choices.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(word));
            Input::split(line).any(is_declared) || (numbers > 0 && line[0].is_ascii_digit())
        })
    }

    /// Refuses rows after the terminator. Where no header shows that a case begins, a row may look like the terminator.
    fn refuse_rows_past_terminator(&self, input: &mut Input<'_>) -> Result<(), InputError> {
        let line = input.line();
        let could_be_a_row =
            !self.has_sides() && input.framing().ends_at(line) && self.looks_like_a_row(line);
        let is_data = |line: &[u8]| self.looks_like_a_row(line) || !is_title(line);
        if !could_be_a_row || input.peek_past_case(is_data) != Some(true) {
            return Ok(());
        }
        let error =
            input.malformed(0..input.line().len(), "this line may be a row, or may end the input");
        Err(error.help(
            "this format cannot hold such a row; if it is the end, take out the rows below it",
        ))
    }

    /// Whether a line is a header with cells after it, as when a paste has lost its line breaks.
    fn is_maze_on_one_line(&self, line: &[u8]) -> bool {
        let header =
            line.iter().take_while(|byte| byte.is_ascii_digit() || b" \t,;".contains(byte)).count();
        let (cells, others) = self.count_cells_and_others(&line[header..]);
        line[..header].iter().any(u8::is_ascii_digit) && cells >= 2 * others
    }

    fn read(&'static self, input: &mut Input<'_>) -> Result<GridMaze, InputError> {
        let stated = self.read_size(input)?;
        let (mut items, mut givens) = (self.header.iter(), Givens::new(self));
        let mut header = items.by_ref().take_while(|&item| item != Item::Grid);
        givens.read(input, &mut header, stated.unwrap_or(self.max_size()))?;
        let mut cells = CellReader::new(self);
        let size = match stated {
            Some(size) => rows::read_stated(input, &mut cells, size).map(|()| size)?,
            None => rows::read_unstated(input, &mut cells)?,
        };
        givens.read(input, &mut items, size)?;
        let Givens { header, entries, .. } = givens;
        let given_cells = || entries.iter().chain([&header]).flat_map(|entry| &entry.cells);
        if let Some(outside) = given_cells().find(|&&cell| !size.contains(cell)) {
            let cause = format!(
                "the lines above the grid name {outside}, which is outside this {size} maze"
            );
            return Err(input.malformed(input.line_end(), cause));
        }
        let maze = GridMaze {
            format: self,
            header,
            entries,
            cells: Grid::new(size, std::mem::take(&mut cells.values)),
        };
        refuse_further_row(input, &maze)?;
        cells.refuse_missing_marks(input)?;
        if let Some(cause) = maze.unpaired() {
            let error =
                input.malformed(input.line_end(), format!("the maze that ends here has {cause}"));
            input.refuse(error.help("a maze has two, or none"))?;
        }
        Ok(maze)
    }

    /// Whether `line` looks like a row, and so must not be skipped as a title. With no size to go by, a row that was
    /// skipped for a slip in it would not be missed, so there a likeness is enough.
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

/// Refuses a row after the last. Such a row means that the size is wrong, and then the answer would be wrong too.
fn refuse_further_row(input: &mut Input<'_>, maze: &GridMaze) -> Result<(), InputError> {
    let (format, size, framing) = (maze.format, maze.size(), input.framing());
    if !format.states_size() || !input.at_line_end() {
        return Ok(());
    }
    let header_words = maze.text_above().lines().next().map_or(0, |line| line.split(' ').count());
    let is_row = |line: &[u8]| {
        let words = || Input::split(line);
        let may_be_a_header =
            words().count() == header_words && words().flatten().all(u8::is_ascii_digit);
        let is_as_wide = format.count_cells(line) == size.columns
            || (format.has_spaces() && line.len() == size.columns);
        !may_be_a_header && is_as_wide && format.looks_like_a_row(line) && !framing.ends_at(line)
    };
    // With no header, rows that follow are the next maze if there are enough of them.
    let mut further_rows = 0;
    if header_words == 0 {
        input.peek_every_line(|line| {
            if line.trim_ascii().is_empty() {
                further_rows += usize::from(format.has_spaces() && line.len() == size.columns);
            } else if format.looks_like_a_row(line) {
                further_rows += 1;
            } else {
                return false;
            }
            further_rows < size.rows
        })?;
    }
    if further_rows == size.rows || input.peek_past_case(is_row) != Some(true) {
        return Ok(());
    }
    input.seek_word()?;
    let cause = format!("a further row, where a maze of {} has ended", counted(size.rows, "row"));
    let error = input.malformed(0..input.line().len(), cause);
    Err(error.help(format!("correct the size above: {}", format.size_advice())))
}
