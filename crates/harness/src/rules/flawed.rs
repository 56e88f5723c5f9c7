//! The search as a wrong program writes it: Dijkstra's algorithm, with one [`Flaw`].

use std::{cmp::Reverse, collections::BinaryHeap};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use wayout_core::{Cell, NoWayOut, Outcome};

use super::{
    Cost, Move, Moves, Rules,
    play::{Position, Walk, Way, starts},
};
use crate::problem::Flaw;

/// It is meant for small mazes, and gives up after so many states.
pub const MOST_STATES: usize = 20_000;
/// An odd number with no pattern in its bits: 2⁶⁴ over the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

struct Arrival<R: Rules> {
    at: Position<R>,
    /// The arrival that it came from, and the letter of that move.
    before: Option<(usize, char)>,
}

/// What a visited set holds.
#[derive(PartialEq, Eq, Hash)]
enum Visit<S> {
    State(S),
    Cell(Option<Cell>),
}

/// The flaws that may matter, from the `cells` of the states searched, the best walk's `letters`, and
/// how many parts the cost has if moves cost differently.
pub fn that_matter(
    cells: &[Option<Cell>],
    letters: &[char],
    cost_parts: Option<usize>,
) -> Vec<Flaw> {
    let mut flaws = vec![Flaw::DepthFirst];
    if !cells.iter().all_unique() {
        flaws.extend([Flaw::EntersCellsOnce, Flaw::NeverReturns]);
    }
    if let Some(parts) = cost_parts {
        flaws.extend([Flaw::PlainQueue, Flaw::KeepsFirstArrival]);
        flaws.extend((parts > 1).then_some(Flaw::MainCostOnly));
    }
    flaws.extend(letters.iter().copied().unique().map(Flaw::Forgets));
    flaws
}

/// Order 0 tries the moves as the rules list them, 1 backwards, and any other shuffles their letters.
pub fn search<R: Rules>(rules: &R, flaw: Option<Flaw>, order: usize) -> Option<Outcome<Way>> {
    let visit = |state: &R::State| match flaw {
        Some(Flaw::EntersCellsOnce) => Visit::Cell(rules.walker(state)),
        _ => Visit::State(state.clone()),
    };
    let marks_when_queued = matches!(flaw, Some(Flaw::PlainQueue | Flaw::KeepsFirstArrival));
    let looks_late = order >= Flaw::LATE_ORDERS && !marks_when_queued;
    let start = rules.walker(&rules.start());
    let at_start =
        |state| Arrival::<R> { at: Position { state, spent: rules.start_cost() }, before: None };
    let mut arrivals = starts(rules).into_iter().map(at_start).collect_vec();
    let mut queue: BinaryHeap<_> =
        (0..arrivals.len()).map(|number| Reverse((Cost::ZERO, 0, number))).collect();
    let (mut moves, mut visited) = (Moves::new(), FxHashSet::default());
    while let Some(Reverse((_, _, current))) = queue.pop() {
        let Position { state, spent } = &arrivals[current].at;
        let (spent, has_left) = (*spent, rules.walker(state) != start);
        if rules.is_goal(state) {
            return Some(Outcome::Solved(walk_to(arrivals, current).way(rules)));
        }
        if !visited.insert(visit(state)) && !marks_when_queued {
            continue;
        }
        rules.moves(state, spent, &mut moves);
        match order {
            0 => {}
            1 => moves.0.reverse(),
            _ => shuffle(&mut moves.0, order),
        }
        for step in moves.0.drain(..) {
            let is_left_out = match flaw {
                Some(Flaw::Forgets(letter)) => step.letter == letter,
                Some(Flaw::NeverReturns) => has_left && rules.walker(&step.to) == start,
                _ => false,
            };
            if is_left_out || (!looks_late && visited.contains(&visit(&step.to))) {
                continue;
            }
            if marks_when_queued {
                visited.insert(visit(&step.to));
            }
            let (spent, number) = (spent.checked_plus(step.cost)?, arrivals.len());
            queue.push(Reverse(match flaw {
                Some(Flaw::PlainQueue) => (Cost::ZERO, 0, number),
                Some(Flaw::DepthFirst) => (Cost::ZERO, u64::MAX - number as u64, number),
                Some(Flaw::MainCostOnly) => (Cost::ZERO, spent.parts()[0], number),
                _ => (spent, 0, number),
            }));
            arrivals.push(Arrival {
                at: Position { state: step.to, spent },
                before: Some((current, step.letter)),
            });
        }
        if arrivals.len() > MOST_STATES {
            return None;
        }
    }
    Some(Outcome::Impossible(NoWayOut::NoGap))
}

/// An insertion sort, since the library's would be compiled again at each edit of a problem.
fn shuffle<R: Rules>(moves: &mut [Move<R>], order: usize) {
    for mut at in 1..moves.len() {
        while at > 0 && shuffled(moves[at - 1].letter, order) > shuffled(moves[at].letter, order) {
            moves.swap(at - 1, at);
            at -= 1;
        }
    }
}

/// The rank of a letter in a shuffled order. A walk and a push in one direction stay together.
fn shuffled(letter: char, order: usize) -> u64 {
    let mixed = (u64::from(letter.to_ascii_lowercase()) << 32 | order as u64).wrapping_mul(MIXER);
    (mixed ^ mixed >> 32).wrapping_mul(MIXER)
}

/// An arrival only ever comes from an earlier one, so the later ones can go.
fn walk_to<R: Rules>(mut arrivals: Vec<Arrival<R>>, end: usize) -> Walk<R> {
    let (mut letters, mut positions) = (Vec::new(), Vec::new());
    let mut next = Some(end);
    while let Some(current) = next {
        let Arrival { at, before } = arrivals.swap_remove(current);
        positions.push(at);
        letters.extend(before.map(|(_, letter)| letter));
        next = before.map(|(earlier, _)| earlier);
    }
    letters.reverse();
    positions.reverse();
    Walk { letters, positions }
}
