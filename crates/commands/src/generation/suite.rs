//! The tests of one seed.
//!
//! A test is made only when it is asked for, and depends on nothing but the seed and its place.

use std::sync::OnceLock;

use itertools::Itertools;
use wayout_core::{Limits, Random, Size};
use wayout_engine::{
    format::{EdgeCase, Terrain},
    judging::{Validation, output},
    problem::{AnyFamily, AnyMaze, AnyProblem, Error, Family, Mistake},
};

use super::{
    Case, Counterexample, Generator, Recipe,
    counterexamples::small_and_compact,
    near_square,
    plan::{EDGE_CASES, Planner, main_cases_a_test},
};

/// The most cases in a usual input, where the judge has several.
const MOST_CASES: usize = 10;
/// An input with this many cells gets no further case, so that its time is that of one large maze.
const ENOUGH_CELLS: usize = 100_000;
/// An input with the judge's most cases has at most this many different ones, and then repeats them.
const MOST_DIFFERENT_CASES: usize = 100;
/// The side of a maze that is followed by hand.
const SMALL_SIDE: usize = 5;

/// One input. Its main cases come last, so that they meet whatever a program has kept from the earlier cases.
pub struct Test {
    pub cases: Vec<Case>,
    pub recipe: Recipe,
    pub defeats: Vec<Mistake>,
}

impl Test {
    pub fn main_case(&self) -> &Case {
        &self.cases[self.cases.len() - 1]
    }

    pub fn mazes(&self) -> Vec<AnyMaze> {
        self.cases.iter().map(|case| case.maze.clone()).collect()
    }
}

pub struct Suite<'a> {
    pub problem: &'a AnyProblem,
    pub recipes: Vec<Recipe>,
    pub seed: u64,
    pub(super) limits: &'a Limits,
    /// The judge's sizes, from the smallest at which a case could be made.
    pub(super) sizes: Vec<Size>,
    /// Families for the longest answers that every declared format has, whatever its problem lists.
    further_families: Vec<AnyFamily>,
    counterexamples: OnceLock<Result<Vec<Counterexample>, Error>>,
}

impl<'a> Suite<'a> {
    pub const USUAL_COUNT: usize = 500;

    /// A suite of `count` tests. It fails if no case can be made.
    pub fn new(
        problem: &'a AnyProblem,
        seed: u64,
        count: usize,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let mut sizes = super::sizes(&problem.judge);
        let mut generator = Generator::new(problem, Random::new(seed, u64::MAX), limits);
        let simplest = generator.any_case(&problem.families, &sizes)?.maze;
        sizes.retain(|size| size.area() >= simplest.size.area());
        let further = problem.grid.into_iter().flat_map(|format| {
            [
                Family::on(format, Terrain::Varied, "varied", ""),
                Family::on(format, Terrain::Snake, "snake", ""),
            ]
        });
        let further_families = AnyFamily::of_grids(&further.collect_vec());
        let (recipes, counterexamples) = (Vec::new(), OnceLock::new());
        let mut suite =
            Self { problem, recipes, seed, limits, sizes, further_families, counterexamples };
        suite.recipes = suite.planner().plan(count);
        Ok(suite)
    }

    /// All the families, with the problem's own first.
    pub(super) fn families(&self) -> impl Iterator<Item = &AnyFamily> {
        self.problem.families.iter().chain(&self.further_families)
    }

    fn family(&self, place: usize) -> &AnyFamily {
        self.families().nth(place).expect("a recipe names a family of the suite")
    }

