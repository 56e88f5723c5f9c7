//! Mazes as the judge allows them: making them, finding their faults, and writing their file.

use std::fmt::{self, Display};

use wayout_core::{Limits, Random, Size};

use crate::{
    erased::{AnyMaze, AnyProblem},
    judge::{Judge, Shape, Violation},
    problem::Solvability,
};

/// How often a family is asked for a maze that keeps the judge's promises.
const ATTEMPTS: usize = 1000;
/// How many sizes are tried before a family is given up.
const SIZE_ATTEMPTS: usize = 8;
/// Where no way out is an ordinary answer, this share of the mazes is meant to have none.
const IMPOSSIBLE_PERCENT: usize = 25;
/// About this many cells are generated in the search for a maze of the kind that is meant.
const CELLS_TO_CHOOSE_FROM: usize = 20_000;

/// A maze of the family at this place, with one of `sizes`, which are in ascending order.
pub fn generate(
    problem: &dyn AnyProblem,
    family: usize,
    random: &mut Random,
    sizes: &[Size],
) -> Option<AnyMaze> {
    let mut choice = problem.facts().families[family].extent.of(sizes);
    for _ in 0..SIZE_ATTEMPTS.min(sizes.len()) {
        let size = random.pick(choice);
        if let Some(maze) = generate_sized(problem, family, random, size) {
            return Some(maze);
        }
        // The family's own sizes may be too small for any maze to have an answer.
        choice = sizes;
    }
    None
}

pub fn generate_sized(
    problem: &dyn AnyProblem,
    family: usize,
    random: &mut Random,
    size: Size,
) -> Option<AnyMaze> {
    let may_be_impossible = problem.judge().no_way_out.is_some();
    let wants_impossible = may_be_impossible && random.chance(IMPOSSIBLE_PERCENT);
    let mut choices_left = (CELLS_TO_CHOOSE_FROM / size.area()).clamp(2, 50);
    for _ in 0..ATTEMPTS {
        let Some(maze) = problem.make(family, random, size) else {
            continue;
        };
        let is_impossible = matches!(problem.solvability(&maze), Solvability::Impossible(_));
        if is_impossible == wants_impossible {
            return Some(maze);
        }
        if may_be_impossible {
            choices_left -= 1;
            if choices_left == 0 {
                return Some(maze);
            }
        }
    }
    None
}

/// Every limit and promise of the judge that `maze` breaks.
pub fn violations(problem: &dyn AnyProblem, maze: &AnyMaze) -> Vec<Violation> {
    let judge = problem.judge();
    let mut found = Vec::new();
    if !judge.allows(maze.size) {
        found.push(Violation::new(None, wrong_size(&judge, maze.size)));
    }
    found.extend(problem.violations(maze));
    if judge.no_way_out.is_some() {
        return found;
    }
    let mut solvability = problem.solvability(maze);
    // Past the judge's sizes a search might never end, and the maze is refused anyway.
    if solvability == Solvability::Unknown && judge.allows(maze.size) {
        solvability = problem.solve(maze.clone(), &Limits::default()).into();
    }
    if let Solvability::Impossible(reason) = solvability {
        let message = format!("{reason}; the judge promises an answer");
        found.push(Violation::new(reason.cell(), message));
    }
    found
}

fn wrong_size(judge: &Judge, size: Size) -> String {
    if judge.shape == Shape::Fixed {
        format!("the size is {size}; the judge's size is {}", judge.largest)
    } else if judge.smallest.fits_in(size) {
        format!("the size is {size}; the judge's limit is {}", judge.largest)
    } else {
        format!("the size is {size}; the judge's least is {}", judge.smallest)
    }
}

/// One maze in the judge's format.
pub fn text<'a>(problem: &'a dyn AnyProblem, maze: &'a AnyMaze) -> impl Display + 'a {
    fmt::from_fn(move |f| problem.write_maze(maze, f))
}

/// The input file that holds `mazes`.
pub fn file<'a>(problem: &'a dyn AnyProblem, mazes: &'a [AnyMaze]) -> impl Display + 'a {
    fmt::from_fn(move |f| {
        let judge = problem.judge();
        f.write_str(&judge.opening(mazes.len() as u64))?;
        for (maze, case) in mazes.iter().zip(1..) {
            f.write_str(judge.before_case(case))?;
            problem.write_maze(maze, f)?;
        }
        f.write_str(&judge.ending())
    })
}
