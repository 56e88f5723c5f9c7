//! Flood fill: a breadth-first search over the cells of a grid, from any number of sources at once.

use std::collections::VecDeque;

use crate::{Cell, Direction, Grid, Route, Size};

/// The result of a breadth-first search: the fewest moves from any source to every cell.
///
/// Its moves are of type `M`: a [`Direction`], or an [`Offset`](crate::Offset).
#[derive(Clone, Debug)]
pub struct Flood<M = Direction> {
    order: Vec<M>,
    distances: Grid<u32>,
    /// For each cell, the index of the cell before it on its route.
    cells_before: Grid<u32>,
    /// For each cell, the place in `order` of the move that led to it.
    moves_before: Grid<u8>,
}

const UNREACHED: u32 = u32::MAX;

impl<M: Copy> Flood<M> {
    /// Searches from `sources`. `next` says where a move leads, if it is allowed; that need not be
    /// a neighbour. Of the shortest routes from one source, the first in `order` is kept.
    pub fn new<const MOVES: usize>(
        size: Size,
        order: [M; MOVES],
        sources: impl IntoIterator<Item = Cell>,
        mut next: impl FnMut(Cell, M) -> Option<Cell>,
    ) -> Self {
        const { assert!(MOVES <= 256, "a flood has at most 256 moves") }
        let mut distances = Grid::filled(size, UNREACHED);
        let (mut cells_before, mut moves_before) = (Grid::filled(size, 0), Grid::filled(size, 0));
        let mut queue: VecDeque<_> = sources.into_iter().collect();
        for &cell in &queue {
            distances[cell] = 0;
        }
        while let Some(cell) = queue.pop_front() {
            let distance = distances[cell] + 1;
            for (place, step) in order.into_iter().enumerate() {
                if let Some(target) = next(cell, step)
                    && distances[target] == UNREACHED
                {
                    distances[target] = distance;
                    cells_before[target] = size.index(cell) as u32;
                    moves_before[target] = place as u8;
                    queue.push_back(target);
                }
            }
        }
        Self { order: order.into(), distances, cells_before, moves_before }
    }

    /// The fewest moves to `cell`, if it can be reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<usize> {
        let &distance = self.distances.get(cell)?;
        (distance != UNREACHED).then_some(distance as usize)
    }

    /// The moves of a shortest route from a source to `cell`, if it can be reached.
    pub fn moves_to(&self, cell: Cell) -> Option<Vec<M>> {
        let (mut moves, mut index) = (Vec::new(), self.distances.size().index(cell));
        for _ in 0..self.distance(cell)? {
            moves.push(self.order[usize::from(self.moves_before.values()[index])]);
            index = self.cells_before.values()[index] as usize;
        }
        moves.reverse();
        Some(moves)
    }
}

impl Flood {
    /// A shortest route from a source to `cell`, if it can be reached.
    pub fn route_to(&self, cell: Cell) -> Option<Route> {
        self.moves_to(cell).map(Route::from_iter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_king_and_a_knight_cross_a_chessboard() {
        let (size, corner) = (Size::square(8), Cell::new(7, 7));
        let flood = |moves| Flood::new(size, moves, [Cell::new(0, 0)], |at, to| size.step(at, to));
        assert_eq!(flood(Direction::EIGHT).distance(corner), Some(7));
        let jumps = flood(Direction::KNIGHT).moves_to(corner).unwrap();
        assert_eq!(jumps.len(), 6);
        assert_eq!(
            jumps.into_iter().try_fold(Cell::new(0, 0), |at, to| size.step(at, to)),
            Some(corner)
        );
    }
}
