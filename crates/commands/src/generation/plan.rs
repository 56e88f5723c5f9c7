//! What the tests of a suite are, in order: a few tiny ones, a sample, the edge cases, the counterexamples
//! to likely mistakes, random mazes of every family in growing sizes, and at last the extremes.

use itertools::Itertools;
use wayout_core::Size;
use wayout_engine::{
    format::EdgeCase,
    problem::{AnyFamily, AnyProblem, Extent},
};

/// How many tests come before the first that needs a search for counterexamples. They let `stress` start a program at
/// once.
pub const OPENING_TESTS: usize = 8;
const MOST_MAIN_CASES: usize = 7;
const MOST_COUNTEREXAMPLES: usize = 56;
/// A suite has at most one extreme in this many tests, as extremes are slow to find.
const TESTS_PER_EXTREME: usize = 15;
/// Families get further turns until there are this many extremes, so that a usual set is mostly of full size.
const FEWEST_EXTREMES: usize = 12;

pub const EDGE_CASES: [EdgeCase; 5] = [
    EdgeCase::NoFloor,
    EdgeCase::StartOnGoal,
    EdgeCase::BlockedStart,
    EdgeCase::BlockedGoal,
    EdgeCase::NoWalls,
];

/// How the main cases of a test are found. A family is given by its index in the list of families.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// A random case of a family, at one of a number of the smallest sizes.
    Random {
        family: usize,
        sizes: usize,
    },
    /// A case that is small enough to follow by hand.
    Sample,
    /// The edge cases from this index on.
    EdgeCases(usize),
    /// The counterexamples from this index on.
    Counterexamples(usize),
    LeastAnswer,
    /// A case as long and thin as can be, which catches rows and columns that are mixed up.
    Strip(Size),
    NoWayOut,
    /// The longest answer that can be found from the family.
    Longest(usize),
    /// As many small cases as the judge allows.
    MostCases,
    /// As many copies of the case with the most to search as the judge allows.
    MostWork,
}

/// What the plan of a suite depends on.
pub struct Planner<'a> {
    pub problem: &'a AnyProblem,
    /// The sizes to test with, those with fewer cells first.
    pub sizes: &'a [Size],
    /// The families that follow the problem's own.
    pub further_families: &'a [AnyFamily],
}

/// How many of a test's cases are the ones that its recipe asks for. The other cases come before them, and catch a
/// program that keeps something from one case to the next.
pub fn main_cases_a_test(problem: &AnyProblem) -> usize {
    MOST_MAIN_CASES.min(problem.judge.most_cases)
}

impl Planner<'_> {
    /// The recipes of a suite of `count` tests.
    pub fn plan(&self, count: usize) -> Vec<Recipe> {
        let mut extremes = self.extremes();
        extremes.truncate(count / TESTS_PER_EXTREME);
        extremes.reverse();
        let mut recipes =
            (0..count - extremes.len()).map(|place| self.random(place, count)).collect_vec();
        let places = recipes.iter_mut().skip(OPENING_TESTS).take(count / 3);
        for (place, recipe) in places.zip(self.small_recipes()) {
            *place = recipe;
        }
        recipes.extend(extremes);
        recipes
    }

    fn small_recipes(&self) -> Vec<Recipe> {
        let mut recipes = vec![Recipe::Sample];
        if self.problem.grid.is_some() {
            let firsts = |count| (0..count).step_by(main_cases_a_test(self.problem));
            recipes.extend(firsts(EDGE_CASES.len()).map(Recipe::EdgeCases));
            recipes.push(Recipe::LeastAnswer);
            recipes.extend(firsts(MOST_COUNTEREXAMPLES).map(Recipe::Counterexamples));
        }
        recipes
    }

    /// The recipes of the extreme cases, with those that catch the most programs first.
    fn extremes(&self) -> Vec<Recipe> {
        let judge = &self.problem.judge;
        let families = self
            .problem
            .families
            .iter()
            .chain(self.further_families)
            .positions(|family| family.extent != Extent::Smallest);
        let mut longest = families.map(Recipe::Longest).collect_vec();
        longest.reverse();

        let mut others = Vec::new();
        // Without a bound on the number of cases, no one can say how many a right program has time for.
        if judge.most_cases > 1 && judge.most_cases < usize::MAX {
            others.extend([Recipe::MostWork, Recipe::MostCases]);
        }
        others.extend(judge.no_way_out.map(|_| Recipe::NoWayOut));
        for strip in [
            Size { columns: judge.largest.columns, ..self.sizes[0] },
            Size { rows: judge.largest.rows, ..self.sizes[0] },
        ] {
            if judge.allows(strip) && strip != judge.largest {
                others.push(Recipe::Strip(strip));
            }
        }

        let (first, further) = longest.split_at(longest.len().min(2));
        let mut extremes = [first, &others, further].concat();
        let missing = FEWEST_EXTREMES.saturating_sub(extremes.len());
        extremes.extend(longest.iter().cycle().take(missing));
        extremes
    }

    /// The recipe of the random test at `place`. Sizes grow over the first three quarters of the suite, slowly at
    /// first.
    pub fn random(&self, place: usize, count: usize) -> Recipe {
        let ramp = (count * 3 / 4).max(1) as u128;
        // Where there are few sizes, a cubic growth would spend the suite on the trivial ones.
        let power = if self.sizes.len() > 100 { 3 } else { 1 };
        let done = (place as u128 + 1).min(ramp);
        let sizes = (self.sizes.len() as u128 * done.pow(power)).div_ceil(ramp.pow(power)) as usize;
        Recipe::Random { family: place % self.problem.families.len(), sizes }
    }
}
