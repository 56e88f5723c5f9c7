//! UVa 11624: out of the maze, ahead of the fire.

use std::process::ExitCode;

use wayout_core::{Cell, Direction, Flood};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Fire {
    maze: GridMaze,
    /// The minute at which each cell catches fire.
    fire: Flood,
}

impl Rules for Fire {
    const NAME: &str = "fire";
    const ABOUT: &str = "The fewest steps out of a maze in which fire spreads (UVa 11624)";
    const TASK: &str = "\
Each minute the walker steps up, down, left or right, and the fire spreads in those directions.
Neither enters a wall, and the walker may not enter a cell that burns by the end of that minute.
The walker leaves by a step off the grid, which counts. If that cannot be done, the answer is IMPOSSIBLE.";
    const HELP: &str = "\
Input: the number of mazes. A maze is ROWS COLUMNS, then the rows:
. floor, # wall, J the start, and F fire.
Output: one line a maze, the fewest steps that leave the grid, or IMPOSSIBLE.";

    const GRID: GridFormat = GridFormat::rows_then_columns(1..=1000, 1..=1000)
        .floor(".")
        .walls("#")
        .exactly_one("J")
        .any_number("F");
    const JUDGE: Judge = Judge::of(&Self::GRID).with_count_first().with_no_way_out("IMPOSSIBLE");

    /// The walker's cell, or `None` once out.
    type State = Option<Cell>;
    type Cost = usize;

    fn new(maze: GridMaze) -> Self {
        let spread = |cell, direction| maze.step(cell, direction);
        let fire = Flood::new(maze.size(), Direction::ALL, maze.find_all('F'), spread);
        Self { maze, fire }
    }

    fn start(&self) -> Option<Cell> {
        Some(self.maze.find('J'))
    }

    fn moves(&self, from: &Option<Cell>, moves: &mut Moves<Self>) {
        let Some(cell) = *from else { return };
        for direction in Direction::ALL {
            match self.maze.size().step(cell, direction) {
                Some(next) if self.maze.is_wall(next) => {}
                next => moves.add(direction.letter(), next, 1),
            }
        }
    }

    fn deadline(&self, at: &Option<Cell>) -> Option<usize> {
        self.fire.distance((*at)?)
    }

    fn is_goal(&self, at: &Option<Cell>) -> bool {
        at.is_none()
    }

    fn walker(&self, at: &Option<Cell>) -> Option<Cell> {
        *at
    }

    fn tell(&self, _from: &Option<Cell>, to: &Option<Cell>) -> Option<String> {
        to.is_none().then(|| "out".into())
    }

    fn tell_deadline(&self, at: &Option<Cell>) -> Option<String> {
        Some(format!("the fire reaches this cell at minute {}", self.deadline(at)?))
    }

    fn draw(&self, _at: &Option<Cell>, minutes: usize, frame: &mut Frame) {
        for cell in self.maze.size().cells() {
            if self.fire.distance(cell).is_some_and(|lit| lit <= minutes) {
                frame.tint(cell, "fire");
            }
        }
    }
}

fn main() -> ExitCode {
    Fire::main()
}
