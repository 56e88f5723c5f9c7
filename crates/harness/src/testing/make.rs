//! Drawing mazes from a family until one keeps the judge's promises.
//!
//! This is frozen: `gen` must draw the same random numbers, and keep the same mazes, for good.

use wayout_core::{Limits, Random, Size};

use crate::problem::{AnyMaze, AnyProblem, Solvability};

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
    limits: &Limits,
) -> Option<AnyMaze> {
    let mut choice = problem.facts().families[family].extent.of(sizes);
    for _ in 0..SIZE_ATTEMPTS.min(sizes.len()) {
        let size = random.pick(choice);
        if let Some(maze) = generate_sized(problem, family, random, size, limits) {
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
    limits: &Limits,
) -> Option<AnyMaze> {
    let may_be_impossible = problem.judge().no_way_out.is_some();
    let wants_impossible = may_be_impossible && random.chance(IMPOSSIBLE_PERCENT);
    let mut choices_left = (CELLS_TO_CHOOSE_FROM / size.area()).clamp(2, 50);
    for _ in 0..ATTEMPTS {
        if limits.expired() {
            break;
        }
        let Some(maze) = problem.make(family, random, size) else {
            continue;
        };
        let is_impossible =
            matches!(problem.solvability(&maze, limits), Solvability::Impossible(_));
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
