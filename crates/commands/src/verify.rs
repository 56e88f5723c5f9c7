//! The test of one problem: its fixtures, and the properties of tiny mazes. `cargo xtask verify` runs it as
//! a hidden command, and a problem in a repository of its own calls it from `cargo test`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use itertools::{EitherOrBoth, Itertools};
use wayout_core::Limits;
use wayout_engine::{
    judging::{AnswerKey, Loaded, output},
    problem::{AnyProblem, Coverage, Detail, Error},
    wording::counted,
};
use wayout_input::{ErrorKind, Input, InputError};

use crate::generation::properties;
use crate::system::{Exit, Failure, files, terminal};

const TINY_MAZES: usize = 300;

#[derive(Args)]
pub struct Verify {
    fixtures: PathBuf,
    #[arg(long)]
    only_fixtures: bool,
}

impl Verify {
    pub(crate) fn run(&self, problem: &AnyProblem) -> Result<Exit, Failure> {
        terminal::print(self.summary(problem)?);
        Ok(Exit::Success)
    }

    /// A line on what has passed, or else all that has failed.
    fn summary(&self, problem: &AnyProblem) -> Result<String, Failure> {
        let inputs = files::list(&self.fixtures, &["in", "out", "ans"])?;
        let inputs = inputs.iter().map(|path| path.with_extension("in")).unique().collect_vec();
        let faults = inputs.iter().filter_map(|input| {
            Some(format!("{}: {}", files::name(input), check_fixture(problem, input).err()?))
        });
        let faults = faults.collect_vec();
        if !faults.is_empty() {
            return Err(Failure::Usage(faults.join("\n")));
        }
        let fixtures = counted(inputs.len(), "fixture");
        if self.only_fixtures {
            return Ok(format!("{fixtures}\n"));
        }
        let coverages = properties::check(problem, TINY_MAZES, &Limits::default())?;
        if coverages.is_empty() {
            return Err(Failure::Usage(
                "no family makes a small maze that meets the constraints".into(),
            ));
        }
        // Only what a brute force of ours has confirmed is claimed.
        let count = |wanted| coverages.iter().filter(|&&coverage| coverage == wanted).count();
        let compared = match (count(Coverage::Whole), count(Coverage::CutShort)) {
            _ if count(Coverage::Nothing) > 0 => {
                ", whose answers are compared with nothing: there is no `BRUTE_FORCE`".into()
            }
            (0, 0) => String::new(),
            (whole, 0) => format!("; brute force confirms {whole}"),
            (whole, cut_short) => {
                format!("; brute force confirms {whole}, and gives up on {cut_short}")
            }
        };
        Ok(format!("{fixtures} and {} tiny mazes{compared}\n", coverages.len()))
    }
}

/// Panics unless the fixtures in `folder` pass, and the properties hold.
pub fn or_panic(problem: &AnyProblem, folder: &Path) {
    match (Verify { fixtures: folder.to_owned(), only_fixtures: false }).summary(problem) {
        Ok(summary) => print!("{summary}"),
        Err(failure) => panic!("{failure}"),
    }
}

/// The judge's output for an input.
pub fn answer(problem: &AnyProblem, input: &[u8]) -> Result<String, InputError> {
    let limits = Limits::default().with_memory(usize::MAX);
    let refusal = |error: Error| InputError::new(ErrorKind::TooLarge, error.to_string());
    let mut outcomes = Vec::new();
    for maze in problem.cases(Input::new("input", input)) {
        outcomes.push(problem.solve(&maze?, Detail::Answer, &limits).map_err(refusal)?);
    }
    Ok(output::text(problem, &outcomes))
}

/// Checks one fixture. `NAME.out` must be our very output. Where several outputs are right, `NAME.ans` is one of them.
fn check_fixture(problem: &AnyProblem, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let input = fs::read(path).map_err(|_| "there is an answer but no .in")?;
    if let Ok(due) = fs::read_to_string(path.with_extension("out")) {
        let ours = answer(problem, &input)?;
        let pairs = ours.split_inclusive('\n').zip_longest(due.split_inclusive('\n'));
        let mut pairs = pairs.map(EitherOrBoth::or_default);
        let Some((index, (ours, due))) = pairs.find_position(|(ours, due)| ours != due) else {
            return Ok(());
        };
        return Err(format!(
            "line {} of the output is {ours:.200?}, and not {due:.200?}",
            index + 1
        )
        .into());
    }
    let given = fs::read(path.with_extension("ans")).map_err(|_| "there is no .out or .ans")?;
    let Loaded { mazes, checker, .. } =
        Loaded::read(problem, Input::new("input", &*input), usize::MAX, None);
    let limits = Limits::default();
    let judgement = checker.judge_output(&AnswerKey::unsolved(problem, mazes?, &limits), &given)?;
    if judgement.verdict.is_accepted() {
        Ok(())
    } else {
        Err(format!("its .ans does not pass: {judgement}").into())
    }
}
