//! The search as a wrong program writes it: Dijkstra's algorithm, with one [`Flaw`].

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_core::{Cell, NoWayOut, Outcome, Random};
use wayout_engine::problem::{Flaw, MoveOrder, Score, WrongTiming};

use super::{
    state_graph::{Position, StateGraph, StateId},
    timing::Refusal,
};

/// A flawed search is meant for small mazes, and gives up after this many arrivals.
const MOST_ARRIVALS: usize = 20_000;

/// One way to get to a position.
pub struct TimedArrival {
    pub at: Position,
    /// The index of the arrival that this one came from, unless it is a start.
    pub before: Option<usize>,
    /// Which of the earlier arrival's moves was taken, or else which of the starts this is.
    pub choice: usize,
    pub letter: Option<char>,
}

impl TimedArrival {
    /// One arrival for each start that is in time.
    pub fn at_starts(graph: &mut dyn StateGraph, flaw: Option<WrongTiming>) -> Vec<Self> {
        let mut arrivals = Vec::new();
        for (choice, start) in graph.starts().into_iter().enumerate() {
            if let Ok(at) = graph.in_time(start, flaw) {
                arrivals.push(Self { at, before: None, choice, letter: None });
            }
        }
        arrivals
    }
}

/// The choices that lead to the arrival `end`.
pub fn choices_to(arrivals: &[TimedArrival], end: usize) -> Vec<u32> {
    let way_back = std::iter::successors(Some(end), |&later| arrivals[later].before);
    let mut choices = way_back.map(|arrival| arrivals[arrival].choice as u32).collect_vec();
    choices.reverse();
    choices
}

/// What a visited set holds.
#[derive(PartialEq, Eq, Hash)]
enum Visit {
    State(StateId),
    Cell(Option<Cell>),
}

/// The flaws that may change the answer, going by a search that has none.
pub fn flaws_that_may_matter(graph: &mut dyn StateGraph) -> Vec<Flaw> {
    let mut arrivals = TimedArrival::at_starts(graph, None);
    let outcome = explore(graph, &mut arrivals, None, MoveOrder::nth(0));
    let mut flaws = timings_that_change_a_move(graph, &arrivals);
    if !matches!(outcome, Some(Outcome::Solved(_))) {
        return flaws;
    }
    flaws.push(Flaw::DepthFirst);
    let states = arrivals.iter().map(|arrival| arrival.at.state).unique();
    if !states.map(|state| graph.walker(state)).all_unique() {
        flaws.extend([Flaw::EntersCellsOnce, Flaw::NeverReturns]);
    }
    let mut move_costs = arrivals.iter().filter_map(|arrival| {
        let (before, after) = (arrivals[arrival.before?].at.spent, arrival.at.spent);
        Some(Score(std::array::from_fn(|part| after.0[part] - before.0[part])))
    });
    if !move_costs.all_equal() {
        flaws.extend([Flaw::PlainQueue, Flaw::KeepsFirstArrival]);
        flaws.extend((graph.constants().units.len() > 1).then_some(Flaw::MainCostOnly));
    }
    flaws.extend(arrivals.iter().filter_map(|arrival| arrival.letter).unique().map(Flaw::Forgets));
    flaws
}

fn timings_that_change_a_move(graph: &mut dyn StateGraph, arrivals: &[TimedArrival]) -> Vec<Flaw> {
    let (mut timings, mut steps) = (BTreeSet::new(), Vec::new());
    for start in graph.starts() {
        let is_in_time = |flaw| graph.in_time(start, flaw).is_ok();
        timings.extend(
            WrongTiming::ALL.into_iter().filter(|&it| is_in_time(Some(it)) != is_in_time(None)),
        );
    }
    for from in arrivals.iter().map(|arrival| arrival.at) {
        if graph.is_goal(from.state) {
            continue;
        }
        graph.list_moves(from.state, &mut steps);
        for step in &steps {
            if step.schedule.is_some() || graph.deadline(step.to).is_some() {
                let arrive = |flaw| graph.arrive(from, step, flaw).ok();
                let right = arrive(None);
                timings
                    .extend(WrongTiming::ALL.into_iter().filter(|&it| arrive(Some(it)) != right));
            }
        }
    }
    timings.into_iter().map(Flaw::Timing).collect()
}

