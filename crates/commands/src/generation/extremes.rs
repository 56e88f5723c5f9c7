//! Cases with the longest answers, the least answer, and the most to search.

use std::cmp::Reverse;

use itertools::Itertools;
use wayout_core::{Random, Size};
use wayout_engine::{
    format::Change,
    problem::{AnyFamily, Error},
};

use super::{Case, Generator, generator::Budget};

/// How many of a family's mazes are tried at a small size, as models of the full size.
const MODELS: u64 = 300;
/// The side of a model, roughly.
const MODEL_SIDE: usize = 12;
/// The most work that the models of one family may take.
const MODEL_WORK: usize = 600_000;
/// How many of the best models are built at full size, whatever that takes.
const BEST_MODELS: usize = 3;
/// Further mazes of full size are built while this budget lasts.
const FULL_SIZE: Budget = Budget { tries: 100, work: 300_000 };
const CLIMB: Budget = Budget { tries: 4000, work: 2_000_000 };
/// The budget for one round of the search for a maze with no way out.
const SEALING: Budget = Budget { tries: 500, work: 4_000_000 };
/// The most such rounds, which go on while no hard maze has been found.
const SEALING_ROUNDS: usize = 5;
const SMALL_CLIMB: Budget = Budget { tries: 500, work: 100_000 };

impl Generator<'_> {
    /// A case of the largest size with the longest answer that can be found from `family`.
    pub(super) fn longest(&mut self, family: &AnyFamily) -> Result<Option<Case>, Error> {
        let size = self.problem.judge.largest;
        let mut seeds = self.best_seeds(family)?.into_iter();
        let mut build = |generator: &mut Self, _: &Option<Case>| {
            let mut random = seeds.next().unwrap_or_else(|| generator.random.fork());
            generator.repaired((family.make)(&mut random, size), false).map(Some)
        };
        let score = |case: &Option<Case>| case.as_ref().map(Case::score);
        let best = self.climb(None, Budget::tries(BEST_MODELS), None, score, &mut build)?;
        // In a huge maze, a few more tries or a few changes make no difference.
        let states = best.as_ref().map_or(0, |case| case.states);
        let is_huge = 100 * size.area() > CLIMB.work || states > CLIMB.work;
        let best = if is_huge { best } else { self.climb(best, FULL_SIZE, None, score, build)? };
        let Some(best) = best.map(|case| Case { family: family.name, ..case }) else {
            return Ok(None);
        };
        let change = |generator: &mut Self, case: &Case| generator.changed(case, Change::Small);
        let budget = if is_huge { Budget::tries(0) } else { CLIMB };
        self.climb(best, budget, None, Case::score, change).map(Some)
    }

    /// Seeds that give long answers in a small model, the best first. A snake has the same design at
    /// any size, so its seed is as good at full size.
    fn best_seeds(&mut self, family: &AnyFamily) -> Result<Vec<Random>, Error> {
        let judge = &self.problem.judge;
        // A snake ends in the same corner if the sides differ by a multiple of four.
        let shorter =
            |side: usize| if side > MODEL_SIDE + 4 { MODEL_SIDE + side % 4 } else { side };
        let model =
            Size { columns: shorter(judge.largest.columns), rows: shorter(judge.largest.rows) };
        let model = if judge.allows(model) { model } else { super::sizes(judge)[0] };

        let (mut scored, end) = (Vec::new(), self.work + MODEL_WORK);
        for _ in 0..MODELS {
            let seed = self.random.fork();
            if self.work < end
                && let Some(case) = self.repaired((family.make)(&mut seed.clone(), model), false)?
            {
                scored.push((case.score(), seed));
            }
        }
        scored.sort_by_key(|(score, _)| Reverse(*score));
        Ok(scored
            .into_iter()
            .dedup_by(|one, other| one.0 == other.0)
            .map(|(_, seed)| seed)
            .collect())
    }

    /// The best by `score` of some draws from each family.
    fn best_drawn<S: Ord>(
        &mut self,
        size: Size,
        score: impl Fn(&Case) -> S,
    ) -> Result<Option<Case>, Error> {
        const DRAWS: usize = 30;
        let mut families = self.problem.families.iter().cycle();
        let draw = |generator: &mut Self, _: &Option<Case>| match families.next() {
            Some(family) => generator.draw(family, size).map(Some),
            None => Ok(None),
        };
        let budget = Budget { tries: DRAWS, ..SMALL_CLIMB };
        self.climb(None, budget, None, |case| case.as_ref().map(&score), draw)
    }

    /// A case for a statement's sample, in which the walker has some way to go.
    pub(super) fn sample(&mut self, size: Size) -> Result<Option<Case>, Error> {
        self.best_drawn(size, Case::score)
    }

    pub(super) fn least_answer(&mut self, size: Size) -> Result<Option<Case>, Error> {
        let score = |case: &Case| case.score().map(Reverse);
        let Some(best) = self.best_drawn(size, score)? else {
            return Ok(None);
        };
        let change = |generator: &mut Self, case: &Case| generator.changed(case, Change::Small);
        self.climb(best, SMALL_CLIMB, None, score, change).map(Some)
    }

    /// A case of the largest size with the most states to search. That is often a case whose goal is sealed off.
    pub(super) fn most_to_search(&mut self) -> Result<Option<Case>, Error> {
        let size = self.problem.judge.largest;
        let mut cases = Vec::new();
        for family in &self.problem.families {
            cases.extend(self.draw(family, size)?);
        }
        if self.problem.judge.no_way_out.is_some() {
            cases.extend(self.hardest_without_way_out()?);
        }
        // A program that tries every walk is slowest where the header's budgets are greatest, so such mazes win ties.
        for case in cases.clone() {
            cases.extend(self.changed(&case, Change::GreatestNumbers)?);
        }
        // With no way out, no program can stop early by luck.
        let work = |case: &Case| if case.has_way_out() { case.states } else { 2 * case.states };
        Ok(cases.into_iter().max_by_key(|case| (work(case), case.score())))
    }

    /// A case of the largest size with no way out; of those found, the one with the most to search.
    pub(super) fn hardest_without_way_out(&mut self) -> Result<Option<Case>, Error> {
        let (problem, size) = (self.problem, self.problem.judge.largest);
        let mut families = problem.families.iter().cycle();
        let mut seal = |generator: &mut Self, _: &Option<Case>| {
            let Some(family) = families.next() else { return Ok(None) };
            let maze = (family.make)(&mut generator.random, size);
            let sealed =
                problem.changed(&maze, Change::Seal, &mut generator.random).unwrap_or(maze);
            let case = generator.repaired(sealed, false)?;
            Ok(case.filter(|case| !case.has_way_out()).map(Some))
        };
        let states = |case: &Option<Case>| case.as_ref().map(|case| case.states);
        let mut best = None;
        for _ in 0..SEALING_ROUNDS {
            if states(&best) <= Some(size.area() / 4) {
                best = self.climb(best, SEALING, None, states, &mut seal)?;
            }
        }
        Ok(best)
    }
}
