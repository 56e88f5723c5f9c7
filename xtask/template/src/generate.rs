//! Families of mazes, and shrinking. The harness passes over any maze that has no answer.

use wayout_core::{Cut, Grid, Random, Size};
use wayout_harness::Family;

use crate::{
    Maze,
    maze::{BLOCKED, FREE},
};

pub const FAMILIES: &[Family<Maze>] = &[
    Family::new("smallest", "a single cell: the empty route", scattered).smallest(),
    Family::new("scattered", "detours and ties", scattered),
    Family::new("largest", "the largest size: small arrays", scattered).largest(),
];

fn scattered(random: &mut Random, size: Size) -> Maze {
    let percent = random.below(45);
    Maze { cells: Grid::from_fn(size, |_| if random.chance(percent) { BLOCKED } else { FREE }) }
}

pub fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
    Cut::all(maze.cells.size()).map(|cut| Maze { cells: maze.cells.without(&cut) })
}
