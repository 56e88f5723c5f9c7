//! The solver of a problem whose answer is computed by one function.

use serde_json::json;
use wayout_core::{Limits, NoWayOut, Outcome};
use wayout_input::Reader;
use wayout_picture::{Frame, Picture};

use crate::{
    format::{GridFormat, GridMaze},
    problem::{
        Error, Flaw, GivenAnswer, Maze, Mistake, MoveOrder, SearchOptions, SearchResult, Solution,
        Solver, Template, Violation,
    },
    rules::draw,
};

pub struct ComputedSolver {
    pub format: &'static GridFormat,
    pub template: Template,
    pub compute: fn(&GridMaze) -> Option<Vec<u64>>,
    pub draw: fn(&GridMaze, &mut Frame),
    pub violations: fn(&GridMaze) -> Vec<Violation>,
}

impl ComputedSolver {
    fn outcome(&self, maze: &Maze) -> Outcome<Solution> {
        let parts = (self.compute)(maze.get()).ok_or(NoWayOut::NoAnswer);
        parts.map(|parts| self.template.fill(&parts, "")).into()
    }
}

impl Solver for ComputedSolver {
    fn reader(&self) -> Box<dyn Reader<Maze> + '_> {
        self.format.erased_reader()
    }

    fn violations(&self, maze: &Maze) -> Vec<Violation> {
        (self.violations)(maze.get())
    }

    fn solve(&self, maze: Maze, _: SearchOptions, _: &Limits) -> Result<SearchResult, Error> {
        let outcome = self.outcome(&maze);
        let json = json!({ "answer": outcome.best().map(|answer| self.template.to_json(answer)) });
        Ok(SearchResult { outcome, states: maze.size.area(), json })
    }

    fn read_answer(&self, _: &Maze, text: &str, _: &Limits) -> Result<GivenAnswer, String> {
        let numbers = self.template.read(text)?.numbers;
        Ok(GivenAnswer { solution: Some(self.template.fill(&numbers, "")), fault: None })
    }

    fn draw(&self, maze: &Maze, solution: Option<&Solution>) -> Option<Picture> {
        let mut frame = Frame::default();
        if solution.is_some() {
            (self.draw)(maze.get(), &mut frame);
        }
        Some(draw::still(maze.get(), frame))
    }

    fn mistakes(&self, maze: &Maze) -> Vec<Mistake> {
        maze.get::<GridMaze>().misreadings().into_iter().map(Mistake::Reading).collect()
    }

    fn solve_with_flaw(
        &self,
        maze: &Maze,
        _: Option<Flaw>,
        _: MoveOrder,
    ) -> Option<Outcome<Solution>> {
        Some(self.outcome(maze))
    }
}
