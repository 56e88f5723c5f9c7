//! One cell's way out.

use wayout_core::{Cell, Direction, Flood, Route};

use crate::maze::Maze;

/// A shortest way from `cell` to a goal or out through a gap, if it is in the maze and has one.
/// Each call searches the whole maze; for many cells, use [`distances`](crate::distances).
pub fn route_out(maze: &Maze, cell: Cell) -> Option<Route> {
    let flood = |sources: Vec<Cell>| {
        Flood::new(maze.size, Direction::ALL, sources, |cell, to| maze.step(cell, to))
    };
    let to_goal = flood(maze.goals.iter().collect()).route_to(cell).map(|route| route.reversed());
    let through_gap = || {
        let inside = flood(maze.gaps().map(|(cell, _)| cell).collect()).route_to(cell)?.reversed();
        let last = inside.iter().try_fold(cell, |cell, &direction| maze.step(cell, direction))?;
        let is_gap =
            |&side: &Direction| !maze.walls(last).has(side) && maze.size.step(last, side).is_none();
        Some(inside.iter().copied().chain(Direction::ALL.into_iter().find(is_gap)).collect())
    };
    to_goal.into_iter().chain(through_gap()).min_by_key(|route| route.len())
}
