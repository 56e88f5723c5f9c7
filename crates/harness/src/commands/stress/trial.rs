//! One input put to the program, and what went wrong.

use std::{
    io,
    process::ExitStatus,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bytesize::ByteSize;
use rayon::prelude::*;
use wayout_core::Limits;

use super::{
    meter::{Peak, Usage},
    orphans,
    program::{Ending, Program, Run},
};
use crate::{
    erased::{AnyMaze, AnyProblem},
    judge::Ties,
    mazes,
    output::{self, Claim},
    verdict::{Expectation, Referee, Verdict},
    wording::counted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    Unix,
    Windows,
}

#[derive(Clone)]
pub struct TestInput {
    pub mazes: Vec<AnyMaze>,
    pub line_ends: LineEnds,
}

impl TestInput {
    /// The very bytes that the program is sent.
    pub fn text(&self, problem: &dyn AnyProblem) -> String {
        let text = mazes::file(problem, &self.mazes).to_string();
        match self.line_ends {
            LineEnds::Unix => text,
            LineEnds::Windows => text.replace('\n', "\r\n"),
        }
    }

    pub fn with_mazes(&self, mazes: Vec<AnyMaze>) -> Self {
        Self { mazes, line_ends: self.line_ends }
    }

    pub fn cells(&self) -> usize {
        self.mazes.iter().map(|maze| maze.size.area()).sum()
    }
}

/// The way a program fails. Shrinking keeps it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    WrongAnswer,
    UnreadableOutput,
    Crash(ExitStatus),
    TimeOut,
    OutOfMemory,
    EndlessOutput,
}

/// An input that the program fails.
pub struct Finding {
    pub input: TestInput,
    pub run: Run,
    pub symptom: Symptom,
    pub reason: String,
    /// The index of the case to blame, if that is known.
    pub case: Option<usize>,
    /// For a wrong answer, what the program said of that case.
    pub claim: Option<Claim>,
}

/// What the runs that passed had to show.
#[derive(Default)]
pub struct Record {
    pub passed: usize,
    slowest: Usage,
    peak: Peak,
    saw_other_tie: bool,
    unproven_cases: usize,
    passing_time_outs: usize,
}

impl Record {
    pub fn extremes(&self) -> String {
        format!("Slowest run: {}. Peak memory: {}.", self.slowest.times(), self.peak)
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.saw_other_tie {
            notes.push("note: some accepted answers are shortest but not first in order; --ties first would reject them".into());
        }
        if self.passing_time_outs > 0 {
            let count = counted(self.passing_time_outs, "time-out");
            notes.push(format!("note: {count} did not repeat when run alone, and did not count"));
        }
        if self.unproven_cases > 0 {
            let count = counted(self.unproven_cases, "answer");
            notes.push(format!("note: our own search stopped before it could confirm {count}"));
        }
        notes
    }
}

pub struct Trial<'a> {
    pub problem: &'a dyn AnyProblem,
    pub program: Program<'a>,
    ties: Ties,
    pub time_limit: Duration,
    /// For our own searches. They expire when the user interrupts.
    pub limits: Limits,
    record: Mutex<Record>,
}

