//! A lower bound on the steps out of each cell: a search of the relaxed maze, back from its gaps.
//!
//! The eight states of a cell, which are the [`StepSet`] that enter it, are handled at once.

use std::collections::VecDeque;

use wayout_core::{Direction, Limits};

use super::{
    relaxed::Relaxed,
    sets::{Directions, StepSet},
};

pub const UNREACHABLE: u32 = u32::MAX;

/// The limits are looked at after this many cells.
const LOOK_EVERY: usize = 1 << 14;

/// Some states of a cell, and how far they are from being out.
struct Reached {
    cell: u32,
    states: StepSet,
    distance: u32,
}

/// For each cell, the fewest steps out from any of its states, or `None` if the limits expire. One figure a cell takes
/// an eighth of the memory of one figure a state.
pub fn steps_out(maze: &Relaxed<'_>, limits: &Limits) -> Option<Vec<u32>> {
    let mut steps = vec![UNREACHABLE; maze.size.area()];
    let mut unseen: Vec<_> = (0..maze.size.area()).map(|cell| enterable(maze, cell)).collect();
    let mut queue = VecDeque::new();
    let mut reach = |queue: &mut VecDeque<_>, cell: usize, states: StepSet, distance: u32| {
        let states = states & unseen[cell];
        if states != StepSet::NONE {
            unseen[cell] = unseen[cell] - states;
            steps[cell] = steps[cell].min(distance);
            queue.push_back(Reached { cell: cell as u32, states, distance });
        }
    };
    for (cell, side) in maze.size.border() {
        let cell = maze.size.index(cell);
        let walk_out = StepSet::new(Directions::of(side), Directions::NONE);
        reach(&mut queue, cell, leading_to(maze, cell, side, walk_out), 1);
    }
    let mut visited = 0_usize;
    while let Some(Reached { cell, states, distance }) = queue.pop_front() {
        visited += 1;
        if visited.is_multiple_of(LOOK_EVERY) && limits.expired() {
            return None;
        }
        for heading in (states.walks() | states.pushes()).iter() {
            let previous = maze.next(cell as usize, heading.opposite());
            reach(&mut queue, previous, leading_to(maze, previous, heading, states), distance + 1);
        }
    }
    Some(steps)
}

/// The states in which `cell` can be entered at all.
#[inline]
fn enterable(maze: &Relaxed<'_>, cell: usize) -> StepSet {
    let headings = (!maze.outside(cell)).opposites();
    let walled_in = maze.neighbours(cell, |walls, side| walls.has(side.opposite()));
    StepSet::new(headings - walled_in.opposites(), headings - maze.walled(cell))
}

/// The states of `cell` whose step towards `heading` ends in one of the next cell's `states`.
#[inline]
fn leading_to(maze: &Relaxed<'_>, cell: usize, heading: Direction, states: StepSet) -> StepSet {
    let ahead = Directions::of(heading);
    // A wall is in the way if it always was, or if the walker came in pushing it.
    let is_walled = maze.walled(cell).contains(heading);
    let pushing = StepSet::new(Directions::NONE, ahead) | StepSet::ALL.only_if(is_walled);
    let by_a_push = pushing.only_if(states.pushes().contains(heading));
    let by_a_walk = (StepSet::ALL - pushing).only_if(states.walks().contains(heading));
    let turning_back = StepSet::new(ahead.opposites(), ahead.opposites());
    (by_a_push | by_a_walk) - turning_back
}
