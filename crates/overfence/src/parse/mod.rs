//! Reading mazes: an optional header, then a drawing that is packed as it streams past.
//!
//! The top row names the [`dialect`]. A row in the judge's goes straight to [`pack`], and any other
//! is [`translate`]d first.

mod blanks;
mod dialect;
mod drawing;
mod pack;
mod padding;
mod translate;

use wayout_core::Size;
use wayout_input::{Input, InputError, Reader};

use self::{
    dialect::{Row, Style, row_with_posts},
    drawing::{Drawing, refuse_past_limits},
};
use crate::maze::{MAX_SIZE, Maze};

pub fn reader() -> impl Reader<Maze> {
    let mut last_style = None;
    move |input: &mut Input<'_>| {
        if !input.start_case_by(|input| is_drawing(input, last_style))? {
            return Ok(None);
        }
        let (maze, style) = read_maze(input)?;
        last_style = Some(style);
        Ok(Some(maze))
    }
}

/// Whether the current line, which looks like a title, is part of a drawing. A line of `#` is a rule
/// unless it could be a row of the last drawing, or of one that goes on below it.
fn is_drawing(input: &mut Input<'_>, last_style: Option<Style>) -> bool {
    match Style::of_top_row(input.line()) {
        Some(style) if style.dialect.has_blocks() => {
            let goes_on = |line: &[u8], blanks| match style.row(line) {
                Some(Row::Cells) => true,
                // The blank line is then a row with no fence.
                Some(Row::Posts) => blanks > 0 && Style::of_top_row(line) == Some(style),
                None => false,
            };
            last_style == Some(style)
                || !input.line().is_ascii()
                || matches!(input.peek_line(goes_on), Ok(Some(true)))
        }
        _ => row_with_posts(input.line()).is_some(),
    }
}

fn read_maze(input: &mut Input<'_>) -> Result<(Maze, Style), InputError> {
    if let Some(style) = Style::of_top_row(input.line()) {
        Ok((read_without_header(input, style)?, style))
    } else if row_with_posts(input.line()).is_some() {
        Err(no_top_row(input))
    } else {
        let drawing = read_with_header(input)?;
        let style = drawing.style;
        Ok((drawing.finish(input)?, style))
    }
}

fn read_without_header(input: &mut Input<'_>, style: Style) -> Result<Maze, InputError> {
    let mut drawing = Drawing::start(input, style)?;
    drawing.read_to_end(input)?;
    let maze = drawing.finish(input)?;
    let Size { columns, rows } = maze.size();
    input.note("header", input.case_line(), || {
        format!("no header; the drawing is {columns} by {rows}")
    });
    Ok(maze)
}

fn read_with_header(input: &mut Input<'_>) -> Result<Drawing, InputError> {
    let size = Size {
        columns: input.size("the width", 1..=MAX_SIZE.columns)?,
        rows: input.size("the height", 1..=MAX_SIZE.rows)?,
    };
    refuse_past_limits(input, size)?;
    if let Some(extra) = input.word_in_line() {
        return Err(if input.line()[extra.start] == b'+' {
            let error = input.malformed(
                extra,
                "the drawing is on the header's line: line breaks and runs of spaces were lost",
            );
            error
                .help("copy the maze again from the plain text, with each row on a line of its own")
        } else {
            input
                .malformed(extra, "the header goes on after `W H`")
                .help("leave only the width and the height on this line")
        });
    }
    if !input.seek_word()? {
        return Err(input.cut_off("before the drawing"));
    }
    let style = Style::of_top_row(input.line()).ok_or_else(|| no_top_row(input))?;

    let mut drawing = Drawing::start(input, style)?;
    if style.columns == size.columns {
        for _ in 0..size.rows {
            drawing.read_row(input, Some(size.rows))?;
        }
        if input.peek_past_case(|line| style.row(line)) != Some(Some(Row::Cells)) {
            return Ok(drawing);
        }
    }
    drawing.read_to_end(input)?;
    let drawn = drawing.size();
    let cause = format!(
        "the header says {} by {}, but the drawing is {} by {}",
        size.columns, size.rows, drawn.columns, drawn.rows
    );
    Err(input.malformed(0..input.line().len(), cause).help(format!(
        "the width comes first: if the drawing is whole, write `{} {}`",
        drawn.columns, drawn.rows
    )))
}

fn no_top_row(input: &Input<'_>) -> InputError {
    let error = input.malformed(0..input.line().len(), "the top row of a drawing is expected here");
    error.help("a drawing begins and ends with a row of posts, such as `+-+ +`")
}
