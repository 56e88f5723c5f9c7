//! A problem that is only its rules. The search, the replay and the picture follow from them.

mod any;
mod computed;
mod cost;
mod draw;
mod exhaustive;
mod flawed;
mod play;
mod ruled;
mod search;
mod solution;
#[cfg(test)]
mod tests;

use std::{hash::Hash, path::Path, process::ExitCode};

use wayout_core::Cell;
use wayout_format::{GridFormat, GridMaze};
use wayout_picture::Frame;

use self::ruled::Ruled;
pub use self::{computed::Computed, cost::Cost};
use crate::{
    problem::{Family, Judge, Violation},
    testing::verify,
};

/// The rules of one maze: a start, the moves from each state, and a goal.
///
/// The answer is the way to a goal that costs least. Of those it has the fewest moves, and of those
/// it is the first in the order in which [`Rules::moves`] lists them. Only ways that reach every state
/// on them at its least cost are compared. That leaves some out only where waiting makes up for being
/// late, and such a way is accepted too if it would have won.
///
/// ```
/// use wayout_core::{Cell, Direction};
/// use wayout_harness::{GridFormat, GridMaze, Judge, Moves, Rules};
///
/// struct Walk(GridMaze);
///
/// impl Rules for Walk {
///     const NAME: &str = "walk";
///     const ABOUT: &str = "The fewest steps from S to T";
///     const GRID: GridFormat = GridFormat::square(2..=50).floor(".").walls("#").exactly_one("ST");
///     const JUDGE: Judge = Judge::of(&Self::GRID).with_no_way_out("-1");
///     type State = Cell;
///     type Cost = u32;
///
///     fn new(maze: GridMaze) -> Self {
///         Self(maze)
///     }
///     fn start(&self) -> Cell {
///         self.0.find('S')
///     }
///     fn moves(&self, &from: &Cell, _: u32, moves: &mut Moves<Self>) {
///         for direction in Direction::ALL {
///             if let Some(next) = self.0.step(from, direction) {
///                 moves.add(direction.letter(), next, 1);
///             }
///         }
///     }
///     fn is_goal(&self, &at: &Cell) -> bool {
///         self.0.symbol(at) == 'T'
///     }
///     fn walker(&self, &at: &Cell) -> Option<Cell> {
///         Some(at)
///     }
/// }
///
/// assert_eq!(Walk::answer("2\nS#\n.T\n2\nS#\n#T\n")?, "2\n-1\n");
/// # Ok::<(), wayout_harness::InputError>(())
/// ```
pub trait Rules: Sized + 'static {
    /// The name of the binary.
    const NAME: &'static str;
    /// The task in one sentence, for `--help`.
    const ABOUT: &'static str;
    /// The input and output in words, for `--help`.
    const HELP: &'static str = "";
    /// One case of the input.
    const GRID: GridFormat;
    /// The text round the cases and the answers. Begin with [`Judge::of`].
    const JUDGE: Judge;
    /// What each part of the cost counts, in the singular.
    const UNITS: &'static [&'static str] = &["step"];
    /// The kinds of maze that `gen` and `stress` make.
    const FAMILIES: &'static [Family<GridMaze>] = &Family::of_grid(&Self::GRID);

    /// All that changes as the walker moves.
    type State: Clone + Eq + Hash;
    /// A number, or an array of them in which an earlier one outweighs all later ones.
    type Cost: Cost;

    /// The rules of one maze. This is the place for what is worked out once.
    fn new(maze: GridMaze) -> Self;

    /// The state before the first move.
    fn start(&self) -> Self::State;

    /// Further states at which a walk may begin. [`Rules::start`] may be among them.
    fn other_starts(&self) -> Vec<Self::State> {
        Vec::new()
    }

    /// What is spent before the first move.
    fn start_cost(&self) -> Self::Cost {
        Cost::ZERO
    }

    /// Lists the moves from a state that was reached for `spent`.
    ///
    /// Each state is searched once, at its least cost, so reaching it sooner must never be worse.
    /// If it can be, as when a door opens every third minute, put that part of the time in the state.
    fn moves(&self, from: &Self::State, spent: Self::Cost, moves: &mut Moves<Self>);

    /// Whether the walk is over.
    fn is_goal(&self, at: &Self::State) -> bool;

    /// The walker's cell, or `None` outside the maze.
    fn walker(&self, at: &Self::State) -> Option<Cell>;

    /// The part of `{path}` for one move, or for the start if there is no `from`. It brings its own line
    /// end or separator, and differs among the moves from a state. Unless replaced, it is a line with the
    /// walker's row and column, counted from 1.
    fn path_text(
        &self,
        _from: Option<&Self::State>,
        to: &Self::State,
        _spent: Self::Cost,
    ) -> String {
        let text = |cell: Cell| format!("{} {}\n", cell.row + 1, cell.column + 1);
        self.walker(to).map_or("out\n".into(), text)
    }

    /// A number of the state's own, which spares the search its hashing. Keep the numbers small: up to
    /// some millions they are places in an array. Two states that share one are taken for the same, so
    /// `verify` looks for such a pair.
    fn state_number(&self, _at: &Self::State) -> Option<usize> {
        None
    }

    /// What a move did, in a few words for its caption, as in "takes key a". A still picture that
    /// leaves moves out prefers those that have some.
    fn tell(&self, _from: &Self::State, _to: &Self::State) -> Option<String> {
        None
    }

    /// Draws what is on the cells in a state. Walls and the walker are drawn anyway, and a cell on
    /// which the first frame has nothing shows its character or number.
    fn draw(&self, _at: &Self::State, _spent: Self::Cost, _frame: &mut Frame) {}

    /// The judge's promises that this maze breaks, past those in [`Rules::GRID`]. `validate` lists
    /// them, and a generated maze is changed until it has none. Give one for each cell that is at fault.
    fn violations(&self) -> Vec<Violation> {
        Vec::new()
    }

    /// The judge's output for an input, for use in a test.
    fn answer(input: impl AsRef<[u8]>) -> Result<String, crate::InputError> {
        verify::answer(&Ruled::of::<Self>(), input.as_ref())
    }

    /// The whole of a test: panics unless the fixtures in `folder` pass, and the properties hold.
    fn verify(folder: impl AsRef<Path>) {
        verify::or_panic(&Ruled::of::<Self>(), folder.as_ref());
    }

    /// Runs the command line. This is the whole of a problem's `main`.
    fn main() -> ExitCode {
        crate::commands::run(&Ruled::of::<Self>()).into()
    }
}

/// The moves from one state.
pub struct Moves<R: Rules>(Vec<Move<R>>);

impl<R: Rules> Moves<R> {
    /// Adds a move to any state: a step, a slide, a turn or a wait. Its `letter` stands for it in
    /// `{moves}`, where the moves from one state need different ones.
    #[inline]
    pub fn add(&mut self, letter: char, to: R::State, cost: R::Cost) {
        self.0.push(Move { letter, to, cost });
    }

    fn new() -> Self {
        Self(Vec::new())
    }

    /// Lists the moves from a state, in a buffer that is used again.
    #[inline]
    fn list(&mut self, rules: &R, from: &R::State, spent: R::Cost) -> std::vec::Drain<'_, Move<R>> {
        rules.moves(from, spent, self);
        self.0.drain(..)
    }
}

struct Move<R: Rules> {
    letter: char,
    to: R::State,
    cost: R::Cost,
}
