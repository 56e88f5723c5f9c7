//! The plain search: breadth-first, over the walker and all the walls as they stand.
//!
//! This search is right on any maze, but the walls can stand in exponentially many ways.
//! [`solve`](mod@crate::solve) is the same search with the walls left out of the state.

use std::collections::{HashSet, VecDeque};

use wayout_core::{Direction, Route};

use crate::{Maze, walk::Walk};

/// The answer that [`solve()`](crate::solve()) gives, if there is one, for a maze of a few dozen cells.
pub fn solve_plainly(maze: &Maze) -> Option<Route> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(Walk::new(maze), Vec::new())]);
    while let Some((walk, path)) = queue.pop_front() {
        let Some(cell) = walk.position else {
            return Some(Route::from_iter(path));
        };
        if !seen.insert((cell, walk.walls.clone())) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = walk.clone();
            if next.step(direction).is_ok() {
                queue.push_back((next, [&path[..], &[direction]].concat()));
            }
        }
    }
    None
}
