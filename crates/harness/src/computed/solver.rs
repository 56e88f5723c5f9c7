//! The solver of a problem whose answer is computed by one function.

use itertools::Itertools;
use serde_json::Value;
use wayout_core::{Limits, NoWayOut, Outcome, Size};
use wayout_input::Reader;
use wayout_picture::{Frame, Picture};

use crate::rules::draw;
use wayout_engine::{
    format::{GridFormat, GridMaze},
    judging::output,
    problem::{
        BadAnswer, Detail, Error, Flaw, GivenAnswer, Judge, Maze, Mistake, MoveOrder, Score,
        SearchOptions, SearchResult, Solution, Solver, Spacing, Violation,
    },
};

/// What a computed answer is made of. The answer itself comes as a JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One or more numbers that count something.
    Counts,
    /// One or more words or signed numbers.
    Text,
    /// Any number of lines, each of one of the other forms.
    Lines,
}

pub struct ComputedSolver {
    pub format: &'static GridFormat,
    pub judge: Judge,
    pub form: Form,
    pub compute: fn(&GridMaze) -> Option<Value>,
    pub draw: fn(&GridMaze, &mut Frame),
    pub violations: fn(&GridMaze) -> Vec<Violation>,
}

/// The items of an array, or else the value alone.
fn parts(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// A word or a number as it is printed. Several are separated by spaces.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(text).join(" "),
        _ => value.to_string(),
    }
}

/// How far from zero the greatest of its numbers is.
fn magnitude(value: &Value) -> u64 {
    match value {
        Value::Array(parts) => parts.iter().map(magnitude).max().unwrap_or(0),
        _ => value.as_u64().or(value.as_i64().map(i64::unsigned_abs)).unwrap_or(0),
    }
}

impl ComputedSolver {
    /// Out of line, so that its methods are not compiled again for each problem.
    #[inline(never)]
    pub fn boxed(self) -> Box<dyn Solver> {
        Box::new(self)
    }

    /// The score of a text is not compared. It only leads the generator to long lists and large numbers.
    fn solution(&self, answer: &Value) -> Solution {
        let (template, parts) = (self.judge.answers, parts(answer));
        let (texts, score) = match self.form {
            Form::Counts => return template.fill(&parts.iter().map(magnitude).collect_vec(), ""),
            Form::Text => (parts.iter().map(text).collect(), Score::of(&[magnitude(answer)])),
            Form::Lines => {
                let lines = parts.iter().map(text).join("\n");
                (vec![lines], Score::of(&[parts.len() as u64, magnitude(answer)]))
            }
        };
        let length = score.main_part() as usize;
        Solution { text: template.fill_with_text(&texts), score, length, ..Solution::default() }
    }

    /// The generator counts work, and cannot see into `compute`. So where the judge's mazes are small enough
    /// for a search from every cell, it is assumed to be one.
    fn work(&self, size: Size) -> usize {
        const SMALL_ENOUGH: usize = 128 * 128;
        const PAIRS_OF_CELLS_A_STATE: usize = 32;
        let cells = size.area();
        if self.judge.largest.area().max(cells) <= SMALL_ENOUGH {
            cells + cells * cells / PAIRS_OF_CELLS_A_STATE
        } else {
            cells
        }
    }

    fn outcome(&self, answer: Option<&Value>) -> Outcome<Solution> {
        answer.map(|answer| self.solution(answer)).ok_or(NoWayOut::NoAnswer).into()
    }
}

impl Solver for ComputedSolver {
    fn reader(&self) -> Box<dyn Reader<Maze> + '_> {
        self.format.erased_reader()
    }

    fn violations(&self, maze: &Maze) -> Vec<Violation> {
        (self.violations)(maze.get())
    }

    fn solve(&self, maze: Maze, options: SearchOptions, _: &Limits) -> Result<SearchResult, Error> {
        let mut answer = (self.compute)(maze.get());
        let outcome = self.outcome(answer.as_ref());
        let mut json = Value::Null;
        if options.detail == Detail::Json {
            if self.form == Form::Counts {
                answer = outcome.best().map(|best| self.judge.answers.to_json(best));
            }
            json["answer"] = answer.into();
        }
        Ok(SearchResult { outcome, states: self.work(maze.size), json })
    }

    fn read_answer(&self, _: &Maze, text: &str, _: &Limits) -> Result<GivenAnswer, BadAnswer> {
        let template = self.judge.answers;
        let solution = match self.form {
            Form::Counts => {
                template.fill(&template.read(text).map_err(BadAnswer::Garbled)?.numbers, "")
            }
            _ => {
                Solution { text: text.into(), length: text.lines().count(), ..Solution::default() }
            }
        };
        Ok(GivenAnswer { solution: Some(solution), fault: None, is_out_of_range: false })
    }

    /// A text is due on as many lines as the right one has.
    fn answer_lines(&self, maze: &Maze, _: &str) -> Option<usize> {
        if self.form == Form::Counts {
            return None;
        }
        let alone = Judge { label: "", answer_spacing: Spacing::None, ..self.judge };
        let outcome = self.outcome((self.compute)(maze.get()).as_ref());
        Some(output::text(&alone, [&outcome]).lines().count())
    }

    fn draw(&self, maze: &Maze, solution: Option<&Solution>) -> Option<Picture> {
        let (mut frame, mut answers) = (Frame::default(), Vec::new());
        if let Some(solution) = solution {
            (self.draw)(maze.get(), &mut frame);
            answers.extend(solution.text.lines().filter(|_| self.form == Form::Lines));
        }
        Some(draw::still(maze.get(), frame, &answers))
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
        Some(self.outcome((self.compute)(maze.get()).as_ref()))
    }
}
