//! The ordered tests of one seed: a few tiny ones, the counterexamples to likely mistakes, random mazes
//! of every family in growing sizes, and at last the extremes.
//!
//! A test is made only when it is asked for, and depends on nothing but the seed and its place.

use std::sync::OnceLock;

use itertools::Itertools;
use wayout_core::{Limits, Random, Size};
use wayout_engine::{
    format::{GridFormat, Terrain},
    judging::output,
    problem::{AnyFamily, Error, Extent, Family, Maze, Mistake, Problem},
};

use super::{Case, Counterexample, Generator, counterexamples::small_and_compact};

/// The most cases in one input, where the judge has several, and the most counterexamples among them.
const MOST_CASES: usize = 10;
const COUNTEREXAMPLES_A_TEST: usize = 7;
const MOST_COUNTEREXAMPLES: usize = 56;
/// An input with this many cells gets no further case, so that its time is that of one large maze.
const ENOUGH_CELLS: usize = 100_000;
/// At most one test in so many is an extreme, as those are slow to find.
const TESTS_PER_EXTREME: usize = 15;
/// Families get further turns until there are so many, for a usual set to be mostly of full size.
const FEWEST_EXTREMES: usize = 12;

/// How the main cases of a test are found. A family is given by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// A case of the family at one of the least so many sizes.
    Random {
        family: usize,
        sizes: usize,
    },
    /// The counterexamples from this place on. If there are none, a random case takes their place.
    Counterexamples(usize),
    /// A case as long and thin as can be, which catches rows and columns that are mixed up.
    Strip(Size),
    NoWayOut,
    /// The longest answer that can be found from the family.
    Longest(usize),
}

/// One input. Its main cases come last, so that they meet whatever the others have left behind.
pub struct Test {
    pub cases: Vec<Case>,
    pub recipe: Recipe,
    pub defeats: Vec<Mistake>,
}

impl Test {
    pub fn main_case(&self) -> &Case {
        &self.cases[self.cases.len() - 1]
    }

    pub fn mazes(&self) -> Vec<Maze> {
        self.cases.iter().map(|case| case.maze.clone()).collect()
    }

    pub fn output(&self, problem: &Problem) -> String {
        output::text(&problem.judge, self.cases.iter().map(|case| &case.outcome))
    }
}

pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub recipes: Vec<Recipe>,
    /// The problem's format, if it is declared.
    pub format: Option<&'static GridFormat>,
    seed: u64,
    pub(super) limits: &'a Limits,
    /// The judge's sizes, from the least at which a case was made.
    pub(super) sizes: Vec<Size>,
    /// Families for the longest answers that every declared format has, whatever its problem lists.
    further_families: Vec<AnyFamily>,
    counterexamples: OnceLock<Result<Vec<Counterexample>, Error>>,
}

impl<'a> Suite<'a> {
    pub const USUAL_COUNT: usize = 500;
    /// The first tests need no search for counterexamples, so that `stress` starts a program at once.
    pub const OPENING_TESTS: usize = 8;

    /// A suite of `count` tests. It fails if no case can be made.
    pub fn new(
        problem: &'a Problem,
        seed: u64,
        count: usize,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let mut sizes = super::sizes(&problem.judge);
        let mut generator = Generator::new(problem, Random::new(seed, u64::MAX), limits);
        let simplest = generator.any_case(&problem.families, &sizes)?.maze;
        sizes.retain(|size| size.area() >= simplest.size.area());
        let format = simplest.format();
        let further = format.into_iter().flat_map(|format| {
            [
                Family::on(format, Terrain::Varied, "varied", ""),
                Family::on(format, Terrain::Snake, "snake", ""),
            ]
        });
        let further_families = AnyFamily::of_grids(&further.collect_vec());
        let (recipes, counterexamples) = (Vec::new(), OnceLock::new());
        let mut suite = Self {
            problem,
            recipes,
            format,
            seed,
            limits,
            sizes,
            further_families,
            counterexamples,
        };
        suite.recipes = suite.plan(count);
        Ok(suite)
    }

    fn plan(&self, count: usize) -> Vec<Recipe> {
        let mut extremes = self.extremes();
        extremes.truncate(count / TESTS_PER_EXTREME);
        extremes.reverse();
        let mut recipes =
            (0..count - extremes.len()).map(|place| self.random(place, count)).collect_vec();
        if self.format.is_some() {
            let firsts = (0..MOST_COUNTEREXAMPLES).step_by(self.counterexamples_a_test());
            for (recipe, first) in
                recipes.iter_mut().skip(Self::OPENING_TESTS).take(count / 3).zip(firsts)
            {
                *recipe = Recipe::Counterexamples(first);
            }
        }
        recipes.extend(extremes);
        recipes
    }

