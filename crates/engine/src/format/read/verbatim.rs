//! Rows that are taken as they stand, since a space, a comma or a semicolon is a cell.

use wayout_core::Size;
use wayout_input::{Input, InputError};

use super::cells::{CellReader, cut_off, end_row};

/// Reads the rows of a maze whose size is known.
pub fn read_stated(
    input: &mut Input<'_>,
    cells: &mut CellReader,
    size: Size,
) -> Result<(), InputError> {
    let is_on_first_row = input.rest().len() == input.line().len();
    if !is_on_first_row && let Some(extra) = input.word_in_line() {
        let error = input.malformed(extra, "the header goes on");
        return Err(error.help("put each row on a line of its own"));
    }
    // With no header above it, a blank line is never known to be a row.
    let has_stripped_rows =
        !is_on_first_row && cells.format.has_spaces() && has_stripped_rows(input, cells, size)?;
    let mut short_rows = ShortRows::default();
    for row in 0..size.rows {
        let mut is_on_row = row == 0 && is_on_first_row;
        while !is_on_row {
            if !input.next_line()? {
                return Err(cut_off(input, row, size));
            }
            is_on_row = has_stripped_rows || !is_blank(input.line(), size.columns);
        }
        take_row(input, cells, size.columns, &mut short_rows)?;
    }
    short_rows.conclude(input)
}

/// Whether a line is white space, and not a whole row of spaces.
pub fn is_blank(line: &[u8], columns: usize) -> bool {
    line.trim_ascii_end().is_empty() && line.len() != columns
}

/// Whether the blank lines below the header are rows that have lost their spaces. They are if the maze
/// would be short of rows without them.
fn has_stripped_rows(
    input: &mut Input<'_>,
    cells: &CellReader,
    size: Size,
) -> Result<bool, InputError> {
    let framing = input.framing();
    let (mut rows, mut blanks, mut blanks_above_a_row) = (0, 0, 0);
    let mut may_have_ended = false;
    input.peek_every_line(|line| {
        if is_blank(line, size.columns) {
            blanks += 1;
            return true;
        }
        let (found, others) = cells.format.count_cells_and_others(line);
        if others > found {
            return false;
        }
        may_have_ended |= blanks > 0 && framing.ends_at(line);
        rows += 1;
        blanks_above_a_row = blanks;
        rows < size.rows
    })?;
    if may_have_ended || (rows < size.rows && rows + blanks > size.rows && blanks_above_a_row > 0) {
        let cause = "some of the blank lines below are rows, and nothing shows which";
        let error = input.malformed(input.line_end(), cause);
        return Err(
            error.help("fill the blank rows with spaces, or take out the other blank lines")
        );
    }
    Ok(rows < size.rows)
}

/// What the short rows of a maze have shown. Where a space is a cell, an editor may have stripped it from the end of a
/// row, which padding puts back. But a web page may have collapsed runs of spaces, and then padding would make up a
/// maze.
#[derive(Default)]
pub struct ShortRows {
    has_double_space: bool,
    /// The refusal of the first short row that has a space.
    suspect: Option<InputError>,
}

impl ShortRows {
    pub fn conclude(self, input: &mut Input<'_>) -> Result<(), InputError> {
        match self.suspect {
            Some(error) if !self.has_double_space => input.refuse(error),
            _ => Ok(()),
        }
    }
}

pub fn take_row(
    input: &mut Input<'_>,
    cells: &mut CellReader,
    columns: usize,
    short_rows: &mut ShortRows,
) -> Result<(), InputError> {
    let (before, line) = (cells.values.len(), input.line());
    let length = line.trim_ascii_end().len().max(line.len().min(columns));
    let has_space = line.trim_ascii_end().contains(&b' ');
    short_rows.has_double_space |= line.array_windows().any(|pair| pair == b"  ");
    cells.take(input, 0..length)?;
    input.finish_line();
    if length < columns && cells.format.has_spaces() {
        cells.values.resize(before + columns, b' '.into());
        input.note("padded", input.line_number(), || "padded short rows with spaces".into());
        if has_space && short_rows.suspect.is_none() {
            let error = input.malformed(
                input.line_end(),
                "the row is short, and runs of spaces may be collapsed",
            );
            let help =
                "copy the maze from the plain text; if it is whole, pad the short rows with spaces";
            short_rows.suspect = Some(error.help(help));
        }
    }
    end_row(input, cells, before, columns, 0)
}
