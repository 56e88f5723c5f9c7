//! The cases of an input with our own outcomes, each searched for at most once.

use std::cell::OnceCell;

use wayout_core::{Limits, Outcome};

use crate::problem::{AnyMaze, AnyProblem, Detail, Error, Solution};

pub struct AnswerKey<'a> {
    pub problem: &'a AnyProblem,
    pub mazes: Vec<AnyMaze>,
    /// The limits of the searches that reading and judging an output need.
    pub limits: &'a Limits,
    outcomes: Vec<OnceCell<Outcome<Solution>>>,
}

impl<'a> AnswerKey<'a> {
    /// A key that solves a maze when its outcome is first needed.
    pub fn unsolved(problem: &'a AnyProblem, mazes: Vec<AnyMaze>, limits: &'a Limits) -> Self {
        Self { problem, outcomes: vec![OnceCell::new(); mazes.len()], mazes, limits }
    }

    /// A key whose outcomes are all known.
    pub fn solved(
        problem: &'a AnyProblem,
        cases: impl IntoIterator<Item = (AnyMaze, Outcome<Solution>)>,
        limits: &'a Limits,
    ) -> Self {
        let (mazes, outcomes) =
            cases.into_iter().map(|(maze, outcome)| (maze, OnceCell::from(outcome))).unzip();
        Self { problem, mazes, limits, outcomes }
    }

    /// Our outcome for the case at `index`.
    pub fn outcome(&self, index: usize) -> Result<&Outcome<Solution>, Error> {
        self.outcome_within(index, self.limits)
    }

    /// Our outcome for the case at `index`. If it is not known yet, the search has these `limits`.
    pub fn outcome_within(
        &self,
        index: usize,
        limits: &Limits,
    ) -> Result<&Outcome<Solution>, Error> {
        if let Some(known) = self.outcomes[index].get() {
            return Ok(known);
        }
        let outcome = self.problem.solve(&self.mazes[index], Detail::Answer, limits)?;
        Ok(self.outcomes[index].get_or_init(|| outcome))
    }
}