    /// The most telling first.
    fn extremes(&self) -> Vec<Recipe> {
        let judge = &self.problem.judge;
        let families = (0..self.further_families.len() + self.problem.families.len())
            .filter(|&family| self.family(family).extent != Extent::Smallest);
        let longest = families.rev().map(Recipe::Longest).collect_vec();
        let mut extremes = longest.clone();
        let strips = [
            Size { columns: judge.largest.columns, ..self.sizes[0] },
            Size { rows: judge.largest.rows, ..self.sizes[0] },
        ];
        let strips = strips.into_iter().filter(|&size| judge.allows(size) && size != judge.largest);
        let others =
            judge.no_way_out.map(|_| Recipe::NoWayOut).into_iter().chain(strips.map(Recipe::Strip));
        let place = extremes.len().min(2);
        extremes.splice(place..place, others);
        extremes
            .extend(longest.iter().cycle().take(FEWEST_EXTREMES.saturating_sub(extremes.len())));
        extremes
    }

    /// Sizes grow over the first three quarters of the suite, slowly at first.
    fn random(&self, place: usize, count: usize) -> Recipe {
        let ramp = (count * 3 / 4).max(1) as u128;
        // Where there are few sizes, cubing would spend the suite on the trivial ones.
        let power = if self.sizes.len() > 100 { 3 } else { 1 };
        let done = (place as u128 + 1).min(ramp);
        let sizes = (self.sizes.len() as u128 * done.pow(power)).div_ceil(ramp.pow(power)) as usize;
        Recipe::Random { family: place % self.problem.families.len(), sizes }
    }

    /// The problem's own families come first.
    fn family(&self, place: usize) -> &AnyFamily {
        let own = &self.problem.families;
        own.get(place).unwrap_or_else(|| &self.further_families[place - own.len()])
    }

    fn counterexamples_a_test(&self) -> usize {
        COUNTEREXAMPLES_A_TEST.min(self.problem.judge.most_cases)
    }

    /// Each `stream` has random numbers of its own.
    pub fn generator(&self, stream: u64) -> Generator<'a> {
        Generator::new(self.problem, Random::new(self.seed, stream), self.limits)
    }

    pub fn small_sizes(&self) -> Vec<Size> {
        small_and_compact(&self.sizes)
    }

    /// They are searched for when first needed.
    pub fn counterexamples(&self) -> Result<&[Counterexample], Error> {
        let found = self.counterexamples.get_or_init(|| match self.format {
            Some(format) => {
                self.generator(u64::MAX - 1).counterexamples(format, &self.small_sizes())
            }
            None => Ok(Vec::new()),
        });
        found.as_deref().map_err(Error::clone)
    }

    /// The test at `place`, unless none could be made.
    pub fn test(&self, place: usize) -> Result<Option<Test>, Error> {
        let (mut generator, mut recipe) = (self.generator(place as u64), self.recipes[place]);
        let (mut main, mut defeats) = (Vec::new(), Vec::new());
        if let Recipe::Counterexamples(first) = recipe {
            for found in
                self.counterexamples()?.iter().skip(first).take(self.counterexamples_a_test())
            {
                main.push(found.case.clone());
                defeats.extend_from_slice(&found.defeats);
            }
            if main.is_empty() {
                recipe = self.random(place, self.recipes.len());
            }
        }
        let families = self.problem.families.len();
        main.extend(match recipe {
            Recipe::Random { family, sizes } => {
                generator.of_family(self.family(family), &self.sizes[..sizes])?
            }
            Recipe::Counterexamples(_) => None,
            Recipe::Strip(size) => generator.of_family(self.family(place % families), &[size])?,
            Recipe::NoWayOut => generator.hardest_without_way_out()?,
            Recipe::Longest(family) => generator.longest(self.family(family))?,
        });
        if main.is_empty() {
            return Ok(None);
        }
        let room = MOST_CASES.min(self.problem.judge.most_cases) - main.len();
        let count = match recipe {
            Recipe::Random { .. } if place < families => 0,
            Recipe::Random { .. } => generator.random.below(room + 1),
            _ => room,
        };
        let mut cases = self.further_cases(&mut generator, place, &main, count)?;
        cases.extend(main);
        let test = Test { cases, recipe, defeats: defeats.into_iter().sorted().dedup().collect() };
        Ok(self.problem.reads_back(&test.mazes()).then_some(test))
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
        // A few sizes more, so that even the least case has company with something to do.
        let no_larger = self.sizes.partition_point(|size| size.area() <= area);
        let sizes = &self.sizes[..no_larger.max(4).min(self.sizes.len())];
        let (mut cases, mut cells) = (Vec::new(), 0);
        for turn in 1..=count {
            let family = self.family((first_family + turn) % self.problem.families.len());
            // Where mazes are small, every other one is of full size.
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

    /// One of the least cases that has an answer which is not blank.
    pub fn simple_case(&self) -> Result<Option<Case>, Error> {
        const TRIES: usize = 100;
        let mut generator = self.generator(u64::MAX - 2);
        let sizes = self.sizes.iter().flat_map(|size| [size; 4]).cycle();
        for (&size, family) in sizes.zip(self.problem.families.iter().cycle()).take(TRIES) {
            if let Some(case) = generator.draw(family, size)?
                && case.has_way_out()
                && !output::text(&self.problem.judge, [&case.outcome]).trim().is_empty()
            {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}
