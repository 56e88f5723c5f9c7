//! One input put to the program, and what went wrong.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use bytesize::ByteSize;
use wayout_core::Limits;
use wayout_engine::{
    judging::{Checker, Verdict, answers, bytes, output},
    problem::{Error, GivenAnswer, Maze, Problem, Ties},
    wording::counted,
};

use crate::generation::Case;
use crate::parallel;
use crate::system::{
    Failure,
    meter::{Peak, Usage},
    orphans,
    program::{Program, Run, Symptom},
};

/// A run that is repeated alone may take so many times its limit, if it spends the rest waiting for a core.
const MOST_STRETCH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineEnds {
    Unix,
    Windows,
}

#[derive(Clone)]
pub struct TestInput {
    pub cases: Vec<Case>,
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
    pub fn text(&self, problem: &Problem) -> Vec<u8> {
        let text = match &self.saved {
            Some(saved) => saved.bytes.clone(),
            None => problem.file(&self.mazes()).into(),
        };
        if self.line_ends == LineEnds::Unix || text.contains(&b'\r') {
            return text;
        }
        text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
    }

    /// Whether it differs from the judge's format in more than white space.
    pub fn is_retyped(&self, problem: &Problem) -> bool {
        let exact = problem.file(&self.mazes());
        let text = self.text(problem);
        String::from_utf8_lossy(&text).split_ascii_whitespace().ne(exact.split_ascii_whitespace())
    }

    pub fn mazes(&self) -> Vec<Maze> {
        self.cases.iter().map(|case| case.maze.clone()).collect()
    }

    pub fn with_cases(&self, cases: Vec<Case>) -> Self {
        Self { cases, line_ends: self.line_ends, saved: None }
    }

    pub fn cells(&self) -> usize {
        self.cases.iter().map(|case| case.maze.size.area()).sum()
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
    pub given: Option<GivenAnswer>,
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
        notes
    }
}

/// Runs the program under test, and judges what it does.
pub struct Runner<'a> {
    pub problem: &'a Problem,
    pub program: Program<'a>,
    pub ties: Option<Ties>,
    pub time_limit: Duration,
    pub threads: usize,
    /// For our own searches. They expire when the user interrupts.
    pub limits: &'a Limits,
    pub record: Mutex<Record>,
}

impl Runner<'_> {
    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs, in parallel, the input that `input_of` makes of each item, if it makes one. A time-out
    /// among them has yet to pass [`Runner::confirm`].
    pub fn run_together<T: Sync>(
        &self,
        items: &[T],
        time_limit: Duration,
        input_of: &(dyn Fn(&T) -> Result<Option<TestInput>, Failure> + Sync),
    ) -> Result<Vec<Option<Attempt>>, Failure> {
        let attempts = parallel::map(items, self.threads, |item| match input_of(item) {
            Ok(Some(input)) if self.problem.reads_back(&input.mazes()) => {
                self.run(input, time_limit).map(Some)
            }
            // What has been found before an interrupt is still reported.
            Ok(_) | Err(Failure::Problem(Error::Interrupted)) => Ok(None),
            Err(failure) => Err(failure),
        });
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
            // One that had a core nearly all the time needs no allowance for waiting.
            let has_waited = attempt.run.usage.processor < self.time_limit.mul_f64(0.9);
            let stretch = if has_waited { MOST_STRETCH } else { 1 };
            attempt = self.run(attempt.input, self.time_limit.saturating_mul(stretch))?;
            if !attempt.has_failed() && !self.limits.expired() {
                self.record().passing_time_outs += 1;
            }
        }
        orphans::reap_the_dead();
        Ok(attempt)
    }

    /// An interrupted run finds nothing.
    fn run(&self, input: TestInput, time_limit: Duration) -> Result<Attempt, Failure> {
        let most_output = bytes::most(&input.mazes()) as u64;
        let run = self.program.run(&input.text(self.problem), time_limit, most_output)?;
        let mut attempt = Attempt { input, run, reason: String::new(), case: None, given: None };
        let usage = attempt.run.usage;
        if self.limits.expired() {
            attempt.run.symptom = None;
            return Ok(attempt);
        }
        if attempt.run.symptom.is_none() && usage.wall.min(usage.processor) > self.time_limit {
            attempt.run.symptom = Some(Symptom::TimeOut);
        }
        attempt.reason = match attempt.run.symptom {
            Some(Symptom::TimeOut) => format!("time-out: still running after {}", usage.times()),
            Some(Symptom::OutOfMemory) => {
                format!("memory limit: it held more than {}", ByteSize(self.program.memory_limit))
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
    fn judge_output(&self, attempt: &mut Attempt) -> Result<Option<(Symptom, String)>, Error> {
        let (input, mazes) = (&attempt.input, attempt.input.mazes());
        let Some(printed) = &attempt.run.output else {
            return Ok(Some((Symptom::UnreadableOutput, "it wrote no output file".into())));
        };
        let answers = match answers::read(self.problem, &mazes, printed, self.limits) {
            Ok(answers) => answers,
            Err(cause) => {
                return Ok(Some((
                    Symptom::UnreadableOutput,
                    format!("unreadable output: {cause}"),
                )));
            }
        };
        let checker =
            Checker::new(self.problem, input.saved.as_ref().map(|saved| saved.ties).or(self.ties));
        for (index, (case, given)) in input.cases.iter().zip(&answers).enumerate() {
            match checker.judge(given, &case.outcome) {
                Verdict::Right => {}
                Verdict::OtherTie(_) => self.record().saw_other_tie = true,
                Verdict::Wrong(reason) => {
                    (attempt.case, attempt.given) = (Some(index), Some(given.clone()));
                    return Ok(Some((
                        Symptom::WrongAnswer,
                        format!("case {}: {reason}", index + 1),
                    )));
                }
                Verdict::Better(reason) | Verdict::Unproven(reason) => {
                    let cause =
                        format!("the program's answer to case {} beats ours: {reason}", index + 1);
                    return Err(Error::FailedProperty { cause, input: self.problem.file(&mazes) });
                }
            }
        }
        let outcomes: Vec<_> = answers.iter().map(GivenAnswer::to_outcome).collect();
        let exact = output::text(&self.problem.judge, &outcomes);
        self.record().saw_loose_spacing |=
            String::from_utf8_lossy(printed).replace("\r\n", "\n") != exact;
        self.note_a_pass(attempt.run.usage);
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
