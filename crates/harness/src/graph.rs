//! [`Rules`] as the engine's graph of numbered states.

use std::any::type_name;

use wayout_core::{Cell, Limits, Size};
use wayout_engine::rules::{Position, SearchEnd, SearchReport, StateGraph, StateId, Step};

use crate::{
    Cost, Frame, GridMaze, Moves, Rules, Violation,
    cost::to_score,
    search::{Search, Stop, Table},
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

    fn position(&mut self, state: R::State, spent: R::Cost) -> Position {
        Position {
            state: StateId(self.table.intern(&mut self.states, state).index()),
            spent: to_score(spent),
        }
    }
}

impl<R: Rules> StateGraph for Graph<R> {
    fn violations(&self) -> Vec<Violation> {
        self.rules.violations()
    }

    fn search(&self, wants_choices: bool, most_states: usize, limits: &Limits) -> SearchReport {
        let mut search = Search::new(&self.rules, self.size, most_states, limits);
        let end = match search.run() {
            Ok(Some(cost)) => {
                let choices = if wants_choices { search.choices() } else { Vec::new() };
                SearchEnd::Goal { cost: to_score(cost), choices }
            }
            Ok(None) => SearchEnd::NoWay { start: self.rules.walker(&self.rules.start()) },
            Err(Stop::Limit) => {
                SearchEnd::Stopped { depth: search.depth, spent: to_score(search.spent) }
            }
            Err(Stop::Overflow) => SearchEnd::Overflow { cost_type: type_name::<R::Cost>() },
        };
        SearchReport { end, states: search.states() }
    }

    fn starts(&mut self) -> Vec<Position> {
        let (spent, mut starts) = (self.rules.start_cost(), Vec::new());
        for state in [self.rules.start()].into_iter().chain(self.rules.other_starts()) {
            // The starts are listed before any other state, so a new one has the next number.
            let start = self.position(state, spent);
            if start.state.0 == starts.len() {
                starts.push(start);
            }
        }
        starts
    }

    fn list_moves(&mut self, from: Position, steps: &mut Vec<Step>) {
        let (mut moves, spent) =
            (std::mem::replace(&mut self.moves, Moves::new()), R::Cost::from_parts(&from.spent.0));
        steps.clear();
        for step in moves.list(&self.rules, &self.states[from.state.0], spent) {
            let to = spent.checked_plus(step.cost).map(|spent| self.position(step.to, spent));
            steps.push(Step { letter: step.letter, to });
        }
        self.moves = moves;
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
