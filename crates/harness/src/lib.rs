//! What a maze problem is, and the commands that every problem gets.
//!
//! Most problems are a grid and a shortest path through some state. They declare a [`GridFormat`]
//! and a [`Judge`], and implement [`Rules`]. One with a reader or a solver of its own implements
//! [`Problem`] and hands itself to [`main`]. Either way it gets the commands `check`, `validate`,
//! `gen`, `pack`, `stress` and `show`, and three renderings of its [`Picture`].

mod answer;
mod commands;
mod erased;
mod exit;
mod family;
mod files;
mod interrupts;
mod judge;
mod mazes;
mod output;
mod problem;
mod rules;
mod shell;
mod terminal;
mod verdict;
mod wording;

use std::process::ExitCode;

pub use answer::{Answer, Score, cell_json};
pub use family::Family;
pub use judge::{Judge, Ties, Violation};
pub use problem::{Limit, Problem, Solvability, parse};
pub use rules::{Cost, Moves, Rules};
pub use serde_json::{Value, json};
pub use wayout_format::{GridFormat, GridMaze, Terrain};
pub use wayout_input::{ErrorKind, Input, InputError, Likeness, Note, Reader, Span, each_case};
pub use wayout_picture::{Floor, Frame, Picture, Piece, PieceId, Spot};

/// Runs the command line of problem `P`. This is the whole of a problem's `main`.
pub fn main<P: Problem>() -> ExitCode {
    commands::run(&P::default()).into()
}
