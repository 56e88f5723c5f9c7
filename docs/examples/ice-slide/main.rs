//! Sliding on ice: a move goes on until a rock or the border stops it.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct IceSlide {
    maze: GridMaze,
}

impl Rules for IceSlide {
    const NAME: &str = "ice-slide";
    const ABOUT: &str = "The fewest slides that end on the target";
    const TASK: &str = "\
A move slides up, down, left or right until a rock or the border stops it.";
    const HELP: &str = "\
Input: the number of mazes. A maze is ROWS COLUMNS, then the rows:
`.` ice, `#` rock, `S` the start and `T` the target.
Output: for each maze, `Case K: ` and the fewest slides, or -1.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(2..=30, 2..=30).floor(".").walls("#").exactly_one("ST");
    const JUDGE: Judge = Judge::of(&Self::GRID)
        .with_count_first()
        .with_most_cases(20)
        .with_label("Case {case}: ")
        .with_no_way_out("-1");

    type State = Cell;
    type Cost = u32;
    const UNITS: &[&str] = &["slide"];

    fn new(maze: GridMaze) -> Self {
        Self { maze }
    }

    fn start(&self) -> Cell {
        self.maze.find('S')
    }

    fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let mut end = from;
            while let Some(next) = self.maze.step(end, direction) {
                end = next;
            }
            moves.add(direction.letter(), end, 1);
        }
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        self.maze.symbol(at) == 'T'
    }

    fn walker(&self, &at: &Cell) -> Option<Cell> {
        Some(at)
    }

    fn draw(&self, _at: &Cell, _spent: u32, frame: &mut Frame) {
        frame.goal(self.maze.find('T'), "target");
    }
}

/// Runs the command line: solving, `show`, `check`, `stress`, `pack` and the rest.
pub fn main() -> ExitCode {
    IceSlide::main()
}
