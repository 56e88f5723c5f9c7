//! The rules of one maze as a graph whose states are numbered.

use wayout_core::{Cell, Grid, Limits};
use wayout_picture::Frame;

use wayout_engine::problem::{Score, Violation, WrongClock};

/// The rules without their types. A state gets its number when it
/// is first listed.
pub trait StateGraph {
    fn violations(&self) -> Vec<Violation>;
    /// The fast search. It finds the choices of the best walk only if they are wanted.
    fn search(&self, wants_choices: bool, most_states: usize, limits: &Limits) -> SearchReport;
    /// The same, to explain why there is no answer. It is `None` if the search does not end.
    fn explore(&self, is_clock_stopped: bool, limits: &Limits) -> Option<Exploration>;
    /// Replaces `steps` with one to each start. There is at least one, and some may be listed twice.
    fn list_starts(&mut self, steps: &mut Vec<Step>);
    /// Replaces `steps` with the moves from a position, in the order of the rules.
    fn list_moves(&mut self, from: Position, steps: &mut Vec<Step>);
    /// The clock by which moves are listed from now on. What they cost is still added up rightly.
    fn set_clock(&mut self, clock: Option<WrongClock>);
    fn is_goal(&self, state: StateId) -> bool;
    fn walker(&self, state: StateId) -> Option<Cell>;
    fn walker_name(&self) -> &'static str;
    /// The number of the first row and column.
    fn origin(&self) -> usize;
    fn path_text(&self, from: Option<StateId>, to: Position) -> String;
    fn tell(&self, from: StateId, to: StateId) -> Option<String>;
    fn draw(&self, at: Position) -> Frame;
}

impl dyn StateGraph + '_ {
    /// Each start once.
    pub fn starts(&mut self) -> Vec<Position> {
        let (mut steps, mut starts) = (Vec::new(), Vec::new());
        self.list_starts(&mut steps);
        for start in steps.into_iter().filter_map(|step| step.to) {
            // The starts are listed before any other state, so a new one has the next number.
            if start.state.0 == starts.len() {
                starts.push(start);
            }
        }
        starts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId(pub usize);

/// A state, and what has been spent to get there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub state: StateId,
    pub spent: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub letter: char,
    /// `None` if the cost would not fit its type.
    pub to: Option<Position>,
}

pub struct Exploration {
    /// Those of the best walk, if a goal is reached.
    pub choices: Option<Vec<u32>>,
    pub is_reached: Grid<bool>,
}

pub struct SearchReport {
    pub end: SearchEnd,
    pub states: usize,
}

pub enum SearchEnd {
    Goal {
        cost: Score,
        choices: Vec<u32>,
    },
    NoWay {
        start: Option<Cell>,
    },
    /// No answer has fewer moves than `depth`, or costs less than `spent`.
    Stopped {
        depth: usize,
        spent: Score,
    },
    Overflow {
        cost_type: &'static str,
    },
}
