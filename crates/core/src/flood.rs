use std::collections::VecDeque;

use crate::{Cell, Direction, Grid, Route, Size};

/// The result of a breadth-first search: the fewest moves from any source to every cell.
#[derive(Clone, Debug)]
pub struct Flood {
    arrivals: Grid<Option<Arrival>>,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    distance: u32,
    /// The index of the cell before, and the move made there. Sources have none.
    from: Option<(u32, Direction)>,
}

impl Flood {
    /// Searches from `sources`. `next` says where a move leads, if it is allowed; that need not be
    /// a neighbour. Of the shortest routes from one source, the first in `order` is kept.
    pub fn new(
        size: Size,
        order: [Direction; 4],
        sources: impl IntoIterator<Item = Cell>,
        mut next: impl FnMut(Cell, Direction) -> Option<Cell>,
    ) -> Self {
        let mut arrivals = Grid::filled(size, None);
        let mut queue: VecDeque<_> = sources.into_iter().map(|cell| (cell, 0)).collect();
        for &(cell, distance) in &queue {
            arrivals[cell] = Some(Arrival { distance, from: None });
        }
        while let Some((cell, distance)) = queue.pop_front() {
            for direction in order {
                if let Some(target) = next(cell, direction)
                    && arrivals[target].is_none()
                {
                    let from = Some((size.index(cell) as u32, direction));
                    arrivals[target] = Some(Arrival { distance: distance + 1, from });
                    queue.push_back((target, distance + 1));
                }
            }
        }
        Self { arrivals }
    }

    /// The fewest moves to `cell`, if it can be reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<usize> {
        self.arrivals.get(cell)?.map(|arrival| arrival.distance as usize)
    }

    /// A shortest route from a source to `cell`, if it can be reached.
    pub fn route_to(&self, cell: Cell) -> Option<Route> {
        let mut moves = Vec::new();
        let mut arrival = (*self.arrivals.get(cell)?)?;
        while let Some((index, direction)) = arrival.from {
            moves.push(direction);
            arrival = self.arrivals.values()[index as usize]?;
        }
        Some(moves.into_iter().rev().collect())
    }
}
