//! [`Rules`] as a graph of numbered states.

use std::any::type_name;

use wayout_core::{Cell, Grid, Limits, Size};
use wayout_engine::problem::Error;

use super::{
    cost::to_score,
    search::{Search, States, Stop},
    state_graph::{
        BestWalk, Constants, Exploration, Position, SearchEnd, SearchReport, StateGraph, StateId,
        Step,
    },
};
use crate::{Cost, Frame, GridMaze, Moves, Rules, Violation};

pub struct RulesGraph<R: Rules> {
    rules: R,
    size: Size,
    moves: Moves<R>,
}

impl<R: Rules> RulesGraph<R> {
    pub fn boxed(maze: GridMaze) -> Box<dyn StateGraph> {
        let size = maze.size();
        Box::new(Self { rules: R::new(maze), size, moves: Moves::new(States::few()) })
    }

    fn state(&self, id: StateId) -> &R::State {
        &self.moves.states.all[id.0]
    }
}

impl<R: Rules> StateGraph for RulesGraph<R> {
    fn violations(&self) -> Vec<Violation> {
        self.rules.violations()
    }

    fn search(&self, wants_choices: bool, most_states: usize, limits: &Limits) -> SearchReport {
        let mut search = Search::new(&self.rules, self.size, wants_choices, most_states, limits);
        let end = match search.run() {
            Ok(Some(choices)) => {
                SearchEnd::Goal(BestWalk { cost: to_score(search.spent), choices })
            }
            Ok(None) => SearchEnd::NoWay { start: self.rules.walker(&self.rules.start()) },
            Err(Stop::Limit) => {
                SearchEnd::Stopped { depth: search.depth, spent: to_score(search.spent) }
            }
            Err(Stop::Overflow) => {
                SearchEnd::Failed(Error::Overflow { cost_type: type_name::<R::Cost>() })
            }
            Err(Stop::ZeroPeriod) => SearchEnd::Failed(Error::ZeroPeriod),
        };
        SearchReport { end, states: search.states() }
    }

    fn explore(&self, ignores_time: bool, limits: &Limits) -> Option<Exploration> {
        // Without their deadlines, the states may never end.
        const MOST_STATES: usize = 1 << 22;
        let mut search = Search::new(&self.rules, self.size, true, MOST_STATES, limits);
        (search.ignores_time, search.visited) = (ignores_time, Some(Vec::new()));
        let choices = search.run().ok()?;
        let mut is_reached = Grid::filled(self.size, false);
        for &id in search.visited.as_ref()? {
            let cell = self.rules.walker(search.state(id));
            if let Some(cell) = cell.filter(|&cell| self.size.contains(cell)) {
                is_reached[cell] = true;
            }
        }
        let best = choices.map(|choices| BestWalk { cost: to_score(search.spent), choices });
        Some(Exploration { best, is_reached })
    }

    fn starts(&mut self) -> Vec<Position> {
        self.moves.list_starts(&self.rules);
        let mut starts = Vec::new();
        for start in &self.moves.list {
            // The starts are listed before any other state, so a new one has the next number.
            if start.to as usize == starts.len() {
                starts.push(Position { state: StateId(starts.len()), spent: to_score(start.cost) });
            }
        }
        starts
    }

    fn list_moves(&mut self, from: StateId, steps: &mut Vec<Step>) {
        self.moves.clear();
        self.moves.add_from(&self.rules, from.0 as u32);
        self.moves.finish();
        steps.clear();
        for step in &self.moves.list {
            let (to, cost) = (StateId(step.to as usize), to_score(step.cost));
            steps.push(Step { letter: step.letter, to, cost, schedule: None });
        }
        for scheduled in &self.moves.schedules {
            steps[scheduled.place].schedule = Some(scheduled.schedule);
        }
    }

    fn deadline(&self, state: StateId) -> Option<u64> {
        self.rules.deadline(self.state(state)).map(Cost::first_part)
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.rules.is_goal(self.state(state))
    }

    fn walker(&self, state: StateId) -> Option<Cell> {
        self.rules.walker(self.state(state))
    }

    fn constants(&self) -> Constants {
        Constants {
            walker_name: R::WALKER,
            units: R::UNITS,
            greatest: R::Cost::GREATEST.first_part(),
        }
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

    fn tell_deadline(&self, state: StateId) -> Option<String> {
        self.rules.tell_deadline(self.state(state))
    }

    fn draw(&self, at: Position) -> Frame {
        let mut frame = Frame::default();
        self.rules.draw(self.state(at.state), R::Cost::from_parts(&at.spent.0), &mut frame);
        frame
    }
}
