//! The shortest walk through a block maze.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Walk {
    maze: GridMaze,
}

impl Rules for Walk {
    const NAME: &str = "walk";
    const ABOUT: &str = "The shortest path from the start to the target";
    const TASK: &str = "\
A walker steps west, north, east or south, and never into a wall or off the grid. It may be impossible.";
    const HELP: &str = "\
Input: mazes until the end of the file. A maze is ROWS COLUMNS, then the rows:
. floor, # wall, S the start and T the target.
Output: one line a maze, the moves (W, N, E and S) or `Impossible`.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(1..=20, 1..=20).floor(".").walls("#").exactly_one("ST");
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_answers("{moves}").with_no_way_out("Impossible");

    type State = Cell;
    type Cost = u32;

    fn new(maze: GridMaze) -> Self {
        Self { maze }
    }

    fn start(&self) -> Cell {
        self.maze.find('S')
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(next) = self.maze.step(from, direction) {
                moves.add(direction.letter(), next, 1);
            }
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        self.maze.symbol(at) == 'T'
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn tell(&self, _from: &Cell, to: &Cell) -> Option<String> {
        self.is_goal(to).then(|| "arrives".into())
    }

    fn draw(&self, _at: &Cell, _spent: u32, frame: &mut Frame) {
        frame.goal(self.maze.find('T'), "target");
    }
}

fn main() -> ExitCode {
    Walk::main()
}