/// The choices of the walk that a search with `flaw` finds, unless it gives up.
pub fn search(
    graph: &mut dyn StateGraph,
    flaw: Option<Flaw>,
    order: MoveOrder,
) -> Option<Outcome<Vec<u32>>> {
    let mut arrivals = TimedArrival::at_starts(graph, flaw.and_then(Flaw::timing));
    Some(explore(graph, &mut arrivals, flaw, order)?.map(|goal| choices_to(&arrivals, goal)))
}

/// Adds to the `arrivals` at the starts, until the search takes an arrival at a goal from its queue.
fn explore(
    graph: &mut dyn StateGraph,
    arrivals: &mut Vec<TimedArrival>,
    flaw: Option<Flaw>,
    order: MoveOrder,
) -> Option<Outcome<usize>> {
    let visit = |graph: &dyn StateGraph, state| match flaw {
        Some(Flaw::EntersCellsOnce) => Visit::Cell(graph.walker(state)),
        _ => Visit::State(state),
    };
    let marks_when_queued = matches!(flaw, Some(Flaw::PlainQueue | Flaw::KeepsFirstArrival));
    let checks_when_queued = marks_when_queued || !order.checks_visited_late;
    let start = arrivals.first().and_then(|arrival| graph.walker(arrival.at.state));
    let mut queue: BinaryHeap<_> =
        (0..arrivals.len()).map(|arrival| Reverse((Score::default(), arrival))).collect();
    let (mut steps, mut choices, mut visited) = (Vec::new(), Vec::new(), FxHashSet::default());
    while let Some(Reverse((_, current))) = queue.pop() {
        let from = arrivals[current].at;
        if graph.is_goal(from.state) {
            return Some(Outcome::Solved(current));
        }
        if !visited.insert(visit(graph, from.state)) && !marks_when_queued {
            continue;
        }
        graph.list_moves(from.state, &mut steps);
        choices.clear();
        for (choice, step) in steps.iter().enumerate() {
            let rank = match order.shuffle {
                0 => choice,
                1 => steps.len() - choice,
                seed => shuffled(step.letter, seed),
            };
            choices.insert(choices.partition_point(|&(other, _)| other <= rank), (rank, choice));
        }
        for &(_, choice) in &choices {
            let to = match graph.arrive(from, &steps[choice], flaw.and_then(Flaw::timing)) {
                Ok(to) => to,
                Err(Refusal::Overflow) => return None,
                Err(_) => continue,
            };
            let is_left_out = match flaw {
                Some(Flaw::Forgets(letter)) => steps[choice].letter == letter,
                Some(Flaw::NeverReturns) => {
                    graph.walker(from.state) != start && graph.walker(to.state) == start
                }
                _ => false,
            };
            if is_left_out || (checks_when_queued && visited.contains(&visit(graph, to.state))) {
                continue;
            }
            if marks_when_queued {
                visited.insert(visit(graph, to.state));
            }
            let priority = match flaw {
                Some(Flaw::PlainQueue) => Score::default(),
                Some(Flaw::DepthFirst) => Score::of(&[u64::MAX - arrivals.len() as u64]),
                Some(Flaw::MainCostOnly) => Score::of(&[to.spent.main_part()]),
                _ => to.spent,
            };
            queue.push(Reverse((priority, arrivals.len())));
            arrivals.push(TimedArrival {
                at: to,
                before: Some(current),
                choice,
                letter: Some(steps[choice].letter),
            });
        }
        if arrivals.len() > MOST_ARRIVALS {
            return None;
        }
    }
    Some(Outcome::Impossible(NoWayOut::NoGap))
}

/// The rank of a letter in a shuffled order. A walk and a push in one direction stay together.
fn shuffled(letter: char, seed: u64) -> usize {
    Random::new(seed, letter.to_ascii_lowercase().into()).below(u32::MAX as usize)
}
