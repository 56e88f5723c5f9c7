//! `--tests`: saved inputs, with a verdict for each.

use std::path::Path;

use itertools::Itertools;
use wayout_input::Input;

use super::trial::{Attempt, LineEnds, Saved, TestInput, Trial};
use crate::{
    judging::Loaded,
    problem::{AnyProblem, Ties},
    system::{Failure, files, terminal},
};

/// No judge's file comes near this.
const MAX_BYTES: usize = 64 << 20;

pub struct Test {
    name: String,
    /// The input, or why the judge could never send it. A program is not blamed for such a one.
    input: Result<TestInput, String>,
}

pub fn load(
    problem: &dyn AnyProblem,
    path: &Path,
    line_ends: LineEnds,
    ties: Option<Ties>,
) -> Result<Vec<Test>, Failure> {
    let paths = if path.is_dir() { files::inputs_in(path)? } else { vec![path.to_owned()] };
    let mut tests = Vec::new();
    for path in paths {
        let mut source = files::open(&path)?;
        let input = match source.read_up_to(MAX_BYTES)? {
            Some(bytes) => parse(problem, bytes, line_ends, ties),
            None => Err("it is past the limit of 64 MiB".to_owned()),
        };
        tests.push(Test { name: source.name, input });
    }
    Ok(tests)
}

fn parse(
    problem: &dyn AnyProblem,
    bytes: Vec<u8>,
    asked: LineEnds,
    ties: Option<Ties>,
) -> Result<TestInput, String> {
    let Loaded { mazes, referee, .. } =
        Loaded::read(problem, Input::new("test", &*bytes), usize::MAX);
    let mazes = mazes.map_err(|error| match error.position() {
        Some((line, _)) => format!("line {line}: {}", error.cause()),
        None => error.cause().to_owned(),
    })?;
    let most_cases = problem.judge().most_cases;
    if mazes.len() > most_cases {
        return Err(format!("it has {} cases, and the judge at most {most_cases}", mazes.len()));
    }
    for (maze, case) in mazes.iter().zip(1..) {
        if let Some(violation) = problem.faults(maze).first() {
            return Err(format!("case {case}: {}", violation.message));
        }
    }
    let has_crlf = bytes.array_windows().contains(b"\r\n");
    Ok(TestInput {
        mazes,
        line_ends: if has_crlf { LineEnds::Windows } else { asked },
        saved: Some(Saved { bytes, ties: referee.with_ties(ties).ties }),
    })
}

/// Runs the tests one at a time, lists each verdict, and returns the first failure.
pub fn try_all(trial: &Trial<'_>, tests: &[Test]) -> Result<Option<Attempt>, Failure> {
    let width = tests.iter().map(|test| test.name.chars().count()).max().unwrap_or(0);
    let mut first = None;
    for test in tests {
        let verdict = match &test.input {
            Ok(input) => {
                let (verdict, failure) = try_one(trial, input)?;
                first = first.or(failure);
                verdict
            }
            Err(cause) => format!("skipped, as no judge's test: {cause}"),
        };
        if trial.limits.expired() {
            break;
        }
        // With nobody listening the run goes on, since its exit status still counts.
        let _ = terminal::try_print(&format_args!("{:width$}  {verdict}\n", test.name));
    }
    Ok(first)
}

fn try_one(trial: &Trial<'_>, input: &TestInput) -> Result<(String, Option<Attempt>), Failure> {
    let attempt = trial.run_alone(input.clone())?;
    let ends = if input.line_ends == LineEnds::Windows { "; Windows line ends" } else { "" };
    if !attempt.has_failed() {
        return Ok((format!("ok, {}{ends}", attempt.run.usage.times()), None));
    }
    // A program need not read what no judge would send.
    if input.is_retyped(trial.problem)
        && !trial.run_alone(input.with_mazes(input.mazes.clone()))?.has_failed()
    {
        return Ok(("ok in the judge's format, which this file is not in".into(), None));
    }
    Ok((format!("{}{ends}", attempt.reason), Some(attempt)))
}
