//! A lower bound on the steps out of each cell: a search of the relaxed maze, back from its gaps.
//!
//! The eight states of a cell are handled at once, as a byte: a wall code of the headings entered by
//! a walk, and above it one of those entered by a push.

use std::collections::VecDeque;

use wayout_core::{Direction, Limits};

use super::relaxed::{Relaxed, directions};

pub const UNREACHABLE: u32 = u32::MAX;

/// For each cell, the fewest steps out from any of its states, which takes an eighth of the memory
/// of one figure a state. `None` if the limits expire.
pub fn steps_out(maze: &Relaxed<'_>, limits: &Limits) -> Option<Vec<u32>> {
    let mut steps = vec![UNREACHABLE; maze.size.area()];
    let mut unseen: Vec<u8> = (0..maze.size.area())
        .map(|cell| enterable(maze, cell))
        .collect();
    let mut queue = VecDeque::new();
    let mut reach = |queue: &mut VecDeque<_>, cell: usize, states: u8, distance: u32| {
        let states = states & unseen[cell];
        if states != 0 {
            unseen[cell] ^= states;
            steps[cell] = steps[cell].min(distance);
            queue.push_back((cell as u32, states, distance));
        }
    };
    for (cell, side) in maze.size.border() {
        let cell = maze.size.index(cell);
        reach(
            &mut queue,
            cell,
            leading_to(maze, cell, side, side.bit()),
            1,
        );
    }
    for visited in 1_usize.. {
        let Some((cell, states, distance)) = queue.pop_front() else {
            break;
        };
        if visited.is_multiple_of(1 << 14) && limits.expired() {
            return None;
        }
        for heading in directions(states & 15 | states >> 4) {
            let previous = maze.next(cell as usize, heading.opposite());
            reach(
                &mut queue,
                previous,
                leading_to(maze, previous, heading, states),
                distance + 1,
            );
        }
    }
    Some(steps)
}

/// The states in which `cell` can be entered at all.
#[inline]
fn enterable(maze: &Relaxed<'_>, cell: usize) -> u8 {
    let flip = |sides: u8| 15 & (sides << 2 | sides >> 2);
    let headings = flip(15 & !maze.outside(cell));
    let walled = flip(maze.neighbours(cell, |walls, side| walls.has(side.opposite())));
    headings & !walled | (headings & !maze.walls(cell).code()) << 4
}

/// The states of `cell` whose step towards `heading` ends in one of the next cell's `states`.
#[inline]
fn leading_to(maze: &Relaxed<'_>, cell: usize, heading: Direction, states: u8) -> u8 {
    let all_if = |condition: bool| u8::from(condition).wrapping_neg();
    let (walked_in, pushed_in) = (heading.bit(), heading.bit() << 4);
    let facing_a_wall = pushed_in | all_if(maze.walls(cell).has(heading));
    let turning_back = heading.opposite().bit() * 0x11;
    !turning_back
        & (all_if(states & pushed_in != 0) & facing_a_wall
            | all_if(states & walked_in != 0) & !facing_a_wall)
}
