//! A problem as the commands see it: its constants, and a [`Solver`].
//!
//! Neither has a type parameter. So the commands are compiled once, and not again at each edit of a
//! problem.

mod family;
mod judge;
mod maze;
mod mistake;
mod solver;
mod template;

use std::fmt::{self, Display};

use itertools::Itertools;
use wayout_core::{Limits, Outcome, Random, Size};
use wayout_input::{Cases, ErrorKind, Input, InputError};
use wayout_picture::Picture;

pub use self::{
    family::{AnyFamily, Extent, Family},
    judge::{Aim, Judge, Shape, Spacing, Ties, Violation},
    maze::Maze,
    mistake::{Flaw, Mistake, MoveOrder, WrongTiming},
    solver::{
        BadAnswer, Coverage, Detail, GivenAnswer, Score, SearchOptions, SearchResult, Solution,
        Solver, cell_json,
    },
    template::Template,
};
use crate::{
    format::{Change, GridMaze},
    wording::{counted, quoted},
};

pub struct Problem {
    pub name: &'static str,
    /// The task in one sentence.
    pub about: &'static str,
    /// The rules of the task, without its input and output.
    pub task: &'static str,
    /// The input and the output.
    pub format: &'static str,
    pub judge: Judge,
    /// What each part of a [`Score`] counts. There are none if the answers are text.
    pub units: &'static [&'static str],
    pub max_size: Size,
    pub limits: &'static [Limit],
    /// Mazes of up to this many cells always take microseconds.
    pub quick_cells: usize,
    pub families: Vec<AnyFamily>,
    pub solver: Box<dyn Solver>,
}

/// A limit that a solver can work under.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// `--time-limit` and Ctrl-C: the solver polls [`Limits::expired`].
    Time,
    /// `--memory-limit`: the solver's tables hold a [`Limits::reservation`].
    Memory,
}

/// Why a problem could not be solved or tested, whatever its input.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error(
        "the costs add up to more than `{cost_type}` holds; widen `type Cost` in the problem's rules"
    )]
    Overflow { cost_type: &'static str },
    #[error("the problem's rules give a move a schedule with a period of 0")]
    ZeroPeriod,
    #[error(
        "the problem's rules give the letter `{0}` to two moves that lead from one state to different \
         states, so a list of moves cannot be played"
    )]
    SharedLetter(char),
    #[error(
        "no maze could be made that meets the constraints; this one fails: {0}\n  = help: check \
         that it can be met at the sizes asked for. Then declare it in the format, give a violation for \
         each cell that breaks it, or write a family that meets it"
    )]
    NoValidMaze(String),
    #[error("the families gave only {0} different valid tests; ask for fewer with --count")]
    TooFewTests(usize),
    #[error("the problem's own code is at fault: {cause}\n\nThis input shows it:\n{}", input.trim_end())]
    FailedProperty { cause: String, input: String },
}

