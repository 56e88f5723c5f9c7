//! Reading an input in order to judge answers to it.

use wayout_input::{Input, InputError, Note};

use super::Checker;
use crate::problem::{AnyMaze, AnyProblem, Ties};

/// The cases of an input, and the checker that suits it.
pub struct Loaded<'a> {
    pub mazes: Result<Vec<AnyMaze>, InputError>,
    /// What the reader skipped or assumed. The notes may explain a refusal too.
    pub notes: Vec<Note>,
    pub checker: Checker<'a>,
}

impl<'a> Loaded<'a> {
    /// Reads up to `most` cases. Unless `ties` are given, they are judged as the input's judge does.
    pub fn read(
        problem: &'a AnyProblem,
        input: Input<'_>,
        most: usize,
        ties: Option<Ties>,
    ) -> Self {
        let mut cases = problem.cases(input);
        let mazes = cases.by_ref().take(most).collect();
        let notes = cases.take_notes();
        let checker = Checker::new(problem, ties.or(problem.syntax.ties(&notes)));
        Self { mazes, notes, checker }
    }
}
