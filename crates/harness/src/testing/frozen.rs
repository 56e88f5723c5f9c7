//! Drawing mazes from a family until one keeps the judge's promises.
//!
//! This is frozen: `gen` must draw the same random numbers, and keep the same mazes, for good.

use wayout_core::{Limits, Random, Size};

use super::Workshop;

use crate::{
    problem::{AnyMaze, AnyProblem, Solvability},
    system::{Failure, terminal},
};

/// How often a family is asked for a maze that keeps the judge's promises.
const ATTEMPTS: usize = 1000;
/// How many sizes are tried before a family is given up.
const SIZE_ATTEMPTS: usize = 8;
/// Where no way out is an ordinary answer, this share of the mazes is meant to have none.
const IMPOSSIBLE_PERCENT: usize = 25;
/// About this many cells are generated in the search for a maze of the kind that is meant.
const CELLS_TO_CHOOSE_FROM: usize = 20_000;

/// After this many cells in vain, it is worth asking whether any maze can be made.
const CELLS_IN_VAIN: usize = 1_000_000;

/// A maze of the family at this place, with one of `sizes`, which are in ascending order.
///
/// Only where drawing gives none is one mended, as that would change what a seed has always given.
pub fn generate(
    problem: &dyn AnyProblem,
    family: usize,
    mut random: Random,
    sizes: &[Size],
) -> Result<AnyMaze, Failure> {
    let limits = Limits::default();
    let mut workshop = Workshop::new(problem, random.clone(), &limits);
    let mut in_vain = 0;
    let mut choice = problem.facts().families[family].extent.of(sizes);
    for _ in 0..SIZE_ATTEMPTS.min(sizes.len()) {
        let size = random.pick(choice);
        let mut on_failure = || {
            terminal::show_status("drawing mazes until one keeps the judge's promises");
            in_vain += size.area();
            let is_time_to_ask = (CELLS_IN_VAIN..CELLS_IN_VAIN + size.area()).contains(&in_vain);
            if is_time_to_ask {
                workshop.first_case(&problem.judge().sizes()).map(drop)
            } else {
                Ok(())
            }
        };
        if let Some(maze) = draw(problem, family, &mut random, size, &mut on_failure)? {
            return Ok(maze);
        }
        // The family's own sizes may be too small for any maze to have an answer.
        choice = sizes;
    }
    match workshop.of_family(family, sizes)? {
        Some(case) => Ok(case.maze),
        None => Ok(workshop.first_case(sizes)?.maze),
    }
}

fn draw(
    problem: &dyn AnyProblem,
    family: usize,
    random: &mut Random,
    size: Size,
    on_failure: &mut dyn FnMut() -> Result<(), Failure>,
) -> Result<Option<AnyMaze>, Failure> {
    let may_be_impossible = problem.judge().no_way_out.is_some();
    let wants_impossible = may_be_impossible && random.chance(IMPOSSIBLE_PERCENT);
    let keeps_promises = problem.facts().families[family].terrain.is_none();
    let mut choices_left = (CELLS_TO_CHOOSE_FROM / size.area()).clamp(2, 50);
    for _ in 0..ATTEMPTS {
        let maze = problem.make(family, random, size);
        if !keeps_promises && !problem.broken_promises(&maze).is_empty() {
            on_failure()?;
            continue;
        }
        let is_impossible = matches!(problem.solvability(&maze), Solvability::Impossible(_));
        if is_impossible == wants_impossible {
            return Ok(Some(maze));
        }
        if may_be_impossible {
            choices_left -= 1;
            if choices_left == 0 {
                return Ok(Some(maze));
            }
        } else {
            on_failure()?;
        }
    }
    Ok(None)
}
