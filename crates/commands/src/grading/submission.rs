//! One of several sources that are run on the same tests, and its results.

use std::{
    path::PathBuf,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use wayout_core::Limits;
use wayout_engine::{
    judging::Verdict,
    problem::{AnyProblem, Error},
};

use super::{Attempt, Conditions, Runner, Tally, TestInput};
use crate::parallel;
use crate::system::{Failure, files, terminal};

/// After this many time-outs, a submission is run no further. A program that hangs would hold up all the others.
const MOST_TIME_OUTS: usize = 20;

pub struct Submission<'a> {
    pub source: PathBuf,
    /// The program's runner, or the reason that it cannot be run.
    pub runner: Result<Runner<'a>, Failure>,
    pub tally: Tally,
}

impl<'a> Submission<'a> {
    /// Compiles the sources, several at once. No source may read another, or the files and folders of the `tests`.
    pub fn build_all(
        problem: &'a AnyProblem,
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
            Self { source: source.clone(), runner, tally: Tally::default() }
        });
        if limits.expired() { Err(Error::Interrupted) } else { Ok(submissions) }
    }

    pub fn name(&self) -> String {
        files::name(&self.source)
    }

    /// The verdict of the whole submission, as a judge would give it.
    pub fn verdict(&self) -> Verdict {
        match &self.runner {
            Ok(_) => self.tally.verdict(),
            Err(Failure::Compile { .. }) => Verdict::CompileError,
            Err(_) => Verdict::NotRun,
        }
    }

    /// The slowest time, for a table.
    pub fn slowest_in_words(&self) -> String {
        match &self.runner {
            Ok(runner) if self.tally.time_outs().next().is_some() => {
                format!("over {} s", runner.conditions.time_limit.as_secs_f64())
            }
            Ok(_) => format!("{:.3} s", self.tally.slowest.as_secs_f64()),
            Err(_) => String::new(),
        }
    }

    /// Runs the program on the next `tests`. The results from before an interrupt are kept.
    pub fn run(&mut self, tests: &[TestInput]) -> Result<(), Failure> {
        let Ok(runner) = &self.runner else {
            return Ok(());
        };
        for batch in tests.chunks(2 * runner.conditions.threads) {
            match self.attempts(batch) {
                Ok(attempts) => attempts.iter().for_each(|attempt| self.tally.add(attempt)),
                Err(no_start @ Failure::NoStart { .. }) => self.runner = Err(no_start),
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    fn attempts(&self, tests: &[TestInput]) -> Result<Vec<Attempt>, Failure> {
        let mut time_outs = self.tally.time_outs().count();
        let Some(runner) = self.runner.as_ref().ok().filter(|_| time_outs < MOST_TIME_OUTS) else {
            return Ok(Vec::new());
        };
        let time_limit = runner.conditions.time_limit;
        let attempts = runner.run_together(tests, time_limit, &|test| Ok(Some(test.clone())))?;
        let mut confirmed = Vec::new();
        for attempt in attempts.into_iter().flatten() {
            // Once one time-out has repeated, the program is known to be too slow.
            let is_certain = time_outs > 0
                && attempt.has(Verdict::TimeLimitExceeded)
                && attempt.input.saved.is_none();
            let attempt = if is_certain { attempt } else { runner.confirm(attempt)? };
            if runner.limits.expired() || time_outs == MOST_TIME_OUTS {
                break;
            }
            time_outs += usize::from(attempt.has(Verdict::TimeLimitExceeded));
            confirmed.push(attempt);
        }
        Ok(confirmed)
    }
}
