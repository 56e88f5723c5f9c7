//! [`Rules`] as a graph of numbered states.

use std::any::type_name;

use wayout_core::{Cell, Grid, Limits, Size};
use wayout_engine::problem::WrongClock;

use super::{
    Exploration, Position, SearchEnd, SearchReport, StateGraph, StateId, Step,
    cost::to_score,
    search::{Search, States, Stop},
};
use crate::{Cost, Frame, GridMaze, Moves, Rules, Violation};

pub struct Graph<R: Rules> {
    rules: R,
    size: Size,
    moves: Moves<R>,
    clock: Option<WrongClock>,
}

impl<R: Rules> Graph<R> {
    pub fn boxed(maze: GridMaze) -> Box<dyn StateGraph> {
        let size = maze.size();
        Box::new(Self { rules: R::new(maze), size, moves: Moves::new(States::few()), clock: None })
    }

    fn state(&self, id: StateId) -> &R::State {
        &self.moves.states.all[id.0]
    }

    /// Replaces `steps` with the moves that have been listed, which are made when `spent` is spent.
    fn take_moves(&self, spent: R::Cost, steps: &mut Vec<Step>) {
        steps.clear();
        for step in &self.moves.list {
            let state = StateId(step.to as usize);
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

    fn explore(&self, is_clock_stopped: bool, limits: &Limits) -> Option<Exploration> {
        // With the clock stopped, there may be no end to the states.
        const MOST_STATES: usize = 1 << 22;
        let mut search = Search::new(&self.rules, self.size, true, MOST_STATES, limits);
        search.stopped_clock = is_clock_stopped.then(|| self.rules.start_cost());
        let (choices, mut is_reached) = (search.run().ok()?, Grid::filled(self.size, false));
        for state in search.reached() {
            if let Some(cell) = self.rules.walker(state).filter(|&cell| self.size.contains(cell)) {
                is_reached[cell] = true;
            }
        }
        Some(Exploration { choices, is_reached })
    }

    fn list_starts(&mut self, steps: &mut Vec<Step>) {
        self.moves.list_starts(&self.rules);
        self.take_moves(Cost::ZERO, steps);
    }

    fn list_moves(&mut self, from: Position, steps: &mut Vec<Step>) {
        let shown = match self.clock {
            Some(clock) => clock.shows(from.spent, to_score(self.rules.start_cost())),
            None => from.spent,
        };
        self.moves.list.clear();
        self.moves.add_from(&self.rules, from.state.0 as u32, R::Cost::from_parts(&shown.0));
        self.moves.finish();
        self.take_moves(R::Cost::from_parts(&from.spent.0), steps);
    }

    fn set_clock(&mut self, clock: Option<WrongClock>) {
        self.clock = clock;
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.rules.is_goal(self.state(state))
    }

    fn walker(&self, state: StateId) -> Option<Cell> {
        self.rules.walker(self.state(state))
    }

    fn walker_name(&self) -> &'static str {
        R::WALKER
    }

    fn origin(&self) -> usize {
        R::GRID.origin()
    }

    fn path_text(&self, from: Option<StateId>, to: Position) -> String {
        let from = from.map(|state| self.state(state));
        self.rules.path_text(from, self.state(to.state), R::Cost::from_parts(&to.spent.0))
    }

    fn tell(&self, from: StateId, to: StateId) -> Option<String> {
        self.rules.tell(self.state(from), self.state(to))
    }

    fn draw(&self, at: Position) -> Frame {
        let mut frame = Frame::default();
        self.rules.draw(self.state(at.state), R::Cost::from_parts(&at.spent.0), &mut frame);
        frame
    }
}