impl<'a> Trial<'a> {
    pub fn new(
        problem: &'a dyn AnyProblem,
        program: Program<'a>,
        ties: Ties,
        time_limit: Duration,
        limits: Limits,
    ) -> Self {
        Self { problem, program, ties, time_limit, limits, record: Mutex::default() }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn expected(&self, maze: &AnyMaze) -> Expectation {
        self.problem.solve(maze.clone(), &self.limits)
    }

    /// Runs, in parallel, the input that `input_of` makes of each item, if it makes one. A time-out
    /// among the findings has yet to pass [`Trial::confirm`].
    pub fn run_together<T: Sync>(
        &self,
        items: &[T],
        time_limit: Duration,
        input_of: &(dyn Fn(&T) -> Option<TestInput> + Sync),
    ) -> io::Result<Vec<Option<Finding>>> {
        let run = |item| match input_of(item) {
            Some(input) => Ok(self.run(&input, time_limit)?.0),
            None => Ok(None),
        };
        let findings: Vec<_> = items.par_iter().with_max_len(1).map(run).collect();
        orphans::reap_the_dead();
        findings.into_iter().collect()
    }

    /// Runs one input while nothing else of ours is running, and confirms what it finds.
    pub fn run_alone(&self, input: &TestInput) -> io::Result<(Option<Finding>, Usage)> {
        let (mut finding, mut usage) = self.run(input, self.time_limit)?;
        if finding.as_ref().is_some_and(|finding| finding.symptom == Symptom::TimeOut) {
            (finding, usage) = self.run_again(input)?;
        }
        orphans::reap_the_dead();
        Ok((finding, usage))
    }

    /// A time-out counts only if it repeats alone: a cold start or a busy machine can cause one.
    pub fn confirm(&self, finding: Finding) -> io::Result<Option<Finding>> {
        if finding.symptom == Symptom::TimeOut {
            Ok(self.run_again(&finding.input)?.0)
        } else {
            Ok(Some(finding))
        }
    }

    fn run_again(&self, input: &TestInput) -> io::Result<(Option<Finding>, Usage)> {
        let (finding, usage) = self.run(input, self.time_limit)?;
        if finding.is_none() && !self.limits.expired() {
            self.record().passing_time_outs += 1;
        }
        Ok((finding, usage))
    }

    /// An interrupted run finds nothing.
    fn run(&self, input: &TestInput, time_limit: Duration) -> io::Result<(Option<Finding>, Usage)> {
        let most_output = output::most_bytes(&input.mazes) as u64;
        let run = self.program.run(&input.text(self.problem), time_limit, most_output)?;
        let usage = run.usage;
        let (mut case, mut claim) = (None, None);
        let (symptom, reason) = match (run.ending, &run.output) {
            (Ending::Interrupted, _) => return Ok((None, usage)),
            (Ending::TimedOut, _) => {
                (Symptom::TimeOut, format!("time-out: still running after {}", usage.times()))
            }
            (Ending::OutOfMemory { limit }, _) => {
                let limit = ByteSize(limit).display().si();
                (
                    Symptom::OutOfMemory,
                    format!("memory limit: it held {}, and may hold {limit}", usage.peak),
                )
            }
            (Ending::EndlessOutput, _) => {
                (Symptom::EndlessOutput, "endless output: it wrote megabytes".into())
            }
            (Ending::Crashed(status), _) => (Symptom::Crash(status), format!("crash: {status}")),
            (Ending::Finished, None) => {
                (Symptom::UnreadableOutput, "wrong answer: it wrote no output file".into())
            }
            (Ending::Finished, Some(printed)) => {
                match output::read_claims(self.problem, &input.mazes, &mut &printed[..]) {
                    Err(cause) => (
                        Symptom::UnreadableOutput,
                        format!("wrong answer: unreadable output: {cause}"),
                    ),
                    Ok(mut claims) => {
                        let Some((index, reason)) = self.first_wrong(&input.mazes, &claims) else {
                            self.note_a_pass(usage);
                            return Ok((None, usage));
                        };
                        (case, claim) = (Some(index), Some(claims.swap_remove(index)));
                        (
                            Symptom::WrongAnswer,
                            format!("wrong answer: case {}: {reason}", index + 1),
                        )
                    }
                }
            }
        };
        Ok((Some(Finding { input: input.clone(), run, symptom, reason, case, claim }), usage))
    }

    /// The index of the first wrong claim, and what is wrong with it.
    fn first_wrong(&self, mazes: &[AnyMaze], claims: &[Claim]) -> Option<(usize, String)> {
        for (index, (maze, claim)) in mazes.iter().zip(claims).enumerate() {
            let referee = Referee { problem: self.problem, maze, ties: self.ties };
            match referee.judge(claim, &self.expected(maze)) {
                Verdict::Right => {}
                Verdict::OtherTie(_) => self.record().saw_other_tie = true,
                Verdict::Unproven(_) => self.record().unproven_cases += 1,
                Verdict::Wrong(reason) => return Some((index, reason)),
                Verdict::Better(reason) => {
                    return Some((
                        index,
                        format!("the fault is our solver's, not the program's: {reason}"),
                    ));
                }
            }
        }
        None
    }

    fn note_a_pass(&self, usage: Usage) {
        let mut record = self.record();
        record.passed += 1;
        record.peak = record.peak.greater(usage.peak);
        if usage.wall > record.slowest.wall {
            record.slowest = usage;
        }
    }
}
