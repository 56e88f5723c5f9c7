//! Every move costs the same, so a breadth-first search reaches each cell by a shortest route, and
//! trying the moves in order makes that the first one.

use wayout_core::{Direction, Flood, NoWayOut, Route};

use crate::{Maze, maze::START};

/// The first of the shortest routes to the goal.
pub fn solve(maze: &Maze) -> Result<Route, NoWayOut> {
    let flood = Flood::new(maze.cells.size(), Direction::ALL, [START], |cell, direction| {
        maze.step(cell, direction)
    });
    flood.route_to(maze.goal()).ok_or(NoWayOut::Trapped(START))
}
