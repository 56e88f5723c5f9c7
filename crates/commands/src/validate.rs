//! `validate`: the problem setter's strict reading, with the arguments that testlib and BAPCtools pass.

use std::{
    fmt::Write,
    num::NonZero,
    path::{Path, PathBuf},
};

use clap::Args;
use itertools::Itertools;
use wayout_core::{Limits, Size};
use wayout_engine::{
    judging::{ValidatedCase, Validation},
    problem::{AnyProblem, Conventions},
    wording::counted,
};

use super::testlib::{FAIL, TestNames};
use crate::system::{
    Exit, Failure, files,
    outputs::{OutputFile, Permission},
    terminal::say,
};

#[derive(Args)]
#[command(
    after_help = "In place of a FILE to write, stdout and stderr name those streams.\n\nExit status: 0 valid, 3 not valid or bad usage."
)]
pub struct Validate {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Write which limits on size a valid file reaches, as testlib does
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    overview: Option<PathBuf>,
    /// Write the sizes that a valid file has, and their limits, as BAPCtools asks
    #[arg(long = "constraints_file", value_name = "FILE")]
    constraints: Option<PathBuf>,
    /// Write a valid file with the start of each case marked, as testlib does
    #[arg(long = "testMarkupFileName", value_name = "FILE")]
    markup: Option<PathBuf>,
    /// Print this case of a valid file, counted from 1, as testlib does
    #[arg(long = "testCase", value_name = "K")]
    test_case: Option<NonZero<usize>>,
    /// Write the case of --testCase here
    #[arg(long = "testCaseFileName", value_name = "FILE", default_value = "stdout")]
    test_case_file: PathBuf,
    #[command(flatten)]
    _names: TestNames,
}

impl Validate {
    pub(super) fn run(&self, problem: &AnyProblem) -> Result<Exit, Failure> {
        let claim = |path: Option<&Path>| path.map(|path| self.claim(path)).transpose();
        let overview = claim(self.overview.as_deref())?;
        let constraints = claim(self.constraints.as_deref())?;
        let markup = claim(self.markup.as_deref())?;
        let test_case_file = claim(self.test_case.map(|_| &*self.test_case_file))?;

        let mut source = files::open(&self.file)?;
        let Some(bytes) = source.read_up_to(Validation::MOST_BYTES)? else {
            return Err(Failure::Usage(format!(
                "{} is past the limit of 16 MiB for a judge's file",
                source.name
            )));
        };
        let validation = Validation::of(problem, &source.name, &bytes, &Limits::default())?;
        if validation.count > 0 {
            let mut summary = counted(validation.count, "violation");
            if validation.count > validation.found.len() {
                summary = format!("{summary}, of which {} are shown", validation.found.len());
            }
            for violation in &validation.found {
                say(violation.styled() + "\n");
            }
            say(format_args!("{} not valid: {summary}", FAIL.prefix));
            return Ok(Exit::JuryFault);
        }

        let (cases, lines) = (&validation.cases, || bytes.split_inclusive(|&byte| byte == b'\n'));
        if let Some(file) = overview {
            file.write(overview_text(&problem.judge, cases))?;
        }
        if let Some(file) = constraints {
            file.write(constraints_text(&problem.judge, cases))?;
        }
        if let Some(file) = markup {
            file.write(marked_up(lines(), cases))?;
        }
        // testlib writes nothing for a case that the file does not have.
        if let Some((file, case)) =
            test_case_file.zip(self.test_case.and_then(|it| cases.get(it.get() - 1)))
        {
            file.write(lines().take(case.lines.end).skip(case.lines.start).collect_vec().concat())?;
        }
        say(format_args!("valid: {}", counted(cases.len(), "case")));
        Ok(Exit::Success)
    }

    fn claim(&self, path: &Path) -> Result<OutputFile, Failure> {
        match path.to_str() {
            Some("stdout") => Ok(OutputFile::stdout()),
            Some("stderr") => Ok(OutputFile::stderr()),
            _ => OutputFile::claim(path, Permission::Named, &[&self.file]),
        }
    }
}

/// The range that the judge allows for one side of a maze, and the range that a file's cases have.
struct Side {
    name: &'static str,
    allowed: [usize; 2],
    seen: [usize; 2],
}

fn sides(judge: &Conventions, cases: &[ValidatedCase]) -> Vec<Side> {
    let side = |name, length: fn(Size) -> usize| {
        let seen = cases.iter().map(|case| length(case.size)).minmax().into_option()?.into();
        Some(Side { name, allowed: [judge.smallest, judge.largest].map(length), seen })
    };
    [side("columns", |size| size.columns), side("rows", |size| size.rows)]
        .into_iter()
        .flatten()
        .collect()
}

/// Which of the judge's least and greatest sides occur, in testlib's form.
fn overview_text(judge: &Conventions, cases: &[ValidatedCase]) -> String {
    let mut text = String::new();
    for Side { name, allowed, seen } in sides(judge, cases) {
        let least = if seen[0] == allowed[0] { " min-value-hit" } else { "" };
        let most = if seen[1] == allowed[1] { " max-value-hit" } else { "" };
        let _ = writeln!(text, "\"{name}\":{least}{most}");
    }
    text
}

/// A line for each side, as BAPCtools reads it: a key, a name, whether each bound is reached, the least and greatest
/// values, and the bounds.
fn constraints_text(judge: &Conventions, cases: &[ValidatedCase]) -> String {
    let mut text = String::new();
    for Side { name, allowed: [low, high], seen: [least, most] } in sides(judge, cases) {
        let [has_low, has_high] = [least == low, most == high].map(u8::from);
        let _ = writeln!(text, "{name} {name} {has_low} {has_high} {least} {most} {low} {high}");
    }
    text
}

/// A file in testlib's markup, in which `!cK;` comes before case K, and a backslash before each `!` or backslash.
fn marked_up<'a>(lines: impl Iterator<Item = &'a [u8]>, cases: &[ValidatedCase]) -> Vec<u8> {
    let (mut markup, mut cases) = (b"MU\xF3\x01".to_vec(), cases.iter().zip(1..).peekable());
    for (index, line) in lines.enumerate() {
        if let Some((_, number)) = cases.next_if(|(case, _)| case.lines.start == index) {
            markup.extend(format!("!c{number};").bytes());
        }
        for &byte in line {
            if byte == b'!' || byte == b'\\' {
                markup.push(b'\\');
            }
            markup.push(byte);
        }
    }
    markup
}
