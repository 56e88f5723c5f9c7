//! UVa 10384, "The Wall Pushers".
//!
//! A walker in a maze may push a wall ahead to the far edge of the next cell, if that edge has no
//! wall and the wall is not part of the border. [`solve()`] finds the fewest steps that leave the
//! maze; of the shortest paths, the first in the order W, N, E, S.
//!
//! ```
//! use pushwall::{JUDGE_SIZE, Limits, parse, replay, solve};
//!
//! let text = "2 3\n10 2 10 10 2 6\n3 12 11 14 9 4\n13 15 3 6 15 13\n14 11 12 9 14 11\n0 0\n";
//! let maze = parse(text, JUDGE_SIZE)?.remove(0);
//! let path = solve(&maze, &Limits::default()).solved().unwrap();
//! assert_eq!(path.to_string(), "NESESEENNWNWWWWW");
//!
//! let pushes = replay(&maze, &path)?;
//! assert_eq!(pushes[0].step, 1);
//! assert!(replay(&maze, &"WW".parse()?).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod generate;
mod maze;
mod parse;
mod solve;
mod walk;

use std::fmt::Display;

pub use maze::Maze;
pub use solve::solve;
pub use walk::{Mistake, Push, replay};
pub use wayout_core::{Cell, Direction, Limits, NoWayOut, Outcome, Progress, Route, Size, Walls};
pub use wayout_harness::{ErrorKind, InputError};
use wayout_harness::{
    Family, Judge, Limit, Picture, Problem, Reader, Value, Violation, cell_json, json,
};

/// The size of the judge's mazes: 6 columns and 4 rows.
pub const JUDGE_SIZE: Size = Size::new(6, 4);

/// Reads every maze of `text`, in any form that the command takes. All have the given size.
pub fn parse(text: impl AsRef<[u8]>, size: Size) -> Result<Vec<Maze>, InputError> {
    wayout_harness::parse(&Pushwall { size }, text)
}

/// The problem, as the harness sees it.
#[derive(Debug, clap::Args)]
pub struct Pushwall {
    /// The size of every maze in the input, up to 4096x4096
    #[arg(long, value_name = "COLUMNSxROWS", default_value_t = JUDGE_SIZE, value_parser = size_flag)]
    size: Size,
}

fn size_flag(text: &str) -> Result<Size, String> {
    parse::within_limits(text.parse::<Size>().map_err(|error| error.to_string())?)
}

impl Default for Pushwall {
    fn default() -> Self {
        Self { size: JUDGE_SIZE }
    }
}

impl Problem for Pushwall {
    type Maze = Maze;
    type Answer = Route;

    const NAME: &str = "pushwall";
    const ABOUT: &str = "The fewest steps out of a maze whose walls can be pushed (UVa 10384)";
    const FORMAT: &str = "\
Input: mazes until `0 0`. A maze is the start, COLUMN first and then ROW (from 1, top left), then a
code for each cell, row by row: the sum of 1 (west wall), 2 (north), 4 (east) and 8 (south).
Output: one line a maze. Of the shortest paths, the first in the order W, N, E, S.

Example:
  2 3                  gives   NESESEENNWNWWWWW
  10 2 10 10 2 6
  3 12 11 14 9 4
  13 15 3 6 15 13
  14 11 12 9 14 11
  0 0";
    const JUDGE: Judge = Judge::exactly(JUDGE_SIZE).with_terminator("0 0");
    const MAX_SIZE: Size = Size::new(4096, 4096);
    const FAMILIES: &[Family<Maze>] = generate::FAMILIES;
    const LIMITS: &[Limit] = &[Limit::Time];
    const QUICK_CELLS: usize = 64;

    fn reader(&self) -> impl Reader<Maze> {
        parse::reader(self.size)
    }

    fn size(maze: &Maze) -> Size {
        maze.size()
    }

    fn solve(&self, maze: Maze, limits: &Limits) -> Outcome<Route> {
        solve(&maze, limits)
    }

    fn replay(&self, maze: &Maze, path: &Route) -> Result<(), impl Display> {
        replay(maze, path).map(drop)
    }

    fn explain(&self, maze: Maze, limits: &Limits) -> (Outcome<Route>, Value) {
        let outcome = solve(&maze, limits);
        let pushes = outcome.best().and_then(|path| replay(&maze, path).ok()).map(|pushes| {
            let to_json = |push: &Push| json!({ "step": push.step, "from": cell_json(push.from), "direction": push.direction.name() });
            pushes.iter().map(to_json).collect::<Value>()
        });
        (outcome, json!({ "pushes": pushes }))
    }

    fn violations(maze: &Maze) -> Vec<Violation> {
        maze.one_sided_walls()
            .map(|wall| Violation::new(Some(wall.listed_by), wall.to_string()))
            .collect()
    }

    fn locate(maze: &Maze, cell: Cell) -> (usize, usize) {
        let width =
            |column| if maze.walls(Cell::new(cell.row, column)).code() < 10 { 2 } else { 3 };
        (cell.row + 1, (0..cell.column).map(width).sum())
    }

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        generate::shrink(maze)
    }

    fn draw(&self, maze: &Maze, path: Option<&Route>) -> Option<Picture> {
        Some(draw::draw(maze, path))
    }
}
