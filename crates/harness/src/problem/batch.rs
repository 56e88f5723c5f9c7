//! Cases read a batch at a time, for solving.
//!
//! The mazes of a batch keep their type. An [`AnyMaze`](super::AnyMaze) for each would add a fifth to
//! the time of small ones.

use std::vec;

use wayout_core::{Limits, Outcome};
use wayout_input::{Cases, InputError, Note};

use crate::problem::{AnyAnswer, Explained, Overflow};

/// How many quick cases a batch has at most.
const QUICK_CASES: usize = 1024;

/// One slow case, or some quick ones that were at hand.
pub struct Batch<'a> {
    pub first_case: usize,
    pub mazes: Box<dyn Mazes + 'a>,
    pub notes: Vec<Note>,
    /// What came after the mazes.
    pub error: Option<InputError>,
    pub is_last: bool,
}

/// Each call takes the next maze, if one is left.
pub trait Mazes {
    fn solve_next(&mut self, limits: &Limits) -> Option<Result<Outcome<AnyAnswer>, Overflow>>;
    fn explain_next(&mut self, limits: &Limits) -> Option<Result<Explained, Overflow>>;
}

pub struct Batches<'a, P, M> {
    problem: &'a P,
    cases: Cases<'a, M>,
    is_quick: fn(&M) -> bool,
    /// A slow case that was read behind quick ones, whose answers must not wait for it.
    put_back: Option<M>,
    has_ended: bool,
}

impl<'a, P, M> Batches<'a, P, M> {
    pub fn new(problem: &'a P, cases: Cases<'a, M>, is_quick: fn(&M) -> bool) -> Self {
        Self { problem, cases, is_quick, put_back: None, has_ended: false }
    }
}

impl<'a, P, M: 'a> Iterator for Batches<'a, P, M>
where
    (&'a P, vec::IntoIter<M>): Mazes,
{
    type Item = Batch<'a>;

    fn next(&mut self) -> Option<Batch<'a>> {
        if self.has_ended {
            return None;
        }
        let mut mazes = Vec::from_iter(self.put_back.take());
        let first_case = self.cases.cases_read() + 1 - mazes.len();
        let is_quick = self.is_quick;
        let mut error = None;
        while mazes.last().is_none_or(|last| {
            is_quick(last) && mazes.len() < QUICK_CASES && self.cases.has_more_at_hand()
        }) {
            match self.cases.next() {
                Some(Ok(maze)) if mazes.is_empty() || is_quick(&maze) => mazes.push(maze),
                Some(Ok(maze)) => {
                    self.put_back = Some(maze);
                    break;
                }
                end => {
                    self.has_ended = true;
                    error = end.and_then(Result::err);
                    break;
                }
            }
        }
        Some(Batch {
            first_case,
            mazes: Box::new((self.problem, mazes.into_iter())),
            notes: self.cases.take_notes(),
            error,
            is_last: self.has_ended,
        })
    }
}
