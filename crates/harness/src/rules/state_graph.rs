//! The rules of one maze as a graph whose states are numbered.
//!
//! Replays, pictures and the plain and wrong searches work on this, and so are compiled once for all problems.

use wayout_core::{Cell, Grid, Limits};
use wayout_engine::{
    format::Violation,
    problem::{Error, Score},
};
use wayout_picture::Frame;

use super::schedule::Schedule;

/// The rules without their types. A state gets its number when it is first listed.
pub trait StateGraph {
    fn violations(&self) -> Vec<Violation>;
    /// Runs the fast search, which finds the choices of the best walk only if they are wanted.
    fn search(&self, wants_choices: bool, most_states: usize, limits: &Limits) -> SearchReport;
    /// A search that keeps the cells that it visits, to explain why there is no answer. The result is `None` if the
    /// search does not end.
    fn explore(&self, ignores_time: bool, limits: &Limits) -> Option<Exploration>;
    /// The starts, each once, whether or not it is in time. There is at least one.
    fn starts(&mut self) -> Vec<Position>;
    /// Replaces `steps` with the moves from a state, in the order of the rules.
    fn list_moves(&mut self, from: StateId, steps: &mut Vec<Step>);
    fn deadline(&self, state: StateId) -> Option<u64>;
    fn is_goal(&self, state: StateId) -> bool;
    fn walker(&self, state: StateId) -> Option<Cell>;
    fn constants(&self) -> Constants;
    /// The number of the first row and column.
    fn origin(&self) -> usize;
    fn path_text(&self, from: Option<StateId>, to: Position) -> String;
    fn tell(&self, from: StateId, to: StateId) -> Option<String>;
    fn tell_deadline(&self, state: StateId) -> Option<String>;
    fn draw(&self, at: Position) -> Frame;
}

/// What is the same in all mazes of a problem.
pub struct Constants {
    pub walker_name: &'static str,
    /// What each part of the cost counts.
    pub units: &'static [&'static str],
    /// The greatest number that a part of the cost can hold.
    pub greatest: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId(pub usize);

/// A state, and what has been spent to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub state: StateId,
    pub spent: Score,
}

/// A move as the rules list it. Whether the move can be made depends on the time.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub letter: char,
    pub to: StateId,
    pub cost: Score,
    pub schedule: Option<Schedule<u64>>,
}

pub struct Exploration {
    /// The best walk, if a goal is reached.
    pub best: Option<BestWalk>,
    pub is_reached: Grid<bool>,
}

pub struct BestWalk {
    pub cost: Score,
    /// Which of the starts the walk takes, and then which of the listed moves at each step.
    pub choices: Vec<u32>,
}

pub struct SearchReport {
    pub end: SearchEnd,
    pub states: usize,
}

pub enum SearchEnd {
    Goal(BestWalk),
    NoWay {
        start: Option<Cell>,
    },
    /// No answer has fewer moves than `depth`, or costs less than `spent`.
    Stopped {
        depth: usize,
        spent: Score,
    },
    /// The rules are at fault.
    Failed(Error),
}
