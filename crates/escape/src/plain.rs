//! The plain search: breadth-first, over the sets of cells where the walker may still be.
//!
//! This search is right on any board, but n free cells have 2ⁿ sets. [`solve`](mod@crate::solve) searches the
//! same sets, and leaves out those that it can prove hopeless.

use std::collections::{BTreeSet, HashSet, VecDeque};

use wayout_core::Cell;

use crate::{Board, Word, word::ORDER};

/// The answer that [`solve()`](crate::solve()) gives, if there is one, for a board of a few dozen cells.
pub fn solve_plainly(board: &Board) -> Option<Word> {
    let starts: BTreeSet<Cell> = board.starts().collect();
    let mut seen = HashSet::from([starts.clone()]);
    let mut queue = VecDeque::from([(starts, Vec::new())]);
    while let Some((cells, commands)) = queue.pop_front() {
        if cells.is_empty() {
            return Some(Word::from_iter(commands));
        }
        for command in ORDER {
            let moved = cells.iter().map(|&cell| board.step(cell, command));
            let inside: BTreeSet<Cell> = moved.filter(|&to| !board.size().is_on_ring(to)).collect();
            if seen.insert(inside.clone()) {
                queue.push_back((inside, [&commands[..], &[command]].concat()));
            }
        }
    }
    None
}
