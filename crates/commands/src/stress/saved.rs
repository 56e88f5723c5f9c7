//! `--tests`: saved inputs, with a verdict for each.

use std::path::PathBuf;

use wayout_core::{Limits, Random};
use wayout_engine::{
    judging::Loaded,
    problem::{Problem, Ties},
};
use wayout_input::Input;

use super::runner::{Attempt, LineEnds, Runner, Saved, TestInput};
use crate::generation::Generator;
use crate::system::{Failure, files, terminal};

/// No judge's file comes near this.
const MAX_BYTES: usize = 64 << 20;

pub struct Test {
    name: String,
    /// The input, or why the judge could never send it. A program is not blamed for such a one.
    input: Result<TestInput, String>,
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
        let mut source = files::open(path)?;
        let input = match source.read_up_to(MAX_BYTES)? {
            Some(bytes) => parse(problem, bytes, line_ends, ties, limits),
            None => Err("it is past the limit of 64 MiB".to_owned()),
        };
        tests.push(Test { name: source.name, input });
    }
    Ok(tests)
}

fn parse(
    problem: &Problem,
    bytes: Vec<u8>,
    asked: LineEnds,
    ties: Option<Ties>,
    limits: &Limits,
) -> Result<TestInput, String> {
    let Loaded { mazes, checker, .. } =
        Loaded::read(problem, Input::new("test", &*bytes), usize::MAX, ties);
    let mazes = mazes.map_err(|error| match error.position() {
        Some((line, _)) => format!("line {line}: {}", error.cause()),
        None => error.cause().to_owned(),
    })?;
    let most_cases = problem.judge.most_cases;
    if mazes.len() > most_cases {
        return Err(format!("it has {} cases, and the judge at most {most_cases}", mazes.len()));
    }
    let (mut generator, mut cases) =
        (Generator::new(problem, Random::new(0, 0), limits), Vec::new());
    for (maze, number) in mazes.into_iter().zip(1..) {
        let Some(case) = generator.case(maze.clone()).map_err(|error| error.to_string())? else {
            let violation = problem.validate(&maze, limits).unwrap_or_default().into_iter().next();
            let cause =
                violation.map_or("our own search runs out of memory".into(), |it| it.message);
            return Err(format!("case {number}: {cause}"));
        };
        cases.push(case);
    }
    let has_crlf = bytes.array_windows().any(|pair| pair == b"\r\n");
    Ok(TestInput {
        cases,
        line_ends: if has_crlf { LineEnds::Windows } else { asked },
        saved: Some(Saved { bytes, ties: checker.ties }),
    })
}

/// Runs the tests one at a time, lists each verdict, and returns the first failure.
pub fn try_all(runner: &Runner<'_>, tests: &[Test]) -> Result<Option<Attempt>, Failure> {
    let width = tests.iter().map(|test| test.name.chars().count()).max().unwrap_or(0);
    let mut first = None;
    for test in tests {
        let verdict = match &test.input {
            Ok(input) => {
                let (verdict, failure) = try_one(runner, input)?;
                first = first.or(failure);
                verdict
            }
            Err(cause) => format!("skipped, as no judge's test: {cause}"),
        };
        if runner.limits.expired() {
            break;
        }
        // With nobody listening the run goes on, since its exit status still counts.
        let _ = terminal::try_print(&format_args!("{:width$}  {verdict}\n", test.name));
    }
    Ok(first)
}

fn try_one(runner: &Runner<'_>, input: &TestInput) -> Result<(String, Option<Attempt>), Failure> {
    let attempt = runner.run_alone(input.clone())?;
    let ends = if input.line_ends == LineEnds::Windows { "; Windows line ends" } else { "" };
    if !attempt.has_failed() {
        return Ok((format!("ok, {}{ends}", attempt.run.usage.times()), None));
    }
    // A program need not read what no judge would send.
    if input.is_retyped(runner.problem)
        && !runner.run_alone(input.with_cases(input.cases.clone()))?.has_failed()
    {
        return Ok(("ok in the judge's format, which this file is not in".into(), None));
    }
    Ok((format!("{}{ends}", attempt.reason), Some(attempt)))
}
