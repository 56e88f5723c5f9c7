//! Small mazes on which the likely wrong programs get another answer.
//!
//! Whether a flawed search goes wrong often depends on the order in which it tries its moves. So each is
//! run in several orders, and a maze that defeats some is changed until it defeats them all.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use wayout_core::{Outcome, Size};
use wayout_engine::{
    format::{Change, GridFormat, Terrain},
    judging::Checker,
    problem::{Error, Flaw, GivenAnswer, Mistake, MoveOrder, Ties, WrongTiming},
};

use super::{Case, Generator, generator::Budget};

/// The work that the search for counterexamples may take.
const WORK: usize = 2_500_000;
/// While a subtle flaw lacks counterexamples, the search may take this multiple of [`WORK`].
const PATIENCE: usize = 6;
const MOST_CELLS: usize = 64;
const MOST_STATES: usize = 5000;
const ORDERS: usize = 8;
/// How many changes are tried on a maze that defeats a mistake in only some orders of the moves.
const CHANGES: usize = 60;
pub(super) type Candidates = BTreeMap<Mistake, Vec<Candidate>>;

#[derive(Clone)]
pub struct Counterexample {
    pub case: Case,
    /// The mistake that the case was found for, and then the other mistakes that it defeats in every order tried.
    pub defeats: Vec<Mistake>,
}

/// A case, and the orders of the moves in which it defeats some mistake.
pub(super) struct Candidate {
    case: Case,
    orders: Vec<usize>,
}

impl Generator<'_> {
    /// The counterexamples; first those that defeat the most mistakes that earlier ones do not.
    pub(super) fn counterexamples(
        &mut self,
        format: &'static GridFormat,
        sizes: &[Size],
    ) -> Result<Vec<Counterexample>, Error> {
        let mut candidates = self.candidates(format, &small_and_compact(sizes))?;
        if candidates.keys().any(|mistake| matches!(mistake, Mistake::Search(_))) {
            self.add_long_answers(format, sizes, &mut candidates)?;
        }
        let mut found = Vec::new();
        for (mistake, candidates) in candidates {
            let count = wanted(&mistake).max(2);
            for Candidate { case, .. } in most_useful(candidates, count, |it| &it.orders, |_| 1) {
                let mut defeats = vec![mistake.clone()];
                for other in self.problem.solver.mistakes(&case.maze) {
                    if other != mistake
                        && self.defeats(&case, &other, 0)?
                        && self.try_orders(case.clone(), &other)?.orders.len() == ORDERS
                    {
                        defeats.push(other);
                    }
                }
                found.push(Counterexample { case, defeats });
            }
        }
        let text = |it: &Counterexample| self.problem.text(&it.case.maze).to_string();
        Ok(most_useful(
            found.into_iter().unique_by(text).collect(),
            usize::MAX,
            |it| &it.defeats,
            wanted,
        ))
    }

    fn candidates(
        &mut self,
        format: &'static GridFormat,
        sizes: &[Size],
    ) -> Result<Candidates, Error> {
        let mut candidates = Candidates::new();
        let start = self.work;
        loop {
            let rounds = (self.work - start) / WORK;
            let is_sought = |mistake: &Mistake, found: &[Candidate]| {
                let has_time = rounds < if mistake.is_subtle() { PATIENCE } else { 1 };
                let defeats: usize = found.iter().map(|candidate| candidate.orders.len()).sum();
                has_time && defeats < wanted(mistake) * ORDERS
            };
            if rounds > 0 && !candidates.iter().any(|(mistake, found)| is_sought(mistake, found)) {
                return Ok(candidates);
            }
            let Some(case) = self.varied_case(format, sizes)? else {
                continue;
            };
            self.spend(case.states)?;
            for mistake in self.problem.solver.mistakes(&case.maze) {
                let found = candidates.entry(mistake.clone()).or_default();
                let order = self.random.below(ORDERS);
                if is_sought(&mistake, found) && self.defeats(&case, &mistake, order)? {
                    found.extend(self.in_more_orders(case.clone(), &mistake)?);
                }
            }
        }
    }

    /// A maze with any density and any numbers in its header, if it is quick to solve.
    pub fn varied_case(
        &mut self,
        format: &'static GridFormat,
        sizes: &[Size],
    ) -> Result<Option<Case>, Error> {
        self.most_states = MOST_STATES;
        let size = self.random.pick(sizes);
        let maze = format.random(&mut self.random, size, Terrain::Varied);
        self.repaired(maze.into(), true)
    }

    /// One or two mazes like `case` that defeat `mistake` in as many orders of the moves as can be found.
    fn in_more_orders(&mut self, case: Case, mistake: &Mistake) -> Result<Vec<Candidate>, Error> {
        let change = |generator: &mut Self, best: &Candidate| match generator
            .changed(&best.case, Change::Small)?
        {
            Some(case) if generator.defeats(&case, mistake, best.orders[0])? => {
                generator.try_orders(case, mistake).map(Some)
            }
            _ => Ok(None),
        };
        let first = self.try_orders(case, mistake)?;
        let best =
            self.climb(first, Budget::tries(CHANGES), Some(&ORDERS), |it| it.orders.len(), change)?;
        // What defeats "east before south" defeats the opposite order once rows and columns are exchanged.
        if best.orders.len() < ORDERS
            && let Some(case) = self.changed(&best.case, Change::Transpose)?
            && let transposed = self.try_orders(case, mistake)?
            && !transposed.orders.is_empty()
        {
            return Ok(vec![transposed, best]);
        }
        Ok(vec![best])
    }

    pub(super) fn try_orders(&mut self, case: Case, mistake: &Mistake) -> Result<Candidate, Error> {
        let mut orders = Vec::new();
        for order in 0..ORDERS {
            if self.defeats(&case, mistake, order)? {
                orders.push(order);
            }
        }
        Ok(Candidate { case, orders })
    }

    pub(super) fn defeats(
        &mut self,
        case: &Case,
        mistake: &Mistake,
        order: usize,
    ) -> Result<bool, Error> {
        self.spend(2 * case.states)?;
        let (problem, order) = (self.problem, MoveOrder::nth(order as u64));
        let given = match problem.answer_wrongly(&case.maze, mistake, order) {
            None => return Ok(false),
            Some(Outcome::Solved(wrong)) => {
                if case.outcome.best().is_some_and(|right| right.text == wrong.text) {
                    return Ok(false);
                }
                problem.solver.read_answer(&case.maze, &wrong.text, self.limits).unwrap_or_default()
            }
            Some(_) => GivenAnswer::NoWayOut,
        };
        let judgement =
            Checker::new(problem, Some(Ties::Any)).judge(&case.maze, &given, &case.outcome);
        Ok(judgement.verdict.is_failure())
    }
}

