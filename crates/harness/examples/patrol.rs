//! UVa 1600: across a field, over only so many obstacles in a row.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Patrol {
    maze: GridMaze,
    budget: u32,
    goal: Cell,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Robot {
    cell: Cell,
    /// How many obstacles the robot has passed over since the last free cell.
    run: u32,
}

impl Rules for Patrol {
    const NAME: &str = "patrol";
    const ABOUT: &str = "The fewest moves across, over at most K obstacles in a row (UVa 1600)";
    const TASK: &str = "\
A robot goes from the top left cell to the bottom right, which are both free. It moves up, down,
left or right, and may pass over obstacles, but over no more than K in a row. The blocked cells
are the obstacles. If the robot cannot arrive, the answer is -1.";
    const HELP: &str = "\
Input: the number of mazes. A maze is ROWS COLUMNS, then K (0 to 20) on a line of its own, then the
rows: 0 free and 1 an obstacle, with spaces between.
Output: one line a maze, the fewest moves, or -1 if there is no path.";

    const GRID: GridFormat = GridFormat::rows_then_columns(1..=20, 1..=20)
        .then_new_line()
        .then_number("K", 0..=20)
        .numbers(0..=0)
        .wall_number(1)
        .floor_at(0, 0)
        .floor_at(-1, -1);
    const JUDGE: Judge =
        Judge::of(&Self::GRID).with_count_first().with_most_cases(20).with_no_way_out("-1");

    type State = Robot;
    type Cost = u32;
    const UNITS: &[&str] = &["move"];
    const WALKER: &str = "robot";

    fn new(maze: GridMaze) -> Self {
        let goal = Cell::new(maze.size().rows - 1, maze.size().columns - 1);
        Self { budget: maze.given("K"), goal, maze }
    }

    fn start(&self) -> Robot {
        Robot { cell: Cell::new(0, 0), run: 0 }
    }

    fn moves(&self, from: &Robot, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            if let Some(cell) = self.maze.size().step(from.cell, direction) {
                let run = if self.maze.is_wall(cell) { from.run + 1 } else { 0 };
                if run <= self.budget {
                    moves.add(direction.letter(), Robot { cell, run }, 1);
                }
            }
        }
    }

    fn is_goal(&self, at: &Robot) -> bool {
        at.cell == self.goal
    }

    fn walker(&self, at: &Robot) -> Option<Cell> {
        Some(at.cell)
    }

    fn tell(&self, _from: &Robot, to: &Robot) -> Option<String> {
        (to.run > 0).then(|| format!("over obstacle {} of at most {}", to.run, self.budget))
    }

    fn draw(&self, _at: &Robot, _spent: u32, frame: &mut Frame) {
        frame.goal(self.goal, "goal");
    }
}

fn main() -> ExitCode {
    Patrol::main()
}
