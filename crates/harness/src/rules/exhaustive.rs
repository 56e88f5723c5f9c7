//! The brute force that `verify` compares the fast search with.
//!
//! The brute force tries every walk, shortest first, and merges two only if they agree in both state and cost. So it does not
//! assume that reaching a state sooner is never worse.

use rustc_hash::FxHashSet;
use wayout_core::Limits;
use wayout_engine::problem::Coverage;

use super::{
    flawed::{TimedArrival, choices_to},
    state_graph::{Position, SearchEnd, StateGraph},
    trace::Trace,
};

/// Costs can grow without end, so the brute force gives up after this many walks.
const MOST_WALKS: usize = 2000;

/// Checks that the fast search finds the best walk. The error says what each of the two finds.
pub fn cross_check(graph: &mut dyn StateGraph) -> Result<Coverage, String> {
    let found = match graph.search(true, MOST_WALKS, &Limits::default()).end {
        SearchEnd::Goal(best) => Some(Trace::follow(graph, &best.choices, None)),
        SearchEnd::NoWay { .. } => None,
        SearchEnd::Stopped { .. } | SearchEnd::Failed(_) => return Ok(Coverage::CutShort),
    };
    let found_cost = found.as_ref().map(|trace| trace.end().spent);

    // The list of the arrivals serves as the queue.
    let mut arrivals = TimedArrival::at_starts(graph, None);
    let mut seen: FxHashSet<Position> = arrivals.iter().map(|arrival| arrival.at).collect();
    let (mut steps, mut best_goal, mut current) = (Vec::new(), None::<usize>, 0);
    while current < arrivals.len().min(MOST_WALKS) {
        let at = arrivals[current].at;
        steps.clear();
        if !graph.is_goal(at.state) {
            graph.list_moves(at.state, &mut steps);
        } else if best_goal.is_none_or(|best| at.spent < arrivals[best].at.spent) {
            best_goal = Some(current);
        }
        for (choice, step) in steps.iter().enumerate() {
            if let Ok(to) = graph.arrive(at, step, None)
                && found_cost.is_none_or(|cost| to.spent <= cost)
                && seen.insert(to)
            {
                let letter = Some(step.letter);
                arrivals.push(TimedArrival { at: to, before: Some(current), choice, letter });
            }
        }
        current += 1;
    }
    let coverage = if current == arrivals.len() { Coverage::Whole } else { Coverage::CutShort };
    let best = best_goal.map(|goal| Trace::follow(graph, &choices_to(&arrivals, goal), None));

    let is_late =
        |at: &Position| seen.iter().any(|other| other.state == at.state && other.spent < at.spent);
    let agrees = match (&best, &found) {
        // Where a wait makes up for being late, the search need not find the first of the cheapest.
        (Some(best), Some(found)) if best.end().spent == found.end().spent => {
            best.choices == found.choices || best.positions.iter().any(is_late)
        }
        (Some(_), _) => false,
        (None, _) => found.is_none() || coverage == Coverage::CutShort,
    };
    if agrees {
        return Ok(coverage);
    }
    let units = graph.constants().units;
    let describe = |walk: Option<Trace>| match walk {
        Some(walk) => format!("`{}` in {}", walk.letters, walk.end().spent.describe(units)),
        None => "no path".to_owned(),
    };
    Err(format!(
        "the search finds {}, but trying every path finds {}",
        describe(found),
        describe(best)
    ))
}
