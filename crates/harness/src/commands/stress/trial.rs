//! One input put to the program, and what went wrong.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bytesize::ByteSize;
use rayon::prelude::*;
use wayout_core::Limits;

use crate::{
    judging::{Claim, Expectation, Referee, Verdict, bytes, claims, output},
    problem::{AnyMaze, AnyProblem, Overflow, Ties},
    system::meter::{Peak, Usage},
    system::program::{Program, Run, Symptom},
    system::{Failure, counted, orphans},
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
    pub saved: Option<Saved>,
}

/// A file that is sent as it is.
#[derive(Clone)]
pub struct Saved {
    pub bytes: Vec<u8>,
    /// The rule for ties of the judge whose format it has.
    pub ties: Ties,
}

impl TestInput {
    /// The very bytes that the program is sent.
    pub fn text(&self, problem: &dyn AnyProblem) -> Vec<u8> {
        let text = match &self.saved {
            Some(saved) => saved.bytes.clone(),
            None => problem.file(&self.mazes).to_string().into(),
        };
        if self.line_ends == LineEnds::Unix || text.contains(&b'\r') {
            return text;
        }
        text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
    }

    /// Whether it differs from the judge's format in more than white space.
    pub fn is_retyped(&self, problem: &dyn AnyProblem) -> bool {
        let exact = problem.file(&self.mazes).to_string();
        let text = self.text(problem);
        String::from_utf8_lossy(&text).split_ascii_whitespace().ne(exact.split_ascii_whitespace())
    }

    pub fn with_mazes(&self, mazes: Vec<AnyMaze>) -> Self {
        Self { mazes, line_ends: self.line_ends, saved: None }
    }

    pub fn cells(&self) -> usize {
        self.mazes.iter().map(|maze| maze.size.area()).sum()
    }
}

/// One input put to the program. It is a failure if its run has a symptom.
pub struct Attempt {
    pub input: TestInput,
    pub run: Run,
    /// The failure in words.
    pub reason: String,
    /// The index of the case to blame, if that is known.
    pub case: Option<usize>,
    /// For a wrong answer, what the program said of that case.
    pub claim: Option<Claim>,
}

impl Attempt {
    pub fn has(&self, symptom: Symptom) -> bool {
        self.run.symptom == Some(symptom)
    }

    pub fn has_failed(&self) -> bool {
        self.run.symptom.is_some()
    }
}

/// What the runs that passed had to show.
#[derive(Default)]
pub struct Record {
    pub passed: usize,
    slowest: Usage,
    peak: Peak,
    saw_other_tie: bool,
    saw_loose_spacing: bool,
    unproven_cases: usize,
    passing_time_outs: usize,
}

