//! A problem whose answer is computed, and is not a walk.

use std::{marker::PhantomData, path::Path, process::ExitCode};

use wayout_core::{Limits, NoWayOut, Outcome, Size};
use wayout_format::{GridFormat, GridMaze};
use wayout_picture::{Frame, Picture};

use super::{
    Cost,
    any::{AnyRules, Wish},
    draw,
    play::Way,
    ruled::{Ruled, check_declaration},
};
use crate::{
    InputError,
    problem::{Aim, Family, Flaw, Judge, Overflow, Solvability, Violation},
    testing::verify,
};

/// A format, and one function from a maze to its answer. Each item is as in [`Rules`](super::Rules).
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
    /// The whole task, with the input and output, for `--help` and a package's statement.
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

    /// The judge's promises that a maze breaks, past those in [`Computed::GRID`].
    fn violations(_maze: &GridMaze) -> Vec<Violation> {
        Vec::new()
    }

    /// The judge's output for an input, for use in a test.
    fn answer(input: impl AsRef<[u8]>) -> Result<String, InputError> {
        verify::answer(&ruled::<Self>(), input.as_ref())
    }

    /// The whole of a test: panics unless the fixtures in `folder` pass, and the properties hold.
    fn verify(folder: impl AsRef<Path>) {
        verify::or_panic(&ruled::<Self>(), folder.as_ref());
    }

    /// Runs the command line. This is the whole of a problem's `main`.
    fn main() -> ExitCode {
        crate::commands::run(&ruled::<Self>()).into()
    }
}

fn ruled<C: Computed>() -> Ruled {
    const {
        check_declaration(&C::JUDGE, C::GRID.largest(), C::Answer::PARTS, C::UNITS.len());
        assert!(C::JUDGE.answers.moves() == 0, "a computed answer has no moves");
    }
    let is_yes_or_no = C::JUDGE.aim == Aim::AnyWay;
    let mut judge = C::JUDGE;
    judge.aim = if is_yes_or_no { Aim::AnyWay } else { Aim::Value };
    Ruled {
        name: C::NAME,
        about: C::ABOUT,
        help: C::HELP,
        format: &C::GRID,
        judge,
        units: C::UNITS,
        families: C::FAMILIES,
        limits: &[],
        new: |maze| Box::new(Computation::<C>(maze, PhantomData)),
    }
}

struct Computation<C>(GridMaze, PhantomData<C>);

impl<C: Computed> Computation<C> {
    fn outcome(&self) -> Outcome<Way> {
        let way = |answer: C::Answer| Way { cost: answer.parts(), ..Way::default() };
        C::compute(&self.0).map(way).ok_or(NoWayOut::NoAnswer).into()
    }
}

impl<C: Computed> AnyRules for Computation<C> {
    fn violations(&self) -> Vec<Violation> {
        C::violations(&self.0)
    }

    fn search(&self, wish: Wish, _: &Limits) -> Result<(Outcome<Way>, usize), Overflow> {
        Ok((self.outcome(), wish.size.area()))
    }

    fn search_wrongly(&self, _: Option<Flaw>, _: usize) -> Option<Outcome<Way>> {
        Some(self.outcome())
    }

    fn solvability(&self, _: Size) -> Solvability {
        self.outcome().into()
    }

    fn draw(&self, maze: &GridMaze, _: Option<&str>) -> Picture {
        draw::still(maze, Frame::default())
    }

    fn draw_best(&self, maze: &GridMaze, _: &Limits) -> Picture {
        let mut frame = Frame::default();
        C::draw(maze, &mut frame);
        draw::still(maze, frame)
    }
}
