//! HDU 1728: from one cell to another, with only so many turns.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Turns {
    maze: GridMaze,
}

impl Rules for Turns {
    const NAME: &str = "turns";
    const ABOUT: &str = "Whether a path between two cells needs at most K turns (HDU 1728)";
    const TASK: &str = "\
A path goes up, down, left and right over floor. A turn is a step in another direction than the one
before it, so the first step is none. Can the goal be reached from the start with at most K turns?";
    const HELP: &str = "\
Input: the number of mazes. A maze is ROWS COLUMNS, the rows (`.` floor and `*` wall), and a line
K X1 Y1 X2 Y2: K from 1 to 10, the start and the goal. Both are floor, column first, counted from 1.
Output: one line a maze, `yes` if some path turns at most K times, and else `no`.";

    const GRID: GridFormat = GridFormat::rows_then_columns(1..=100, 1..=100)
        .then_grid()
        .then_number("K", 1..=10)
        .then_column_and_row("the start", 1)
        .then_column_and_row("the goal", 1)
        .floor(".")
        .walls("*")
        .floor_at_given_cells();
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_count_first().with_most_cases(100).with_yes_or_no("yes", "no");

    /// The walker's cell, and its heading once it has moved.
    type State = (Cell, Option<Direction>);
    type Cost = u32;
    const UNITS: &[&str] = &["turn"];

    fn new(maze: GridMaze) -> Self {
        Self { maze }
    }

    fn start(&self) -> Self::State {
        (self.maze.given_cell("the start"), None)
    }

    fn moves(&self, &(cell, heading): &Self::State, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let cost = u32::from(heading.is_some_and(|heading| heading != direction));
            if let Some(next) = self.maze.step(cell, direction) {
                moves.add(direction.letter(), (next, Some(direction)), cost);
            }
        }
    }

    fn deadline(&self, _at: &Self::State) -> Option<u32> {
        Some(self.maze.given("K") + 1)
    }

    fn is_goal(&self, &(cell, _): &Self::State) -> bool {
        cell == self.maze.given_cell("the goal")
    }

    fn walker(&self, &(cell, _): &Self::State) -> Option<Cell> {
        Some(cell)
    }

    fn tell(&self, &(_, before): &Self::State, &(_, after): &Self::State) -> Option<String> {
        (before.is_some() && before != after).then(|| "turns".into())
    }

    fn draw(&self, _at: &Self::State, _turns: u32, frame: &mut Frame) {
        frame.goal(self.maze.given_cell("the goal"), "goal");
    }
}

fn main() -> ExitCode {
    Turns::main()
}
