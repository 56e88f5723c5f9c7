//! The best walk under any rules.
//!
//! A breadth-first search that tries moves in order reaches each state by the first of the walks
//! with fewest moves. If all moves cost the same, that is the answer. If they turn out not to,
//! Dijkstra's algorithm finds each state's least cost, and the breadth-first search runs again over
//! only the moves that keep to those costs.

use std::{cmp::Reverse, collections::BinaryHeap};

use wayout_core::{Limits, Size};

use super::{
    Cost, Move, Moves, Rules,
    play::Walk,
    states::{States, Stop},
};

/// The limits are looked at after this many states.
const POLL_EVERY: usize = 1 << 12;

pub enum Searched<R: Rules> {
    Found(Walk<R>),
    NoWay,
    Stopped(Bound<R>),
}

/// No answer has fewer moves or costs less than this.
pub struct Bound<R: Rules> {
    pub moves: usize,
    pub cost: R::Cost,
}

pub fn search<R: Rules>(rules: &R, size: Size, limits: &Limits) -> Searched<R> {
    let bound = Bound { moves: 0, cost: rules.start_cost() };
    let mut search = Search { rules, size, limits, bound };
    match search.run() {
        Ok(Some(walk)) => Searched::Found(walk),
        Ok(None) => Searched::NoWay,
        Err(Stop) => Searched::Stopped(search.bound),
    }
}

struct Search<'a, R: Rules> {
    rules: &'a R,
    size: Size,
    limits: &'a Limits,
    bound: Bound<R>,
}

/// What Dijkstra's algorithm has found.
struct LeastCosts<'a, R: Rules> {
    states: States<'a, R, R::Cost>,
    goal: R::Cost,
}

enum Swept<R: Rules> {
    Ended(Option<Walk<R>>),
    CostsDiffer,
}

impl<'a, R: Rules> Search<'a, R> {
    fn run(&mut self) -> Result<Option<Walk<R>>, Stop> {
        if let Swept::Ended(walk) = self.breadth_first(None)? {
            return Ok(walk);
        }
        let Some(least) = self.dijkstra()? else {
            return Ok(None);
        };
        match self.breadth_first(Some(&least))? {
            Swept::Ended(Some(walk)) => Ok(Some(walk)),
            _ => panic!("`Rules::moves` gave other moves when it was asked again"),
        }
    }

    /// With `least`, it takes only the moves that reach a state at its least cost.
    fn breadth_first(&mut self, least: Option<&LeastCosts<'_, R>>) -> Result<Swept<R>, Stop> {
        let rules = self.rules;
        // Each state's value is the number of the one before. The states are their own queue.
        let mut states = States::new(rules, self.size, self.limits)?;
        states.add(rules.start(), 0)?;
        let (mut moves, mut only_cost) = (Moves::new(), None);
        let (mut spent, mut depth, mut depth_ends) = (rules.start_cost(), 0, 1);
        let mut current = 0;
        while let Some((state, _)) = states.all.get(current) {
            if let Some(least) = least {
                spent = least.states.value(state).unwrap_or(spent);
            } else if current == depth_ends {
                (depth, depth_ends) = (depth + 1, states.all.len());
                spent = spent.plus(only_cost.unwrap_or(Cost::ZERO));
                self.bound = Bound { moves: depth, cost: spent };
            }
            if rules.is_goal(state) {
                return Ok(Swept::Ended(Some(trace(rules, &states, current))));
            }
            for step in moves.list(rules, state, spent) {
                let is_useful = match least {
                    Some(least) => {
                        let cost = spent.plus(step.cost);
                        cost <= least.goal && least.states.value(&step.to) == Some(cost)
                    }
                    None if *only_cost.get_or_insert(step.cost) == step.cost => true,
                    None => return Ok(Swept::CostsDiffer),
                };
                if is_useful && states.number(&step.to).is_none() {
                    states.add(step.to, current as u32)?;
                }
            }
            current += 1;
            self.poll(current)?;
        }
        Ok(Swept::Ended(None))
    }

    /// The least cost of a goal, and of every state that costs no more.
    fn dijkstra(&mut self) -> Result<Option<LeastCosts<'a, R>>, Stop> {
        let rules = self.rules;
        let mut states = States::new(rules, self.size, self.limits)?;
        states.add(rules.start(), rules.start_cost())?;
        let mut queue = BinaryHeap::from([Reverse((rules.start_cost(), 0))]);
        let (mut moves, mut goal, mut settled, mut longest_queue) = (Moves::new(), None, 0, 0);
        while let Some(Reverse((spent, number))) = queue.pop() {
            let (state, least) = &states.all[number];
            if goal.is_some_and(|goal| spent > goal) {
                break;
            } else if spent > *least {
                continue;
            }
            self.bound.cost = self.bound.cost.max(spent);
            if rules.is_goal(state) {
                goal = Some(spent);
                continue;
            }
            for step in moves.list(rules, state, spent) {
                let cost = spent.plus(step.cost);
                let number = match states.number(&step.to) {
                    Some(known) if states.all[known].1 <= cost => continue,
                    Some(known) => known,
                    None => states.add(step.to, cost)?,
                };
                states.all[number].1 = cost;
                queue.push(Reverse((cost, number)));
            }
            if queue.len() > longest_queue {
                states
                    .memory
                    .spend(2 * (queue.len() - longest_queue) * size_of::<(R::Cost, usize)>())?;
                longest_queue = queue.len();
            }
            settled += 1;
            self.poll(settled)?;
        }
        Ok(goal.map(|goal| LeastCosts { states, goal }))
    }

    #[inline]
    fn poll(&self, states_done: usize) -> Result<(), Stop> {
        if states_done.is_multiple_of(POLL_EVERY) {
            self.limits.report(self.bound.moves, None);
            if self.limits.expired() {
                return Err(Stop);
            }
        }
        Ok(())
    }
}

/// The walk to state number `end`. Its moves are found again, which saves keeping them all.
fn trace<R: Rules>(rules: &R, states: &States<'_, R, u32>, end: usize) -> Walk<R> {
    let (mut way_back, mut number) = (Vec::new(), end);
    while number > 0 {
        let (state, before) = &states.all[number];
        way_back.push(state);
        number = *before as usize;
    }
    let (mut walk, mut moves) = (Walk::new(rules), Moves::new());
    for next in way_back.into_iter().rev() {
        let ways =
            moves.list(rules, &walk.end().state, walk.end().spent).filter(|step| step.to == *next);
        let step: Option<Move<R>> = ways.min_by_key(|step| step.cost);
        walk.take(step.expect("`Rules::moves` gave other moves when it was asked again"));
    }
    walk
}
