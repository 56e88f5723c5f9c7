//! A word that works, fast, on any board: walk the farthest walker out, and repeat.

use wayout_core::Direction;

use super::{moves::Moves, set::Words};
use crate::word::ORDER;

/// Commands that get every walker out. Each round removes a walker and adds none, so it ends.
pub fn greedy<W: Words>(moves: &Moves<W>) -> Vec<Direction> {
    let mut set = moves.all.clone();
    let mut word = Vec::new();
    let mut walker = None;
    while let Some(cell) = walker.or_else(|| set.cells().max_by_key(|&cell| moves.distance[cell])) {
        let remaining =
            |command: &Direction| moves.next(cell, *command).map(|next| moves.distance[next]);
        let command = ORDER.into_iter().min_by_key(remaining).unwrap_or(ORDER[0]);
        walker = moves.next(cell, command);
        set = moves.image(&set, command);
        word.push(command);
    }
    word
}
