//! Making valid mazes, each with its answer.

use wayout_core::{Limits, Outcome, Random, Size};
use wayout_format::{GridFormat, Terrain};

use crate::{
    problem::{AnyAnswer, AnyMaze, AnyProblem, Score, Violation},
    system::{Failure, brief, terminal},
};

/// A maze whose search needs more than this is no test for a judge.
const SEARCH_BYTES: usize = 1 << 30;
/// Where no way out is an ordinary answer, a family's maze that has none is kept this often.
const KEPT_IMPOSSIBLE_PERCENT: usize = 40;
/// How many sizes are tried before a family is given up.
const SIZE_ATTEMPTS: usize = 4;
/// Looking for any maze at all ends after this much work.
const FIRST_CASE_WORK: usize = 12_000_000;

/// A valid maze with its proven answer.
#[derive(Clone)]
pub struct Case {
    pub maze: AnyMaze,
    pub outcome: Outcome<AnyAnswer>,
    /// `None` if there is no way out.
    pub score: Option<Score>,
    /// How many states its search took.
    pub states: usize,
}

pub struct Workshop<'a> {
    pub problem: &'a dyn AnyProblem,
    pub random: Random,
    /// They expire when the user interrupts.
    limits: &'a Limits,
    /// The cells and states that it has looked at.
    pub work: usize,
    /// A maze that needs more states is passed over.
    pub most_states: usize,
    /// Why the last maze was refused.
    pub complaint: String,
    /// The problem's format, if it is declared.
    pub format: Option<&'static GridFormat>,
    /// The designs of a corridor that give long answers under these rules, the best first.
    pub corridors: &'a [Random],
}

impl<'a> Workshop<'a> {
    pub fn new(problem: &'a dyn AnyProblem, random: Random, limits: &'a Limits) -> Self {
        Self {
            problem,
            random,
            limits,
            work: 0,
            most_states: usize::MAX,
            complaint: String::new(),
            format: None,
            corridors: &[],
        }
    }

    /// Counts some work, unless the user has interrupted.
    pub fn spend(&mut self, work: usize) -> Result<(), Failure> {
        // What it takes to set a maze up, however small it is.
        const OVERHEAD: usize = 50;
        self.work += OVERHEAD + work;
        terminal::refresh_status();
        if self.limits.expired() { Err(Failure::Interrupted) } else { Ok(()) }
    }

    pub fn violations(&mut self, maze: &AnyMaze) -> Result<Vec<Violation>, Failure> {
        self.spend(maze.size.area())?;
        let found = self.problem.broken_promises(maze);
        if let Some(first) = found.first() {
            self.complaint.clone_from(&first.message);
        }
        Ok(found)
    }

    /// `maze` as it is, if the judge could send it.
    pub fn case(&mut self, maze: AnyMaze) -> Result<Option<Case>, Failure> {
        if !self.violations(&maze)?.is_empty() {
            return Ok(None);
        }
        let may_be_impossible = self.problem.judge().no_way_out.is_some();
        Ok(self.solved(maze)?.filter(|case| case.score.is_some() || may_be_impossible))
    }

    /// A maze that has no violations, with its outcome if that can be proven.
    pub fn solved(&mut self, maze: AnyMaze) -> Result<Option<Case>, Failure> {
        let limits = self.limits.clone().with_memory(SEARCH_BYTES);
        let (outcome, states) =
            self.problem.solve_counting(maze.clone(), self.most_states, &limits)?;
        self.spend(states)?;
        match outcome {
            Outcome::Solved(_) => {}
            Outcome::Impossible(_) => self.complaint = "a maze has a way out".into(),
            Outcome::Stopped { .. } => {
                self.complaint = "the search of a maze ends".into();
                return Ok(None);
            }
        }
        let score = outcome.best().map(|answer| self.problem.cost(&maze, answer));
        Ok(Some(Case { maze, outcome, score, states }))
    }

    /// The next maze of a family at one size.
    pub fn sized(&mut self, family: usize, size: Size) -> Result<Option<Case>, Failure> {
        let wants_way_out = !self.random.chance(KEPT_IMPOSSIBLE_PERCENT);
        // A maze that cannot be mended is drawn again, the more often the smaller it is.
        let end = self.work + 200_000;
        while self.work < end {
            let maze = self.draw(family, size);
            if let Some(case) = self.mended(maze, wants_way_out)? {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// A corridor that knows nothing of the rules may have a short answer, so those that do take its place.
    fn draw(&mut self, family: usize, size: Size) -> AnyMaze {
        let is_corridor = self.problem.facts().families[family].terrain == Some(Terrain::Snake);
        match (self.format, self.random.sample(self.corridors, 1).pop()) {
            (Some(format), Some(design)) if is_corridor => {
                format.winding(design.clone(), size).into()
            }
            _ => self.problem.make(family, &mut self.random, size),
        }
    }

    /// The next maze of a family, at one of `sizes`, which are in ascending order.
    pub fn of_family(&mut self, family: usize, sizes: &[Size]) -> Result<Option<Case>, Failure> {
        let mut choice = self.problem.facts().families[family].extent.of(sizes);
        for _ in 0..SIZE_ATTEMPTS.min(sizes.len()) {
            let size = self.random.pick(choice);
            if let Some(case) = self.sized(family, size)? {
                return Ok(Some(case));
            }
            // The family's own sizes may be too small for any maze to keep the promises.
            choice = sizes;
        }
        Ok(None)
    }

    /// A case of about the least of `sizes` that has one, or else the reason why there is none.
    pub fn first_case(&mut self, sizes: &[Size]) -> Result<Case, Failure> {
        let (families, end) = (self.problem.facts().families.len(), self.work + FIRST_CASE_WORK);
        let places = std::iter::successors(Some(0), |place| Some(place + 1 + place / 3));
        let rising: Vec<_> =
            places.map_while(|place| sizes.get(place)).chain(sizes.last()).collect();
        for (turn, &size) in rising.into_iter().cycle().enumerate() {
            let maze = self.problem.make(turn % families, &mut self.random, size);
            if let Some(case) = self.mended(maze, false)? {
                return Ok(case);
            } else if self.work > end {
                break;
            }
        }
        Err(Failure::Usage(format!(
            "no maze could be made that keeps the judge's promises; this one fails: {}\n  \
             = help: check that it can be kept at the sizes asked for. Then declare it in the format, give \
             a violation for each cell that breaks it, or write a family that keeps it",
            brief(&self.complaint, 200)
        )))
    }
}
