//! The cases of an input, one by one, and whether the judge would allow them.

use std::time::Duration;

use wayout_core::{Limits, Outcome};

use crate::{ErrorKind, Input, InputError, Problem, Reader, Violation, judge::Shape};

/// Reads every case of `text`, as forgivingly as the command line does.
pub fn parse<P: Problem>(problem: &P, text: impl AsRef<[u8]>) -> Result<Vec<P::Maze>, InputError> {
    Cases::new(Input::new("input", text.as_ref()), problem.reader()).read_all()
}

/// An input and the reader of its cases. An input with neither a case nor a terminator is an error.
pub(crate) struct Cases<'a, R> {
    pub input: Input<'a>,
    reader: R,
    count: usize,
}

impl<'a, R> Cases<'a, R> {
    pub fn new(input: Input<'a>, reader: R) -> Self {
        Self { input, reader, count: 0 }
    }

    /// How many cases have been read.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn read<M>(&mut self) -> Result<Option<M>, InputError>
    where
        R: Reader<M>,
    {
        let maze = (self.reader)(&mut self.input)?;
        if maze.is_none() && self.input.case_line() == 0 {
            let error = self.input.error(
                ErrorKind::Empty,
                self.input.line_end(),
                "the input holds no maze or board",
            );
            return Err(error.help("check that this is the right file; --help shows the format"));
        }
        self.count += usize::from(maze.is_some());
        Ok(maze)
    }

    pub fn read_all<M>(&mut self) -> Result<Vec<M>, InputError>
    where
        R: Reader<M>,
    {
        std::iter::from_fn(|| self.read().transpose()).collect()
    }
}

/// Every limit and promise of the judge that `maze` breaks.
pub(crate) fn violations<P: Problem>(maze: &P::Maze) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut limits = Limits::default();
    let (size, largest) = (P::size(maze), P::JUDGE.largest);
    if !P::JUDGE.allows(size) {
        let bound = if P::JUDGE.shape == Shape::Fixed { "size is" } else { "limit is" };
        found.push(Violation::new(
            None,
            format!("the size is {size}; the judge's {bound} {largest}"),
        ));
        limits = limits.with_time(Duration::ZERO);
    }
    found.extend(P::violations(maze));
    if let Outcome::Impossible(reason) = P::default().solve(maze.clone(), &limits) {
        found
            .push(Violation::new(reason.cell(), format!("{reason}; the judge promises an answer")));
    }
    found
}
