//! Every cell's way out, by a plain search. Unlike the solver, this keeps many bytes a cell.

use wayout_core::{Cell, Direction, Flood, Grid, Route};

use crate::maze::Maze;

/// The fewest steps from each cell to a goal or out through a gap; `None` where it is sealed in.
///
/// ```
/// let maze = overfence::parse("3 1\n+ +-+-+\n|   | |\n+-+-+-+\n")?.remove(0);
/// assert_eq!(overfence::distances(&maze).values(), [Some(1), Some(2), None]);
/// # Ok::<(), overfence::InputError>(())
/// ```
pub fn distances(maze: &Maze) -> Grid<Option<usize>> {
    let ways = WaysOut::new(maze);
    Grid::from_fn(maze.size, |cell| ways.steps(cell))
}

/// A shortest way from `cell` to a goal or out through a gap, if it is in the maze and has one.
/// Each call searches the whole maze; for many cells, use [`distances`].
pub fn route_out(maze: &Maze, cell: Cell) -> Option<Route> {
    WaysOut::new(maze).route(cell)
}

/// Another name for [`route_out`].
pub fn replay(maze: &Maze, cell: Cell) -> Option<Route> {
    route_out(maze, cell)
}

struct WaysOut<'a> {
    maze: &'a Maze,
    goals: Flood,
    gaps: Flood,
}

impl<'a> WaysOut<'a> {
    fn new(maze: &'a Maze) -> Self {
        let flood = |sources: Vec<Cell>| {
            Flood::new(maze.size, Direction::ALL, sources, |cell, to| maze.step(cell, to))
        };
        let beside_gaps = maze.gaps().map(|(cell, _)| cell).collect();
        Self { maze, goals: flood(maze.goals.iter().collect()), gaps: flood(beside_gaps) }
    }

    fn steps(&self, cell: Cell) -> Option<usize> {
        self.goals
            .distance(cell)
            .into_iter()
            .chain(self.gaps.distance(cell).map(|steps| steps + 1))
            .min()
    }

    fn route(&self, cell: Cell) -> Option<Route> {
        if self.goals.distance(cell) == Some(self.steps(cell)?) {
            return Some(self.goals.route_to(cell)?.reversed());
        }
        let inside = self.gaps.route_to(cell)?.reversed();
        let last =
            inside.iter().try_fold(cell, |cell, &direction| self.maze.step(cell, direction))?;
        let is_gap = |&side: &Direction| {
            !self.maze.walls(last).has(side) && self.maze.size.step(last, side).is_none()
        };
        Some(inside.iter().copied().chain(Direction::ALL.into_iter().find(is_gap)).collect())
    }
}
