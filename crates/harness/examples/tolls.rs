//! The cheapest way across a grid of numbers.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules};

struct Tolls {
    maze: GridMaze,
}

impl Rules for Tolls {
    const NAME: &str = "tolls";
    const ABOUT: &str = "The cheapest path from the top left cell to the bottom right";
    const TASK: &str = "\
A step goes up, down, left or right. A path costs the sum of the tolls of its cells, both ends included.";
    const HELP: &str = "\
Input: one maze: ROWS COLUMNS, then rows of tolls from 0 to 1000000.
Output: the least cost of a path.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(1..=1000, 1..=1000).numbers(0..=1_000_000);
    const JUDGE: Judge = Judge::of(&Self::GRID).with_one_case();

    type State = Cell;
    type Cost = u64;
    const UNITS: &[&str] = &["coin"];

    fn new(maze: GridMaze) -> Self {
        Self { maze }
    }

    fn start(&self) -> Cell {
        Cell::new(0, 0)
    }

    fn start_cost(&self) -> u64 {
        self.maze.number(self.start()) as u64
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.maze.step(from, direction) {
                moves.add(direction.letter(), next, self.maze.number(next) as u64);
            }
        }
    }

    fn is_goal(&self, at: &Cell) -> bool {
        let size = self.maze.size();
        at.row + 1 == size.rows && at.column + 1 == size.columns
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn tell(&self, _from: &Cell, &to: &Cell) -> Option<String> {
        Some(format!("pays {}", self.maze.number(to)))
    }
}

fn main() -> ExitCode {
    Tolls::main()
}
