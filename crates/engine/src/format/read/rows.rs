//! Finding the rows of a grid.

use wayout_core::Size;
use wayout_input::{ErrorKind, Input, InputError, is_code_fence, is_title};

use super::{
    cells::{CellReader, cut_off, end_row},
    verbatim::{self, ShortRows, is_blank},
};
use crate::format::GridFormat;

/// Reads the rows of a maze whose header has given its size.
pub fn read_stated(
    input: &mut Input<'_>,
    cells: &mut CellReader,
    size: Size,
) -> Result<(), InputError> {
    let format = cells.format;
    if format.is_verbatim() {
        return verbatim::read_stated(input, cells, size);
    }
    let shares_the_headers_line = !input.at_line_end();
    input.seek_word()?;
    let on_first_line = format.count_cells(input.rest());
    let has_number_a_line = format.numbers.is_some() && on_first_line == 1;
    let is_in_rows = on_first_line == size.columns
        || !(on_first_line == size.area() || has_number_a_line || shares_the_headers_line);
    for row in 0..size.rows {
        if !input.seek_word()? {
            return Err(cut_off(input, row, size));
        }
        let (before, most) =
            (cells.values.len(), if is_in_rows { usize::MAX } else { size.columns });
        let start = input.line().len() - input.rest().trim_ascii_start().len();
        take_words(input, cells, most)?;
        while has_number_a_line && cells.values.len() - before < size.columns {
            if !input.seek_word()? {
                return Err(cut_off(input, row, size));
            }
            take_words(input, cells, usize::MAX)?;
        }
        end_row(input, cells, before, size.columns, start)?;
    }
    Ok(())
}

/// Reads rows up to a blank line, a title or the terminator, and returns their size.
pub fn read_unstated(input: &mut Input<'_>, cells: &mut CellReader) -> Result<Size, InputError> {
    let format = cells.format;
    let size = measure(input, format)?;
    let mut short_rows = ShortRows::default();
    // Where letters are cells, a title may pass for a row. A title shows by being the only row in another letter case.
    let (mut retyped_rows, mut title) = (0, None);
    for row in 0..size.rows {
        if row > 0 {
            input.next_line()?;
        }
        if format.is_verbatim() {
            verbatim::take_row(input, cells, size.columns, &mut short_rows)?;
            continue;
        }
        take_words(input, cells, usize::MAX)?;
        end_row(input, cells, row * size.columns, size.columns, 0)?;
        let typed = input.line().trim_ascii().iter().map(|&byte| i32::from(byte));
        let values = &cells.values[row * size.columns..];
        if format.numbers.is_none() && typed.ne(values.iter().copied()) {
            retyped_rows += 1;
            if size.rows > 1 && (row == 0 || row + 1 == size.rows) {
                title = refusal_as_title(input, format, values);
            }
        }
    }
    if let (1, Some(refusal)) = (retyped_rows, title) {
        input.refuse(refusal)?;
    }
    short_rows.conclude(input)?;
    Ok(size)
}

/// The refusal of the current line, if it is words and the maze could do without its `values`.
fn refusal_as_title(input: &Input<'_>, format: &GridFormat, values: &[i32]) -> Option<InputError> {
    let line = input.line();
    let is_words =
        line.iter().all(|byte| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace());
    if !is_words || !is_title(line) || format.required().iter().any(|mark| values.contains(mark)) {
        return None;
    }
    let cause = "this line may be a title, or a row typed unlike the others";
    let error = input.malformed(0..line.len(), cause);
    Some(error.help("take the title out, or type the row as the others are"))
}

/// Moves to the first row, and looks ahead for the size.
fn measure(input: &mut Input<'_>, format: &GridFormat) -> Result<Size, InputError> {
    if !input.seek_row()? {
        return Err(input.cut_off("before the grid"));
    }
    let (most, framing) = (format.max_size(), input.framing());
    let width = |line: &[u8]| {
        if format.is_verbatim() { line.len() } else { format.count_cells(line) }
    };
    let first = width(if format.is_verbatim() { input.line() } else { input.rest() });
    let blank_row = if format.has_spaces() { first } else { usize::MAX };
    let (mut size, mut has_ended, mut parted_from_next) =
        (Size { columns: first, rows: 1 }, false, false);
    input.peek_every_line(|line| {
        if is_blank(line, blank_row) {
            has_ended = true;
            return true;
        }
        let is_other_text = is_title(line)
            && !format.looks_like_a_row(line)
            && (width(line) != first || is_code_fence(line));
        if has_ended || is_other_text || framing.ends_at(line) {
            parted_from_next = has_ended && width(line) == first;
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
            let error =
                input.malformed(input.line_end(), "a blank line ends this maze after one row");
            return Err(error.help("take out the blank lines between the rows of a maze"));
        }
        input.note("one-row", input.line_number(), || {
            "read as a maze of one row, since a blank line follows".into()
        });
    }
    Ok(size)
}

/// Takes words from the current line until they have given `most` cells.
fn take_words(
    input: &mut Input<'_>,
    cells: &mut CellReader,
    most: usize,
) -> Result<(), InputError> {
    let before = cells.values.len();
    while cells.values.len() - before < most
        && let Some(word) = input.word_in_line()
    {
        cells.take(input, word)?;
    }
    Ok(())
}
