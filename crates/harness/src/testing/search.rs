//! Finding mazes with long answers. Effort is counted in cells and never in time, so that a seed
//! gives the same mazes on any machine.

use itertools::Itertools;
use wayout_core::{Limits, Outcome, Random, Size};
use wayout_input::Input;

use crate::{
    problem::{AnyAnswer, AnyMaze, AnyProblem, Score},
    testing::make,
};

/// A choice is made among mazes that have this many cells together, and a climb tries as many.
const CHOICE_CELLS: usize = 30_000;
const CLIMB_CELLS: usize = 250_000;
/// Bounds on the mazes of either, whatever their size.
const FEWEST_TRIES: usize = 2;
const MOST_TRIES: usize = 4000;
/// A maze whose search needs more than this is no test for a judge.
const SEARCH_BYTES: usize = 1 << 30;

/// A valid maze with its proven answer.
#[derive(Clone)]
pub struct Case {
    pub maze: AnyMaze,
    pub outcome: Outcome<AnyAnswer>,
    /// `None` if there is no way out.
    pub score: Option<Score>,
}

pub struct Search<'a> {
    pub problem: &'a dyn AnyProblem,
    pub random: Random,
    /// They expire when the user interrupts.
    pub limits: &'a Limits,
}

impl Search<'_> {
    /// The next maze of a family, at one of `sizes` if it can have that.
    pub fn any(&mut self, family: usize, sizes: &[Size]) -> Option<Case> {
        let maze = make::generate(self.problem, family, &mut self.random, sizes, self.limits)?;
        self.solved(maze)
    }

    /// The next mazes of a family at one size: as many as are worth choosing among.
    pub fn many(&mut self, family: usize, size: Size) -> impl Iterator<Item = Case> {
        let tries = (CHOICE_CELLS / size.area()).clamp(FEWEST_TRIES, MOST_TRIES);
        (0..tries)
            .map_while(move |_| {
                let maze = make::generate_sized(
                    self.problem,
                    family,
                    &mut self.random,
                    size,
                    self.limits,
                )?;
                (!self.limits.expired()).then(|| self.solved(maze))
            })
            .flatten()
    }

    /// Hill climbing: makes small changes, and keeps each that leaves the answer no shorter.
    pub fn climb(&mut self, mut best: Case) -> Case {
        for _ in 0..(CLIMB_CELLS / best.maze.size.area()).min(MOST_TRIES) {
            if self.limits.expired() {
                break;
            }
            if let Some(maze) = self.changed(&best.maze)
                && let Some(case) = self.solved(maze)
                && case.score >= best.score
            {
                best = case;
            }
        }
        best
    }

    /// A maze that differs in a character or two, if that is valid. Working on the text suits every
    /// problem, since its own reader says what is still a maze.
    fn changed(&mut self, maze: &AnyMaze) -> Option<AnyMaze> {
        let judge = self.problem.judge();
        let mut text = self.problem.text(maze).to_string().into_bytes();
        let header = text.iter().position(|&byte| byte == b'\n')?;
        let places = (header..text.len()).filter(|&at| text[at] != b'\n').collect_vec();
        if places.is_empty() {
            return None;
        }
        let first = self.random.pick(&places);
        let others = places.into_iter().filter(|&at| text[at] != text[first]);
        let second = self.random.sample(others, 1).pop()?;
        if self.random.chance(50) {
            text.swap(first, second);
        } else {
            text[first] = text[second];
        }

        let file = [judge.opening(1).as_bytes(), &text, judge.ending().as_bytes()].concat();
        let changed = self.problem.cases(Input::new("changed", &file[..])).next()?.ok()?;
        let is_valid = changed.size == maze.size && self.problem.faults(&changed).is_empty();
        is_valid.then_some(changed)
    }

    fn solved(&self, maze: AnyMaze) -> Option<Case> {
        let limits = self.limits.clone().with_memory(SEARCH_BYTES);
        let outcome = self.problem.solve(maze.clone(), &limits).ok()?;
        if matches!(outcome, Outcome::Stopped { .. }) {
            return None;
        }
        let score = outcome.best().map(|answer| self.problem.cost(&maze, answer));
        Some(Case { maze, outcome, score })
    }
}
