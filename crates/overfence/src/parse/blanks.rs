//! Blank lines in a drawing. One may be a row of cells with no fence, or only a blank line.
//!
//! Mostly the next line settles it. But in blocks, `# # #` is a row of posts with no fence and also a
//! row of cells with every fence. Then both readings are followed down the lines until one fails.

use wayout_input::{Input, InputError};

use super::dialect::{Row, Style};

/// Past this many lines that suit both readings, looking further is not worth it.
const MOST_AHEAD: usize = 200;

/// What the blank lines of one drawing have been so far.
#[derive(Default)]
pub struct Blanks {
    pub rows: usize,
    pub strays: usize,
}

/// Whether the lines suit each reading.
#[derive(Clone, Copy)]
pub struct Readings {
    pub as_row: bool,
    pub as_stray: bool,
}

impl Blanks {
    /// How the blank line in hand can be read, where a row of cells is due. `done` rows of cells are
    /// above it, and a header may have said how many there are in all.
    pub fn readings(
        &self,
        input: &mut Input<'_>,
        style: Style,
        done: usize,
        rows: Option<usize>,
    ) -> Result<Readings, InputError> {
        let only = |as_row| Readings { as_row, as_stray: !as_row };
        let below =
            input.peek_line(|line, blanks| (style.row(line), style.is_either_row(line), blanks))?;
        let Some((_, true, more_blanks)) = below else {
            return Ok(only(matches!(below, Some((Some(Row::Posts), ..)))));
        };
        let is_double_spaced = done > 0 && self.strays == done && more_blanks == 0;
        if is_double_spaced || (self.rows > 0 && self.strays == 0) {
            return Ok(only(!is_double_spaced));
        }
        follow_both(input, style, rows.map(|rows| 2 * (rows - done)))
    }
}

/// Reads the lines below both ways. `lines_due` is how many more the drawing has, if that is known.
pub fn follow_both(
    input: &mut Input<'_>,
    style: Style,
    lines_due: Option<usize>,
) -> Result<Readings, InputError> {
    let mut fits = Readings { as_row: true, as_stray: true };
    // The lines that each reading has taken. After an even number, a row of cells is due.
    let (mut with_rows, mut with_strays) = (1, 0);
    let (mut has_ended, mut has_seen_a_sure_row) = (true, false);
    input.peek_lines(|line, blanks| {
        let Some(row) = style.row(line) else {
            return false;
        };
        if blanks > 0 && with_strays > 0 {
            fits.as_row &= with_rows % 2 == 0;
            with_rows += 1;
        }
        if !style.is_either_row(line) {
            has_seen_a_sure_row = true;
            fits.as_row &= (row == Row::Cells) == (with_rows % 2 == 0);
            fits.as_stray &= (row == Row::Cells) == (with_strays % 2 == 0);
        }
        with_rows += 1;
        with_strays += 1;
        fits.as_row &= lines_due.is_none_or(|due| with_rows <= due);
        let is_settled = has_seen_a_sure_row && !(fits.as_row && fits.as_stray);
        has_ended = !is_settled && with_strays < MOST_AHEAD;
        has_ended
    })?;
    if has_ended {
        let is_whole = |lines: usize| lines_due.map_or(lines.is_multiple_of(2), |due| lines == due);
        fits.as_row &= is_whole(with_rows);
        fits.as_stray &= is_whole(with_strays);
    }
    Ok(fits)
}
