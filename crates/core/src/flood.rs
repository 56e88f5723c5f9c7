use std::collections::VecDeque;

use crate::{Cell, Direction, Grid, Route, Size};

/// The result of a breadth-first search: the fewest moves from any source to every cell.
#[derive(Clone, Debug)]
pub struct Flood {
    distances: Grid<u32>,
    /// For each cell, the index of the cell before it and the move made there. Sources have none.
    arrivals: Grid<Option<(u32, Direction)>>,
}

const UNREACHED: u32 = u32::MAX;

impl Flood {
    /// Searches from `sources`. `next` says where a move leads, if it is allowed; that need not be
    /// a neighbour. Of the shortest routes from one source, the first in `order` is kept.
    pub fn new(
        size: Size,
        order: [Direction; 4],
        sources: impl IntoIterator<Item = Cell>,
        mut next: impl FnMut(Cell, Direction) -> Option<Cell>,
    ) -> Self {
        let (mut distances, mut arrivals) =
            (Grid::filled(size, UNREACHED), Grid::filled(size, None));
        let mut queue: VecDeque<_> = sources.into_iter().collect();
        for &cell in &queue {
            distances[cell] = 0;
        }
        while let Some(cell) = queue.pop_front() {
            let distance = distances[cell] + 1;
            for direction in order {
                if let Some(target) = next(cell, direction)
                    && distances[target] == UNREACHED
                {
                    distances[target] = distance;
                    arrivals[target] = Some((size.index(cell) as u32, direction));
                    queue.push_back(target);
                }
            }
        }
        Self { distances, arrivals }
    }

    /// The fewest moves to `cell`, if it can be reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<usize> {
        let &distance = self.distances.get(cell)?;
        (distance != UNREACHED).then_some(distance as usize)
    }

    /// A shortest route from a source to `cell`, if it can be reached.
    pub fn route_to(&self, cell: Cell) -> Option<Route> {
        self.distance(cell)?;
        let (mut moves, mut arrival) = (Vec::new(), self.arrivals[cell]);
        while let Some((index, direction)) = arrival {
            moves.push(direction);
            arrival = self.arrivals.values()[index as usize];
        }
        Some(moves.into_iter().rev().collect())
    }
}