impl Problem {
    pub fn cases<'a>(&'a self, input: Input<'a>) -> Cases<'a, Maze> {
        let (mut read, mut is_first) = (self.solver.reader(), true);
        Cases::new(input.framed(self.judge.framing()), move |input: &mut Input<'_>| {
            let may_be_another_format = std::mem::take(&mut is_first);
            read(input).map_err(|error| {
                if may_be_another_format { self.with_example(error) } else { error }
            })
        })
    }

    /// Adds to an error how an input begins, unless the smallest is slow to make.
    fn with_example(&self, error: InputError) -> InputError {
        const LINES: usize = 3;
        const MOST_CELLS: usize = 10_000;
        let (least, most) = (self.judge.smallest, self.judge.largest);
        let size = Size {
            columns: 4.clamp(least.columns, most.columns),
            rows: 4.clamp(least.rows, most.rows),
        };
        let size = if self.judge.allows(size) { size } else { most };
        if !matches!(error.kind(), ErrorKind::Malformed | ErrorKind::TooLarge)
            || size.area() > MOST_CELLS
        {
            return error;
        }
        let file = self.file(&[(self.families[0].make)(&mut Random::new(1, 0), size)]);
        let lines = file.lines().take(LINES).join("\n      ");
        error.help(format!("--help describes the format, which begins like this:\n      {lines}"))
    }

    /// One maze in the judge's format.
    pub fn text<'a>(&'a self, maze: &'a Maze) -> impl Display + 'a {
        fmt::from_fn(move |f| self.solver.write(maze, f))
    }

    /// The input file that holds `mazes`.
    pub fn file(&self, mazes: &[Maze]) -> String {
        let mut file = self.judge.opening(mazes.len() as u64);
        for (maze, case) in mazes.iter().zip(1..) {
            file += self.judge.before_case(case);
            file += &self.text(maze).to_string();
        }
        file + &self.judge.ending()
    }

    /// Whether the file that holds `mazes` is read as just those. Some formats cannot hold every maze, as
    /// when a row looks like the terminator.
    pub fn reads_back(&self, mazes: &[Maze]) -> bool {
        let text = self.file(mazes);
        let read: Result<Vec<_>, _> = self.cases(Input::new("printed", text.as_bytes())).collect();
        read.is_ok_and(|read| read.len() == mazes.len() && self.file(&read) == text)
    }

    /// The constraints that `maze` breaks, apart from its size and having a way out.
    pub fn violations(&self, maze: &Maze) -> Vec<Violation> {
        let declared = maze.grid().map(GridMaze::violations).unwrap_or_default();
        // The problem's own code may rely on what its format declares.
        if declared.is_empty() { self.solver.violations(maze) } else { declared }
    }

    /// All the constraints that `maze` breaks.
    pub fn validate(&self, maze: &Maze, limits: &Limits) -> Result<Vec<Violation>, Error> {
        let mut found = self.violations(maze);
        if found.is_empty() && self.judge.no_way_out.is_none() {
            let result = self.solver.solve(maze.clone(), self.options_for(maze), limits)?;
            if let Outcome::Impossible(reason) = result.outcome {
                let message = format!("{reason}; the constraints require an answer");
                found.push(Violation::new(reason.cell(), message));
            }
        }
        if !self.judge.allows(maze.size) {
            found.insert(0, Violation::new(None, self.judge.wrong_size(maze.size)));
        }
        Ok(found)
    }

    /// Past the judge's sizes a proof might never end, so there a search only looks for a way out.
    pub fn options_for(&self, maze: &Maze) -> SearchOptions {
        const SPARE_STATES: usize = 1 << 22;
        if self.judge.allows(maze.size) {
            return Detail::Answer.into();
        }
        SearchOptions { detail: Detail::WayOut, most_states: maze.size.area() + SPARE_STATES }
    }

    pub fn solve(
        &self,
        maze: &Maze,
        detail: Detail,
        limits: &Limits,
    ) -> Result<Outcome<Solution>, Error> {
        Ok(self.solver.solve(maze.clone(), detail.into(), limits)?.outcome)
    }

    /// `maze` after a random change. Unless its format is declared, any change is a small one.
    pub fn changed(&self, maze: &Maze, change: Change<'_>, random: &mut Random) -> Option<Maze> {
        match maze.grid() {
            Some(grid) => Some(grid.changed(change, random).into()),
            None => self.solver.change(maze, random).filter(|changed| changed.size == maze.size),
        }
    }

    /// What a program with `mistake` answers, if it ends.
    pub fn answer_wrongly(
        &self,
        maze: &Maze,
        mistake: &Mistake,
        order: MoveOrder,
    ) -> Option<Outcome<Solution>> {
        match mistake {
            Mistake::Search(flaw) => self.solver.solve_with_flaw(maze, Some(*flaw), order),
            Mistake::Reading(misreading) => {
                let misread = maze.grid()?.misread(misreading)?.into();
                // Rules may rely on the judge's constraints.
                if !self.solver.violations(&misread).is_empty() {
                    return None;
                }
                self.solver.solve_with_flaw(&misread, None, order)
            }
        }
    }

    /// The picture of the best answer that a search has found, or of why there is none, or else of the maze.
    pub fn draw_outcome(
        &self,
        maze: &Maze,
        outcome: &Outcome<Solution>,
        limits: &Limits,
    ) -> Option<Picture> {
        if matches!(outcome, Outcome::Impossible(_)) {
            return self.solver.draw_no_answer(maze, limits);
        }
        let mut picture = self.solver.draw(maze, outcome.best())?;
        // A search that stopped has not shown anyone to be sealed in.
        if matches!(outcome, Outcome::Stopped { best: None, .. }) {
            picture.hide_findings();
        }
        Some(picture)
    }

    pub fn has_text_answers(&self) -> bool {
        self.units.is_empty()
    }

    /// A solution with the fixed words before and after it.
    pub fn whole_text(&self, solution: &Solution) -> String {
        [self.judge.answers.lead, &solution.text, self.judge.answers.tail].concat()
    }

    /// A solution in a few words, as in "3 pushes and 12 moves".
    pub fn cost_of(&self, solution: &Solution) -> String {
        match self.judge.line_noun {
            Some(noun) => counted(solution.length, noun),
            None if self.judge.is_yes_or_no() || self.has_text_answers() => {
                quoted(&self.whole_text(solution), 40)
            }
            None => solution.score.describe(self.units),
        }
    }
}
