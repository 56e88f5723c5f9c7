//! A problem with its types erased.
//!
//! The commands know only [`AnyProblem`], so they are compiled once, here, and not again in each
//! problem's crate. That is most of why a problem rebuilds in a second or two.

use std::{
    any::Any,
    cmp::Ordering,
    fmt::{self, Display},
    sync::Arc,
};

use clap::{ArgMatches, Command};
use serde_json::Value;
use wayout_core::{Cell, Limits, Outcome, Random, Size};
use wayout_format::GridMaze;
use wayout_input::{Cases, Input, Note};
use wayout_picture::Picture;

use crate::{
    problem::{Batch, Judge, Limit, Mistake, Profile, Score, Solvability, Ties, Violation},
    system::Failure,
};

/// A maze of the problem at hand. Clones share it.
#[derive(Clone)]
pub struct AnyMaze {
    pub size: Size,
    maze: Arc<dyn Any + Send + Sync>,
}

/// An answer, kept as its text.
#[derive(Clone, Debug)]
pub struct AnyAnswer {
    pub text: String,
    pub length: usize,
    pub has_moves: bool,
}

/// A search's outcome, with what `--json` says of it.
pub struct Explained {
    pub outcome: Outcome<AnyAnswer>,
    pub answer: Value,
    pub explanation: Value,
}

/// A maze in which a cost does not fit the type that its rules count in.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "the costs add up to more than `{cost_type}` holds; widen `type Cost` in the problem's rules"
)]
pub struct Overflow {
    pub cost_type: &'static str,
}

impl From<Overflow> for Failure {
    fn from(overflow: Overflow) -> Self {
        Self::Usage(overflow.to_string())
    }
}

/// How much a plainer method has confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Whole,
    /// It gave up, and had found nothing better by then.
    CutShort,
}

/// The constants of a problem.
pub struct Facts {
    pub name: &'static str,
    pub about: &'static str,
    pub format: &'static str,
    pub max_size: Size,
    pub families: Vec<Profile>,
    pub limits: &'static [Limit],
}

/// Each method does what its namesake in [`Problem`](super::Problem) does.
pub trait AnyProblem: Sync {
    fn facts(&self) -> Facts;
    fn add_flags(&self, command: Command) -> Command;
    /// The problem with its flags as given. Unless they `are_all` there, the rest keep their defaults.
    fn with_flags(
        &self,
        flags: &ArgMatches,
        are_all: bool,
    ) -> Result<Box<dyn AnyProblem + '_>, clap::Error>;
    fn judge(&self) -> Judge;
    fn statement(&self) -> String;
    fn ties(&self, guesses: &[Note]) -> Ties;

