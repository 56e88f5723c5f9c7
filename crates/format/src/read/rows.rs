//! Finding the rows of a grid.

use wayout_core::Size;
use wayout_input::{ErrorKind, Input, InputError, is_title};

use super::cells::Cells;

/// Reads the rows of a maze whose header has given its size.
pub fn read_stated(input: &mut Input<'_>, cells: &mut Cells, size: Size) -> Result<(), InputError> {
    let format = cells.format;
    let cut_off =
        |input: &Input<'_>, row| input.cut_off(format_args!("after {row} of {} rows", size.rows));
    if format.is_verbatim() {
        if let Some(extra) = input.word_in_line() {
            let error = input.malformed(extra, "the header goes on");
            return Err(error.help("put each row on a line of its own"));
        }
        let mut short_rows = ShortRows::default();
        for row in 0..size.rows {
            if !input.next_line()? {
                return Err(cut_off(input, row));
            }
            take_verbatim_row(input, cells, size.columns, &mut short_rows)?;
        }
        return short_rows.conclude(input);
    }

    let shares_the_headers_line = !input.at_line_end();
    input.seek_word()?;
    let on_first_line = format.count_cells(input.rest());
    let has_number_a_line = format.numbers.is_some() && on_first_line == 1;
    let is_in_rows = on_first_line == size.columns
        || !(on_first_line == size.area() || has_number_a_line || shares_the_headers_line);
    for row in 0..size.rows {
        if !input.seek_word()? {
            return Err(cut_off(input, row));
        }
        let (before, most) = (
            cells.values.len(),
            if is_in_rows { usize::MAX } else { size.columns },
        );
        let start = input.line().len() - input.rest().trim_ascii_start().len();
        take_words(input, cells, most)?;
        while has_number_a_line && cells.values.len() - before < size.columns {
            if !input.seek_word()? {
                return Err(cut_off(input, row));
            }
            take_words(input, cells, usize::MAX)?;
        }
        end_row(input, cells, before, size.columns, start)?;
    }
    Ok(())
}

/// Reads rows up to a blank line, a title or the terminator, and returns their size.
pub fn read_unstated(input: &mut Input<'_>, cells: &mut Cells) -> Result<Size, InputError> {
    let (format, framing) = (cells.format, input.framing());
    if !input.seek_word()? {
        return Err(input.cut_off("before the grid"));
    }
    let most = format.max_size();
    let width = |line: &[u8]| {
        if format.is_verbatim() {
            line.len()
        } else {
            format.count_cells(line)
        }
    };
    let first = width(if format.is_verbatim() {
        input.line()
    } else {
        input.rest()
    });
    let (mut size, mut parted_from_next) = (Size::new(first, 1), false);
    input.peek_lines(|line, blanks| {
        let is_other_text =
            is_title(line) && !format.looks_like_a_row(line) && width(line) != first;
        if blanks > 0 || is_other_text || framing.ends_at(line) {
            parted_from_next = blanks > 0 && width(line) == first;
            return false;
        }
        size.rows += 1;
        if format.is_verbatim() {
            size.columns = size.columns.max(width(line));
        }
        size.fits_in(most)
    })?;
    if !size.fits_in(most) {
        let cause = format!("the maze that starts here is past the size limit of {most}");
        return Err(input.error(ErrorKind::TooLarge, 0..0, cause));
    }
    if size.rows == 1 && parted_from_next {
        if format.smallest().rows > 1 {
            let error = input.malformed(
                input.line_end(),
                "a blank line ends this maze after one row",
            );
            return Err(error.help("take out the blank lines between the rows of a maze"));
        }
        input.note("one-row", input.line_number(), || {
            "read as a maze of one row, since a blank line follows".into()
        });
    }

    let mut short_rows = ShortRows::default();
    for row in 0..size.rows {
        if row > 0 {
            input.next_line()?;
        }
        if format.is_verbatim() {
            take_verbatim_row(input, cells, size.columns, &mut short_rows)?;
        } else {
            take_words(input, cells, usize::MAX)?;
            end_row(input, cells, row * size.columns, size.columns, 0)?;
        }
    }
    short_rows.conclude(input)?;
    Ok(size)
}

/// Takes words from the current line until they have given `most` cells.
fn take_words(input: &mut Input<'_>, cells: &mut Cells, most: usize) -> Result<(), InputError> {
    let before = cells.values.len();
    while cells.values.len() - before < most
        && let Some(word) = input.word_in_line()
    {
        cells.take(input, word)?;
    }
    Ok(())
}

/// Holds the cells past the first `before` to a row of `columns`. It begins at byte `start`.
fn end_row(
    input: &mut Input<'_>,
    cells: &mut Cells,
    before: usize,
    columns: usize,
    start: usize,
) -> Result<(), InputError> {
    let found = cells.values.len() - before;
    cells
        .values
        .resize(before + columns, cells.format.plainest());
    if found == columns {
        return Ok(());
    }
    let noun = if found == 1 { "cell" } else { "cells" };
    let cause = format!("the row has {found} {noun} where {columns} are due");
    let error = input.malformed(start..input.line().len() - input.rest().len(), cause);
    input.refuse(error.help(format!(
        "correct the row or the size: {}",
        cells.format.size_advice()
    )))
}

/// Where a space is a cell, an editor may have stripped it from the end of a row, which padding
/// mends. A web page may have collapsed runs of them, and then padding would make up a maze.
#[derive(Default)]
struct ShortRows {
    has_double_space: bool,
    /// The refusal of the first short row that has a space.
    suspect: Option<InputError>,
}

impl ShortRows {
    fn conclude(self, input: &mut Input<'_>) -> Result<(), InputError> {
        match self.suspect {
            Some(error) if !self.has_double_space => input.refuse(error),
            _ => Ok(()),
        }
    }
}

fn take_verbatim_row(
    input: &mut Input<'_>,
    cells: &mut Cells,
    columns: usize,
    short_rows: &mut ShortRows,
) -> Result<(), InputError> {
    let (before, line) = (cells.values.len(), input.line());
    let length = line.trim_ascii_end().len().max(line.len().min(columns));
    let has_space = line.contains(&b' ');
    short_rows.has_double_space |= line.array_windows().any(|pair| pair == b"  ");
    cells.take(input, 0..length)?;
    input.finish_line();
    if length < columns && cells.format.role(b' '.into()).is_some() {
        cells.values.resize(before + columns, b' '.into());
        input.note("padded", input.line_number(), || {
            "padded short rows with spaces".into()
        });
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
