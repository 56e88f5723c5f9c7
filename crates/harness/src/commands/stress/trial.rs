//! One input put to the program, and what went wrong.

use std::{io, process::ExitStatus, sync::OnceLock, time::Duration};

use wayout_core::Limits;

use super::program::{Ending, Program};
use crate::{
    Input, Problem, Ties,
    verdict::{Claim, Verdict, read_claims},
};

/// The way a program fails. Shrinking keeps it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    WrongAnswer,
    UnreadableOutput,
    Crash(ExitStatus),
    TimeOut,
    EndlessOutput,
}

/// An input that the program fails.
pub struct Finding<P: Problem> {
    pub mazes: Vec<P::Maze>,
    pub symptom: Symptom,
    pub reason: String,
    /// What it printed: its output, or after a crash the end of its standard error.
    pub printed: Vec<u8>,
    /// For a wrong answer, the index of the case and what the program said.
    pub wrong_claim: Option<(usize, Claim<P::Answer>)>,
}

pub struct Trial<'a, P> {
    pub problem: P,
    pub program: Program<'a>,
    pub ties: Ties,
    /// Set once an answer was accepted that is not the first in order.
    pub saw_other_tie: OnceLock<()>,
}

impl<P: Problem> Trial<'_, P> {
    pub fn expected(&self, maze: &P::Maze) -> Claim<P::Answer> {
        Claim::proven(self.problem.solve(maze.clone(), &Limits::default()))
            .expect("a search without limits finishes")
    }

    /// Runs the program on a file of `mazes`. An interrupted run finds nothing.
    pub fn run(&self, mazes: Vec<P::Maze>, time_limit: Duration) -> io::Result<Option<Finding<P>>> {
        let (mut printed, mut wrong_claim) = (Vec::new(), None);
        let (symptom, reason) = match self.program.run(&P::JUDGE.file(&mazes), time_limit)? {
            Ending::Interrupted => return Ok(None),
            Ending::TimedOut => {
                (Symptom::TimeOut, format!("time-out: still running after {time_limit:?}"))
            }
            Ending::EndlessOutput => {
                (Symptom::EndlessOutput, "endless output: it wrote megabytes".into())
            }
            Ending::Crashed { status, last_errors } => {
                printed = last_errors;
                (Symptom::Crash(status), format!("crash: {status}"))
            }
            Ending::Finished(None) => {
                (Symptom::UnreadableOutput, "wrong answer: it wrote no output file".into())
            }
            Ending::Finished(Some(output)) => {
                printed = output;
                match read_claims(&self.problem, &mazes, Input::new("output", &printed[..])) {
                    Err(cause) => (
                        Symptom::UnreadableOutput,
                        format!("wrong answer: unreadable output: {cause}"),
                    ),
                    Ok(claims) => {
                        let Some((index, claim, reason)) = self.first_wrong(&mazes, claims) else {
                            return Ok(None);
                        };
                        wrong_claim = Some((index, claim));
                        (
                            Symptom::WrongAnswer,
                            format!("wrong answer: case {}: {reason}", index + 1),
                        )
                    }
                }
            }
        };
        Ok(Some(Finding { mazes, symptom, reason, printed, wrong_claim }))
    }

    fn first_wrong(
        &self,
        mazes: &[P::Maze],
        claims: Vec<Claim<P::Answer>>,
    ) -> Option<(usize, Claim<P::Answer>, String)> {
        mazes.iter().zip(claims).enumerate().find_map(|(index, (maze, claim))| {
            let verdict = Verdict::of(&self.problem, maze, &self.expected(maze), &claim);
            if matches!(verdict, Verdict::NotFirst(_)) && self.ties == Ties::Any {
                self.saw_other_tie.get_or_init(|| ());
            }
            verdict.objection(self.ties).map(|reason| (index, claim, reason.to_owned()))
        })
    }
}
