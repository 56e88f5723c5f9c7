//! What must be true of any problem, tried on tiny mazes: answers agree with a plainer method, and what
//! is printed is read back.

use std::slice;

use wayout_core::{Limits, Random, Size};
use wayout_engine::{
    format::Terrain,
    judging::{Checker, Validation, Verdict, answers, output},
    problem::{Coverage, Error, Maze, Problem, Ties},
};

use super::{Case, Generator, Suite};

/// Tiny mazes have one of this many least sizes, and few cells if the judge allows that.
const SIZES: usize = 60;
const FEW_CELLS: usize = 30;
/// How many walks the plain search may try in one maze.
const MOST_WALKS: usize = 2000;
const QUICK_MAZES: usize = 60;
/// The check before solving has this much work for making mazes, and so many walks for each.
const QUICK_WORK: usize = 10_000;
const QUICK_WALKS: usize = 200;

/// How many mazes got how much of a cross-check.
#[derive(Default)]
pub struct Tally {
    pub tried: usize,
    pub cut_short: usize,
    pub whole: usize,
    /// Why some maze is not read back as it was printed, if one is not. Such a maze is never a test.
    pub misread: Option<Error>,
}

/// The few that a command tries before it trusts the problem with answers or verdicts.
pub fn check_quickly(problem: &Problem, limits: &Limits) -> Result<(), Error> {
    check(problem, QUICK_MAZES, limits).map(drop)
}

/// Tries about `count` tiny mazes.
pub fn check(problem: &Problem, count: usize, limits: &Limits) -> Result<Tally, Error> {
    let suite = Suite::new(problem, 1, 0, limits)?;
    let few =
        suite.sizes.partition_point(|size| size.area() <= FEW_CELLS.max(suite.sizes[0].area()));
    let (mut generator, mut tally) = (suite.generator(0), Tally::default());
    for family in problem.families.iter().cycle().take(count) {
        let Some(case) = generator.of_family(family, &suite.sizes[..few.min(SIZES)])? else {
            continue;
        };
        if tally.tried == 0 {
            check_assumptions(problem, &case.maze)?;
        }
        // Twice, to see that one case and its answer can be told from the next.
        let mazes = vec![case.maze.clone(); problem.judge.most_cases.min(2)];
        let text = problem.file(&mazes);
        if let Some(fault) =
            Validation::of(problem, "printed", text.as_bytes(), limits)?.found.first()
        {
            let cause = format!("a maze is printed, but not read back as it was:\n{fault}");
            tally.misread.get_or_insert(failed(problem, &mazes, cause));
        }
        check_answer(problem, &mazes, &case, limits)
            .map_err(|cause| failed(problem, &mazes, cause))?;
        let coverage = cross_check(problem, &case.maze, MOST_WALKS)?;
        tally.tried += 1;
        tally.cut_short += usize::from(coverage == Coverage::CutShort);
        tally.whole += usize::from(coverage == Coverage::Whole);
    }
    Ok(tally)
}

/// Looks for proof that what the search assumes is false of the problem's rules: in `maze` if that is
/// small, and in some tiny random ones. A fault of the rules shows in those, however large the input is.
pub fn check_assumptions(problem: &Problem, maze: &Maze) -> Result<(), Error> {
    let Some(format) = maze.format().filter(|_| problem.solver.makes_assumptions()) else {
        return Ok(());
    };
    if maze.size.area() <= MOST_WALKS {
        cross_check(problem, maze, MOST_WALKS)?;
    }
    // A time limit is for the search, so it does not end this.
    let (least, limits) = (problem.judge.smallest, Limits::default());
    let mut generator = Generator::new(problem, Random::new(1, 0), &limits);
    while generator.work < QUICK_WORK && least.area() <= MOST_WALKS {
        let [columns, rows] =
            [least.columns, least.rows].map(|side| side.max(1 + generator.random.below(5)));
        let (size, terrain) =
            (Size { columns, rows }, generator.random.pick(&[Terrain::Crowded, Terrain::Varied]));
        let size = if problem.judge.allows(size) { size } else { Size { columns: rows, rows } };
        generator.spend(size.area())?;
        if problem.judge.allows(size)
            && let maze = format.random(&mut generator.random, size, terrain).into()
            && problem.violations(&maze).is_empty()
        {
            cross_check(problem, &maze, QUICK_WALKS)?;
        }
    }
    Ok(())
}

fn failed(problem: &Problem, mazes: &[Maze], cause: String) -> Error {
    Error::FailedProperty { cause, input: problem.file(mazes) }
}

fn cross_check(problem: &Problem, maze: &Maze, most_walks: usize) -> Result<Coverage, Error> {
    let checked = problem.solver.cross_check(maze, most_walks);
    checked.map_err(|cause| failed(problem, slice::from_ref(maze), cause))
}

/// Whether the checker accepts the solver's own output for `mazes`, which are copies of `case`.
fn check_answer(
    problem: &Problem,
    mazes: &[Maze],
    case: &Case,
    limits: &Limits,
) -> Result<(), String> {
    let output = output::text(&problem.judge, mazes.iter().map(|_| &case.outcome));
    let answers = answers::read(problem, mazes, output.as_bytes(), limits)
        .map_err(|cause| format!("an answer is printed, but not read back: {cause}"))?;
    for answer in answers {
        let verdict = Checker::new(problem, Some(Ties::First)).judge(&answer, &case.outcome);
        if verdict != Verdict::Right {
            return Err(format!("the solver's own answer does not pass: {verdict:?}"));
        }
    }
    Ok(())
}
