//! Small mazes on which the likely wrong programs get another answer.
//!
//! Whether a flawed search goes wrong often depends on the order in which it tries its moves. So each is
//! run in several orders, and a maze that defeats some is changed until it defeats them all.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use wayout_core::{Outcome, Size};
use wayout_format::GridMaze;

use super::{Case, Workshop};
use crate::{
    judging::{Claim, Referee, Verdict},
    problem::{AnyAnswer, Flaw, Mistake, Ties},
    system::Failure,
};

/// The work of the search, and how many times that it takes while a subtle flaw lacks witnesses.
const WORK: usize = 2_500_000;
const PATIENCE: usize = 6;
const MOST_CELLS: usize = 64;
const MOST_STATES: usize = 5000;
const ORDERS: usize = 8;
/// How many changes are tried on a maze that defeats only some orders.
const SHARPENINGS: usize = 60;

#[derive(Clone)]
pub struct Witness {
    pub case: Case,
    /// The mistake that it was found for, and then the others that it defeats in every order tried.
    pub defeats: Vec<Mistake>,
}

/// A maze, and the orders in which it defeats some mistake.
struct Find {
    case: Case,
    orders: Vec<usize>,
}

impl Workshop<'_> {
    /// The witnesses; first those that defeat the most mistakes that earlier ones do not.
    pub fn witnesses(&mut self, sizes: &[Size]) -> Result<Vec<Witness>, Failure> {
        let mut witnesses = Vec::new();
        for (mistake, finds) in self.finds(sizes)? {
            let count = wanted(&mistake).max(2);
            for Find { case, .. } in most_useful(finds, count, |find| &find.orders, |_| 1) {
                let mut defeats = vec![mistake.clone()];
                for other in self.problem.mistakes(&case.maze) {
                    if other != mistake && self.orders_defeated(&case, &other)?.len() == ORDERS {
                        defeats.push(other);
                    }
                }
                witnesses.push(Witness { case, defeats });
            }
        }
        let text = |witness: &Witness| self.problem.text(&witness.case.maze).to_string();
        let witnesses = witnesses.into_iter().unique_by(text).collect();
        Ok(most_useful(witnesses, usize::MAX, |witness| &witness.defeats, wanted))
    }

    fn finds(&mut self, sizes: &[Size]) -> Result<BTreeMap<Mistake, Vec<Find>>, Failure> {
        let mut finds = BTreeMap::<Mistake, Vec<Find>>::new();
        if self.format.is_none() {
            return Ok(finds);
        }
        let (sizes, start) = (small_and_compact(sizes), self.work);
        loop {
            let rounds = (self.work - start) / WORK;
            let is_sought = |mistake: &Mistake, found: &[Find]| {
                let has_time = rounds < if mistake.is_subtle() { PATIENCE } else { 1 };
                let defeats: usize = found.iter().map(|find| find.orders.len()).sum();
                has_time && defeats < wanted(mistake) * ORDERS
            };
            if rounds > 0 && !finds.iter().any(|(mistake, found)| is_sought(mistake, found)) {
                return Ok(finds);
            }
            let Some(case) = self.small_case(&sizes)? else {
                continue;
            };
            self.spend(case.states)?;
            for mistake in self.problem.mistakes(&case.maze) {
                let found = finds.entry(mistake.clone()).or_default();
                let order = self.random.below(ORDERS);
                if is_sought(&mistake, found) && self.defeats(&case, &mistake, order)? {
                    let find = self.sharpened(case.clone(), &mistake)?;
                    found.extend(self.mirrored(&find, &mistake)?);
                    found.push(find);
                }
            }
        }
    }

    /// A maze with any density and any numbers in its header, if it is quick to solve.
    pub fn small_case(&mut self, sizes: &[Size]) -> Result<Option<Case>, Failure> {
        let Some(format) = self.format else {
            return Ok(None);
        };
        self.most_states = MOST_STATES;
        let size = self.random.pick(sizes);
        let maze = format.varied(&mut self.random, size);
        self.mended(maze.into(), true)
    }

    fn sharpened(&mut self, case: Case, mistake: &Mistake) -> Result<Find, Failure> {
        let mut best = Find { orders: self.orders_defeated(&case, mistake)?, case };
        for _ in 0..SHARPENINGS {
            if best.orders.len() < ORDERS
                && let Some(case) = self.changed(&best.case)?
                && self.defeats(&case, mistake, best.orders[0])?
            {
                let orders = self.orders_defeated(&case, mistake)?;
                if orders.len() >= best.orders.len() {
                    best = Find { case, orders };
                }
            }
        }
        Ok(best)
    }

    /// What defeats "east before south" defeats the opposite order once rows and columns are exchanged.
    fn mirrored(&mut self, find: &Find, mistake: &Mistake) -> Result<Option<Find>, Failure> {
        if let Some(maze) = find.case.maze.grid().map(GridMaze::transposed)
            && find.orders.len() < ORDERS
            && self.problem.judge().allows(maze.size())
            && let Some(case) = self.case(maze.into())?
        {
            let orders = self.orders_defeated(&case, mistake)?;
            return Ok((!orders.is_empty()).then_some(Find { case, orders }));
        }
        Ok(None)
    }

    fn orders_defeated(&mut self, case: &Case, mistake: &Mistake) -> Result<Vec<usize>, Failure> {
        let mut orders = Vec::new();
        for order in 0..ORDERS {
            if self.defeats(case, mistake, order)? {
                orders.push(order);
            }
        }
        Ok(orders)
    }

    fn defeats(&mut self, case: &Case, mistake: &Mistake, order: usize) -> Result<bool, Failure> {
        self.spend(2 * case.states)?;
        let Some(outcome) = self.problem.solve_wrongly(&case.maze, mistake, order) else {
            return Ok(false);
        };
        let text = |outcome: &Outcome<AnyAnswer>| outcome.best().map(|answer| answer.text.clone());
        if text(&outcome) == text(&case.outcome) {
            return Ok(false);
        }
        let referee = Referee::new(self.problem).with_ties(Some(Ties::Any));
        Ok(matches!(
            referee.judge(&case.maze, &Claim::of(outcome), &case.outcome),
            Verdict::Wrong(_)
        ))
    }
}

/// Programs leave different things out of their visited sets, and nearly any maze shows a missing move.
fn wanted(mistake: &Mistake) -> usize {
    match mistake {
        Mistake::Search(Flaw::EntersCellsOnce) => 12,
        Mistake::Search(Flaw::Forgets(_) | Flaw::DepthFirst) => 1,
        _ => 3,
    }
}

/// Strips are left out if they can be, as they have few ways to go round.
pub fn small_and_compact(sizes: &[Size]) -> Vec<Size> {
    let most_cells = MOST_CELLS.max(2 * sizes[0].area());
    let small = sizes.iter().copied().filter(|size| size.area() <= most_cells).collect_vec();
    let mut compact = small.clone();
    compact.retain(|size| size.columns.max(size.rows) <= 3 * size.columns.min(size.rows));
    if compact.is_empty() { small } else { compact }
}

/// Takes up to `count` of `items`. Each next one is worth most, where a thing that it `covers` loses
/// seven eighths of its `worth` each time that it is covered.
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
