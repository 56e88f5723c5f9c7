//! A problem with a reader or a solver of its own.

use std::{
    cmp::Ordering,
    fmt::{self, Display},
};

use wayout_core::{Cell, Limits, NoWayOut, Outcome, Random, Size};

use crate::{Answer, Family, Judge, Limit, Note, Picture, Reader, Ties, Value, Violation, json};

/// A maze problem. The implementing type holds the problem's own command-line flags, if it has any.
///
/// Whatever has a default can come later: every command works without it, but for `show`.
///
/// The problem below takes its format ready-made, and has a search of its own:
///
/// ```
/// use std::fmt::Display;
///
/// use wayout_core::{Direction, Flood, Limits, NoWayOut, Outcome, Route, Size};
/// use wayout_harness::{Family, GridFormat, GridMaze, Judge, Problem, Reader};
///
/// const GRID: GridFormat = GridFormat::square(2..=9).floor(".").walls("#").exactly_one("ST");
///
/// #[derive(clap::Args, Default)]
/// struct Walk {}
///
/// impl Problem for Walk {
///     type Maze = GridMaze;
///     type Answer = Route;
///
///     const NAME: &str = "walk";
///     const ABOUT: &str = "The shortest walk from S to T";
///     const FORMAT: &str = "Input: N, then N rows. Output: the moves.";
///     const JUDGE: Judge = Judge::squares_up_to(9);
///     const MAX_SIZE: Size = Size::square(4096);
///     const FAMILIES: &[Family<GridMaze>] = &Family::of_grid(&GRID);
///
///     fn reader(&self) -> impl Reader<GridMaze> {
///         GRID.reader()
///     }
///
///     fn size(maze: &GridMaze) -> Size {
///         maze.size()
///     }
///
///     fn solve(&self, maze: GridMaze, _: &Limits) -> Outcome<Route> {
///         let start = maze.find('S');
///         let flood = Flood::new(maze.size(), Direction::ALL, [start], |at, to| maze.step(at, to));
///         flood.route_to(maze.find('T')).ok_or(NoWayOut::Trapped(start)).into()
///     }
///
///     fn replay(&self, maze: &GridMaze, route: &Route) -> Result<(), impl Display> {
///         let mut at = maze.find('S');
///         for &direction in route.iter() {
///             at = maze.step(at, direction).ok_or("it walks into a wall")?;
///         }
///         if at == maze.find('T') { Ok(()) } else { Err("it ends elsewhere") }
///     }
/// }
///
/// // The whole of a binary's `main`.
/// let main = wayout_harness::main::<Walk>;
/// ```
pub trait Problem: clap::Args + Default + Sync + 'static {
    /// One case, which displays in the judge's exact format, final line end included.
    type Maze: Clone + Display + Send + Sync + 'static;
    /// The answer to one case.
    type Answer: Answer;

    /// The name of the binary.
    const NAME: &'static str;
    /// The task in one sentence, for `--help`.
    const ABOUT: &'static str;
    /// The rules of the task, for `--help`, a statement and a worksheet.
    const TASK: &'static str = "";
    /// The input and the output, for `--help` and a statement. There, a line that begins with `Input: ` or
    /// `Output: ` opens a section, and backticks mark code.
    const FORMAT: &'static str;
    /// The judge's limits and habits.
    const JUDGE: Judge;
    /// The largest maze that the reader takes.
    const MAX_SIZE: Size;
    /// The kinds of maze that `gen` and `stress` make. There must be at least one.
    const FAMILIES: &'static [Family<Self::Maze>];
    /// The limits that [`Problem::solve`] heeds, and so offers as flags.
    const LIMITS: &'static [Limit] = &[];
    /// Mazes of up to this many cells always take microseconds, so threads take them in batches.
    const QUICK_CELLS: usize = 0;

    /// A function that reads one file, a case a call: see [`each_case`](crate::each_case).
    fn reader(&self) -> impl Reader<Self::Maze>;

    /// The shape of a maze.
    fn size(maze: &Self::Maze) -> Size;

    /// Finds the best answer; of several, the first in the problem's order.
    fn solve(&self, maze: Self::Maze, limits: &Limits) -> Outcome<Self::Answer>;

    /// Says where an answer fails, if it does.
    ///
    /// An answer with moves is played under the rules, before any search. If it works it passes here, however long
    /// it is, and the harness then compares it with the best. A bare number comes here only if it is not the
    /// expected one. Pass it, or give a better reason than "too high", as overfence does.
    fn replay(&self, maze: &Self::Maze, answer: &Self::Answer) -> Result<(), impl Display>;

    /// Solves, and adds a JSON object of whatever explains the answer, for `--json`.
    fn explain(&self, maze: Self::Maze, limits: &Limits) -> (Outcome<Self::Answer>, Value) {
        (self.solve(maze, limits), json!({}))
    }

    /// Compares [`Problem::solve`] with a plainer method on one tiny maze. `cargo xtask verify` calls
    /// this with many.
    fn cross_check(&self, _maze: &Self::Maze) -> Result<(), String> {
        Ok(())
    }

    /// Which of two equally good answers comes first in the problem's order. This settles ties where a search cannot
    /// finish.
    fn tie_order(_first: &Self::Answer, _second: &Self::Answer) -> Option<Ordering> {
        None
    }

    /// The judge, if the problem's flags can choose another than [`Problem::JUDGE`].
    fn judge(&self) -> Judge {
        Self::JUDGE
    }

    /// The judge's constraints that a maze breaks, apart from its size and having an answer.
    fn violations(_maze: &Self::Maze) -> Vec<Violation> {
        Vec::new()
    }

    /// The line and column, from 0, at which a displayed maze has `cell`.
    fn locate(_maze: &Self::Maze, cell: Cell) -> (usize, usize) {
        (cell.row + 1, cell.column)
    }

    /// Mazes strictly simpler than this one, the boldest first. Mazes that the judge would not allow are passed over,
    /// so there is no need to check them.
    fn shrink(_maze: &Self::Maze) -> impl Iterator<Item = Self::Maze> {
        std::iter::empty()
    }

    /// The maze with one small random change, such as a wall more or less, by which `pack` and `stress`
    /// climb to long answers. A result that the judge would not allow is passed over. A [`GridMaze`](crate::GridMaze)
    /// needs none.
    fn change(_maze: &Self::Maze, _random: &mut Random) -> Option<Self::Maze> {
        None
    }

    /// Plays `answer` as far as it is legal. With no answer, draws the maze as it stands.
    fn draw(&self, _maze: &Self::Maze, _answer: Option<&Self::Answer>) -> Option<Picture> {
        None
    }
}

/// What only escape needs. Several judges have that problem, each in a format of its own, and its flags choose one in
/// [`Problem::judge`]. Its search also builds a whole word before it first looks at its limits.
#[doc(hidden)]
pub trait ProblemExtras: Problem {
    /// The chosen judge's input and output in words, in place of [`Problem::FORMAT`].
    fn format(&self) -> &'static str;

    /// Writes a maze as the chosen judge has it.
    fn write_maze(&self, maze: &Self::Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Why a maze past the judge's sizes has no way out, if it has none. This takes no search.
    fn no_way_out(&self, maze: Self::Maze) -> Option<NoWayOut>;

    /// The rule for ties, if the reader's `notes` show the input to be another judge's.
    fn ties(&self, notes: &[Note]) -> Option<Ties>;
}