/// How many counterexamples to `mistake` are wanted. Programs leave different things out of their visited sets, so that
/// mistake needs several. Nearly any maze shows a missing move, so that one needs few.
fn wanted(mistake: &Mistake) -> usize {
    match mistake {
        Mistake::Search(Flaw::EntersCellsOnce) => 12,
        Mistake::Search(
            Flaw::Forgets(_) | Flaw::DepthFirst | Flaw::Timing(WrongTiming::NoDeadline),
        ) => 1,
        _ => 3,
    }
}

/// The sizes for small mazes. Strips are left out if they can be, as they have few ways to go round.
pub fn small_and_compact(sizes: &[Size]) -> Vec<Size> {
    let most_cells = MOST_CELLS.max(2 * sizes[0].area());
    let small = sizes.iter().copied().filter(|size| size.area() <= most_cells).collect_vec();
    let mut compact = small.clone();
    compact.retain(|size| size.columns.max(size.rows) <= 3 * size.columns.min(size.rows));
    if compact.is_empty() { small } else { compact }
}

/// Greedy set cover: takes up to `count` of `items`, each time the item that is worth most. An item is worth the sum of
/// the things that it `covers`, and a thing loses seven eighths of its `worth` each time that it is covered.
fn most_useful<T, Thing: Ord + Clone>(
    mut items: Vec<T>,
    count: usize,
    covers: impl Fn(&T) -> &[Thing],
    worth: impl Fn(&Thing) -> usize,
) -> Vec<T> {
    let (mut taken, mut times) = (Vec::new(), BTreeMap::<Thing, usize>::new());
    while taken.len() < count {
        let now = |thing| (worth(thing) << 24) >> (3 * times.get(thing).unwrap_or(&0)).min(24);
        let sums = items.iter().map(|item| Reverse(covers(item).iter().map(now).sum::<usize>()));
        let Some(best) = sums.position_min() else {
            break;
        };
        for thing in covers(&items[best]) {
            *times.entry(thing.clone()).or_default() += 1;
        }
        taken.push(items.remove(best));
    }
    taken
}
