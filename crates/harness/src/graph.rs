//! [`Rules`] as the engine's graph of numbered states.

use std::any::type_name;

use wayout_core::{Cell, Limits, Size};
use wayout_engine::rules::{Position, SearchEnd, SearchReport, StateGraph, StateId, Step};

use crate::{
    Cost, Frame, GridMaze, Moves, Rules, Violation,
    cost::to_score,
    search::{Search, Stop, Table, intern_unnumbered},
};

pub struct Graph<R: Rules> {
    rules: R,
    size: Size,
    /// Each state that has been listed, at its number.
    states: Vec<R::State>,
    table: Table,
    moves: Moves<R>,
}

impl<R: Rules> Graph<R> {
    pub fn boxed(maze: GridMaze) -> Box<dyn StateGraph> {
        let (size, states) = (maze.size(), Vec::new());
        Box::new(Self {
            rules: R::new(maze),
            size,
            states,
            table: Table::new(),
            moves: Moves::new(),
        })
    }

    /// Replaces `steps` with the moves that have been listed, which are made when `spent` is spent.
    fn take_moves(&mut self, spent: R::Cost, steps: &mut Vec<Step>) {
        steps.clear();
        for step in self.moves.0.drain(..) {
            let state =
                StateId(intern_unnumbered(&mut self.table, &mut self.states, step.to) as usize);
            let to = spent
                .checked_plus(step.cost)
                .map(|spent| Position { state, spent: to_score(spent) });
            steps.push(Step { letter: step.letter, to });
        }
    }
}

impl<R: Rules> StateGraph for Graph<R> {
    fn violations(&self) -> Vec<Violation> {
        self.rules.violations()
    }

    fn search(&self, wants_choices: bool, most_states: usize, limits: &Limits) -> SearchReport {
        let mut search = Search::new(&self.rules, self.size, wants_choices, most_states, limits);
        let end = match search.run() {
            Ok(Some(choices)) => SearchEnd::Goal { cost: to_score(search.spent), choices },
            Ok(None) => SearchEnd::NoWay { start: self.rules.walker(&self.rules.start()) },
            Err(Stop::Limit) => {
                SearchEnd::Stopped { depth: search.depth, spent: to_score(search.spent) }
            }
            Err(Stop::Overflow) => SearchEnd::Overflow { cost_type: type_name::<R::Cost>() },
        };
        SearchReport { end, states: search.states() }
    }

    fn list_starts(&mut self, steps: &mut Vec<Step>) {
        self.moves.add_starts(&self.rules);
        self.take_moves(Cost::ZERO, steps);
    }

    fn list_moves(&mut self, from: Position, steps: &mut Vec<Step>) {
        let spent = R::Cost::from_parts(&from.spent.0);
        self.rules.moves(&self.states[from.state.0], spent, &mut self.moves);
        self.take_moves(spent, steps);
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.rules.is_goal(&self.states[state.0])
    }

    fn walker(&self, state: StateId) -> Option<Cell> {
        self.rules.walker(&self.states[state.0])
    }

    fn path_text(&self, from: Option<StateId>, to: Position) -> String {
        let from = from.map(|state| &self.states[state.0]);
        self.rules.path_text(from, &self.states[to.state.0], R::Cost::from_parts(&to.spent.0))
    }

    fn tell(&self, from: StateId, to: StateId) -> Option<String> {
        self.rules.tell(&self.states[from.0], &self.states[to.0])
    }

    fn draw(&self, at: Position) -> Frame {
        let mut frame = Frame::default();
        self.rules.draw(&self.states[at.state.0], R::Cost::from_parts(&at.spent.0), &mut frame);
        frame
    }
}
