//! The wall codes of one maze: a row a line, all on one line, or one a line.

use std::hint::select_unpredictable;

use wayout_core::{Grid, Size, Walls};
use wayout_input::{Input, InputError, Span};

/// How far the line breaks show where a maze ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A row a line.
    Rows,
    /// All codes on one line, or one a line, after a start that has a line to itself.
    OwnLines,
    /// Anything else.
    Stream,
}

/// `start_opens_line` says that the start's two numbers are the first words of the current line.
pub fn read_codes(
    input: &mut Input<'_>,
    size: Size,
    start_opens_line: bool,
) -> Result<(Grid<Walls>, Layout), InputError> {
    let start_is_alone = input.at_line_end() && start_opens_line;
    let mut codes = Vec::with_capacity(size.area().min(1 << 12));
    if !input.seek_word()? {
        return Err(input.cut_off("after the start, before the wall codes"));
    }
    let first = take_line(input, &mut codes, size.area())?;
    let (per_line, layout) = match first {
        _ if first == size.columns
            && input.at_line_end()
            && (start_is_alone || size.columns > 1 && size.rows > 1) =>
        {
            (first, Layout::Rows)
        }
        _ if first == 1 || first == size.area() => (
            first,
            if start_is_alone {
                Layout::OwnLines
            } else {
                Layout::Stream
            },
        ),
        _ => (size.columns, Layout::Rows),
    };
    let mut found = first;
    for line in 1.. {
        if found != per_line {
            let error = wrong_width(input, size, found, per_line, line == 1)?;
            input.refuse(error)?;
            codes.resize(line * per_line, Walls::NONE);
        }
        if codes.len() == size.area() {
            break;
        }
        if !input.seek_word()? {
            let unit = if layout == Layout::Rows {
                "rows"
            } else {
                "wall codes"
            };
            return Err(input.cut_off(format_args!(
                "after {line} of {} {unit}",
                size.area() / per_line
            )));
        }
        found = take_line(input, &mut codes, usize::MAX)?;
    }
    if layout == Layout::Rows {
        refuse_extra_row(input, size)?;
    }
    Ok((Grid::new(size, codes), layout))
}

/// Takes up to `most` codes from the current line, and returns how many.
#[inline]
fn take_line(
    input: &mut Input<'_>,
    codes: &mut Vec<Walls>,
    most: usize,
) -> Result<usize, InputError> {
    let before = codes.len();
    // A code and its space take two characters at least, so a line this short has not too many.
    if input.rest().len() / 2 < most && take_plain(input.rest(), codes) {
        input.finish_line();
    }
    while codes.len() - before < most {
        let Some(word) = input.word_in_line() else {
            break;
        };
        let code = match input.digits(word.clone()) {
            Some(code @ 0..=15) => code as u8,
            _ => refuse_code(input, word).map(|()| 0)?,
        };
        codes.push(Walls::from_code(code));
    }
    Ok(codes.len() - before)
}

/// Takes a line of valid codes parted by single spaces, or returns `false` and takes nothing.
/// Codes have one digit or two at random, so it pays not to branch on that.
#[inline]
fn take_plain(line: &[u8], codes: &mut Vec<Walls>) -> bool {
    let (before, mut at, mut is_plain) = (codes.len(), 0, true);
    while let Some(&first) = line.get(at) {
        let byte = |offset: usize| line.get(at + offset).copied().unwrap_or(b' ');
        let is_long = byte(1) != b' ';
        let code = select_unpredictable(
            is_long,
            byte(1).wrapping_sub(b'0' - 10),
            first.wrapping_sub(b'0'),
        );
        is_plain &= (is_long & (first == b'1') & (10..16).contains(&code) & (byte(2) == b' '))
            | (!is_long & (code < 10));
        codes.push(Walls::from_code(code));
        at += 2 + usize::from(is_long);
    }
    if !is_plain {
        codes.truncate(before);
    }
    is_plain
}

const CODE_RANGE: &str = "a wall code is 0 to 15";

pub fn is_bad_code(error: &InputError) -> bool {
    error.cause().starts_with(CODE_RANGE)
}

#[cold]
fn refuse_code(input: &mut Input<'_>, word: Span) -> Result<(), InputError> {
    let error = input.malformed(
        word.clone(),
        format!("{CODE_RANGE}, not {}", input.quote(word)),
    );
    input.refuse(error.help("add up 1 (west wall), 2 (north), 4 (east) and 8 (south)"))
}

#[cold]
fn wrong_width(
    input: &mut Input<'_>,
    size: Size,
    found: usize,
    due: usize,
    is_first: bool,
) -> Result<InputError, InputError> {
    let whole_line = 0..input.line().len();
    let other = size_ahead(input)?
        .filter(|ahead| is_first && ahead.columns == found && found < size.area());
    Ok(match other.map(|ahead| Size::new(found, ahead.rows + 1)) {
        Some(other) => input
            .malformed(whole_line, format!("rows of {found} codes, where a {size} maze has {}", size.columns))
            .help(format!("if the maze is {other}, pass --size {other}")),
        None => input.malformed(whole_line, format!("the line has {found} wall codes and should have {due}")).help(format!(
            "a {size} maze has {} codes: a row a line, all on one line, or one a line; for another size, pass --size",
            size.area()
        )),
    })
}

/// A further row means that the maze is taller than was assumed, so its answer would be wrong.
#[inline]
fn refuse_extra_row(input: &mut Input<'_>, size: Size) -> Result<(), InputError> {
    let is_row = |line: &[u8]| {
        line.len() >= 2 * size.columns - 1
            && Input::split(line).count() == size.columns
            && line.trim_ascii_start()[0].is_ascii_digit()
    };
    if size.columns <= 2 || input.peek_past_case(is_row) != Some(true) {
        return Ok(());
    }
    let taller = Size::new(
        size.columns,
        size.rows + size_ahead(input)?.map_or(1, |ahead| ahead.rows),
    );
    input.seek_word()?;
    let error = input.malformed(
        0..input.line().len(),
        format!("a further row, where a {size} maze has ended"),
    );
    Err(error.help(format!(
        "if the maze is {taller}, pass --size {taller}; if a new one begins here, give its start"
    )))
}

/// The size of the block of equally long rows that follows the current line, if there is one.
pub fn size_ahead(input: &mut Input<'_>) -> Result<Option<Size>, InputError> {
    let mut widths = Vec::new();
    input.peek_lines(|line, _| {
        widths.push(Input::split(line).count());
        widths[0] == widths[widths.len() - 1] && widths.len() <= 4096
    })?;
    let rows = widths
        .iter()
        .take_while(|&&width| width == widths[0])
        .count();
    Ok(widths
        .first()
        .filter(|&&columns| columns > 2)
        .map(|&columns| Size::new(columns, rows)))
}
