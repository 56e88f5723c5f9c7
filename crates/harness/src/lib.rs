//! What a maze problem is, and the commands that every problem gets.
//!
//! Most problems are a grid and a shortest path through some state. They declare a [`GridFormat`]
//! and a [`Judge`], and implement [`Rules`], or [`Computed`] if the answer is no walk. One with a reader or a solver of its own implements
//! [`Problem`] and hands itself to [`main`]. Either way it gets the commands `check`, `validate`,
//! `gen`, `pack`, `stress` and `show`, and three renderings of its [`Picture`].

mod commands;
mod judging;
mod problem;
mod rules;
mod system;
mod testing;

use std::{path::Path, process::ExitCode};

pub use problem::{
    Answer, Family, Judge, Limit, Problem, Score, Solvability, Ties, Violation, cell_json, parse,
};
pub use rules::{Computed, Cost, Moves, Rules};
pub use serde_json::{Value, json};
pub use wayout_format::{GridFormat, GridMaze, Terrain};
pub use wayout_input::{ErrorKind, Input, InputError, Likeness, Note, Reader, Span, each_case};
pub use wayout_picture::{Floor, Frame, Picture, Piece, PieceId, Spot};

/// Runs the command line of problem `P`. This is the whole of a problem's `main`.
pub fn main<P: Problem>() -> ExitCode {
    commands::run(&P::default()).into()
}

/// The whole of a test of `P`: panics unless the fixtures in `folder` pass, and the properties hold.
pub fn verify<P: Problem>(folder: impl AsRef<Path>) {
    testing::verify::or_panic(&P::default(), folder.as_ref());
}
