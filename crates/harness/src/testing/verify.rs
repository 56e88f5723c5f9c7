//! What must hold of any problem: its fixtures, and some properties of tiny mazes.

use std::{error::Error, fs, path::Path};

use wayout_core::Limits;
use wayout_input::{ErrorKind, Input, InputError};

use super::Survey;
use crate::{
    judging::{Loaded, Verdict, claims, output},
    problem::{AnyMaze, AnyProblem, Coverage, Overflow, Ties},
    system::files,
};

pub const TINY_MAZES: usize = 300;
/// They have one of this many least sizes, and few cells if the judge allows that.
const SIZES: usize = 60;
const FEW_CELLS: usize = 30;

type Fault = Box<dyn Error>;

pub fn or_panic(problem: &dyn AnyProblem, folder: &Path) {
    let inputs = files::inputs_in(folder).unwrap_or_else(|fault| panic!("{fault}"));
    for input in inputs {
        fixture(problem, &input).unwrap_or_else(|fault| panic!("{}: {fault}", files::name(input)));
    }
    print!("{}", properties(problem, 1, TINY_MAZES).unwrap_or_else(|fault| panic!("{fault}")));
}

/// The judge's output for an input.
pub fn answer(problem: &dyn AnyProblem, input: &[u8]) -> Result<String, InputError> {
    let limits = Limits::default().with_memory(usize::MAX);
    let too_large =
        |it: Overflow| InputError::at(ErrorKind::TooLarge, "input", 1, b"", 0..0, it.to_string());
    let mut outcomes = Vec::new();
    for maze in problem.cases(Input::new("input", input)) {
        outcomes.push(problem.solve(maze?, &limits).map_err(too_large)?);
    }
    Ok(output::text(&problem.judge(), &outcomes))
}

/// `NAME.out` is the very output. Where several are right, `NAME.ans` is one of them.
fn fixture(problem: &dyn AnyProblem, path: &Path) -> Result<(), Fault> {
    let input = fs::read(path)?;
    if let Ok(due) = fs::read_to_string(path.with_extension("out")) {
        let ours = answer(problem, &input)?;
        return if ours == due {
            Ok(())
        } else {
            Err(format!("the output is\n{ours:.2000}and not\n{due:.2000}").into())
        };
    }
    let given = fs::read(path.with_extension("ans")).map_err(|_| "there is no .out or .ans")?;
    let Loaded { mazes, referee, .. } =
        Loaded::read(problem, Input::new("input", &*input), usize::MAX);
    let mazes = mazes?;
    for (maze, claim) in mazes.iter().zip(claims::read(problem, &mazes, &given)?) {
        match referee.judge(maze, &claim, &problem.solve(maze.clone(), &Limits::default())?) {
            Verdict::Right | Verdict::OtherTie(_) => {}
            verdict => return Err(format!("an answer in its .ans is {verdict:?}").into()),
        }
    }
    Ok(())
}

/// Tries about `count` mazes, and says what it could not confirm.
pub fn properties(problem: &dyn AnyProblem, seed: u64, count: usize) -> Result<String, Fault> {
    let limits = Limits::default();
    let survey = Survey::new(problem, seed, &limits)?;
    let (mut workshop, sizes) = (survey.workshop(0), &survey.sizes);
    let few = sizes.partition_point(|size| size.area() <= FEW_CELLS.max(sizes[0].area()));
    let families = problem.facts().families.len();
    let (mut tried, mut cut_short) = (0, 0);
    for family in (0..families).cycle().take(count) {
        if let Some(case) = workshop.of_family(family, &sizes[..few.min(SIZES)])? {
            let coverage = hold(problem, &case.maze)
                .map_err(|fault| format!("{fault}\n\n{}", problem.file(&[case.maze])))?;
            cut_short += usize::from(coverage == Coverage::CutShort);
            tried += 1;
        }
    }
    // A numbering that forgets how wide a maze can be works on tiny ones.
    for family in 0..families {
        if let Some(case) = workshop.sized(family, problem.judge().largest)? {
            problem
                .check_numbers(&case.maze)
                .map_err(|fault| format!("{fault}, in a maze of {}", case.maze.size))?;
        }
    }
    match (tried, cut_short) {
        (0, _) => Err("no family makes a small maze that keeps the judge's promises".into()),
        (_, 0) => Ok(String::new()),
        _ => Ok(format!(
            "on {cut_short} of {tried} tiny mazes there were too many walks to try them all\n"
        )),
    }
}

fn hold(problem: &dyn AnyProblem, maze: &AnyMaze) -> Result<Coverage, Fault> {
    // Twice, to see that one case and its answer can be told from the next.
    let mazes = vec![maze.clone(); problem.judge().most_cases.min(2)];
    let text = problem.file(&mazes).to_string();
    let Loaded { mazes: read, referee, .. } =
        Loaded::read(problem, Input::new("printed", text.as_bytes()), usize::MAX);
    let read =
        read.map_err(|error| format!("this maze is printed, but not read back:\n{error}"))?;
    if problem.file(&read).to_string() != text {
        return Err("this maze is read back as another".into());
    }

    let outcome = problem.solve(maze.clone(), &Limits::default())?;
    let output = output::text(&problem.judge(), mazes.iter().map(|_| &outcome));
    let claims = claims::read(problem, &read, output.as_bytes()).map_err(|cause| {
        format!("the answer to this maze is printed, but not read back: {cause}")
    })?;
    match referee.with_ties(Some(Ties::First)).judge(maze, &claims[0], &outcome) {
        Verdict::Right => problem.check_numbers(maze)?,
        verdict => {
            return Err(
                format!("the solver's own answer to this maze does not pass: {verdict:?}").into()
            );
        }
    }
    Ok(problem.cross_check(maze)?)
}
