//! Judging: an outcome as the judge's text, a program's bytes as claims, and the verdict on each.

pub mod bytes;
pub mod claims;
pub mod output;
mod verdict;

use wayout_input::{Input, InputError, Note};

pub use self::{
    claims::{Claim, Unreadable},
    verdict::{Expectation, Referee, Verdict},
};
use crate::problem::{AnyMaze, AnyProblem};

/// The cases of an input, read in order to judge answers to them.
pub struct Loaded<'a> {
    pub mazes: Result<Vec<AnyMaze>, InputError>,
    /// What the reader guessed. It may explain a refusal too.
    pub notes: Vec<Note>,
    pub referee: Referee<'a>,
}

impl<'a> Loaded<'a> {
    /// Reads up to `most` cases.
    pub fn read(problem: &'a dyn AnyProblem, input: Input<'_>, most: usize) -> Self {
        let mut cases = problem.cases(input);
        let mazes = cases.by_ref().take(most).collect();
        let notes = cases.take_notes();
        let referee = Referee::new(problem).with_ties(Some(problem.ties(&notes)));
        Self { mazes, notes, referee }
    }
}
