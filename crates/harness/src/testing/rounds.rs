//! The inputs that `stress` tries, and the smaller ones that it tries after a failure.

use wayout_core::{Cut, Limits, Random, Size};

use crate::{
    problem::{AnyMaze, AnyProblem},
    testing::make,
};

/// The most cases in one input, where the judge has several.
const MAX_CASES: usize = 8;
/// An input with this many cells gets no further case, so that its time is that of one large maze.
const ENOUGH_CELLS: usize = 100_000;

/// The input of one round. Sizes grow over the first three quarters of the run, slowly at first.
pub fn mazes_of(
    problem: &dyn AnyProblem,
    seed: u64,
    round: u32,
    count: u32,
    sizes: &[Size],
) -> Vec<AnyMaze> {
    let mut random = Random::new(seed, round.into());
    let (done, ramp) = (u128::from(round) + 1, (u128::from(count) * 3 / 4).max(1));
    // Where there are few sizes, cubing would spend the run on the trivial ones.
    let power = if sizes.len() > 100 { 3 } else { 1 };
    let share = (done.min(ramp) as f64 / ramp as f64).powi(power);
    let sizes = &sizes[..(sizes.len() as f64 * share).ceil() as usize];

    let (families, most_cases) = (problem.facts().families.len(), problem.judge().most_cases);
    let is_single = most_cases == 1 || (round as usize) < families;
    let cases = if is_single { 1 } else { 1 + random.below(MAX_CASES.min(most_cases)) };
    let (mut mazes, mut cells) = (Vec::new(), 0);
    for turn in 0..cases + families {
        let family = (round as usize + turn) % families;
        if let Some(maze) = make::generate(problem, family, &mut random, sizes, &Limits::default())
        {
            cells += maze.size.area();
            mazes.push(maze);
        }
        if mazes.len() == cases || cells >= ENOUGH_CELLS {
            break;
        }
    }
    mazes
}

/// Inputs simpler than `mazes`: with fewer cases, and then with one case simpler.
pub fn simpler<'a>(
    problem: &'a dyn AnyProblem,
    mazes: &'a [AnyMaze],
) -> impl Iterator<Item = Vec<AnyMaze>> {
    let fewer = Cut::runs(mazes.len(), mazes.len() / 2)
        .map(|gone| [&mazes[..gone.start], &mazes[gone.end..]].concat());
    let simpler = mazes.iter().enumerate().flat_map(move |(index, maze)| {
        let replaced = move |simpler| [&mazes[..index], &[simpler], &mazes[index + 1..]].concat();
        problem.shrink(maze).map(replaced)
    });
    fewer.chain(simpler)
}
