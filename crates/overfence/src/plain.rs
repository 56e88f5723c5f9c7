//! The plain breadth-first search: once, from every way out, since a path can be walked both ways.
//!
//! The judge's answer is the greatest of the [`distances`]. [`solve`](mod@crate::solve) is this same
//! search, arranged for 10⁸ cells.

use std::collections::VecDeque;

use wayout_core::{Direction, Grid};

use crate::maze::Maze;

/// The fewest steps from each cell to a goal or out through a gap; `None` where it is sealed in.
///
/// ```
/// let maze = overfence::parse("3 1\n+ +-+-+\n|   | |\n+-+-+-+\n")?.remove(0);
/// assert_eq!(overfence::distances(&maze).values(), [Some(1), Some(2), None]);
/// # Ok::<(), overfence::InputError>(())
/// ```
pub fn distances(maze: &Maze) -> Grid<Option<usize>> {
    let mut steps_out = Grid::filled(maze.size, None);
    let mut queue = VecDeque::new();
    queue.extend(maze.goals.iter().map(|goal| (goal, 0)));
    queue.extend(maze.gaps().map(|(cell, _)| (cell, 1)));
    while let Some((cell, steps)) = queue.pop_front() {
        if steps_out[cell].is_some() {
            continue;
        }
        steps_out[cell] = Some(steps);
        for direction in Direction::ALL {
            if let Some(next) = maze.step(cell, direction) {
                queue.push_back((next, steps + 1));
            }
        }
    }
    steps_out
}
