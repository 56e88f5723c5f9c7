//! The rules, one step at a time.

use wayout_core::{Cell, Direction, Grid, Route, Walls};

use crate::Maze;

/// A step that moved a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Push {
    /// The number of the step, counted from 1.
    pub step: usize,
    /// Where the walker stood.
    pub from: Cell,
    /// Which way the walker and the wall went.
    pub direction: Direction,
}

/// Why a path does not lead out. Steps are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// This push would move a wall of the border.
    #[error("step {} goes {} from {} into the border, which cannot be pushed", .0.step, .0.direction, .0.from)]
    Border(Push),
    /// This push has a second wall behind the first.
    #[error("step {} goes {} from {} into a doubled wall: the next cell has another on its far side", .0.step, .0.direction, .0.from)]
    DoubledWall(Push),
    /// The path ends in this cell.
    #[error("the path ends inside the maze, at {0}")]
    EndsInside(Cell),
    /// The walker was out after this step, and the path goes on.
    #[error("the walker is out after step {0}, but the path goes on")]
    GoesOn(usize),
}

/// A walker, and the walls as they now stand.
#[derive(Clone)]
pub struct Walk {
    pub walls: Grid<Walls>,
    /// The walker's cell, or `None` once the walker is out.
    pub position: Option<Cell>,
    steps: usize,
}

impl Walk {
    pub fn new(maze: &Maze) -> Self {
        Self { walls: maze.walls.clone(), position: Some(maze.start), steps: 0 }
    }

    /// Takes a step, and returns it if it was a push.
    pub fn step(&mut self, direction: Direction) -> Result<Option<Push>, WalkError> {
        let from = self.position.ok_or(WalkError::GoesOn(self.steps))?;
        let walls = &mut self.walls;
        let next = walls.size().step(from, direction);
        let push =
            walls[from].has(direction).then_some(Push { step: self.steps + 1, from, direction });
        if let Some(push) = push {
            let next = next.ok_or(WalkError::Border(push))?;
            if walls[next].has(direction) {
                return Err(WalkError::DoubledWall(push));
            }
            walls.set_wall(from, direction, false);
            walls.set_wall(next, direction, true);
        }
        self.position = next;
        self.steps += 1;
        Ok(push)
    }
}

/// Plays `path`, which must end with the step out, and returns the pushes it makes.
pub fn replay(maze: &Maze, path: &Route) -> Result<Vec<Push>, WalkError> {
    let mut walk = Walk::new(maze);
    let pushes = path
        .iter()
        .filter_map(|&direction| walk.step(direction).transpose())
        .collect::<Result<_, _>>()?;
    walk.position.map_or(Ok(pushes), |cell| Err(WalkError::EndsInside(cell)))
}
