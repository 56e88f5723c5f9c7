//! The shortest walk from the top left of a block maze to the bottom right; of those, the first in
//! the order W, N, E, S.
//!
//! ```
//! let maze = problem_name::parse("2 2\n.#\n..\n")?.remove(0);
//! assert_eq!(problem_name::solve(&maze)?.to_string(), "SE");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod generate;
mod maze;
mod parse;
mod solve;

pub use maze::{Maze, replay};
pub use solve::solve;
use wayout_core::{Limits, Outcome, Route, Size};
use wayout_harness::{Family, InputError, Judge, Picture, Problem, Reader};

/// Reads every maze of `text`.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Maze>, InputError> {
    wayout_harness::parse(&Puzzle {}, text)
}

/// The problem, as the harness sees it. Fields become command-line flags.
#[derive(Debug, Default, clap::Args)]
pub struct Puzzle {}

impl Problem for Puzzle {
    type Maze = Maze;
    type Answer = Route;

    const NAME: &str = env!("CARGO_PKG_NAME");
    const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");
    const FORMAT: &str = "\
Input: mazes until the end of the file. A maze is COLUMNS ROWS, then the rows: . free, # blocked.
Output: one line a maze, the moves from the top left to the bottom right.

Example:
  2 2    gives   SE
  .#
  ..";
    const JUDGE: Judge = Judge::up_to(Size::new(20, 20));
    const MAX_SIZE: Size = Size::new(2000, 2000);
    const FAMILIES: &[Family<Maze>] = generate::FAMILIES;

    fn reader(&self) -> impl Reader<Maze> {
        parse::read_maze
    }

    fn size(maze: &Maze) -> Size {
        maze.cells.size()
    }

    fn solve(&self, maze: Maze, _: &Limits) -> Outcome<Route> {
        solve(&maze).into()
    }

    fn replay(&self, maze: &Maze, route: &Route) -> Result<(), impl std::fmt::Display> {
        replay(maze, route)
    }

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        generate::shrink(maze)
    }

    fn draw(&self, maze: &Maze, route: Option<&Route>) -> Option<Picture> {
        Some(draw::draw(maze, route))
    }
}
