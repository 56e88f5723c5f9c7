//! What is asked of a problem's own code, and the one type of answer that comes back.

use std::{cmp::Ordering, fmt};

use itertools::Itertools;
use serde_json::{Value, json};
use wayout_core::{Cell, Limits, NoWayOut, Outcome, Random};
use wayout_input::{Note, Reader};
use wayout_picture::Picture;

use super::{Error, Flaw, Maze, Mistake, MoveOrder, Ties, Violation};
use crate::{format::GridMaze, wording::counted};

/// A problem's own code. The defaults that look at a maze are for a declared format.
pub trait Solver: Sync {
    fn reader(&self) -> Box<dyn Reader<Maze> + '_>;

    fn write(&self, maze: &Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(maze.get::<GridMaze>(), f)
    }

    /// The line and column, from 0, at which the written maze has `cell`.
    fn locate(&self, maze: &Maze, cell: Cell) -> (usize, usize) {
        maze.get::<GridMaze>().locate(cell)
    }

    /// Mazes that are strictly simpler, the boldest first.
    fn shrink<'a>(&'a self, maze: &'a Maze) -> Box<dyn Iterator<Item = Maze> + 'a> {
        Box::new(maze.get::<GridMaze>().simpler().map(Maze::from))
    }

    fn change(&self, _maze: &Maze, _random: &mut Random) -> Option<Maze> {
        None
    }

    fn violations(&self, maze: &Maze) -> Vec<Violation>;

    fn solve(
        &self,
        maze: Maze,
        options: SearchOptions,
        limits: &Limits,
    ) -> Result<SearchResult, Error>;

    /// Reads someone's answer, and replays it if it has moves.
    fn read_answer(
        &self,
        maze: &Maze,
        text: &str,
        limits: &Limits,
    ) -> Result<GivenAnswer, BadAnswer>;

    /// How many lines the answer takes with which `text` begins, if its template cannot tell.
    fn answer_lines(&self, _maze: &Maze, _text: &str) -> Option<usize> {
        None
    }

    /// Where an answer comes in the problem's order beside an equally good one, if there is an order.
    fn tie_order(&self, _given: &Solution, _best: &Solution) -> Option<Ordering> {
        None
    }

    /// The rule for ties, if the reader's notes show the input to be another judge's.
    fn ties(&self, _notes: &[Note]) -> Option<Ties> {
        None
    }

    /// Whether a score is the answer's length, so that a search's lower bound can prove it best.
    fn scores_by_length(&self) -> bool {
        false
    }

    /// Compares [`Solver::solve`] with a plainer method on a tiny maze.
    fn cross_check(&self, _maze: &Maze) -> Result<Coverage, String> {
        Ok(Coverage::Unknown)
    }

    /// Plays a solution as far as it is legal. With none, draws the maze as it stands.
    fn draw(&self, maze: &Maze, solution: Option<&Solution>) -> Option<Picture>;

    /// Draws why a maze has no answer, as far as that can be found out within the `limits`.
    fn draw_no_answer(&self, maze: &Maze, _limits: &Limits) -> Option<Picture> {
        self.draw(maze, None)
    }

    /// The mistakes that may change the answer to a small maze.
    fn mistakes(&self, _maze: &Maze) -> Vec<Mistake> {
        Vec::new()
    }

    /// What a contestant's search with this flaw answers for a small maze, if it ends.
    fn solve_with_flaw(
        &self,
        _maze: &Maze,
        _flaw: Option<Flaw>,
        _order: MoveOrder,
    ) -> Option<Outcome<Solution>> {
        None
    }
}

/// An answer to one case.
#[derive(Clone, Debug, Default)]
pub struct Solution {
    /// The judge's text, without the fixed words before and after it.
    pub text: String,
    pub score: Score,
    /// The number of moves if the text has them, and else the first part of the score.
    pub length: usize,
    pub has_moves: bool,
    /// For rules: which of the starts it takes, and then which of the listed moves at each step.
    pub choices: Vec<u32>,
}

/// What a solution costs. Less is better, and an earlier part outweighs all later ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub [u64; Self::MOST_PARTS]);

impl Score {
    pub const MOST_PARTS: usize = 8;

    #[inline]
    pub fn of(parts: &[u64]) -> Self {
        Self(std::array::from_fn(|index| parts.get(index).copied().unwrap_or(0)))
    }

    pub fn main_part(self) -> u64 {
        self.0[0]
    }

    pub fn describe(self, units: &[&str]) -> String {
        self.0.iter().zip(units).map(|(&count, unit)| counted(count, unit)).join(" and ")
    }
}

/// What someone's output says about one case.
#[derive(Clone, Debug, Default)]
pub struct GivenAnswer {
    /// `None` if it says that there is no way out.
    pub solution: Option<Solution>,
    /// Why it fails when it is replayed.
    pub fault: Option<String>,
    /// Whether it has a number that no answer can have, such as a count of -1. Then its solution has only a text.
    pub is_out_of_range: bool,
}

/// Why a text could not be read as an answer.
#[derive(Debug, thiserror::Error)]
pub enum BadAnswer {
    #[error("{0}")]
    Garbled(String),
    /// The problem's own code is at fault, and not the text.
    #[error(transparent)]
    Problem(#[from] Error),
}

impl GivenAnswer {
    /// The outcome of a search that had found this.
    pub fn to_outcome(&self) -> Outcome<Solution> {
        self.solution.clone().ok_or(NoWayOut::NoAnswer).into()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SearchOptions {
    pub detail: Detail,
    /// A search that counts its states stops after about so many.
    pub most_states: usize,
}

/// How much a search is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only whether there is no way out, as far as that is quick to tell.
    WayOut,
    Answer,
    /// Also the moves behind an answer that does not print them, for a picture.
    Moves,
    /// Also the fields of `--json`.
    Json,
}

impl From<Detail> for SearchOptions {
    fn from(detail: Detail) -> Self {
        Self { detail, most_states: usize::MAX }
    }
}

pub struct SearchResult {
    pub outcome: Outcome<Solution>,
    /// How many states it took, if the search counts them.
    pub states: usize,
    /// For [`Detail::Json`], an object with the `answer` and whatever explains it.
    pub json: Value,
}

/// How much a plainer method has confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// It gave up, and had found nothing better by then.
    CutShort,
    /// The problem has no plainer method, or only its own code knows whether it has.
    Unknown,
}

/// A cell as all JSON output has it: `row` and `column`, counted from 1.
pub fn cell_json(cell: Cell) -> Value {
    json!({ "row": cell.row + 1, "column": cell.column + 1 })
}
