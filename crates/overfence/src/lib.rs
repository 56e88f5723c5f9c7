//! USACO `maze1`, "Overfencing".
//!
//! A maze of posts and fences has gaps in its border. [`solve()`] finds the cell that is farthest
//! from a way out, and how many steps it needs, the step out included.
//!
//! ```
//! use overfence::{Cell, Sealed, parse, replay, solve};
//!
//! let text = "3 1\n+ +-+-+\n      |\n+-+-+-+\n";
//! let maze = parse(text)?.remove(0);
//! let worst = solve(maze.clone(), Sealed::Refuse)?;
//! assert_eq!((worst.steps, worst.cell), (3, Cell::new(0, 2)));
//! assert_eq!(replay(&maze, worst.cell).unwrap().to_string(), "WWW");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draw;
mod generate;
mod maze;
mod parse;
mod solve;
mod steps;

use std::fmt::Display;

pub use maze::{Maze, replay};
pub use solve::{Sealed, Worst, solve};
pub use steps::Steps;
pub use wayout_core::{Cell, Direction, NoWayOut, Route, Size, Walls};
use wayout_core::{Limits, Outcome};
pub use wayout_harness::{ErrorKind, InputError};
use wayout_harness::{Family, Judge, Picture, Problem, Reader, Value, Violation, cell_json, json};

/// Reads every maze of `text`, in any form that the command takes.
pub fn parse(text: impl AsRef<[u8]>) -> Result<Vec<Maze>, InputError> {
    wayout_harness::parse(&Overfence::default(), text)
}

/// The problem, as the harness sees it.
#[derive(Debug, Default, clap::Args)]
pub struct Overfence {
    /// Leave out the cells that reach no way out, as micromouse mazes need
    #[arg(long)]
    ignore_sealed: bool,
}

impl Overfence {
    fn worst(&self, maze: Maze, limits: &Limits) -> Result<Worst, NoWayOut> {
        let sealed = if self.ignore_sealed { Sealed::Ignore } else { Sealed::Refuse };
        solve::solve_reporting(maze, sealed, limits)
    }
}

impl Problem for Overfence {
    type Maze = Maze;
    type Answer = Steps;

    const NAME: &str = "overfence";
    const ABOUT: &str = "The most steps that any cell needs to leave a fenced maze (USACO maze1)";
    const FORMAT: &str = "\
Input: one maze or several. A maze is `W H`, then 2H+1 rows of 2W+1 characters: posts (+), fences
(- and |) and spaces. The header may be left out, cells may be wider, and a cell with G is a goal.
Output: one number a maze. The step out through a gap counts.

Example:
  5 3            gives   9
  +-+-+-+-+-+
  |         |
  +-+ +-+ + +
  |     | | |
  + +-+-+ + +
  | |     |  \n  +-+ +-+-+-+";
    const JUDGE: Judge = Judge::up_to(Size::new(38, 100)).with_one_case();
    const MAX_SIZE: Size = Size::new(1_000_000, 1_000_000);
    const FAMILIES: &[Family<Maze>] = generate::FAMILIES;
    const QUICK_CELLS: usize = 1000;

    fn reader(&self) -> impl Reader<Maze> {
        parse::read_maze
    }

    fn size(maze: &Maze) -> Size {
        maze.size()
    }

    fn solve(&self, maze: Maze, limits: &Limits) -> Outcome<Steps> {
        self.worst(maze, limits).map(|worst| Steps(worst.steps)).into()
    }

    fn replay(&self, maze: &Maze, claimed: &Steps) -> Result<(), impl Display> {
        claimed.check(self.worst(maze.clone(), &Limits::default()))
    }

    fn explain(&self, maze: Maze, limits: &Limits) -> (Outcome<Steps>, Value) {
        let worst = self.worst(maze, limits);
        let explanation = json!({ "worst_cell": worst.ok().map(|worst| cell_json(worst.cell)) });
        (worst.map(|worst| Steps(worst.steps)).into(), explanation)
    }

    fn violations(maze: &Maze) -> Vec<Violation> {
        let goals = maze
            .goals
            .iter()
            .map(|&goal| Violation::new(Some(goal), "a goal cell; the judge has only gaps"));
        let count = maze.gaps().count();
        let surplus = maze.gaps().nth(2).map(|(cell, _)| cell);
        let gaps = (count != 2).then(|| {
            Violation::new(
                surplus,
                format!("the judge promises exactly 2 gaps, and there are {count}"),
            )
        });
        goals.chain(gaps).collect()
    }

    fn locate(_: &Maze, cell: Cell) -> (usize, usize) {
        (2 * cell.row + 2, 2 * cell.column + 1)
    }

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        generate::shrink(maze)
    }

    fn draw(&self, maze: &Maze, claimed: Option<&Steps>) -> Option<Picture> {
        Some(draw::draw(maze, claimed.copied()))
    }
}
