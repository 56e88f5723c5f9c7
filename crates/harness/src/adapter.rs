//! A [`Problem`] as the engine's solver.

use std::{
    cmp::Ordering,
    fmt::{self, Write},
};

use serde_json::Value;
use wayout_core::{Cell, Limits, Outcome, Random};
use wayout_engine::problem::{
    self as engine, AnyFamily, BadAnswer, Coverage, Detail, Error, GivenAnswer, Maze, Score,
    SearchOptions, SearchResult, Solution, Solver,
};

use crate::{Answer, Input, Note, Picture, Problem, Reader, Ties, Violation};

pub fn adapt<P: Problem>(problem: P) -> engine::Problem {
    engine::Problem {
        name: P::NAME,
        about: P::ABOUT,
        task: P::TASK,
        format: problem.format(),
        judge: problem.judge(),
        units: &["step"],
        max_size: P::MAX_SIZE,
        limits: P::LIMITS,
        quick_cells: P::QUICK_CELLS,
        families: P::FAMILIES.iter().map(|family| AnyFamily::new(family, erase::<P>)).collect(),
        solver: Box::new(Adapter(problem)),
    }
}

struct Adapter<P>(P);

fn erase<P: Problem>(maze: P::Maze) -> Maze {
    Maze::new(P::size(&maze), maze)
}

fn solution(answer: &impl Answer) -> Solution {
    // Room for a usual answer at once, as growing it shows in a batch of small mazes.
    let mut text = String::with_capacity(64);
    write!(text, "{answer}").expect("a string takes any text");
    let (length, has_moves) = (answer.length(), answer.has_moves());
    Solution { text, score: Score::of(&[length as u64]), length, has_moves, choices: Vec::new() }
}

impl<P: Problem> Solver for Adapter<P> {
    fn reader(&self) -> Box<dyn Reader<Maze> + '_> {
        let mut read = self.0.reader();
        Box::new(move |input: &mut Input<'_>| Ok(read(input)?.map(erase::<P>)))
    }

    fn write(&self, maze: &Maze, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.write_maze(maze.get(), f)
    }

    fn locate(&self, maze: &Maze, cell: Cell) -> (usize, usize) {
        P::locate(maze.get(), cell)
    }

    fn shrink<'a>(&'a self, maze: &'a Maze) -> Box<dyn Iterator<Item = Maze> + 'a> {
        Box::new(P::shrink(maze.get()).map(erase::<P>))
    }

    fn change(&self, maze: &Maze, random: &mut Random) -> Option<Maze> {
        P::change(maze.get(), random).map(erase::<P>)
    }

    fn violations(&self, maze: &Maze) -> Vec<Violation> {
        P::violations(maze.get())
    }

    fn solve(
        &self,
        maze: Maze,
        options: SearchOptions,
        limits: &Limits,
    ) -> Result<SearchResult, Error> {
        let (outcome, json) = match options.detail {
            Detail::WayOut => {
                let unknown = Outcome::Stopped { best: None, lower_bound: 0 };
                (self.0.no_way_out(maze.get()).map_or(unknown, Outcome::Impossible), Value::Null)
            }
            Detail::Answer | Detail::Moves => (self.0.solve(maze.take(), limits), Value::Null),
            Detail::Json => {
                let (outcome, mut json) = self.0.explain(maze.take(), limits);
                if !json.is_object() {
                    json = Value::Null;
                }
                json["answer"] = outcome.best().map(Answer::to_json).into();
                (outcome, json)
            }
        };
        Ok(SearchResult { outcome: outcome.map(|answer| solution(&answer)), states: 0, json })
    }

    fn read_answer(&self, maze: &Maze, text: &str, _: &Limits) -> Result<GivenAnswer, BadAnswer> {
        let answer =
            text.parse::<P::Answer>().map_err(|cause| BadAnswer::Garbled(cause.to_string()))?;
        let fault = self.0.replay(maze.get(), &answer).err().map(|fault| fault.to_string());
        Ok(GivenAnswer { solution: Some(solution(&answer)), fault, is_out_of_range: false })
    }

    fn tie_order(&self, given: &Solution, best: &Solution) -> Option<Ordering> {
        let (given, best) = (given.text.parse().ok()?, best.text.parse().ok()?);
        if given == best { Some(Ordering::Equal) } else { P::tie_order(&given, &best) }
    }

    fn ties(&self, notes: &[Note]) -> Option<Ties> {
        self.0.ties(notes)
    }

    fn scores_by_length(&self) -> bool {
        true
    }

    fn cross_check(&self, maze: &Maze) -> Result<Coverage, String> {
        self.0.cross_check(maze.get()).map(|()| Coverage::Unknown)
    }

    fn draw(&self, maze: &Maze, solution: Option<&Solution>) -> Option<Picture> {
        let answer = solution.and_then(|solution| solution.text.parse().ok());
        self.0.draw(maze.get(), answer.as_ref())
    }
}