    fn planner(&self) -> Planner<'_> {
        Planner {
            problem: self.problem,
            sizes: &self.sizes,
            further_families: &self.further_families,
        }
    }

    /// A generator with the random numbers of `stream`, which are independent of every other stream's.
    pub fn generator(&self, stream: u64) -> Generator<'a> {
        Generator::new(self.problem, Random::new(self.seed, stream), self.limits)
    }

    pub fn small_sizes(&self) -> Vec<Size> {
        small_and_compact(&self.sizes)
    }

    /// The suite's counterexamples, which are searched for when they are first needed.
    pub fn counterexamples(&self) -> Result<&[Counterexample], Error> {
        let found = self.counterexamples.get_or_init(|| match self.problem.grid {
            Some(format) => self.generator(u64::MAX - 1).counterexamples(format, &self.sizes),
            None => Ok(Vec::new()),
        });
        found.as_deref().map_err(Error::clone)
    }

    /// The test at `place`, unless none could be made. Where its recipe has nothing to give, as when the
    /// counterexamples have run out, the test is a random one.
    pub fn test(&self, place: usize) -> Result<Option<Test>, Error> {
        let (mut generator, mut recipe) = (self.generator(place as u64), self.recipes[place]);
        let mut main = self.main_cases(&mut generator, place, recipe)?;
        if main.is_empty() {
            recipe = self.planner().random(place, self.recipes.len());
            main = self.main_cases(&mut generator, place, recipe)?;
        }
        if main.is_empty() {
            return Ok(None);
        }
        let most_cases = self.problem.judge.most_cases;
        let room = MOST_CASES.min(most_cases) - main.len();
        let count = match recipe {
            Recipe::Random { .. } if place < self.problem.families.len() => 0,
            Recipe::Random { .. } => generator.random.below(room + 1),
            Recipe::Sample => room.min(1),
            Recipe::MostCases => MOST_DIFFERENT_CASES.min(most_cases) - 1,
            Recipe::MostWork => 0,
            _ => room,
        };
        let mut cases = self.further_cases(&mut generator, place, &main, count)?;
        cases.extend(main);
        if matches!(recipe, Recipe::MostCases | Recipe::MostWork) {
            cases = self.repeated(&cases);
        }
        let mut defeats = Vec::new();
        if let Recipe::Counterexamples(first) = recipe {
            let found = self.counterexamples_from(first)?.flat_map(|it| it.defeats.clone());
            defeats = found.sorted().dedup().collect();
        }
        let test = Test { cases, recipe, defeats };
        Ok(self.problem.reads_back(&test.mazes()).then_some(test))
    }

    /// The counterexamples that make up one test.
    pub(super) fn counterexamples_from(
        &self,
        first: usize,
    ) -> Result<impl Iterator<Item = &Counterexample>, Error> {
        Ok(self.counterexamples()?.iter().skip(first).take(main_cases_a_test(self.problem)))
    }

    fn main_cases(
        &self,
        generator: &mut Generator<'_>,
        place: usize,
        recipe: Recipe,
    ) -> Result<Vec<Case>, Error> {
        let small = near_square(&self.sizes, SMALL_SIDE);
        let case = match recipe {
            Recipe::Random { family, sizes } => {
                generator.of_family(self.family(family), &self.sizes[..sizes])?
            }
            Recipe::Sample | Recipe::MostCases => generator.sample(small)?,
            Recipe::EdgeCases(first) => return self.edge_cases(generator, first, small),
            Recipe::Counterexamples(first) => {
                return Ok(self.counterexamples_from(first)?.map(|it| it.case.clone()).collect());
            }
            Recipe::LeastAnswer => generator.least_answer(small)?,
            Recipe::Strip(size) => {
                generator.of_family(self.family(place % self.problem.families.len()), &[size])?
            }
            Recipe::NoWayOut => generator.hardest_without_way_out()?,
            Recipe::Longest(family) => generator.longest(self.family(family))?,
            Recipe::MostWork => generator.most_to_search()?,
        };
        Ok(Vec::from_iter(case))
    }

    fn edge_cases(
        &self,
        generator: &mut Generator<'_>,
        first: usize,
        small: Size,
    ) -> Result<Vec<Case>, Error> {
        let mut cases = Vec::new();
        for &edge_case in EDGE_CASES.iter().skip(first).take(main_cases_a_test(self.problem)) {
            let (size, family) = match edge_case {
                EdgeCase::NoFloor => (self.sizes[0], "no floor"),
                EdgeCase::NoWalls => (self.sizes[0], "no walls"),
                EdgeCase::StartOnGoal => (small, "start on the goal"),
                EdgeCase::BlockedStart => (small, "first cell blocked"),
                EdgeCase::BlockedGoal => (small, "last cell blocked"),
            };
            if let Some(format) = self.problem.grid
                && let Some(maze) = format.edge_case(edge_case, &mut generator.random, size)
                && let Some(case) = generator.repaired(maze.into(), false)?
            {
                cases.push(Case { family, ..case });
            }
        }
        Ok(cases)
    }

    /// Repeats `cases` up to the judge's most cases, or up to the longest file that the validator takes.
    fn repeated(&self, cases: &[Case]) -> Vec<Case> {
        // The separator between two cases, the count and the terminator each take fewer bytes than this.
        const FRAMING_BYTES: usize = 32;
        let lengths = cases.iter().map(|case| self.problem.text(&case.maze).to_string().len());
        let fitting = Validation::MOST_BYTES / (lengths.max().unwrap_or(0) + FRAMING_BYTES);
        let count = self.problem.judge.most_cases.min(fitting.max(1));
        cases.iter().cycle().take(count).cloned().collect()
    }

    /// Up to `count` cases of the families in turn, which are hardly larger than the `main` ones.
    fn further_cases(
        &self,
        generator: &mut Generator<'_>,
        first_family: usize,
        main: &[Case],
        count: usize,
    ) -> Result<Vec<Case>, Error> {
        let area = main.iter().map(|case| case.maze.size.area()).max().unwrap_or(0);
        // A few more sizes are allowed, so that even the smallest main case follows cases in which the walker moves.
        // That catches a program that does not clear its arrays between cases.
        let no_larger = self.sizes.partition_point(|size| size.area() <= area);
        let sizes = &self.sizes[..no_larger.max(4).min(self.sizes.len())];
        let (mut cases, mut cells) = (Vec::new(), 0);
        for turn in 1..=count {
            let family = self.family((first_family + turn) % self.problem.families.len());
            // Where mazes are small, every other case is of full size.
            let is_full_size = turn % 2 == 0 && area * count < ENOUGH_CELLS;
            let sizes = if is_full_size { &sizes[sizes.len() - 1..] } else { sizes };
            if cells < ENOUGH_CELLS
                && let Some(case) = generator.of_family(family, sizes)?
            {
                cells += case.maze.size.area();
                cases.push(case);
            }
        }
        Ok(cases)
    }

    /// One of the smallest cases whose answer is not blank.
    pub fn simple_case(&self) -> Result<Option<Case>, Error> {
        const TRIES: usize = 100;
        let mut generator = self.generator(u64::MAX - 2);
        let sizes = self.sizes.iter().flat_map(|size| [size; 4]).cycle();
        for (&size, family) in sizes.zip(self.problem.families.iter().cycle()).take(TRIES) {
            if let Some(case) = generator.draw(family, size)?
                && case.has_way_out()
                && !output::text(self.problem, [&case.outcome]).trim().is_empty()
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}
