//! The command line: what the harness needs to know of the problem.

mod draw;
mod generate;

use std::{cmp::Ordering, fmt::Display};

use wayout_core::{Cell, Limits, NoWayOut, Outcome, Random, Size, Steps};
use wayout_harness::{Family, Judge, Picture, Problem, Reader, Value, Violation, cell_json, json};

use crate::{Maze, Sealed, Worst, distances, maze::MAX_SIZE, parse, solve};

const EXAMPLE: &str = "\
Several mazes may follow each other. The header may be left out, cells may be wider, # may stand for
posts and fences, and a cell with G is a goal.

Example:
  5 3            gives   9
  +-+-+-+-+-+
  |         |
  +-+ +-+ + +
  |     | | |
  + +-+-+ + +
  | |     |  \n  +-+ +-+-+-+";

/// The problem, as the harness sees it.
#[derive(Debug, Default, clap::Args)]
#[command(after_help = EXAMPLE)]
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
    const TASK: &str = "\
A maze of fences has exactly two gaps in its border. A step leads up, down, left or right to a cell
with no fence between, or out through a gap. The step out counts. Each cell takes its shortest way out.";
    const FORMAT: &str = "\
Input: the width W and the height H, then 2H+1 rows of 2W+1 characters: posts (`+`), fences (`-` and
`|`) and spaces.
Output: the number of steps.";
    const JUDGE: Judge =
        Judge::up_to(Size { columns: 38, rows: 100 }).with_one_case().with_usaco_task("maze1");
    const MAX_SIZE: Size = MAX_SIZE;
    const FAMILIES: &[Family<Maze>] = generate::FAMILIES;
    const QUICK_CELLS: usize = 1000;

    fn reader(&self) -> impl Reader<Maze> {
        parse::reader()
    }

    fn size(maze: &Maze) -> Size {
        maze.size()
    }

    fn solve(&self, maze: Maze, limits: &Limits) -> Outcome<Steps> {
        self.worst(maze, limits).map(|worst| Steps(worst.steps)).into()
    }

    fn cross_check(&self, maze: &Maze) -> Result<(), String> {
        let steps_out = distances(maze);
        let is_sealed = !self.ignore_sealed && steps_out.values().contains(&None);
        let plain = if is_sealed { None } else { steps_out.values().iter().flatten().max() };
        let fast = self.worst(maze.clone(), &Limits::default()).ok().map(|worst| worst.steps);
        if fast.as_ref() == plain {
            return Ok(());
        }
        Err(format!("the plain search finds another answer: {plain:?}"))
    }

    /// Compares a given number with the worst cell, as a number has no moves to play.
    fn replay(&self, maze: &Maze, given: &Steps) -> Result<(), impl Display> {
        let worst = self.worst(maze.clone(), &Limits::default());
        let Worst { steps, cell } =
            worst.map_err(|reason| format!("{given} is given, but {reason}"))?;
        match given.0.cmp(&steps) {
            Ordering::Equal => Ok(()),
            Ordering::Less => Err(format!("{given} is too low: the cell at {cell} needs {steps}")),
            Ordering::Greater => {
                Err(format!("{given} is too high: the worst cell, at {cell}, needs only {steps}"))
            }
        }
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
            .map(|goal| Violation::new(Some(goal), "a goal cell; the judge has only gaps"));
        let count = maze.gaps().count();
        let surplus = maze.gaps().nth(2).map(|(cell, _)| cell);
        let gaps = (count != 2).then(|| {
            Violation::new(
                surplus,
                format!("the constraints require exactly 2 gaps, and there are {count}"),
            )
        });
        goals.chain(gaps).collect()
    }

    fn locate(_: &Maze, cell: Cell) -> (usize, usize) {
        (2 * cell.row + 2, 2 * cell.column + 1)
    }

    fn change(maze: &Maze, random: &mut Random) -> Option<Maze> {
        Some(generate::change(maze, random))
    }

    fn shrink(maze: &Maze) -> impl Iterator<Item = Maze> {
        generate::shrink(maze)
    }

    fn draw(&self, maze: &Maze, given: Option<&Steps>) -> Option<Picture> {
        Some(draw::draw(maze, given.is_some()))
    }
}
