use std::{fmt::Display, str::FromStr};

use serde_json::{Value, json};
use wayout_core::{Cell, Limits, Outcome, Route, Size};

use crate::{Family, Input, InputError, Judge, Picture, Violation};

/// A maze problem. The implementing type holds the problem's own command-line flags, if it has any.
///
/// Whatever has a default can come later: every command works without it, but for `show`.
pub trait Problem: clap::Args + Default + Sync {
    /// One case. It displays in the judge's exact format, final line end included.
    type Maze: Clone + Display + Send + Sync + 'static;
    /// The answer to one case.
    type Answer: Answer;

    /// The name of the binary.
    const NAME: &'static str;
    /// The task in one sentence, for `--help`.
    const ABOUT: &'static str;
    /// The input and output formats with an example, for `--help`.
    const FORMAT: &'static str;
    /// The judge's limits and habits.
    const JUDGE: Judge;
    /// The largest maze that the reader takes.
    const MAX_SIZE: Size;
    /// The kinds of maze that `gen` and `stress` make. There must be at least one.
    const FAMILIES: &'static [Family<Self::Maze>];
    /// The limits that [`Problem::solve`] heeds, and so offers as flags.
    const LIMITS: &'static [Limit] = &[];
    /// Mazes of up to this many cells always take microseconds, so threads take them in batches.
    const QUICK_CELLS: usize = 0;

    /// A function that reads one file, a case a call.
    fn reader(&self) -> impl Reader<Self::Maze>;

    /// The shape of a maze.
    fn size(maze: &Self::Maze) -> Size;

    /// Finds the best answer; of several, the first in the problem's order.
    fn solve(&self, maze: Self::Maze, limits: &Limits) -> Outcome<Self::Answer>;

    /// Plays an answer under the rules, and says where it fails. One that works but is not the
    /// shortest passes: the harness compares lengths.
    fn replay(&self, maze: &Self::Maze, answer: &Self::Answer) -> Result<(), impl Display>;

    /// Solves, and adds a JSON object of whatever explains the answer, for `--json`.
    fn explain(&self, maze: Self::Maze, limits: &Limits) -> (Outcome<Self::Answer>, Value) {
        (self.solve(maze, limits), json!({}))
    }

    /// The judge's promises that a maze breaks, apart from its size and having an answer.
    fn violations(_maze: &Self::Maze) -> Vec<Violation> {
        Vec::new()
    }

    /// The line and column, from 0, at which a displayed maze has `cell`.
    fn locate(_maze: &Self::Maze, cell: Cell) -> (usize, usize) {
        (cell.row + 1, cell.column)
    }

    /// Mazes strictly simpler than this one, the boldest first. Those that the judge would not
    /// allow are passed over, so there is no need to check them.
    fn shrink(_maze: &Self::Maze) -> impl Iterator<Item = Self::Maze> {
        std::iter::empty()
    }

    /// Plays `answer` as far as it is legal. With no answer, draws the maze as it stands.
    fn draw(&self, _maze: &Self::Maze, _answer: Option<&Self::Answer>) -> Option<Picture> {
        None
    }
}

/// A function that returns the next case of an input, or `None` after the last.
pub trait Reader<M>: FnMut(&mut Input<'_>) -> Result<Option<M>, InputError> + Send {}

impl<M, F: FnMut(&mut Input<'_>) -> Result<Option<M>, InputError> + Send> Reader<M> for F {}

/// An answer. It displays and parses as the judge's text, without a final line end.
pub trait Answer: Display + FromStr<Err: Display> + PartialEq + Send + Sync {
    /// The number of moves.
    fn length(&self) -> usize;

    /// The value of `answer` in `--json` output.
    fn to_json(&self) -> Value {
        self.to_string().into()
    }
}

impl Answer for Route {
    fn length(&self) -> usize {
        self.len()
    }
}

/// A limit that a solver can work under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// `--time-limit` and Ctrl-C: the solver polls [`Limits::expired`].
    Time,
    /// `--memory-limit`: the solver's tables hold a [`Limits::reservation`].
    Memory,
}

/// A cell as all JSON output has it: `row` and `column`, counted from 1.
pub fn cell_json(cell: Cell) -> Value {
    json!({ "row": cell.row + 1, "column": cell.column + 1 })
}