    fn cases<'a>(&'a self, input: Input<'a>) -> Cases<'a, AnyMaze>;
    fn batches<'a>(&'a self, input: Input<'a>) -> Box<dyn Iterator<Item = Batch<'a>> + Send + 'a>;
    /// A maze of the family at this place in [`Facts::families`]. It may break the judge's promises.
    fn make(&self, family: usize, random: &mut Random, size: Size) -> AnyMaze;
    fn change(&self, _maze: &AnyMaze, _random: &mut Random) -> Option<AnyMaze> {
        None
    }
    fn write_maze(&self, maze: &AnyMaze, f: &mut fmt::Formatter<'_>) -> fmt::Result;
    fn violations(&self, maze: &AnyMaze) -> Vec<Violation>;
    fn locate(&self, maze: &AnyMaze, cell: Cell) -> (usize, usize);
    fn shrink<'a>(&'a self, maze: &'a AnyMaze) -> Box<dyn Iterator<Item = AnyMaze> + 'a>;

    fn solvability(&self, maze: &AnyMaze) -> Solvability;
    fn solve(&self, maze: AnyMaze, limits: &Limits) -> Result<Outcome<AnyAnswer>, Overflow>;
    /// Solves, and counts the states that it took, if the search can. That stops after about `most_states`.
    fn solve_counting(
        &self,
        maze: AnyMaze,
        _most_states: usize,
        limits: &Limits,
    ) -> Result<(Outcome<AnyAnswer>, usize), Overflow> {
        Ok((self.solve(maze, limits)?, 0))
    }
    /// The mistakes that may change the answer to a small maze.
    fn mistakes(&self, _maze: &AnyMaze) -> Vec<Mistake> {
        Vec::new()
    }
    /// What a program with that mistake answers, if it ends. Each `order` tries the moves in another.
    fn solve_wrongly(
        &self,
        _maze: &AnyMaze,
        _mistake: &Mistake,
        _order: usize,
    ) -> Option<Outcome<AnyAnswer>> {
        None
    }
    fn cross_check(&self, maze: &AnyMaze) -> Result<Coverage, String>;
    /// Holds a numbering of states to a maze of any size.
    fn check_numbers(&self, _maze: &AnyMaze) -> Result<(), String> {
        Ok(())
    }

    fn read_answer(&self, text: &str) -> Result<AnyAnswer, String>;
    fn replay(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Result<(), String>;
    fn score(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Option<Score>;
    /// Whether an answer of the best score is right under any rule for ties.
    fn is_as_good(&self, maze: &AnyMaze, given: &AnyAnswer, best: &AnyAnswer) -> bool;
    fn tie_order(&self, first: &AnyAnswer, second: &AnyAnswer) -> Option<Ordering>;
    fn draw(&self, maze: &AnyMaze, answer: Option<&AnyAnswer>) -> Option<Picture>;
}

impl dyn AnyProblem + '_ {
    /// One maze in the judge's format.
    pub fn text<'a>(&'a self, maze: &'a AnyMaze) -> impl Display + 'a {
        fmt::from_fn(move |f| self.write_maze(maze, f))
    }

    /// The input file that holds `mazes`.
    pub fn file<'a>(&'a self, mazes: &'a [AnyMaze]) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let judge = self.judge();
            f.write_str(&judge.opening(mazes.len() as u64))?;
            for (maze, case) in mazes.iter().zip(1..) {
                f.write_str(judge.before_case(case))?;
                self.write_maze(maze, f)?;
            }
            f.write_str(&judge.ending())
        })
    }

    /// Whether the file that holds `mazes` is read as just those. Some formats cannot hold every maze, as
    /// when a row looks like the terminator.
    pub fn reads_back(&self, mazes: &[AnyMaze]) -> bool {
        let text = self.file(mazes).to_string();
        let read: Result<Vec<_>, _> = self.cases(Input::new("printed", text.as_bytes())).collect();
        read.is_ok_and(|read| read.len() == mazes.len() && self.file(&read).to_string() == text)
    }

    /// The promises that `maze` breaks: those that its format declares, and the problem's own.
    pub fn broken_promises(&self, maze: &AnyMaze) -> Vec<Violation> {
        let declared = maze.grid().map(GridMaze::broken_promises).unwrap_or_default();
        let mut found: Vec<_> = declared
            .into_iter()
            .map(|(cell, message)| Violation::new(Some(cell), message))
            .collect();
        found.extend(self.violations(maze));
        found
    }

    /// Every limit and promise of the judge that `maze` breaks, its size and its way out included.
    pub fn faults(&self, maze: &AnyMaze) -> Vec<Violation> {
        let judge = self.judge();
        let mut found = Vec::new();
        if !judge.allows(maze.size) {
            found.push(Violation::new(None, judge.wrong_size(maze.size)));
        }
        found.extend(self.broken_promises(maze));
        // Rules may rely on the promises, so a maze that breaks one is not searched.
        if judge.no_way_out.is_some() || (maze.grid().is_some() && !found.is_empty()) {
            return found;
        }
        let mut solvability = self.solvability(maze);
        // Past the judge's sizes a search might never end, and the maze is refused anyway.
        if solvability == Solvability::Unknown
            && judge.allows(maze.size)
            && let Ok(outcome) = self.solve(maze.clone(), &Limits::default())
        {
            solvability = outcome.into();
        }
        if let Solvability::Impossible(reason) = solvability {
            let message = format!("{reason}; the judge promises an answer");
            found.push(Violation::new(reason.cell(), message));
        }
        found
    }

    /// The picture of the best answer that a search has found, or else of the maze.
    pub fn draw_outcome(&self, maze: &AnyMaze, outcome: &Outcome<AnyAnswer>) -> Option<Picture> {
        let mut picture = self.draw(maze, outcome.best())?;
        // A search that stopped has not shown anyone to be sealed in.
        if matches!(outcome, Outcome::Stopped { best: None, .. }) {
            picture.hide_findings();
        }
        Some(picture)
    }

    /// What an answer that replays costs.
    pub fn cost(&self, maze: &AnyMaze, answer: &AnyAnswer) -> Score {
        self.score(maze, answer).unwrap_or_else(|| Score::new(&[answer.length as u64], &["step"]))
    }
}

impl From<GridMaze> for AnyMaze {
    fn from(maze: GridMaze) -> Self {
        Self::new(maze.size(), maze)
    }
}

const ONE_PROBLEM: &str = "a process has mazes of one problem only";

impl AnyMaze {
    pub fn new(size: Size, maze: impl Any + Send + Sync) -> Self {
        Self { size, maze: Arc::new(maze) }
    }

    pub fn get<M: Any>(&self) -> &M {
        self.maze.downcast_ref().expect(ONE_PROBLEM)
    }

    /// The maze, if it is one of a declared format.
    pub fn grid(&self) -> Option<&GridMaze> {
        self.maze.downcast_ref()
    }

    /// The maze itself, copied only if it is shared.
    pub fn take<M: Any + Clone + Send + Sync>(self) -> M {
        Arc::unwrap_or_clone(self.maze.downcast().expect(ONE_PROBLEM))
    }
}
