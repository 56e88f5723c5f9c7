//! A lower bound from counting the commands of each direction.
//!
//! If one walker needs 30 steps east or north, and another 40 steps south or west, then a word needs
//! 70 commands. The same goes for any partition of the directions. This is cost partitioning, and it
//! helps most where exits are few.

use std::collections::VecDeque;

use wayout_core::Direction;

use crate::solve::graph::{Graph, Place};

/// A set of directions is a number with [`Direction::bit`] set for each.
const ALL_DIRECTIONS: u8 = 0b1111;

pub fn lower_bound(graph: &Graph) -> usize {
    // For each set of directions: how many commands of those kinds any word has.
    let mut needed = vec![0];
    for directions in 1..=ALL_DIRECTIONS {
        let mut most = most_needed_by_one(graph, directions);
        for part in (1..directions).filter(|part| part & !directions == 0) {
            most = most.max(needed[usize::from(part)] + needed[usize::from(directions - part)]);
        }
        needed.push(most);
    }
    needed[usize::from(ALL_DIRECTIONS)]
}

/// A 0-1 breadth-first search from the exits, in which only steps in `directions` count.
fn most_needed_by_one(graph: &Graph, directions: u8) -> usize {
    let cost = |command: Direction| usize::from(directions & command.bit() != 0);
    let mut queue = VecDeque::new();
    let reach = |queue: &mut VecDeque<_>, place, before, command| match cost(command) {
        0 => queue.push_front((place, before)),
        cost => queue.push_back((place, before + cost)),
    };
    for (&place, command) in itertools::iproduct!(&graph.starts, Direction::ALL) {
        if graph.next(place, command) == Place::OUT {
            reach(&mut queue, place, 0, command);
        }
    }
    let mut is_done = vec![false; graph.area()];
    let mut most = 0;
    while let Some((place, steps)) = queue.pop_front() {
        if std::mem::replace(&mut is_done[place.bit()], true) {
            continue;
        }
        most = steps;
        for direction in Direction::ALL {
            let neighbour = graph.next(place, direction);
            if neighbour != Place::OUT && !is_done[neighbour.bit()] {
                reach(&mut queue, neighbour, steps, direction.opposite());
            }
        }
    }
    most
}
