//! The trait that a problem implements to be only its rules.

use std::{hash::Hash, path::Path, process::ExitCode};

use wayout_commands::verify;
use wayout_core::Cell;
use wayout_engine::problem::{
    AnswerKind, AnyFamily, AnyProblem, Score, conventions_of, declared_syntax,
};

use super::{Cost, Moves, graph::RulesGraph, solver::RulesSolver};
use crate::{Family, Frame, GridFormat, GridMaze, Judge, Limit, Violation};

/// The rules of one maze: a start, the moves from each state, and a goal.
///
/// The answer is the way to a goal that costs least. Of those it has the fewest moves, and of those
/// it is the first in the order in which [`Rules::moves`] lists them. Only ways that reach every state
/// on them at its least cost are compared. That leaves some out only where waiting makes up for being
/// late, and such a way is accepted too if it would have won.
///
/// The rules are never told the time, so they cannot make it pay to be late. They can give a state a
/// [deadline](Rules::deadline), and a move a [schedule](Moves::add_scheduled). Any other dependence on the time
/// goes into [`Rules::State`].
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
///     fn moves(&self, &from: &Cell, moves: &mut Moves<Self>) {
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
    /// The rules in words, for `--help`, a statement and a worksheet.
    const TASK: &'static str = "";
    /// The input and output in words, for `--help` and a statement.
    const HELP: &'static str = "";
    /// One case of the input.
    const GRID: GridFormat;
    /// The text round the cases and the answers. Begin with [`Judge::of`].
    const JUDGE: Judge;
    /// What each part of the cost counts, in the singular.
    const UNITS: &'static [&'static str] = &["step"];
    /// What pictures and messages call the walker, such as a marble or a robot.
    const WALKER: &'static str = "walker";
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

    /// Lists the moves from a state.
    fn moves(&self, from: &Self::State, moves: &mut Moves<Self>);

    /// The deadline of a state, which counts only if it is reached for less. That holds for starts and goals too.
    ///
    /// For a cost in one part, write the result's type as `Option<Self::Cost>`. Of a cost in several parts, the
    /// deadline bounds the first, and has that part's type.
    fn deadline(&self, _at: &Self::State) -> Option<<Self::Cost as Cost>::FirstPart> {
        None
    }

    /// Whether the walk is over.
    fn is_goal(&self, at: &Self::State) -> bool;

    /// The walker's cell, or `None` outside the maze.
    fn walker(&self, at: &Self::State) -> Option<Cell>;

    /// The part of `{path}` for one move, or for the start if there is no `from`. It brings its own line
    /// end or separator, and differs among the moves from a state. Unless replaced, it is a line with the
    /// walker's row and column, counted from 1. `spent` is the cost after the move, with any wait before it.
    fn path_text(
        &self,
        _from: Option<&Self::State>,
        to: &Self::State,
        _spent: Self::Cost,
    ) -> String {
        let text = |cell: Cell| format!("{} {}\n", cell.row + 1, cell.column + 1);
        self.walker(to).map_or("out\n".into(), text)
    }

    /// What a move did, in a few words for its caption, as in "takes key a". A still picture that leaves moves out
    /// prefers the moves that have such words.
    fn tell(&self, _from: &Self::State, _to: &Self::State) -> Option<String> {
        None
    }

    /// The rule behind a state's deadline, as in "the fire reaches this cell at minute 7". The picture of a maze
    /// with no answer shows it, and so does the checker for a move that is too late.
    fn tell_deadline(&self, _at: &Self::State) -> Option<String> {
        None
    }

    /// Draws what is on the cells in a state. Walls and the walker are drawn anyway, and a cell on
    /// which the first frame has nothing shows its character or number.
    fn draw(&self, _at: &Self::State, _spent: Self::Cost, _frame: &mut Frame) {}

    /// The judge's constraints that this maze breaks, past those in [`Rules::GRID`]. `validate` lists
    /// them, and a generated maze is changed until it has none. Give one for each cell that is at fault.
    fn violations(&self) -> Vec<Violation> {
        Vec::new()
    }

    /// The judge's output for an input, for use in a test.
    fn answer(input: impl AsRef<[u8]>) -> Result<String, crate::InputError> {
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

fn adapt<R: Rules>() -> AnyProblem {
    let answer_kind = const {
        conventions_of(&R::JUDGE).check_against(&R::GRID, R::Cost::PARTS);
        assert!(R::UNITS.len() == R::Cost::PARTS, "`UNITS` needs one name for each part of `Cost`");
        assert!(R::Cost::PARTS <= Score::MOST_PARTS, "a cost has at most 8 parts");
        AnswerKind::of_rules(&R::JUDGE)
    };
    let judge = conventions_of(&R::JUDGE);
    AnyProblem {
        name: R::NAME,
        about: R::ABOUT,
        task: R::TASK,
        format: R::HELP,
        grid: Some(&R::GRID),
        judge,
        answer_kind,
        // Of a cost without its moves, only the parts that are printed are compared.
        units: if answer_kind == AnswerKind::Cost {
            &R::UNITS[..judge.answers.costs()]
        } else {
            R::UNITS
        },
        max_size: R::GRID.max_size(),
        limits: &[Limit::Time, Limit::Memory],
        // Even a tiny maze may have many states.
        quick_cells: 0,
        families: AnyFamily::of_grids(R::FAMILIES),
        syntax: declared_syntax(&R::GRID),
        solver: RulesSolver {
            template: judge.answers,
            answer_kind,
            units: R::UNITS,
            new: RulesGraph::<R>::boxed,
        }
        .boxed(),
    }
}
