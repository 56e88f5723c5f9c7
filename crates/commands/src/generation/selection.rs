//! Choosing a small set of tests from a suite, for a judge.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_engine::{
    judging::Validation,
    problem::{Error, Score},
};

use super::{Recipe, Suite, Test};
use crate::parallel;

impl Suite<'_> {
    /// `count` different tests that pass the validator, from small to hard.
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
            let (case, is_random) =
                (test.main_case(), matches!(test.recipe, Recipe::Random { .. }));
            (case.maze.size.area(), !is_random, case.score())
        });
        // The first test is a package's sample, so it should have something to do.
        if let Some(sample) =
            tests.iter().position(|test| test.main_case().score() > Some(Score::of(&[1])))
        {
            tests[..=sample].rotate_right(1);
        }
        Ok(tests)
    }

    /// The test at `place`, unless it is invalid, or printing nothing would pass it.
    fn valid_test(&self, place: usize) -> Result<Option<Test>, Error> {
        let Some(test) = self.test(place)? else {
            return Ok(None);
        };
        let input = self.problem.file(&test.mazes());
        let validation = Validation::of(self.problem, "test", input.as_bytes(), self.limits)?;
        let is_blank = test.output(self.problem).trim().is_empty();
        Ok((validation.count == 0 && !is_blank).then_some(test))
    }

    /// The places of all the tests, in the order in which a set of `count` wants them.
    fn most_telling_first(&self, count: usize) -> Result<Vec<usize>, Error> {
        let found = self.counterexamples()?.len();
        let (mut random, mut counterexamples, mut extremes) = (Vec::new(), Vec::new(), Vec::new());
        for (place, recipe) in self.recipes.iter().enumerate() {
            match *recipe {
                Recipe::Counterexamples(first) if first < found => counterexamples.push(place),
                Recipe::Counterexamples(_) | Recipe::Random { .. } => random.push(place),
                _ => extremes.insert(0, place),
            }
        }
        counterexamples.truncate(2 * count / 5);
        // The first test is of the least size. What is still wanted at the end is spread over the sizes.
        let mut places = [&random[..1], &counterexamples, &extremes].concat();
        let still_wanted = count.saturating_sub(places.len());
        places.extend(
            (1..=still_wanted)
                .map(|turn| random[(turn * random.len() / still_wanted).saturating_sub(turn)]),
        );
        Ok(places.into_iter().chain(random).unique().collect())
    }
}
