//! Reading mazes: an optional header, then a drawing that is packed as it streams past.

mod drawing;
mod pack;
mod padding;
mod style;

use wayout_core::Size;
use wayout_input::{Input, InputError, Reader, each_case};

use self::{
    drawing::{Drawing, refuse_past_limits},
    style::Row,
};
use crate::maze::{MAX_SIZE, Maze};

pub fn reader() -> impl Reader<Maze> {
    each_case(|line| Row::of(line).is_some(), read_maze)
}

fn read_maze(input: &mut Input<'_>) -> Result<Maze, InputError> {
    match Row::of(input.line()) {
        Some(Row::Posts) => read_without_header(input),
        Some(Row::Cells) => Err(no_top_row(input)),
        None => read_with_header(input)?.finish(input),
    }
}

fn read_without_header(input: &mut Input<'_>) -> Result<Maze, InputError> {
    let mut drawing = Drawing::start(input)?;
    drawing.read_to_end(input)?;
    let maze = drawing.finish(input)?;
    let Size { columns, rows } = maze.size();
    input.note("header", input.case_line(), || {
        format!("no header; the drawing is {columns} by {rows}")
    });
    Ok(maze)
}

fn read_with_header(input: &mut Input<'_>) -> Result<Drawing, InputError> {
    let size = Size::new(
        input.size("the width", 1..=MAX_SIZE.columns)?,
        input.size("the height", 1..=MAX_SIZE.rows)?,
    );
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
    } else if Row::of(input.line()) != Some(Row::Posts) {
        return Err(no_top_row(input));
    }

    let mut drawing = Drawing::start(input)?;
    if drawing.size().columns == size.columns {
        for _ in 0..size.rows {
            drawing.read_row(input, Some(size.rows))?;
        }
        if input.peek_past_case(Row::of) != Some(Some(Row::Cells)) {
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
    let error = input.malformed(
        0..input.line().len(),
        "the top row of a drawing is due here",
    );
    error.help("a drawing begins and ends with a row of posts, such as `+-+ +`")
}
