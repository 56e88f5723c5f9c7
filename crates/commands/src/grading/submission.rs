//! One of several sources that are run on the same tests, and its results.

use std::{
    fmt,
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use wayout_core::Limits;
use wayout_engine::{
    problem::{Error, Problem},
    wording::brief,
};

use super::{Attempt, Conditions, Runner, TestInput, runner::Reason};
use crate::parallel;
use crate::system::{Failure, files, program::Symptom, terminal};

/// After so many time-outs, a submission is run no further. One that hangs would hold up all the others.
const MOST_TIME_OUTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    RunTimeError,
    CompileError,
}

impl Verdict {
    fn of(symptom: Symptom) -> Self {
        match symptom {
            Symptom::WrongAnswer | Symptom::UnreadableOutput | Symptom::EndlessOutput => {
                Self::WrongAnswer
            }
            Symptom::TimeOut => Self::TimeLimitExceeded,
            Symptom::OutOfMemory => Self::MemoryLimitExceeded,
            Symptom::Crash(_) | Symptom::Sanitizer => Self::RunTimeError,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimitExceeded => "time limit exceeded",
            Self::MemoryLimitExceeded => "memory limit exceeded",
            Self::RunTimeError => "run-time error",
            Self::CompileError => "compile error",
        })
    }
}

pub struct FailedTest {
    /// Among all the tests that the submission was given, from 0.
    pub place: usize,
    pub verdict: Verdict,
    pub reason: Reason,
    /// The beginning of what the program printed on standard error.
    pub errors: String,
}

pub struct Submission<'a> {
    pub source: PathBuf,
    /// Or why it cannot be run.
    pub runner: Result<Runner<'a>, Failure>,
    /// How many tests it has been run on, and has passed.
    pub tried: usize,
    pub passed: usize,
    pub failed: Vec<FailedTest>,
    pub slowest: Duration,
}

impl<'a> Submission<'a> {
    /// Compiles the sources, several at once. None may read another, or the files and folders of the `tests`.
    pub fn build_all(
        problem: &'a Problem,
        conditions: &'a Conditions,
        limits: &'a Limits,
        sources: &[PathBuf],
        tests: &[PathBuf],
    ) -> Result<Vec<Self>, Error> {
        let (builder, done) =
            (conditions.builder([sources, tests].concat(), limits), AtomicUsize::new(0));
        let submissions = parallel::map(sources, conditions.threads, |source| {
            let number = done.fetch_add(1, Relaxed) + 1;
            terminal::show_status(format_args!("compiling {number} of {}", sources.len()));
            let runner = if limits.expired() {
                Err(Error::Interrupted.into())
            } else {
                Runner::new(problem, conditions, limits, &builder, &[source.into()])
            };
            let (source, failed) = (source.clone(), Vec::new());
            Self { source, runner, tried: 0, passed: 0, failed, slowest: Duration::ZERO }
        });
        if limits.expired() { Err(Error::Interrupted) } else { Ok(submissions) }
    }

    pub fn name(&self) -> String {
        files::name(&self.source)
    }

    /// That of the first test that it fails, as at a judge. One that could not be started has none.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.runner {
            Ok(_) => Some(self.failed.first().map_or(Verdict::Accepted, |test| test.verdict)),
            Err(Failure::Compile { .. }) => Some(Verdict::CompileError),
            Err(_) => None,
        }
    }

    pub fn time_outs(&self) -> impl Iterator<Item = &FailedTest> {
        self.failed.iter().filter(|test| test.verdict == Verdict::TimeLimitExceeded)
    }

    /// The slowest time, for a table.
    pub fn slowest_in_words(&self) -> String {
        match &self.runner {
            Ok(runner) if self.time_outs().next().is_some() => {
                format!("over {} s", runner.conditions.time_limit.as_secs_f64())
            }
            Ok(_) => format!("{:.3} s", self.slowest.as_secs_f64()),
            Err(_) => String::new(),
        }
    }

    /// Runs it on the next `tests`. What it has passed before an interrupt is kept.
    pub fn run(&mut self, tests: &[TestInput]) -> Result<(), Failure> {
        let Ok(runner) = &self.runner else {
            return Ok(());
        };
        for batch in tests.chunks(2 * runner.conditions.threads) {
            match self.attempts(batch) {
                Ok(attempts) => attempts.into_iter().for_each(|attempt| self.count(attempt)),
                Err(no_start @ Failure::NoStart { .. }) => self.runner = Err(no_start),
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    fn attempts(&self, tests: &[TestInput]) -> Result<Vec<Attempt>, Failure> {
        let mut time_outs = self.time_outs().count();
        let Some(runner) = self.runner.as_ref().ok().filter(|_| time_outs < MOST_TIME_OUTS) else {
            return Ok(Vec::new());
        };
        let time_limit = runner.conditions.time_limit;
        let attempts = runner.run_together(tests, time_limit, &|test| Ok(Some(test.clone())))?;
        let mut confirmed = Vec::new();
        for attempt in attempts.into_iter().flatten() {
            // Once one time-out has repeated, the program is known to be too slow.
            let is_certain =
                time_outs > 0 && attempt.has(Symptom::TimeOut) && attempt.input.saved.is_none();
            let attempt = if is_certain { attempt } else { runner.confirm(attempt)? };
            if runner.limits.expired() || time_outs == MOST_TIME_OUTS {
                break;
            }
            time_outs += usize::from(attempt.has(Symptom::TimeOut));
            confirmed.push(attempt);
        }
        Ok(confirmed)
    }

    fn count(&mut self, attempt: Attempt) {
        let is_beyond_the_judge = attempt.is_excused && attempt.input.past_limits().is_some();
        if !attempt.is_excused {
            self.slowest = self.slowest.max(attempt.run.usage.processor);
        }
        match attempt.run.symptom {
            Some(symptom) => self.failed.push(FailedTest {
                place: self.tried,
                verdict: Verdict::of(symptom),
                reason: attempt.reason,
                errors: brief(&attempt.run.errors.text(), 200),
            }),
            None if is_beyond_the_judge => {}
            None => self.passed += 1,
        }
        self.tried += 1;
    }
}
