//! UVa 589: pushing a box to its target.

use std::process::ExitCode;

use wayout_core::{Cell, Direction};
use wayout_harness::{Frame, GridFormat, GridMaze, Judge, Moves, Rules};

struct Boxes {
    maze: GridMaze,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Places {
    walker: Cell,
    load: Cell,
}

const WALK: [u32; 2] = [0, 1];
const PUSH: [u32; 2] = [1, 1];

impl Rules for Boxes {
    const NAME: &str = "boxes";
    const ABOUT: &str = "The fewest pushes, then moves, that bring a box to its target (UVa 589)";
    const TASK: &str = "\
A walker moves up, down, left or right over floor. A step into the box pushes it one cell on, if that
cell is floor. Neither may leave the grid. Bring the box to its target with the fewest pushes, and of
those the fewest moves. A push is a move too. It may be impossible.";
    const HELP: &str = "\
Input: mazes until `0 0`. A maze is ROWS COLUMNS, then the rows:
. floor, # rock, S the start, B the box and T its target.
Output: `Maze #K`, then the moves (nsew walk, NSEW push) or `Impossible.`, then a blank line.";

    const GRID: GridFormat =
        GridFormat::rows_then_columns(1..=20, 1..=20).floor(".").walls("#").exactly_one("SBT");
    const JUDGE: Judge = Judge::of(&Self::GRID)
        .with_cases_until("0 0")
        .with_label("Maze #{case}\n")
        .with_answers("{moves}")
        .with_no_way_out("Impossible.")
        .with_blank_after_answers();

    type State = Places;
    type Cost = [u32; 2];
    const UNITS: &[&str] = &["push", "move"];

    fn new(maze: GridMaze) -> Self {
        Self { maze }
    }

    fn start(&self) -> Places {
        let (walker, load) = (self.maze.find('S'), self.maze.find('B'));
        Places { walker, load }
    }

    fn moves(&self, from: &Places, moves: &mut Moves<Self>) {
        for direction in Direction::ALL {
            let Some(walker) = self.maze.step(from.walker, direction) else {
                continue;
            };
            let letter = direction.letter();
            if walker != from.load {
                let to = Places { walker, ..*from };
                moves.add(letter.to_ascii_lowercase(), to, WALK);
            } else if let Some(load) = self.maze.step(from.load, direction) {
                moves.add(letter, Places { walker, load }, PUSH);
            }
        }
    }

    fn is_goal(&self, at: &Places) -> bool {
        self.maze.symbol(at.load) == 'T'
    }

    fn walker(&self, at: &Places) -> Option<Cell> {
        Some(at.walker)
    }

    fn tell(&self, from: &Places, to: &Places) -> Option<String> {
        (to.load != from.load).then(|| "push".into())
    }

    fn draw(&self, at: &Places, _spent: [u32; 2], frame: &mut Frame) {
        frame.goal(self.maze.find('T'), "target");
        frame.token(at.load, "box");
    }
}

fn main() -> ExitCode {
    Boxes::main()
}
