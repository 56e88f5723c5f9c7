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
    judging::{Loaded, Verdict, answers, output},
    problem::{Detail, Error, Problem},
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
    pub(crate) fn run(&self, problem: &Problem) -> Result<Exit, Failure> {
        terminal::print(self.summary(problem)?);
        Ok(Exit::Success)
    }

    /// A line on what has passed, or else all that has failed.
    fn summary(&self, problem: &Problem) -> Result<String, Failure> {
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
        let tally = properties::check(problem, TINY_MAZES, &Limits::default())?;
        if tally.tried == 0 {
            return Err(Failure::Usage(
                "no family makes a small maze that meets the constraints".into(),
            ));
        }
        // Only what the engine's own plain search has confirmed is claimed.
        let compared = match (tally.whole, tally.cut_short) {
            (0, 0) => String::new(),
            (whole, cut_short) => {
                format!("; trying every path confirms {whole}, and {cut_short} have too many")
            }
        };
        Ok(format!("{fixtures} and {} tiny mazes{compared}\n", tally.tried))
    }
}

/// Panics unless the fixtures in `folder` pass, and the properties hold.
pub fn or_panic(problem: &Problem, folder: &Path) {
    match (Verify { fixtures: folder.to_owned(), only_fixtures: false }).summary(problem) {
        Ok(summary) => print!("{summary}"),
        Err(failure) => panic!("{failure}"),
    }
}

/// The judge's output for an input.
pub fn answer(problem: &Problem, input: &[u8]) -> Result<String, InputError> {
    let limits = Limits::default().with_memory(usize::MAX);
    let refusal = |error: Error| InputError::new(ErrorKind::TooLarge, error.to_string());
    let mut outcomes = Vec::new();
    for maze in problem.cases(Input::new("input", input)) {
        outcomes.push(problem.solve(&maze?, Detail::Answer, &limits).map_err(refusal)?);
    }
    Ok(output::text(&problem.judge, &outcomes))
}

/// `NAME.out` is the very output. Where several are right, `NAME.ans` is one of them.
fn check_fixture(problem: &Problem, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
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
    let (mazes, limits) = (mazes?, Limits::default());
    for (maze, given) in mazes.iter().zip(answers::read(problem, &mazes, &given, &limits)?) {
        match checker.judge(&given, &problem.solve(maze, Detail::Answer, &limits)?) {
            Verdict::Right | Verdict::OtherTie(_) => {}
            verdict => return Err(format!("an answer in its .ans is {verdict:?}").into()),
        }
    }
    Ok(())
}
