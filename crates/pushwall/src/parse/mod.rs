//! Reading mazes until `0 0`.
//!
//! When line breaks do not show where a maze ends, one lost number shifts all that follows into
//! mazes that look valid. So such mazes are held back until the input proves to add up.

mod codes;

use std::collections::VecDeque;

use wayout_core::{Cell, Size};
use wayout_input::{ErrorKind, Input, InputError, Reader, Span};

use self::codes::{CodeLayout, CodesError, read_codes};
use crate::maze::{MAX_SIZE, Maze};

pub const TERMINATOR: &str = "0 0";

pub fn reader(size: Size) -> impl Reader<Maze> {
    let mut mazes = Mazes { size, ready: VecDeque::new(), refusal: None, has_ended: false };
    move |input: &mut Input<'_>| mazes.next(input)
}

struct Mazes {
    size: Size,
    ready: VecDeque<Maze>,
    /// The error to give once the mazes of `ready` have been handed over.
    refusal: Option<InputError>,
    has_ended: bool,
}

impl Mazes {
    fn next(&mut self, input: &mut Input<'_>) -> Result<Option<Maze>, InputError> {
        if self.ready.is_empty()
            && !self.has_ended
            && let Err(refusal) = self.read_until_sure(input)
        {
            let (error, intact) = match refusal {
                CodesError::BadCode(error) => (error, self.ready.len()),
                CodesError::OutOfStep(error) => (error, self.ready.len().saturating_sub(1)),
            };
            // A shift shows as one-sided walls or as the refusal, but may begin a maze earlier.
            let first_suspect = self.ready.iter().position(Maze::has_one_sided_walls);
            self.ready.truncate(first_suspect.map_or(intact, |suspect| suspect.saturating_sub(1)));
            self.refusal = Some(error);
            self.has_ended = true;
        }
        match self.ready.pop_front() {
            Some(maze) => Ok(Some(maze)),
            None => self.refusal.take().map_or(Ok(None), Err),
        }
    }

    /// Reads up to a maze whose end the line breaks confirm, or to the end of the input.
    fn read_until_sure(&mut self, input: &mut Input<'_>) -> Result<(), CodesError> {
        let size = self.size;
        loop {
            if !input.start_case(|_| false)? {
                self.has_ended = true;
                return Ok(self.refuse_doubtful_end(input)?);
            }
            size.check_within(MAX_SIZE)
                .map_err(|cause| input.error(ErrorKind::TooLarge, 0..0, cause.to_string()))?;
            let opens_line = input.rest().len() == input.line().len();
            let Some(start) = read_start(input, size)? else {
                self.has_ended = true;
                input.pass_terminator();
                return Ok(());
            };
            let (walls, layout) =
                read_codes(input, size, opens_line && input.case_line() == input.line_number())?;
            let maze = Maze { walls, start };
            if maze.has_one_sided_walls() {
                input.note("one-sided", input.case_line(), || {
                    let wall = maze
                        .walls
                        .one_sided_walls()
                        .next()
                        .map(|wall| wall.to_string())
                        .unwrap_or_default();
                    format!("{wall}; each cell's own code is used")
                });
            }
            // A last code of 0 may be half of the terminator.
            let ends_clearly = input.at_line_end()
                && maze.walls.values().last().is_some_and(|last| last.code() > 0);
            let is_sure = self.ready.is_empty()
                && (layout == CodeLayout::Rows || (layout == CodeLayout::OwnLines && ends_clearly));
            self.ready.push_back(maze);

            if is_sure {
                return Ok(());
            }
        }
    }

    /// Two last codes of 0 may be the terminator of a maze that is two codes short.
    fn refuse_doubtful_end(&self, input: &Input<'_>) -> Result<(), InputError> {
        if !input.is_terminated()
            && let Some([.., a, b]) = self.ready.back().map(|maze| maze.walls.values())
            && (a.code(), b.code()) == (0, 0)
        {
            let error = input.error(
                ErrorKind::CutOff,
                input.line_end(),
                "either two wall codes or the final `0 0` are missing",
            );
            return Err(error.help(format!(
                "give each maze {} codes, and end the input with `0 0`",
                self.size.area()
            )));
        }
        Ok(())
    }
}

/// The start cell, or `None` for the terminator.
fn read_start(input: &mut Input<'_>, size: Size) -> Result<Option<Cell>, InputError> {
    let (column, first) = read_coordinate(input, "the start's column")?;
    let line = input.line_number();
    let (row, second) = read_coordinate(input, "the start's row")?;
    if (column, row) == (0, 0) {
        return Ok(None);
    }
    let start = Cell::new(row.wrapping_sub(1), column.wrapping_sub(1));
    if size.contains(start) {
        return Ok(Some(start));
    }
    let span = if line == input.line_number() { first.start } else { second.start }..second.end;
    let (line, number, count) = if start.row >= size.rows {
        ("row", row, size.rows)
    } else {
        ("column", column, size.columns)
    };
    let number =
        if number == usize::MAX { "far past the last".to_owned() } else { number.to_string() };
    let error = input
        .malformed(span, format!("the start is outside the maze, in {line} {number} of {count}"));
    let hint = match codes::size_ahead(input)? {
        Some(found) if found != size => {
            format!("the rows below make a {found} maze: pass --size {found}")
        }
        _ => "the column comes first and then the row, both counted from 1".to_owned(),
    };
    input.refuse(error.help(hint))?;
    Ok(Some(Cell::new(0, 0)))
}

#[inline]
fn read_coordinate(input: &mut Input<'_>, name: &str) -> Result<(usize, Span), InputError> {
    let span = input.word()?.ok_or_else(|| {
        input.cut_off(format_args!("before {name}, so a number is missing above"))
    })?;
    let value = input.digits(span.clone()).ok_or_else(|| {
        let cause = format!(
            "{name} is expected here, and {} is not a whole number",
            input.quote(span.clone())
        );
        input
            .malformed(span.clone(), cause)
            .help("a maze begins with its start: the column, then the row")
    })?;
    Ok((value, span))
}
