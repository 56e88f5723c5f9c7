//! A word that works, fast, on any board: walk the farthest walker out, and repeat.

use fearless_simd::{Level, dispatch};
use wayout_core::Direction;

use crate::{
    solve::{graph::Place, moves::Transitions, set::AnyWidth},
    word::ORDER,
};

/// Commands that get every walker out. Each round removes a walker and adds none, so the rounds end.
pub fn word(moves: &Transitions<'_, AnyWidth>, vectors: Level) -> Vec<Direction> {
    let graph = moves.graph;
    let mut word = Vec::new();
    let (mut set, mut next) = (moves.all.clone(), moves.all.clone());
    while let Some(mut walker) = set.places().max_by_key(|&place| graph.distance(place)) {
        while walker != Place::OUT {
            let remaining = |command: &Direction| graph.distance(graph.next(walker, *command));
            let command = ORDER.into_iter().min_by_key(remaining).unwrap_or(ORDER[0]);
            walker = graph.next(walker, command);
            dispatch!(vectors, _simd => moves.image_into(&set, command, &mut next));
            std::mem::swap(&mut set, &mut next);
            word.push(command);
        }
    }
    word
}
