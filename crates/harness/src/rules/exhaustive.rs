//! The plain search that the fast one is compared with.
//!
//! It tries every walk, shortest first, and merges two only if they agree in both state and cost.
//! So it does not assume that reaching a state sooner is never worse, and it finds the rules for which
//! that is false. Whatever it reports is a real walk, so it never blames rules that are right.

use rustc_hash::FxHashSet;
use wayout_core::Limits;

use super::{
    Position, SearchEnd, StateGraph,
    flawed::{Arrival, choices_to},
    trace::Trace,
};
use wayout_engine::problem::{Coverage, Judge};

/// Whether the fast search finds the best walk. Costs can grow without end, so this gives up after
/// `most_walks`.
pub fn cross_check(
    graph: &mut dyn StateGraph,
    judge: &Judge,
    units: &[&str],
    most_walks: usize,
) -> Result<Coverage, String> {
    let found = match graph.search(true, most_walks, &Limits::default()).end {
        SearchEnd::Goal { choices, .. } => Some(Trace::follow(graph, &choices)),
        SearchEnd::NoWay { .. } => None,
        SearchEnd::Stopped { .. } | SearchEnd::Overflow { .. } => return Ok(Coverage::CutShort),
    };
    let found_cost = found.as_ref().map(|trace| trace.end().spent);
    let needs_different_letters = judge.answers.moves() > 0 && !judge.answers.has_path();

    // The arrivals are their own queue.
    let mut arrivals = Arrival::at_starts(graph);
    let mut seen: FxHashSet<Position> = arrivals.iter().map(|arrival| arrival.at).collect();
    let (mut steps, mut best_goal, mut current) = (Vec::new(), None::<usize>, 0);
    while current < arrivals.len().min(most_walks) {
        let at = arrivals[current].at;
        steps.clear();
        if !graph.is_goal(at.state) {
            graph.list_moves(at, &mut steps);
        } else if best_goal.is_none_or(|best| at.spent < arrivals[best].at.spent) {
            best_goal = Some(current);
        }
        for (choice, step) in steps.iter().enumerate() {
            if needs_different_letters && steps[..choice].iter().any(|it| it.letter == step.letter)
            {
                return Err(format!("two moves from one state have the letter `{}`", step.letter));
            }
            if let Some(to) = step.to
                && found_cost.is_none_or(|cost| to.spent <= cost)
                && seen.insert(to)
            {
                arrivals.push(Arrival {
                    at: to,
                    before: Some(current),
                    choice,
                    letter: Some(step.letter),
                });
            }
        }
        current += 1;
    }
    let coverage = if current == arrivals.len() { Coverage::Whole } else { Coverage::CutShort };
    let best = best_goal.map(|goal| Trace::follow(graph, &choices_to(&arrivals, goal)));

    let is_late =
        |at: &Position| seen.iter().any(|other| other.state == at.state && other.spent < at.spent);
    let agrees = match (&best, &found) {
        // Where waiting makes up for being late, the search need not find the first of the cheapest.
        (Some(best), Some(found)) if best.end().spent == found.end().spent => {
            best.choices == found.choices || best.positions.iter().any(is_late)
        }
        (Some(_), _) => false,
        (None, _) => found.is_none() || coverage == Coverage::CutShort,
    };
    if agrees {
        return Ok(coverage);
    }
    let describe = |walk: Option<Trace>| match walk {
        Some(walk) => format!("`{}` in {}", walk.letters, walk.end().spent.describe(units)),
        None => "no path".to_owned(),
    };
    Err(format!(
        "the search finds {}, but trying every path finds {}.\nUnder these rules it can pay to reach a \
         state later, and the search takes each state only once.\nPut the part of the time that matters \
         into `State`, such as `spent % 3` for a door that opens every third minute.",
        describe(found),
        describe(best)
    ))
}
