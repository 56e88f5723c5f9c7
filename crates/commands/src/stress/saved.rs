//! `--tests`: saved inputs, with a verdict for each.

use std::path::PathBuf;

use wayout_core::Limits;
use wayout_engine::problem::{Problem, Ties};

use crate::grading::{Attempt, LineEnds, Runner, TestInput, saved::SavedFile};
use crate::system::{Failure, files, terminal};

pub struct Test {
    pub name: String,
    /// The input, or why we have no answer to it.
    pub input: Result<TestInput, String>,
}

/// How a program has done on the saved inputs.
#[derive(Default)]
pub struct Tally {
    pub first_failure: Option<Attempt>,
    pub passed: usize,
    /// How many it fails only past the judge's limits.
    pub excused: usize,
}

pub fn load(
    problem: &Problem,
    paths: &[PathBuf],
    line_ends: LineEnds,
    ties: Option<Ties>,
    limits: &Limits,
) -> Result<Vec<Test>, Failure> {
    let mut tests = Vec::new();
    for path in paths {
        let solved = SavedFile::read(problem, path, ties, limits).and_then(|file| {
            let input = file.solve(line_ends, limits)?;
            if let Some(disagreement) = file.disagreement(&input.cases, limits)? {
                terminal::say(format_args!("note: {disagreement}\n  Ours is the one that counts."));
            }
            Ok(input)
        });
        let input = match solved {
            Ok(input) => Ok(input),
            Err(Failure::BadTest { cause, .. }) => Err(cause),
            Err(failure) => return Err(failure),
        };
        tests.push(Test { name: files::name(path), input });
    }
    Ok(tests)
}

/// Runs the tests one at a time, and lists each verdict.
pub fn try_all(runner: &Runner<'_>, tests: &[Test]) -> Result<Tally, Failure> {
    let width = tests.iter().map(|test| test.name.chars().count()).max().unwrap_or(0);
    let mut tally = Tally::default();
    for test in tests {
        let verdict = match &test.input {
            Ok(input) => try_one(runner, input, &mut tally)?,
            Err(cause) => format!("skipped: {cause}"),
        };
        if runner.limits.expired() {
            break;
        }
        // With nobody listening the run goes on, since its exit status still counts.
        let _ = terminal::try_print(&format_args!("{:width$}  {verdict}\n", test.name));
    }
    Ok(tally)
}

fn try_one(runner: &Runner<'_>, input: &TestInput, tally: &mut Tally) -> Result<String, Failure> {
    let attempt = runner.run_alone(input.clone())?;
    let mut verdict;
    if attempt.has_failed() {
        verdict = attempt.reason.to_string();
        tally.first_failure.get_or_insert(attempt);
    } else if !attempt.is_excused {
        verdict = format!("ok, {}", attempt.run.usage.in_words());
        tally.passed += 1;
    } else if input.past_limits().is_some() {
        verdict = format!("not counted: {}", attempt.reason);
        tally.excused += 1;
    } else {
        verdict = "ok in the judge's format, which this file is not in".into();
        tally.passed += 1;
    }
    if input.line_ends == LineEnds::Windows {
        verdict += "; Windows line ends";
    }
    if let Some(cause) = input.past_limits() {
        verdict = format!("{verdict}; the file is past the judge's limits: {cause}");
    }
    Ok(verdict)
}
