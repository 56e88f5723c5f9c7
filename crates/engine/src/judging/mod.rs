//! The checker and the validator: reading someone's output, judging its answers, and comparing an input
//! with the judge's exact format.

pub mod answers;
pub mod bytes;
mod checker;
mod lines;
pub mod output;
mod validator;

use wayout_input::{Input, InputError, Note};

pub use self::{
    answers::Unreadable,
    checker::{Checker, Verdict},
    validator::{ValidatedCase, Validation},
};
use crate::problem::{Maze, Problem, Ties};

/// The cases of an input, read in order to judge answers to them.
pub struct Loaded<'a> {
    pub mazes: Result<Vec<Maze>, InputError>,
    /// What the reader skipped or assumed. It may explain a refusal too.
    pub notes: Vec<Note>,
    pub checker: Checker<'a>,
}

impl<'a> Loaded<'a> {
    /// Reads up to `most` cases. Unless `ties` are given, they are judged as the input's judge does.
    pub fn read(problem: &'a Problem, input: Input<'_>, most: usize, ties: Option<Ties>) -> Self {
        let mut cases = problem.cases(input);
        let mazes = cases.by_ref().take(most).collect();
        let notes = cases.take_notes();
        let checker = Checker::new(problem, ties.or(problem.solver.ties(&notes)));
        Self { mazes, notes, checker }
    }
}
