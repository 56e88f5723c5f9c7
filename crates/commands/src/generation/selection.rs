//! Choosing a small set of tests from a suite, for a judge.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_engine::{judging::Validation, problem::Error};

use super::{Recipe, Suite, Test};
use crate::parallel;

/// How many extremes a set takes before a second counterexample to any mistake.
const FIRST_EXTREMES: usize = 7;

impl Suite<'_> {
    /// Selects `count` different tests that pass the validator: a sample, and then the others from small to hard.
    pub fn select(
        &self,
        count: usize,
        threads: usize,
        on_progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Test>, Error> {
        let mut places = self.most_telling_first(count)?.into_iter();
        let (mut tests, mut inputs) = (Vec::new(), FxHashSet::default());
        while tests.len() < count {
            let next = places.by_ref().take(count - tests.len()).collect_vec();
            if next.is_empty() {
                return Err(Error::TooFewTests(tests.len()));
            }
            let made = parallel::map(&next, threads, |&place| {
                let test = self.valid_test(place);
                on_progress();
                test
            });
            for test in made {
                tests.extend(test?.filter(|test| inputs.insert(self.problem.file(&test.mazes()))));
            }
        }
        tests.sort_by_key(|test| {
            let (case, is_sample) = (test.main_case(), test.recipe == Recipe::Sample);
            let is_random = matches!(test.recipe, Recipe::Random { .. });
            (
                !is_sample,
                test.recipe == Recipe::MostWork,
                case.maze.size.area(),
                !is_random,
                case.score(),
            )
        });
        Ok(tests)
    }

    /// The test at `place`, unless it is invalid or a stand-in, or printing nothing would pass it.
    fn valid_test(&self, place: usize) -> Result<Option<Test>, Error> {
        let Some(test) = self.test(place)?.filter(|test| test.recipe == self.recipes[place]) else {
            return Ok(None);
        };
        let input = self.problem.file(&test.mazes());
        let validation = Validation::of(self.problem, "test", input.as_bytes(), self.limits)?;
        let is_blank = super::expected_output(self.problem, &test.cases).trim().is_empty();
        Ok((validation.count == 0 && !is_blank).then_some(test))
    }

    /// The places of all the tests, in the order in which a set of `count` wants them.
    fn most_telling_first(&self, count: usize) -> Result<Vec<usize>, Error> {
        let (mut random, mut small, mut extremes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut needed, mut further, mut defeated) =
            (Vec::new(), Vec::new(), FxHashSet::default());
        for (place, recipe) in self.recipes.iter().enumerate() {
            match *recipe {
                Recipe::Random { .. } => random.push(place),
                Recipe::Sample | Recipe::EdgeCases(_) | Recipe::LeastAnswer => small.push(place),
                Recipe::Counterexamples(first) => {
                    let before = defeated.len();
                    defeated.extend(self.counterexamples_from(first)?.flat_map(|it| &it.defeats));
                    if defeated.len() > before { needed.push(place) } else { further.push(place) }
                }
                _ => extremes.insert(0, place),
            }
        }
        if self.problem.grid.is_none() {
            small.push(random[0]);
        }
        further.truncate((count / 3).saturating_sub(needed.len()));
        let (first_extremes, last_extremes) = extremes.split_at(extremes.len().min(FIRST_EXTREMES));

        // The three kinds take turns, so that even a small set has some of each.
        let mut places = Vec::new();
        for turn in 0..small.len().max(needed.len()).max(FIRST_EXTREMES) {
            places
                .extend([&small, first_extremes, &needed].iter().filter_map(|kind| kind.get(turn)));
        }
        places.extend(further.into_iter().chain(last_extremes.iter().copied()));
        // The tests that are still wanted at the end are spread over the sizes.
        let still_wanted = count.saturating_sub(places.len());
        places.extend(
            (1..=still_wanted)
                .map(|turn| random[(turn * random.len() / still_wanted).saturating_sub(turn)]),
        );
        Ok(places.into_iter().chain(random.into_iter().rev()).unique().collect())
    }
}
