//! What a problem supplies.

mod answer;
mod batch;
mod erased;
mod family;
mod judge;
mod mistake;
mod template;
mod typed;

use std::{
    cmp::Ordering,
    fmt::{self, Display},
    time::Duration,
};

use serde_json::{Value, json};
use wayout_core::{Cell, Limits, NoWayOut, Outcome, Random, Size};
use wayout_input::{Cases, Input, InputError, Note, Reader};
use wayout_picture::Picture;

pub use self::{
    answer::{Answer, Score, cell_json},
    batch::{Batch, Batches, Mazes},
    erased::{AnyAnswer, AnyMaze, AnyProblem, Coverage, Explained, Facts, Overflow},
    family::{Extent, Family, Profile},
    judge::{Aim, Judge, Shape, Spacing, Ties, Violation},
    mistake::{Flaw, Mistake},
    template::Template,
};

/// A maze problem. The implementing type holds the problem's own command-line flags, if it has any.
///
/// Whatever has a default can come later: every command works without it, but for `show`.
///
/// This one takes its format ready-made, and has a search of its own:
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
///     const MAX_SIZE: Size = Size::new(4096, 4096);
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
/// // A binary's `main` is `wayout_harness::main::<Walk>()`.
/// let maze = wayout_harness::parse(&Walk {}, "2\nS#\n.T\n")?.remove(0);
/// let route = Walk {}.solve(maze, &Limits::default()).solved().unwrap();
/// assert_eq!(route.to_string(), "SE");
/// # Ok::<(), wayout_harness::InputError>(())
/// ```
pub trait Problem: clap::Args + Default + Sync {
    /// One case. It displays in the judge's exact format, final line end included.
    type Maze: Clone + Display + Send + Sync + 'static;
    /// The answer to one case.
    type Answer: Answer;

    /// The name of the binary.
    const NAME: &'static str;
    /// The task in one sentence, for `--help`.
    const ABOUT: &'static str;
    /// The input and output formats with an example, for `--help`.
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

    /// Says where an answer fails, if it does. The harness asks this before it searches.
    ///
    /// An answer with moves is played under the rules. If it works it passes here, however long it is,
    /// and the harness then compares it with the best. A bare number has nothing to play. Pass it, or
    /// solve the maze here if that gives a better reason than "too high", as overfence does.
    fn replay(&self, maze: &Self::Maze, answer: &Self::Answer) -> Result<(), impl Display>;

    /// Solves, and adds a JSON object of whatever explains the answer, for `--json`.
    fn explain(&self, maze: Self::Maze, limits: &Limits) -> (Outcome<Self::Answer>, Value) {
        (self.solve(maze, limits), json!({}))
    }

    /// Whether `maze` has an answer, if that is quick to tell. The result must not depend on the
    /// clock, since seeds have to repeat. Unless replaced, this is what a search finds out before
    /// it first looks at its limits.
    fn solvability(&self, maze: &Self::Maze) -> Solvability {
        let expired = Limits::default().with_time(Duration::ZERO);
        self.solve(maze.clone(), &expired).into()
    }

    /// Holds [`Problem::solve`] to a plainer method on one tiny maze. `cargo xtask verify` calls
    /// this with many.
    fn cross_check(&self, _maze: &Self::Maze) -> Result<(), String> {
        Ok(())
    }

    /// What an answer that replays costs, if answers are not simply compared by length.
    fn score(&self, _maze: &Self::Maze, _answer: &Self::Answer) -> Option<Score> {
        None
    }

    /// Which of two equally good answers comes first in the problem's order. It settles ties where
    /// a search cannot finish.
    fn tie_order(_first: &Self::Answer, _second: &Self::Answer) -> Option<Ordering> {
        None
    }

    /// The judge, if the problem's flags can choose another than [`Problem::JUDGE`].
    fn judge(&self) -> Judge {
        Self::JUDGE
    }

    /// The task as contestants are to read it, for `pack --kattis`. Lines that begin with `Input: `
    /// and `Output: ` open sections, and backticks mark code.
    fn statement(&self) -> String {
        format!("{}.\n{}", Self::ABOUT, Self::FORMAT)
    }

    /// How ties are judged on an input about which the reader made these `guesses`.
    fn ties(&self, _guesses: &[Note]) -> Ties {
        self.judge().ties
    }

    /// Writes a maze as [`Problem::judge`] has it, if that is not how it displays.
    fn write_maze(&self, maze: &Self::Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        maze.fmt(f)
    }

    /// The judge's promises that a maze breaks, apart from its size and having an answer.
    fn violations(_maze: &Self::Maze) -> Vec<Violation> {
        Vec::new()
    }

    /// The line and column, from 0, at which a displayed maze has `cell`.
    fn locate(_maze: &Self::Maze, cell: Cell) -> (usize, usize) {
        (cell.row + 1, cell.column)
    }

    /// Mazes strictly simpler than this one, the boldest first. Those that the judge would not
    /// allow are passed over, so there is no need to check them.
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

/// Reads every case of `text`, as forgivingly as the command line does.
pub fn parse<P: Problem>(problem: &P, text: impl AsRef<[u8]>) -> Result<Vec<P::Maze>, InputError> {
    let input = Input::new("input", text.as_ref()).framed(problem.judge().framing);
    Cases::new(input, problem.reader()).collect()
}

/// Whether a maze has an answer at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvability {
    /// It has.
    Solvable,
    /// It has not.
    Impossible(NoWayOut),
    /// Only a full search can tell.
    Unknown,
}

impl From<Result<(), NoWayOut>> for Solvability {
    fn from(way_out: Result<(), NoWayOut>) -> Self {
        way_out.map_or_else(Self::Impossible, |()| Self::Solvable)
    }
}

impl<A> From<Outcome<A>> for Solvability {
    fn from(outcome: Outcome<A>) -> Self {
        match outcome {
            Outcome::Solved(_) | Outcome::Stopped { best: Some(_), .. } => Self::Solvable,
            Outcome::Impossible(reason) => Self::Impossible(reason),
            Outcome::Stopped { best: None, .. } => Self::Unknown,
        }
    }
}

/// A limit that a solver can work under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// `--time-limit` and Ctrl-C: the solver polls [`Limits::expired`].
    Time,
    /// `--memory-limit`: the solver's tables hold a [`Limits::reservation`].
    Memory,
}
