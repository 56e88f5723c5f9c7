//! A problem whose answer is computed, and is not a walk.

use std::{path::Path, process::ExitCode};

use wayout_commands::verify;
use wayout_engine::{
    computed::ComputedSolver,
    problem::{Aim, AnyFamily, Problem},
};

use crate::{Cost, Family, Frame, GridFormat, GridMaze, InputError, Judge, Violation};

/// A format, and one function from a maze to its answer. Each item is as in [`Rules`](crate::Rules).
///
/// ```
/// use wayout_harness::{Computed, GridFormat, GridMaze, Judge};
///
/// struct Walls;
///
/// impl Computed for Walls {
///     const NAME: &str = "walls";
///     const ABOUT: &str = "The number of walls";
///     const GRID: GridFormat = GridFormat::square(1..=9).floor(".").walls("#");
///     const JUDGE: Judge = Judge::of(&Self::GRID);
///     const UNITS: &[&str] = &["wall"];
///     type Answer = usize;
///
///     fn compute(maze: &GridMaze) -> Option<usize> {
///         Some(maze.find_all('#').count())
///     }
/// }
///
/// assert_eq!(Walls::answer("2\n.#\n##\n")?, "3\n");
/// # Ok::<(), wayout_harness::InputError>(())
/// ```
pub trait Computed: Sized + 'static {
    /// The name of the binary.
    const NAME: &'static str;
    /// The task in one sentence, for `--help`.
    const ABOUT: &'static str;
    /// The rules in words, for `--help`, a statement and a worksheet.
    const TASK: &'static str = "";
    /// The input and output in words, for `--help` and a statement.
    const HELP: &'static str = "";
    /// One case of the input.
    const GRID: GridFormat;
    /// The text round the cases and the answers, where each `{answer}` is the answer's next part.
    const JUDGE: Judge;
    /// What each part of the answer counts, in the singular.
    const UNITS: &'static [&'static str] = &["step"];
    /// The kinds of maze that `gen` and `stress` make.
    const FAMILIES: &'static [Family<GridMaze>] = &Family::of_grid(&Self::GRID);

    /// `u32`, `u64` or `usize`, or an array of them.
    type Answer: Cost;

    /// The answer, or `None` for the judge's text for no way out.
    fn compute(maze: &GridMaze) -> Option<Self::Answer>;

    /// Colours or numbers cells, to show why that is the answer. A worksheet leaves this out.
    fn draw(_maze: &GridMaze, _frame: &mut Frame) {}

    /// The judge's constraints that a maze breaks, past those in [`Computed::GRID`].
    fn violations(_maze: &GridMaze) -> Vec<Violation> {
        Vec::new()
    }

    /// The judge's output for an input, for use in a test.
    fn answer(input: impl AsRef<[u8]>) -> Result<String, InputError> {
        verify::answer(&adapt::<Self>(), input.as_ref())
    }

    /// The whole of a test: panics unless the fixtures in `folder` pass, and the properties hold.
    fn verify(folder: impl AsRef<Path>) {
        verify::or_panic(&adapt::<Self>(), folder.as_ref());
    }

    /// Runs the command line. This is the whole of a problem's `main`.
    fn main() -> ExitCode {
        wayout_commands::run(adapt::<Self>(), None)
    }
}

fn adapt<C: Computed>() -> Problem {
    const {
        C::JUDGE.check_against(&C::GRID, C::Answer::PARTS, C::UNITS);
        assert!(C::JUDGE.answers.moves() == 0, "a computed answer has no moves");
    }
    let mut judge = C::JUDGE;
    if judge.aim == Aim::Cheapest {
        judge.aim = Aim::Value;
    }
    let compute = |maze: &GridMaze| {
        let mut parts = vec![0; C::Answer::PARTS];
        C::compute(maze)?.write_parts(&mut parts);
        Some(parts)
    };
    let (format, template) = (&C::GRID, judge.answers);
    Problem {
        name: C::NAME,
        about: C::ABOUT,
        task: C::TASK,
        format: C::HELP,
        judge,
        units: judge.judged_units(C::UNITS),
        max_size: C::GRID.max_size(),
        limits: &[],
        quick_cells: 0,
        families: AnyFamily::of_grids(C::FAMILIES),
        solver: Box::new(ComputedSolver {
            format,
            template,
            compute,
            draw: C::draw,
            violations: C::violations,
        }),
    }
}
