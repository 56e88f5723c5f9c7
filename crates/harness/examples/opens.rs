//! LeetCode 3341: rooms that open at given times, and a walker who waits.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules, Schedule};

struct Opens {
    maze: GridMaze,
    goal: Cell,
}

impl Rules for Opens {
    const NAME: &str = "opens";
    const ABOUT: &str = "The soonest time at the last room, where rooms open late (LeetCode 3341)";
    const TASK: &str = "\
The walker is in the top left room at second 0. A step goes up, down, left or right and takes a second.
It may begin only once the time on the room that it enters has come, and the walker may wait for that.";
    const HELP: &str = "\
Input: mazes until the end of the file. A maze is ROWS COLUMNS, then rows of times from 0 to 1000000000.
Output: one line a maze, the soonest second at which the walker is in the bottom right room.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(2..=50, 2..=50).numbers(0..=1_000_000_000);
    const JUDGE: Judge = Judge::of(&Self::GRID);

    type State = Cell;
    type Cost = u32;
    const UNITS: &[&str] = &["second"];

    fn new(maze: GridMaze) -> Self {
        Self { goal: Cell::new(maze.size().rows - 1, maze.size().columns - 1), maze }
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.maze.step(from, direction) {
                let opens = Schedule::starting(self.maze.number(next) as u32);
                moves.add_scheduled(direction.letter(), next, 1, opens);
            }
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        at == self.goal
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }
}

fn main() -> ExitCode {
    Opens::main()
}