impl Record {
    pub fn extremes(&self) -> String {
        let slowest = format!("Slowest run: {}.", self.slowest.times());
        let Peak { least, most } = self.peak;
        if least == most { format!("{slowest} Peak memory: {}.", ByteSize(most)) } else { slowest }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.saw_other_tie {
            notes.push("note: some accepted answers are shortest but not first in order; --ties first would reject them".into());
        }
        if self.saw_loose_spacing {
            notes.push("note: the output is right only because white space at the end of a line or of the whole is forgiven; USACO refuses that".into());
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
    pub referee: Referee<'a>,
    pub time_limit: Duration,
    /// For our own searches. They expire when the user interrupts.
    pub limits: Limits,
    record: Mutex<Record>,
}

impl<'a> Trial<'a> {
    pub fn new(
        referee: Referee<'a>,
        program: Program<'a>,
        time_limit: Duration,
        limits: Limits,
    ) -> Self {
        Self {
            problem: referee.problem,
            program,
            referee,
            time_limit,
            limits,
            record: Mutex::default(),
        }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn expected(&self, maze: &AnyMaze) -> Result<Expectation, Overflow> {
        self.problem.solve(maze.clone(), &self.limits)
    }

    /// Runs, in parallel, the input that `input_of` makes of each item, if it makes one. A time-out
    /// among them has yet to pass [`Trial::confirm`].
    pub fn run_together<T: Sync>(
        &self,
        items: &[T],
        time_limit: Duration,
        input_of: &(dyn Fn(&T) -> Result<Option<TestInput>, Failure> + Sync),
    ) -> Result<Vec<Option<Attempt>>, Failure> {
        let run = |item| match input_of(item) {
            Ok(Some(input)) if self.problem.reads_back(&input.mazes) => {
                self.run(input, time_limit).map(Some)
            }
            // What has been found before an interrupt is still reported.
            Ok(_) | Err(Failure::Interrupted) => Ok(None),
            Err(failure) => Err(failure),
        };
        let attempts: Vec<_> = items.par_iter().with_max_len(1).map(run).collect();
        orphans::reap_the_dead();
        attempts.into_iter().collect()
    }

    /// Runs one input while nothing else of ours is running.
    pub fn run_alone(&self, input: TestInput) -> Result<Attempt, Failure> {
        self.confirm(self.run(input, self.time_limit)?)
    }

    /// A time-out counts only if it repeats alone: a cold start or a busy machine can cause one.
    pub fn confirm(&self, mut attempt: Attempt) -> Result<Attempt, Failure> {
        if attempt.has(Symptom::TimeOut) {
            attempt = self.run(attempt.input, self.time_limit)?;
            if !attempt.has_failed() && !self.limits.expired() {
                self.record().passing_time_outs += 1;
            }
        }
        orphans::reap_the_dead();
        Ok(attempt)
    }

    /// An interrupted run finds nothing.
    fn run(&self, input: TestInput, time_limit: Duration) -> Result<Attempt, Failure> {
        let most_output = bytes::most(&input.mazes) as u64;
        let run = self.program.run(&input.text(self.problem), time_limit, most_output)?;
        let mut attempt = Attempt { input, run, reason: String::new(), case: None, claim: None };
        let usage = attempt.run.usage;
        if self.limits.expired() {
            attempt.run.symptom = None;
            return Ok(attempt);
        }
        attempt.reason = match attempt.run.symptom {
            Some(Symptom::TimeOut) => format!("time-out: still running after {}", usage.times()),
            Some(Symptom::OutOfMemory { limit }) => {
                format!("memory limit: it held more than {}", ByteSize(limit))
            }
            Some(Symptom::Sanitizer) => "sanitizer: it reported a fault".into(),
            Some(Symptom::EndlessOutput) => "endless output: it wrote megabytes".into(),
            Some(Symptom::Crash(status)) => format!("crash: {status}"),
            _ => match self.judge_output(&mut attempt)? {
                Some((symptom, reason)) => {
                    attempt.run.symptom = Some(symptom);
                    format!("wrong answer: {reason}")
                }
                None => String::new(),
            },
        };
        Ok(attempt)
    }

    /// What is wrong with the output of a run that went well, if anything is.
    fn judge_output(&self, attempt: &mut Attempt) -> Result<Option<(Symptom, String)>, Overflow> {
        let Some(printed) = &attempt.run.output else {
            return Ok(Some((Symptom::UnreadableOutput, "it wrote no output file".into())));
        };
        let mut claims = match claims::read(self.problem, &attempt.input.mazes, printed) {
            Ok(claims) => claims,
            Err(cause) => {
                return Ok(Some((
                    Symptom::UnreadableOutput,
                    format!("unreadable output: {cause}"),
                )));
            }
        };
        let Some((index, reason)) = self.first_wrong(&attempt.input, &claims)? else {
            let outcomes: Vec<_> = claims.into_iter().map(Claim::into_outcome).collect();
            let exact = output::text(&self.problem.judge(), &outcomes);
            self.record().saw_loose_spacing |=
                String::from_utf8_lossy(printed).replace("\r\n", "\n") != exact;
            self.note_a_pass(attempt.run.usage);
            return Ok(None);
        };
        (attempt.case, attempt.claim) = (Some(index), Some(claims.swap_remove(index)));
        Ok(Some((Symptom::WrongAnswer, format!("case {}: {reason}", index + 1))))
    }

    /// The index of the first wrong claim, and what is wrong with it.
    fn first_wrong(
        &self,
        input: &TestInput,
        claims: &[Claim],
    ) -> Result<Option<(usize, String)>, Overflow> {
        let referee = self.referee.with_ties(input.saved.as_ref().map(|saved| saved.ties));
        for (index, (maze, claim)) in input.mazes.iter().zip(claims).enumerate() {
            match referee.judge(maze, claim, &self.expected(maze)?) {
                Verdict::Right => {}
                Verdict::OtherTie(_) => self.record().saw_other_tie = true,
                Verdict::Unproven(_) => self.record().unproven_cases += 1,
                Verdict::Wrong(reason) => return Ok(Some((index, reason))),
                Verdict::Better(reason) => {
                    let reason = format!("the fault is our solver's, not the program's: {reason}");
                    return Ok(Some((index, reason)));
                }
            }
        }
        Ok(None)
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
